//! The scenario: its data, its validation, and what a user does to it.

mod calendar;
mod compare;
mod difference;
mod entry;
mod evidence;
mod id;
mod load;
mod logs;
mod matcher;
mod measurement;
mod name;
mod op_words;
mod options;
mod place;
mod record;
mod references;
mod rows;
mod steps;
mod subscription;
mod unit_evidence;
mod validate;
mod value;
mod what_if;
mod workload;

pub use calendar::{Day, TimeOfDay, Weekday};
pub use compare::{Bin, Compare, Interleave, Run};
pub use difference::{Changed, InputChange, changed_inputs, changed_rows};
pub use evidence::{Evidence, EvidenceFrom, LogRule};
pub use id::{BySubscription, ByTable, ByUnit, SubscriptionId, TableId, UnitId, WhatIfId};
pub use load::{Load, LoadMode, Partition, Rates, Source, SourceLayout};
pub use logs::{DaySpan, ImportedLog, LogColumns, LogSettings};
pub use matcher::{Matcher, Selection};
pub use measurement::{Basis, LowerBound, MeasuredOn, Peak, PeakSource};
pub use name::{EVERY_TABLE, Name, NameIndex, Patterns};
pub use op_words::{OpMeaning, OpWords};
pub use options::{Configured, StagingOptions};
pub use place::{Owner, PathStep, Place, Problem, Rows, path_in_words};
pub use record::{
    Field, Key, List, Named, Presence, Record, Section, Shared, Slot, SlotMut, column_keys,
};
pub use subscription::Subscription;
pub use validate::{Links, UnknownTable};
pub use value::{Cap, Kind, ObservedPeak, Scalar, Value};
pub use what_if::{Step, WhatIf};
pub use workload::{Change, RequestDetails, Scenario, Table, TableNames, UnitOfRecovery, Version};
