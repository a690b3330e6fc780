//! The size as a bar against the cap, in which each large unit has its colour.

use std::cmp::Reverse;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::plan::Plan;
use crate::scenario::UnitId;
use crate::staging::{StagingPlan, Term, cap};
use crate::tui::theme::{FAINT, PLAIN, SERIES, STRONG, series};

/// The units that have a colour, in the file's order, so that an edit seldom changes one's colour.
pub struct Colours(Vec<UnitId>);

impl Colours {
    /// Where the colours are too few, they go to the units that hold the most in the deciding space.
    pub fn new(staging: &StagingPlan) -> Self {
        if staging.units.len() <= SERIES.len() {
            return Self(staging.units.keys().collect());
        }
        let mut shares = Vec::from_iter(&staging.deciding_space().shares);
        if shares.len() > SERIES.len() {
            shares.select_nth_unstable_by_key(SERIES.len(), |share| {
                (
                    Reverse(share.held().wide() + share.backlog.wide()),
                    share.unit,
                )
            });
        }
        let mut units = Vec::from_iter(shares.iter().take(SERIES.len()).map(|share| share.unit));
        units.sort_unstable();
        Self(units)
    }

    pub fn of(&self, unit: UnitId) -> Style {
        let at = self.0.iter().position(|&own| own == unit);
        series(at.unwrap_or(SERIES.len()))
    }

    pub fn units(&self) -> &[UnitId] {
        &self.0
    }

    /// Gives what a term of the sum is drawn with.
    pub fn mark_of(&self, term: Term) -> Span<'static> {
        match term {
            Term::Formula => Span::styled("█", FAINT),
            Term::Retained | Term::Peak(_) => Span::styled("▓", PLAIN),
            Term::Backlog(unit) => Span::styled("▒", self.of(unit)),
            Term::Margin | Term::Headroom => Span::styled("░", PLAIN),
        }
    }
}

/// Gives each part of the bar, with the bytes at which it ends.
fn parts(staging: &StagingPlan) -> Vec<(u128, Span<'static>)> {
    let colours = Colours::new(staging);
    let space = staging.deciding_space();
    let mut parts = Vec::new();
    let mut end = 0;
    for &(term, bytes) in &space.sum.terms {
        let mut units_end = end;
        for &unit in colours.units().iter().filter(|_| term == Term::Formula) {
            units_end += space.share_of(unit).map_or(0, |share| share.total.wide());
            parts.push((units_end, Span::styled("█", colours.of(unit))));
        }
        end += bytes.wide();
        parts.push((end, colours.mark_of(term)));
    }
    parts
}

/// Gives the bar, and the line under it that points at the cap.
pub fn lines(plan: &Plan, staging: &StagingPlan, width: usize) -> [Line<'static>; 2] {
    let cap = cap(&plan.scenario.staging);
    let required = staging.required.wide();
    let whole = required.max(cap.0.wide());
    let parts = parts(staging);
    let cell = |column: usize| {
        let mut middle = whole * (2 * column as u128 + 1) / (2 * width as u128);
        if column == 0 {
            // However small the size is, it has one cell.
            middle = middle.min(required / 2);
        }
        let part = parts.iter().find(|(end, _)| middle < *end);
        part.map_or(Span::styled("·", FAINT), |(_, mark)| mark.clone())
    };
    let label = match plan.scenario.staging.configured {
        Some(_) => format!("the cap, {cap}"),
        None => format!("IBM's default cap, {cap}"),
    };
    let at = ((cap.0.wide() * width as u128 / whole) as usize).min(width - 1);
    let pointer = match at.checked_sub(label.len() + 1) {
        Some(indent) => vec![
            Span::raw(format!("{:indent$}{label} ", "")),
            Span::styled("▲", STRONG),
        ],
        None => vec![
            Span::raw(" ".repeat(at)),
            Span::styled("▲", STRONG),
            Span::raw(format!(" {label}")),
        ],
    };
    [(0..width).map(cell).collect(), pointer.into()]
}
