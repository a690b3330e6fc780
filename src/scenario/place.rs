//! Addresses within a scenario: what a cell edits, and what an error or a finding points at.

use std::fmt;
use std::sync::Arc;

use super::compare::Compare;
use super::id::{SubscriptionId, TableId, UnitId, WhatIfId};
use super::load::Load;
use super::record::{Field, Key};
use super::subscription::Subscription;
use super::what_if::WhatIf;
use super::workload::UnitOfRecovery;
use super::{List, Record, Scenario, Value};
use crate::quantity::Overflow;

/// One of the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    Tables,
    Units,
    Changes(UnitId),
    Subscriptions,
    Peaks(SubscriptionId),
    WhatIfs,
    Steps(WhatIfId),
    Runs,
    Sources,
    Partitions,
}

/// One of the scenario's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Scenario,
    Request,
    Staging,
    Compare,
    Load,
    Rates,
    Row(Rows, usize),
}

/// One key of one record. It displays as `units_of_recovery[1].concurrency`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub owner: Owner,
    pub key: Key,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    Key(Key),
    Index(usize),
}

/// Why a scenario can't be planned or exported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct Problem {
    pub place: Place,
    pub message: String,
}

impl Rows {
    pub fn at(self, row: usize, key: Key) -> Place {
        Owner::Row(self, row).at(key)
    }

    /// The key that holds the list.
    pub fn place(self) -> Place {
        match self {
            Self::Tables => Owner::Scenario.at(Scenario::TABLES),
            Self::Units => Owner::Scenario.at(Scenario::UNITS_OF_RECOVERY),
            Self::Changes(unit) => unit.at(UnitOfRecovery::CHANGES),
            Self::Subscriptions => Owner::Scenario.at(Scenario::SUBSCRIPTIONS),
            Self::Peaks(subscription) => subscription.at(Subscription::PEAKS),
            Self::WhatIfs => Owner::Scenario.at(Scenario::WHAT_IFS),
            Self::Steps(what_if) => Self::WhatIfs.at(what_if.0, WhatIf::STEPS),
            Self::Runs => Owner::Compare.at(Compare::RUNS),
            Self::Sources => Owner::Load.at(Load::SOURCES),
            Self::Partitions => Owner::Load.at(Load::PARTITIONS),
        }
    }
}

impl TableId {
    pub fn at(self, key: Key) -> Place {
        Rows::Tables.at(self.0, key)
    }
}

impl UnitId {
    pub fn at(self, key: Key) -> Place {
        Rows::Units.at(self.0, key)
    }
}

impl SubscriptionId {
    pub fn at(self, key: Key) -> Place {
        Rows::Subscriptions.at(self.0, key)
    }
}

impl Owner {
    pub fn at(self, key: Key) -> Place {
        Place { owner: self, key }
    }
}

impl Place {
    pub fn problem(self, message: impl Into<String>) -> Problem {
        Problem {
            place: self,
            message: message.into(),
        }
    }

    /// Blames an overflow on this place.
    pub fn overflow(self) -> impl Fn(Overflow) -> Problem {
        move |overflow| self.problem(overflow.to_string())
    }

    /// The path from the top of the file.
    pub fn steps(self) -> Vec<PathStep> {
        let mut steps = match self.owner {
            Owner::Scenario => vec![],
            Owner::Request => vec![PathStep::Key(Scenario::REQUEST)],
            Owner::Staging => vec![PathStep::Key(Scenario::STAGING)],
            Owner::Compare => vec![PathStep::Key(Scenario::COMPARE)],
            Owner::Load => vec![PathStep::Key(Scenario::LOAD)],
            Owner::Rates => Owner::Load.at(Load::RATES).steps(),
            Owner::Row(rows, row) => [rows.place().steps(), vec![PathStep::Index(row)]].concat(),
        };
        steps.push(PathStep::Key(self.key));
        steps
    }
}

/// Spells a path like `units_of_recovery[1].concurrency`.
pub fn path_in_words(steps: &[PathStep]) -> String {
    let words = steps.iter().enumerate().map(|(depth, step)| match step {
        PathStep::Key(key) if depth == 0 => key.to_string(),
        PathStep::Key(key) => format!(".{key}"),
        PathStep::Index(index) => format!("[{index}]"),
    });
    words.collect()
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&path_in_words(&self.steps()))
    }
}

impl Scenario {
    pub fn list(&self, rows: Rows) -> Option<&dyn List> {
        Some(match rows {
            Rows::Tables => &self.tables,
            Rows::Units => &self.units_of_recovery,
            Rows::Changes(unit) => &self.units_of_recovery.get(unit.0)?.changes,
            Rows::Subscriptions => &self.subscriptions,
            Rows::Peaks(subscription) => &self.subscription(subscription)?.peaks,
            Rows::WhatIfs => &self.what_ifs,
            Rows::Steps(what_if) => &self.what_ifs.get(what_if.0)?.steps,
            Rows::Runs => &self.compare.as_ref()?.runs,
            Rows::Sources => &self.load.as_ref()?.sources,
            Rows::Partitions => &self.load.as_ref()?.partitions,
        })
    }

    pub fn list_mut(&mut self, rows: Rows) -> Option<&mut dyn List> {
        Some(match rows {
            Rows::Tables => &mut self.tables,
            Rows::Units => &mut self.units_of_recovery,
            Rows::Changes(unit) => {
                &mut Arc::make_mut(&mut self.units_of_recovery)
                    .get_mut(unit.0)?
                    .changes
            }
            Rows::Subscriptions => &mut self.subscriptions,
            Rows::Peaks(id) => &mut Arc::make_mut(&mut self.subscriptions).get_mut(id.0)?.peaks,
            Rows::WhatIfs => &mut self.what_ifs,
            Rows::Steps(what_if) => {
                &mut Arc::make_mut(&mut self.what_ifs).get_mut(what_if.0)?.steps
            }
            Rows::Runs => &mut self.compare.as_mut()?.runs,
            Rows::Sources => &mut self.load.as_mut()?.sources,
            Rows::Partitions => &mut self.load.as_mut()?.partitions,
        })
    }

    pub fn record(&self, owner: Owner) -> Option<&dyn Record> {
        Some(match owner {
            Owner::Scenario => self,
            Owner::Request => &self.request,
            Owner::Staging => &self.staging,
            Owner::Compare => self.compare.as_ref()?,
            Owner::Load => self.load.as_ref()?,
            Owner::Rates => &self.load.as_ref()?.rates,
            Owner::Row(rows, row) => self.list(rows)?.row(row)?,
        })
    }

    pub(super) fn record_mut(&mut self, owner: Owner) -> Option<&mut dyn Record> {
        Some(match owner {
            Owner::Scenario => self,
            Owner::Request => &mut self.request,
            Owner::Staging => &mut self.staging,
            Owner::Compare => self.compare.as_mut()?,
            Owner::Load => self.load.as_mut()?,
            Owner::Rates => &mut self.load.as_mut()?.rates,
            Owner::Row(rows, row) => self.list_mut(rows)?.row_mut(row)?,
        })
    }

    pub fn field(&self, place: Place) -> Option<&'static Field> {
        self.record(place.owner)?.field(place.key)
    }

    pub fn value(&self, place: Place) -> Option<&dyn Value> {
        self.record(place.owner)?.value(place.key)
    }
}
