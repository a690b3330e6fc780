//! Gives a thread of the accounting the form of a log's transaction, so that units are derived from
//! both in one way.

use crate::quantity::LogTime;
use crate::scenario::{Name, TableId};
use crate::staging::accounting::Thread;
use crate::staging::inputs::Workload;
use crate::staging::log::classifier::Classifier;
use crate::staging::log::replay::ReplayInputs;
use crate::staging::log::transaction::{Finished, OpenTransaction, RowCounts, entry};

pub struct ThreadKinds {
    pub(super) inputs: ReplayInputs,
    pub(super) classifier: Classifier,
}

impl ThreadKinds {
    pub fn new(workload: Workload) -> Self {
        let inputs = ReplayInputs::new(workload).with_unknown_table();
        let classifier = Classifier::new(&inputs);
        Self { inputs, classifier }
    }

    /// `rows` have no table where that is unknown. Gives `None` if there are too many kinds.
    pub fn transaction(
        &mut self,
        thread: &Thread,
        rows: impl Iterator<Item = (Option<TableId>, RowCounts)>,
    ) -> Option<Finished> {
        let names = [thread.who.plan.as_str(), &thread.who.job, "(no plan)"];
        let mut transaction = OpenTransaction {
            plan: names
                .into_iter()
                .find(|name| !name.is_empty())
                .map(Name::new),
            job: thread.who.job.as_str().into(),
            ..OpenTransaction::default()
        };
        for (table, rows) in rows {
            entry(
                &mut transaction.changes,
                table.or(self.inputs.unknown_table)?,
            )
            .add(rows);
        }
        let as_event = |time: LogTime| time.0.abs_diff(i64::MIN);
        Some(Finished {
            kind: self.classifier.classify(&transaction, &self.inputs)?,
            job: thread.who.job.clone(),
            first_event: as_event(thread.start),
            last_event: as_event(thread.end),
            is_committed: true,
            rows: transaction.changes,
        })
    }
}
