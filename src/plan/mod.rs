//! Every figure and finding of a scenario, as data. Screens and exports put a `Plan` into words.

mod codes;
mod consequences;
mod data;
mod diff;
mod evaluate;
mod finding;
mod findings;
mod verdict;
mod what_ifs;

pub use codes::{Code, Level, ShownIn, Topic};
pub use data::{Action, HOW_TO_GET_MARKS, Plan, Planned};
pub use diff::{Diff, distance, earlier_figures};
pub use evaluate::evaluate;
pub use finding::{Finding, FindingKind};
pub use verdict::Verdict;
pub use what_ifs::{Answer, WhatIfResult, WhatIfResults};
