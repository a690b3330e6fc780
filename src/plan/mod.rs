//! Every figure and finding of a scenario, as data. Screens and exports put a `Plan` into words.

mod comparison;
mod data;
mod diff;
mod evaluate;
mod finding;
mod findings;
mod verdict;

pub use comparison::{Case, Comparison};
pub use data::{Action, Plan, Planned};
pub use diff::{Diff, UnitMovement};
pub use evaluate::evaluate;
pub use finding::{Code, FindingKind, Level, Topic};
pub use verdict::{Verdict, large_units_apart, period_conflicts};
