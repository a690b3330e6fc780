//! A subscription, and the peaks that are recorded for it.

use std::sync::Arc;

use super::measurement::{LowerBound, MeasuredOn, Peak, PeakSource};
use super::name::{EVERY_TABLE, Name, Patterns};
use super::record::{Named, Shared, optional, record, required};
use super::value::ObservedPeak;
use crate::quantity::Bytes;

record! {
    pub struct Subscription as "subscription" {
        /// The subscription's name.
        Value name: Name => required("Name");
        /// Table names, or patterns in which * stands for any text.
        Patterns tables: Patterns => required("Tables").names(Named::Table);
        /// An undated high-water mark from the engine's STATUS command, where 1K is 1024.
        Value observed_peak: Option<ObservedPeak> => optional("Observed peak");
        /// Why its evidence shows only the least that it needs: audit-records, times-go-back,
        /// skipped-table, cut-transaction, mark-at-cap or job-log-only. An import of whole evidence
        /// clears it.
        Value lower_bound: Option<LowerBound> => optional("Lower bound");
        /// Dated measurements. The largest, of these and observed_peak, is its measured peak.
        List peaks: Shared<Peak> => optional("Peaks");
    }
}

impl Subscription {
    /// The one that holds every table, as when none is listed.
    pub fn with_every_table() -> Self {
        Self {
            name: Name::new(EVERY_TABLE),
            tables: Patterns::parse("*"),
            ..Self::default()
        }
    }

    pub fn measured_peak(&self) -> Option<Bytes> {
        self.largest_mark().max(self.replayed_peak())
    }

    pub fn peaks_from(&self, source: PeakSource) -> impl Iterator<Item = &Peak> {
        self.peaks.iter().filter(move |peak| peak.source == source)
    }

    pub fn largest_peak(&self, source: PeakSource) -> Option<Bytes> {
        self.peaks_from(source).map(|peak| peak.bytes.0).max()
    }

    /// The largest peak that was worked out from a log, by a replay or by an import.
    pub fn replayed_peak(&self) -> Option<Bytes> {
        let imported = self.largest_peak(PeakSource::Import);
        self.largest_peak(PeakSource::Replay).max(imported)
    }

    /// The largest of the engine's own high-water marks.
    pub fn largest_mark(&self) -> Option<Bytes> {
        self.largest_peak(PeakSource::Status)
            .max(self.observed_peak.map(|peak| peak.0))
    }

    /// Whether a day is later than every mark so far, and so can answer one that stopped at the cap.
    pub fn is_after_its_marks(&self, day: MeasuredOn) -> bool {
        let mut marks = self.peaks_from(PeakSource::Status);
        marks.all(|mark| mark.date < day)
    }

    /// Records a peak. If that date already has one from that source, the larger is kept.
    pub fn record(&mut self, peak: Peak) {
        let peaks = Arc::make_mut(&mut self.peaks);
        let is_same = |known: &&mut Peak| (known.date, known.source) == (peak.date, peak.source);
        match peaks.iter_mut().find(is_same) {
            Some(known) => known.bytes.0 = known.bytes.0.max(peak.bytes.0),
            None => peaks.push(peak),
        }
    }

    /// Records a peak, but keeps only the largest of each month and source, with its date.
    pub fn record_for_month(&mut self, peak: Peak) {
        let month = |peak: &Peak| (peak.date.0.first_of_month(), peak.source);
        let same_month = (0..self.peaks.len()).filter(|&at| month(&self.peaks[at]) == month(&peak));
        match same_month.max_by_key(|&at| self.peaks[at].bytes.0) {
            Some(at) if self.peaks[at].bytes.0 >= peak.bytes.0 => {}
            Some(at) => Arc::make_mut(&mut self.peaks)[at] = peak,
            None => {
                let after = self.peaks.iter().rposition(|known| known.date <= peak.date);
                Arc::make_mut(&mut self.peaks).insert(after.map_or(0, |at| at + 1), peak);
            }
        }
    }
}
