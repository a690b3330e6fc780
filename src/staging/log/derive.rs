//! Units of recovery, derived from the transactions of a log.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::classifier::{KindId, MAX_KINDS};
use super::observer::{Ended, Observer};
use super::overlaps::Concurrency;
use super::replay::Replay;
use super::transaction::RowCounts;
use crate::quantity::Count;
use crate::scenario::{Change, TableId, UnitOfRecovery};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derived {
    pub units: Vec<UnitOfRecovery>,
    pub replay: Replay,
}

/// The most that a log shows of some transactions.
#[derive(Clone, Default)]
pub(super) struct Maxima {
    pub rows: HashMap<TableId, RowCounts>,
    pub open: Concurrency,
}

impl Maxima {
    pub fn include(&mut self, ended: &Ended) {
        for (table, counts) in ended.transaction.changes.by_table() {
            self.rows.entry(table).or_default().raise_to(counts);
        }
        self.open
            .add(ended.transaction.start.event, ended.last_event);
    }
}

struct Seen {
    maxima: Maxima,
    /// The event at which the log first made it known. The units come in that order.
    first_event: u64,
}

#[derive(Default)]
pub struct Deriver {
    kinds: BTreeMap<KindId, Seen>,
    has_too_many_kinds: bool,
}

impl Observer for Deriver {
    fn ended(&mut self, ended: &Ended) {
        let Some(id) = ended.kind else {
            self.has_too_many_kinds = true;
            return;
        };
        let first_event = match ended.transaction.plan {
            Some(_) => ended.transaction.start.event,
            None => ended.last_event,
        };
        let kind = self.kinds.entry(id).or_insert_with(|| Seen {
            maxima: Maxima::default(),
            first_event,
        });
        kind.first_event = kind.first_event.min(first_event);
        kind.maxima.include(ended);
    }

    fn refusal(&self) -> Option<String> {
        self.has_too_many_kinds.then(|| {
            format!(
                "the log has over {} kinds of transaction. `plan` should name a kind, such as a \
                 program: if it names each job or run, rename that column to `job`",
                Count::from(MAX_KINDS)
            )
        })
    }
}

impl Deriver {
    pub fn finish(self, replay: Replay) -> Derived {
        let mut units = Vec::new();
        let mut kinds = Vec::from_iter(self.kinds);
        kinds.sort_by_key(|(_, kind)| kind.first_event);
        for (id, Seen { maxima, .. }) in kinds {
            let kind = replay.classifier.kind(id);
            let in_order: BTreeMap<TableId, RowCounts> = maxima.rows.into_iter().collect();
            let changes = in_order.into_iter().map(|(table, counts)| Change {
                table: replay.inputs.names[table].clone(),
                inserts: Count(counts.inserts),
                updates: Count(counts.updates),
                deletes: Count(counts.deletes),
            });
            units.push(UnitOfRecovery {
                name: kind.name.clone(),
                in_log: Some(kind.rule.clone()),
                concurrency: maxima.open.most(),
                changes: Arc::new(changes.collect()),
                ..UnitOfRecovery::default()
            });
        }
        Derived { units, replay }
    }
}
