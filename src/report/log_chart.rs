//! A replay's timeline as columns, stacked by plan, for the screen and the reports alike.

use std::cmp::Reverse;
use std::ops::Range;

use crate::plan::Plan;
use crate::quantity::{Bytes, Count, LogTime};
use crate::scenario::Name;
use crate::staging::{PlanId, Replay, SpaceHistory, cap};
use crate::text::cut;

/// How many plans get a band of their own.
pub const MAX_BANDS: usize = 6;

/// A horizontal line to read the chart against.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartLevel {
    pub label: String,
    pub bytes: Bytes,
    pub is_cap: bool,
}

/// What one character of the chart shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Blank,
    /// One of the bands or, after the last, all other plans.
    Band(usize),
    Cap,
    Formula,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartColumn {
    pub moments: Range<usize>,
    /// The fullest of them.
    pub moment: Option<usize>,
    pub held: Bytes,
    /// Where each band ends, from the bottom up.
    pub band_tops: Vec<Bytes>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogChart {
    pub bands: Vec<Name>,
    pub columns: Vec<ChartColumn>,
    pub levels: Vec<ChartLevel>,
    pub top: Bytes,
    /// The times, or the events, at its two ends.
    pub first_label: String,
    pub last_label: String,
}

/// Which part of a log is looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChartView {
    /// This picks a row of the replay's spaces. Without it, the fullest subscription is shown.
    pub space: Option<usize>,
    /// A moment. `None` is the peak.
    pub cursor: Option<usize>,
    /// Each step halves the part that is shown.
    pub zoom: u32,
}

impl ChartView {
    pub fn space(self, replay: &Replay) -> &SpaceHistory {
        let chosen = self.space.and_then(|row| replay.spaces.get(row));
        chosen.unwrap_or(replay.fullest())
    }

    pub fn moment(self, replay: &Replay) -> usize {
        let SpaceHistory { moments, peak, .. } = self.space(replay);
        self.cursor
            .filter(|&cursor| cursor < moments.len())
            .or_else(|| moments.iter().position(|moment| moment.held == peak.held))
            .unwrap_or_default()
    }
}

/// Each moment's place on the axis: its time, made never to go back, or else its event.
fn positions(replay: &Replay, space: &SpaceHistory) -> (Vec<i128>, bool) {
    let times = || {
        space
            .moments
            .iter()
            .filter_map(|own| replay.time_of(own.at))
    };
    let first = times().next();
    let Some(first) = first.filter(|&first| times().any(|time| time > first)) else {
        let events = space.moments.iter().map(|moment| moment.at.event.into());
        return (events.collect(), false);
    };
    let mut latest = first;
    let mut positions = Vec::new();
    for moment in &space.moments {
        latest = latest.max(moment.at.time.unwrap_or(latest));
        positions.push(latest.0.into());
    }
    (positions, true)
}

/// The plans that ever held the most.
fn bands(space: &SpaceHistory) -> Vec<PlanId> {
    let mut parts = Vec::from_iter(space.moments.iter().flat_map(|moment| &moment.plans));
    parts.sort_by_key(|&&(_, bytes)| Reverse(bytes));
    let mut bands = Vec::new();
    for &(plan, _) in parts {
        if bands.len() < MAX_BANDS && !bands.contains(&plan) {
            bands.push(plan);
        }
    }
    bands
}

fn levels(plan: &Plan, space: &SpaceHistory) -> Vec<ChartLevel> {
    let subscription = plan.membership.find(&space.name);
    let cap = cap(&plan.scenario.staging);
    // The cap is each subscription's, so it means nothing beside the sum over all tables.
    let mut levels = Vec::from_iter(subscription.map(|_| ChartLevel {
        label: format!("cap {cap}"),
        bytes: cap.0,
        is_cap: true,
    }));
    if let Some(staging) = &plan.staging {
        let space = subscription.map(|id| &staging.spaces[id]);
        let bytes = space.map_or(staging.total_change_volume, |space| space.total());
        levels.push(ChartLevel {
            label: format!("formula {}", bytes.in_words()),
            bytes,
            is_cap: false,
        });
    }
    levels
}

impl LogChart {
    pub fn new(plan: &Plan, replay: &Replay, chart_view: ChartView, width: usize) -> Self {
        let space = chart_view.space(replay);
        let (positions, has_times) = positions(replay, space);
        let first = positions.first().copied().unwrap_or_default();
        let last = positions.last().copied().unwrap_or_default();
        let span = ((last - first) >> chart_view.zoom).max(1);
        let middle = *positions.get(chart_view.moment(replay)).unwrap_or(&0);
        let start = (middle - span / 2).min(last - span).max(first);
        let label = |position: i128| {
            if has_times {
                LogTime(position as i64).in_words()
            } else {
                format!("event {}", Count(position as u64))
            }
        };
        let levels = levels(plan, space);
        // A level far above the peak would flatten the chart, so it is only named.
        let peak = space.peak.held;
        let heights = levels.iter().map(|level| level.bytes);
        let near = heights.filter(|bytes| bytes.0 / 3 <= peak.0);
        let bands = bands(space);
        let names = bands.iter().map(|plan| replay.plans[plan.0].clone());
        let mut chart = Self {
            bands: names.collect(),
            columns: vec![],
            top: near.fold(peak.max(Bytes(1)), Bytes::max),
            levels,
            first_label: label(start),
            last_label: label(start + span),
        };
        let mut next = positions.partition_point(|&position| position < start);
        for column in 1..=width as i128 {
            let end = start + (span + 1) * column / width as i128;
            let moments = next..positions.partition_point(|&position| position < end);
            next = moments.end;
            chart.columns.push(Self::column(space, &bands, moments));
        }
        chart
    }

    fn column(space: &SpaceHistory, bands: &[PlanId], moments: Range<usize>) -> ChartColumn {
        let held_at = |&at: &usize| Reverse(space.moments[at].held);
        let fullest = moments.clone().min_by_key(held_at);
        // Between two moments, the space holds what the earlier one's stretch left in it.
        let Some(shown) = fullest.or(moments.start.checked_sub(1)) else {
            return ChartColumn::default();
        };
        let moment = &space.moments[shown];
        let held = fullest.map_or(moment.held_after, |_| moment.held);
        let mut band_tops = Vec::new();
        let mut sum = 0;
        for band in bands {
            let own = moment.plans.iter().find(|(plan, _)| plan == band);
            sum += own.map_or(0, |(_, bytes)| bytes.wide());
            let top = sum * held.wide() / moment.held.wide().max(1);
            band_tops.push(Bytes(top as u64));
        }
        ChartColumn {
            moments,
            moment: fullest,
            held,
            band_tops,
        }
    }

    /// Gives the marks on one of `height` lines, counted from 0 at the bottom.
    pub fn line(&self, line: usize, height: usize) -> impl Iterator<Item = Mark> {
        let columns = self.columns.iter();
        columns.map(move |column| self.mark(column, line, height))
    }

    /// Gives the line under the chart, with a label at each end.
    pub fn labels(&self) -> String {
        let room = self.columns.len().saturating_sub(self.first_label.len());
        format!("{}{:>room$}", self.first_label, self.last_label)
    }

    fn mark(&self, column: &ChartColumn, line: usize, height: usize) -> Mark {
        let lines_of =
            |bytes: Bytes| (bytes.wide() * height as u128).div_ceil(self.top.wide()) as usize;
        let filled = lines_of(column.held);
        if line < filled {
            let middle = column.held.wide() * (2 * line as u128 + 1) / (2 * filled as u128);
            return Mark::Band(column.band_tops.partition_point(|top| top.wide() <= middle));
        }
        let mut levels = self.levels.iter().filter(|level| level.bytes <= self.top);
        match levels.find(|level| lines_of(level.bytes) == line + 1) {
            Some(level) if level.is_cap => Mark::Cap,
            Some(_) => Mark::Formula,
            None => Mark::Blank,
        }
    }

    /// Gives each mark, and what it means.
    pub fn legend(&self) -> Vec<(Mark, String)> {
        let mut names = Vec::from_iter(self.bands.iter().map(|band| cut(band.as_str(), 20)));
        let has_others =
            |own: &ChartColumn| own.band_tops.last().is_some_and(|&top| top < own.held);
        if self.columns.iter().any(has_others) {
            names.push("others".into());
        }
        let mut legend = Vec::from_iter((0..).map(Mark::Band).zip(names));
        for level in &self.levels {
            legend.push(match (level.bytes > self.top, level.is_cap) {
                (true, _) => (Mark::Blank, format!("({} is above the chart)", level.label)),
                (false, true) => (Mark::Cap, level.label.clone()),
                (false, false) => (Mark::Formula, level.label.clone()),
            });
        }
        legend
    }
}
