//! Hands rows that are in order to the tracker, by giving each open transaction a lane.

use smallvec::SmallVec;

use super::by_cell::ByCell;
use super::resolve::{Event, LogRow, PlanNames};
use crate::staging::{Ending, Lane, Tracker};

/// A file's place among those of one reading.
pub type FileNumber = usize;

#[derive(Clone, Copy)]
struct Open {
    lane: Lane,
    /// The file that had its last row.
    file: FileNumber,
}

pub struct Lanes<'a> {
    pub tracker: Tracker<'a>,
    /// By whatever tells a transaction from the others that are open. Each member of a data sharing
    /// group numbers its own, so two files that are read side by side may use one id for two.
    open: ByCell<SmallVec<[Open; 1]>>,
    /// By file, whether all its rows have been taken, so that another may go on where it stopped.
    pub is_finished: Vec<bool>,
    pub plans: PlanNames,
}

fn own(open: &[Open], file: FileNumber, is_finished: &[bool]) -> Option<usize> {
    let of_this_file = open.iter().position(|open| open.file == file);
    of_this_file.or_else(|| open.iter().position(|open| is_finished[open.file]))
}

impl<'a> Lanes<'a> {
    pub fn new(tracker: Tracker<'a>, files: usize) -> Self {
        Self {
            tracker,
            open: ByCell::new(),
            is_finished: vec![false; files],
            plans: PlanNames::default(),
        }
    }

    /// The file that had an open transaction's last row.
    pub fn file_of(&mut self, id: &[u8]) -> Option<FileNumber> {
        Some(self.open.get_mut(id)?.first()?.file)
    }

    #[inline(always)]
    pub fn take(&mut self, id: &[u8], row: &LogRow, file: FileNumber) -> Result<(), String> {
        if let Some(time) = row.time {
            self.tracker.set_time(time);
        }
        if let Event::End(ending) = row.event {
            self.end(id, ending, file);
            return Ok(());
        }
        let lane = self.lane(id, row.ur, file);
        let Event::Change(change) = row.event else {
            return Ok(());
        };
        self.plans.of(row.plan.trim_ascii())?;
        self.tracker.name(
            lane,
            String::from_utf8_lossy(row.plan).trim(),
            String::from_utf8_lossy(row.job).trim(),
        );
        self.tracker.change(lane, change);
        Ok(())
    }

    #[inline(always)]
    fn lane(&mut self, id: &[u8], ur: &[u8], file: FileNumber) -> Lane {
        let open = match self.open.get_mut(id) {
            Some(open) if open[0].file == file => return open[0].lane,
            Some(open) => open,
            None => self.open.add(id, SmallVec::new()),
        };
        if let Some(at) = own(open, file, &self.is_finished) {
            open[at].file = file;
            return open[at].lane;
        }
        let lane = self.tracker.begin(&String::from_utf8_lossy(ur));
        open.push(Open { lane, file });
        lane
    }

    pub fn end(&mut self, id: &[u8], ending: Ending, file: FileNumber) {
        let mut open = self.open.remove(id).unwrap_or_default();
        // A site may keep its commits in a file of their own.
        let at = own(&open, file, &self.is_finished).or((!open.is_empty()).then_some(0));
        self.tracker.end(at.map(|at| open.remove(at).lane), ending);
        if !open.is_empty() {
            self.open.add(id, open);
        }
    }
}
