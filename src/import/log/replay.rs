//! Reads a log's files into a replay. Each open transaction has a lane in the tracker.

use compact_str::CompactString;
use foldhash::HashMap;
use smallvec::SmallVec;

use super::event::{Action, Event};
use super::repeats::EarlyEnds;
use super::streams::Streams;
use super::tables::Tables;
use crate::import::error::ImportError;
use crate::staging::{Ending, Lane, Replay, Tracker};

/// `watch` sees each event, in order.
pub fn replay(
    mut streams: Streams,
    mut tables: Tables,
    tracker: Tracker,
    mut watch: impl FnMut(&Event),
) -> Result<Replay, ImportError> {
    let open = HashMap::default();
    let mut lanes = Lanes { tracker, open };
    let mut early_ends = EarlyEnds::default();
    let mut refresh_rows = 0;
    streams.for_each(|event, streams| {
        watch(event);
        if let Some(time) = event.time.filter(|_| event.action != Action::Refresh) {
            lanes.tracker.set_time(time);
        }
        if event.action == Action::WholeTable {
            tables.note_event_of_whole_table(event);
        }
        match event.action {
            Action::Change(rows) => {
                let lane = lanes.lane(event, &streams.is_finished);
                if let Some(table) = tables.find(event, rows.all())? {
                    lanes.tracker.name(lane, &event.plan, &event.job);
                    lanes.tracker.change(lane, table, rows);
                }
            }
            Action::End(ending) => {
                if streams.is_order_in_doubt {
                    early_ends.see(event);
                }
                lanes.end(event, ending, &streams.is_finished);
            }
            Action::Refresh => refresh_rows += 1,
            _ if event.ur.is_empty() => {}
            _ => _ = lanes.lane(event, &streams.is_finished),
        }
        lanes.tracker.require_within_limits()
    })?;
    let names = streams.names.clone();
    let finish = || {
        early_ends.require_order(|ur| Some(lanes.open.get(ur)?.first()?.file), &names)?;
        let mut facts = streams.finish()?;
        facts.refresh_rows.0 = refresh_rows;
        tables.finish(&mut facts)?;
        let replay = lanes.tracker.finish(facts)?;
        replay.require_ends().map(|()| replay)
    };
    finish().map_err(|why| names.error(why))
}

struct Open {
    lane: Lane,
    /// The file that had its last event.
    file: usize,
    commit_position: Option<u128>,
}

struct Lanes<'a> {
    tracker: Tracker<'a>,
    /// The open transactions, by their ids. Each member of a data sharing group numbers its own, so
    /// two files that are read side by side may use one id for two.
    open: HashMap<CompactString, SmallVec<[Open; 1]>>,
}

/// Finds the transaction that an event belongs to, among those with its id.
fn own(open: &[Open], event: &Event, is_finished: &[bool]) -> Option<usize> {
    let has_its_commit = |open: &Open| open.commit_position == event.commit_position;
    let of_its_file = |open: &Open| has_its_commit(open) && open.file == event.file;
    let of_an_earlier_file = |open: &Open| has_its_commit(open) && is_finished[open.file];
    let found = open.iter().position(of_its_file);
    found.or_else(|| open.iter().position(of_an_earlier_file))
}

impl Lanes<'_> {
    /// Gives the lane of an event's transaction, which begins here if it isn't open.
    fn lane(&mut self, event: &Event, is_finished: &[bool]) -> Lane {
        if let Some(open) = self.open.get_mut(event.ur.as_str())
            && let Some(at) = own(open, event, is_finished)
        {
            open[at].file = event.file;
            return open[at].lane;
        }
        let lane = self.tracker.begin(&event.ur);
        let same_id = self.open.entry(event.ur.as_str().into()).or_default();
        same_id.push(Open {
            lane,
            file: event.file,
            commit_position: event.commit_position,
        });
        lane
    }

    fn end(&mut self, event: &Event, ending: Ending, is_finished: &[bool]) {
        let mut open = self.open.remove(event.ur.as_str()).unwrap_or_default();
        // A site may keep its commits in a file of their own.
        let at = own(&open, event, is_finished).or((!open.is_empty()).then_some(0));
        self.tracker.end(at.map(|at| open.remove(at).lane), ending);
        if !open.is_empty() {
            self.open.insert(event.ur.as_str().into(), open);
        }
    }
}
