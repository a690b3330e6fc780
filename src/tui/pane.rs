//! A pane, which is a grid or a picture, and all that it may read.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::chord::Chord;
use super::grid::Grid;
use super::ids::PaneId;
use super::session::Baseline;
use super::theme::wrapped;
use super::view::View;
use crate::compare::CatchUp;
use crate::plan::{FindingKind, Level, Plan, WhatIfResults};
use crate::scenario::{Owner, Place, Scenario};
use crate::staging::Replay;
use crate::text::cut;
use ratatui::style::Style;
use std::ops::RangeInclusive;

/// All that a pane may read.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub plan: &'a Plan,
    pub baseline: &'a Baseline,
    /// It is up to date only while the What-ifs tab is showing.
    pub what_ifs: Option<&'a WhatIfResults>,
    pub view: &'a View,
    pub window: Rect,
    /// The columns that a picture has for its text.
    pub width: usize,
    pub replay: Option<&'a Replay>,
    /// It is there once it has been planned for the runs that the view has as missed.
    pub catch_up: Option<&'a CatchUp>,
}

#[derive(Clone, Copy)]
pub struct Pane {
    pub id: PaneId,
    maker: Maker,
    pub keys: Option<&'static PaneKeys>,
    pub tab_stop: TabStop,
}

/// The keys that a picture takes for itself.
pub struct PaneKeys {
    /// Gives the view after one of them, or `None` for any other key.
    pub on_key: fn(Scene, Chord) -> Option<View>,
    /// The footer shows each key, with a word for what it does.
    pub hints: &'static [(&'static str, &'static str)],
}

/// When the Tab key stops at a pane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TabStop {
    Always,
    /// A picture that takes no keys needs the focus only to be zoomed, or to be shown at all.
    WhileCutShort,
    Never,
}

#[derive(Clone, Copy)]
enum Maker {
    Grid(fn(Scene<'_>) -> Grid<'_>),
    Picture(fn(Scene<'_>) -> Picture<'_>),
}

impl Pane {
    pub const fn for_grid(id: PaneId, make: fn(Scene<'_>) -> Grid<'_>) -> Self {
        Self {
            id,
            maker: Maker::Grid(make),
            keys: None,
            tab_stop: TabStop::Always,
        }
    }

    pub const fn for_picture(id: PaneId, make: fn(Scene<'_>) -> Picture<'_>) -> Self {
        Self {
            id,
            maker: Maker::Picture(make),
            keys: None,
            tab_stop: TabStop::WhileCutShort,
        }
    }

    pub const fn with_keys(mut self, keys: &'static PaneKeys) -> Self {
        self.keys = Some(keys);
        self.with_tab_stop(TabStop::Always)
    }

    pub const fn with_tab_stop(self, tab_stop: TabStop) -> Self {
        Self { tab_stop, ..self }
    }

    pub fn content(self, scene: Scene<'_>) -> Content<'_> {
        match self.maker {
            Maker::Grid(make) => Content::Grid(make(scene)),
            Maker::Picture(make) => Content::Picture(make(scene)),
        }
    }

    pub fn grid(self, scene: Scene<'_>) -> Option<Grid<'_>> {
        match self.maker {
            Maker::Grid(make) => Some(make(scene)),
            Maker::Picture(_) => None,
        }
    }
}

impl PartialEq for Pane {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'a> Scene<'a> {
    pub fn scenario(self) -> &'a Scenario {
        &self.plan.scenario
    }

    /// Gives the replay, unless an edit has put it out of date.
    pub fn current_replay(self) -> Option<&'a Replay> {
        self.replay.filter(|replay| self.plan.would_repeat(replay))
    }

    /// Gives each kind of finding. The errors and warnings that are new since the baseline come first.
    pub fn findings(self) -> Vec<FindingKind<'a>> {
        let old = &self.baseline.plan.findings;
        let is_known = |code| old.iter().any(|old| old.code == code);
        let mut kinds = self.plan.kinds_of_finding();
        kinds.sort_by_key(|kind| kind.worst.level() == Level::Note || is_known(kind.worst.code));
        kinds
    }

    pub fn is_on(self, panes: &[Pane]) -> bool {
        panes.iter().any(|pane| self.view.has_focus(pane.id))
    }

    /// Every key of a record that one cell can hold.
    pub fn places(self, owner: Owner) -> Vec<Place> {
        let Some(record) = self.scenario().record(owner) else {
            return vec![];
        };
        record.cell_keys().map(|key| owner.at(key)).collect()
    }

    /// The selected row of a pane that has `count` of them.
    pub fn selected<Id: From<usize>>(self, pane: Pane, count: usize) -> Option<Id> {
        let row = self.view.grid(pane.id).row;
        Some(row.min(count.checked_sub(1)?).into())
    }
}

pub enum Content<'a> {
    Grid(Grid<'a>),
    Picture(Picture<'a>),
}

type Painter<'a> = Box<dyn Fn(Rect, &mut Buffer) + 'a>;

/// A pane that has no cells.
pub struct Picture<'a> {
    pub title: String,
    pub title_style: Option<Style>,
    /// It needs the first of these lines to be of use, and can use the last.
    pub lines: RangeInclusive<u16>,
    pub paint: Painter<'a>,
    /// This stands in the place of a grid's arithmetic.
    pub explanation: String,
}

impl<'a> Picture<'a> {
    pub fn drawn(
        title: impl Into<String>,
        lines: RangeInclusive<u16>,
        paint: impl Fn(Rect, &mut Buffer) + 'a,
    ) -> Self {
        Self {
            title: title.into(),
            title_style: None,
            lines,
            paint: Box::new(paint),
            explanation: String::new(),
        }
    }

    /// `text` gives its lines, for a width and a height.
    pub fn from_lines(
        title: impl Into<String>,
        lines: RangeInclusive<u16>,
        text: impl Fn(usize, usize) -> Vec<Line<'static>> + 'a,
    ) -> Self {
        Self::drawn(title, lines, move |area, buffer| {
            let width = usize::from(area.width);
            let lines = text(width, area.height.into());
            for (mut line, y) in lines.into_iter().zip(area.y..area.bottom()) {
                // A line that is too long loses its styles, so that it can be cut between two figures.
                if line.width() > width {
                    line = cut(line.to_string().trim_end(), width).into();
                }
                buffer.set_line(area.x, y, &line, area.width);
            }
        })
    }

    /// Says why there is no picture.
    pub fn message(title: &str, text: impl Into<String>) -> Self {
        let text = text.into();
        Self::from_lines(title, 2..=3, move |width, height| {
            plain(&text, width, height).collect()
        })
    }
}

/// Wrapped text, as at most `most` lines of a picture.
pub fn plain(text: &str, width: usize, most: usize) -> impl Iterator<Item = Line<'static>> + use<> {
    wrapped(text, width, most).into_iter().map(Line::from)
}
