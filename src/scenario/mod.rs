//! The scenario: its data, its validation, and `Edit`, the one way to change it.

mod calendar;
mod changed;
mod compare;
mod edit;
mod load;
mod name;
mod place;
mod record;
mod rows;
mod validate;
mod value;
mod workload;

pub use calendar::{Day, TimeOfDay, Weekday};
pub use changed::Changed;
pub use compare::{Bin, Compare, Interleave, Run};
pub use edit::Edit;
pub use load::{Load, LoadMode, Partition, Rates, Source};
pub use name::{Name, NameIndex, Patterns};
pub use place::{Owner, Place, Problem, Rows, Step};
pub use record::{Field, Key, List, Presence, Record, Section, Shared, Slot, SlotMut, column_keys};
pub use validate::Links;
pub use value::{Cap, Kind, ObservedPeak, Value};
pub use workload::{Change, Scenario, StagingOptions, Subscription, Table, UnitOfRecovery};
