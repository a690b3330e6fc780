//! A cycle as it happens to one member, record by record and night by night.

use super::bins::{block, gaps};
use super::{CatchUp, Cycle, Layout, Member, Span};

/// What has become of a record, as of one night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The member hasn't grown this far yet.
    Absent,
    Read,
    Tonight,
    /// Its bin has had its turn, or has none, and no run reads it.
    Missed,
    /// It came after the first run, and hasn't been read.
    New,
    ToCome,
}

pub struct Playback<'a> {
    cycle: &'a Cycle,
    pub member: &'a Member,
    /// The bins that each run reads. A run that was missed reads none.
    pub bins: Vec<Vec<Span>>,
}

impl<'a> Playback<'a> {
    pub fn new(cycle: &'a Cycle, member: &'a Member, catch_up: Option<&CatchUp>) -> Self {
        let mut bins = Vec::from_iter(cycle.runs.iter().map(|run| Vec::from_iter(run.bins)));
        if let Some(catch_up) = catch_up {
            for &run in &catch_up.missed {
                bins[run].clear();
            }
            for left in &catch_up.runs {
                bins[left.run].clone_from(&left.ranges);
            }
        }
        Self {
            cycle,
            member,
            bins,
        }
    }

    pub fn runs(&self) -> usize {
        self.bins.len()
    }

    /// The member's records on the day of a run.
    pub fn records(&self, run: usize) -> u64 {
        self.member.records_on(self.cycle.runs[run].offset)
    }

    pub fn bin_of(&self, record: u64, run: usize) -> Option<u64> {
        self.member.layout.bin_of(record, self.records(run))
    }

    fn reads(&self, run: usize, record: u64) -> bool {
        let bin = self.bin_of(record, run);
        bin.is_some_and(|bin| self.bins[run].iter().any(|bins| bins.holds(bin)))
    }

    /// The first run that reads a record.
    pub fn reader_of(&self, record: u64) -> Option<usize> {
        (0..self.runs()).find(|&run| self.reads(run, record))
    }

    /// The first run that has a bin.
    pub fn run_with(&self, bin: u64) -> Option<usize> {
        self.bins
            .iter()
            .position(|own| own.iter().any(|bins| bins.holds(bin)))
    }

    /// How many records a run reads.
    pub fn records_read(&self, run: usize) -> u64 {
        let each = self.bins[run]
            .iter()
            .map(|&bins| self.member.layout.read(bins, self.records(run)));
        each.map(|read| read.records).sum()
    }

    /// Under `*NONE`, the ranges of records that a run reads. Stripes are too many to list.
    pub fn blocks(&self, run: usize) -> Vec<Span> {
        let Layout::Blocks { subsets } = self.member.layout else {
            return vec![];
        };
        let bins = self.bins[run].iter();
        bins.filter_map(|&bins| block(subsets, bins, self.records(run)))
            .collect()
    }

    /// Under `*NONE`, the ranges of the first day's records that no run reads.
    pub fn gaps(&self) -> Vec<Span> {
        if self.runs() == 0 || self.member.layout.round().is_some() {
            return vec![];
        }
        let mut blocks = Vec::from_iter((0..self.runs()).flat_map(|run| self.blocks(run)));
        blocks.sort_unstable();
        gaps(&blocks, self.records(0)).collect()
    }

    /// `reader` is the record's own, which a picture works out once for all its nights.
    pub fn fate(&self, record: u64, reader: Option<usize>, night: usize) -> Fate {
        let Some(bin) = self.bin_of(record, night) else {
            return Fate::Absent;
        };
        match reader {
            _ if self.reads(night, record) => Fate::Tonight,
            Some(run) if run < night => Fate::Read,
            _ if record > self.records(0) => Fate::New,
            None if self.run_with(bin).is_none_or(|run| run <= night) => Fate::Missed,
            _ => Fate::ToCome,
        }
    }
}
