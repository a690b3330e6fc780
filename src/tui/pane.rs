//! What a tab is made of: bands of panes, each of which is a grid or a picture.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::chord::Chord;
use super::grid::{Grid, GridState};
use super::keys::Action;
use super::session::Baseline;
use super::theme::wrapped;
use crate::plan::{FindingKind, Level, Plan, WhatIfResults};
use crate::report::ChartView;
use crate::scenario::{Owner, Place, Scenario};
use crate::staging::Replay;
use crate::text::cut;
use std::collections::BTreeMap;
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
    pub replay: Option<&'a Replay>,
}

pub struct Tab {
    pub title: &'static str,
    /// The footer's commands. A narrow footer drops them from the end.
    pub hints: &'static [Action],
    /// The bands go from the top down.
    pub bands: fn(Scene) -> Vec<Band>,
    /// Panes that are shown only while they have the focus, which a key gives them.
    pub pages: &'static [Pane],
    pub is_shown: fn(&Scenario) -> bool,
}

/// A strip across the screen: a stack of panes, and perhaps a second on its right.
pub struct Band {
    pub left: Vec<Pane>,
    pub right: Vec<Pane>,
    pub right_percent: u16,
}

#[derive(Clone, Copy)]
pub struct Pane {
    pub id: PaneId,
    maker: Maker,
    /// A picture may take keys of its own. This gives the view after one, or `None` for any other key.
    pub on_key: Option<fn(Scene, Chord) -> Option<View>>,
}

#[derive(Clone, Copy)]
enum Maker {
    Grid(fn(Scene<'_>) -> Grid<'_>),
    Picture(fn(Scene<'_>) -> Picture<'_>),
}

impl Band {
    pub fn wide(pane: Pane) -> Self {
        Self::split(&[pane], &[], 0)
    }

    /// Stacks the panes that have something to show.
    pub fn stacked(panes: impl IntoIterator<Item = (Pane, bool)>) -> Vec<Self> {
        let shown = panes.into_iter().filter(|&(_, is_shown)| is_shown);
        shown.map(|(pane, _)| Self::wide(pane)).collect()
    }

    pub fn split(left: &[Pane], right: &[Pane], right_percent: u16) -> Self {
        Self {
            left: left.into(),
            right: right.into(),
            right_percent,
        }
    }
}

impl Tab {
    /// Gives the panes in the order that the Tab key visits them.
    pub fn panes(&self, scene: Scene) -> Vec<Pane> {
        let bands = (self.bands)(scene).into_iter();
        bands
            .flat_map(|band| band.left.into_iter().chain(band.right))
            .collect()
    }
}

impl Pane {
    pub const fn for_grid(name: &'static str, make: fn(Scene<'_>) -> Grid<'_>) -> Self {
        Self::new(name, Maker::Grid(make))
    }

    pub const fn for_picture(name: &'static str, make: fn(Scene<'_>) -> Picture<'_>) -> Self {
        Self::new(name, Maker::Picture(make))
    }

    const fn new(name: &'static str, maker: Maker) -> Self {
        let (id, on_key) = (PaneId(name), None);
        Self { id, maker, on_key }
    }

    pub const fn with_keys(mut self, on_key: fn(Scene, Chord) -> Option<View>) -> Self {
        self.on_key = Some(on_key);
        self
    }

    pub fn takes_keys(self) -> bool {
        matches!(self.maker, Maker::Grid(_)) || self.on_key.is_some()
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
                // Only a line that is too long loses its styles, to be cut where no figure is
                // harmed.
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

/// Tells a pane from all others, whichever tab it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PaneId(pub &'static str);

#[derive(Clone, Default)]
pub struct View {
    /// This is the position of the tab that is showing.
    pub tab: usize,
    /// Each tab that has been seen keeps its own focus.
    focus: BTreeMap<usize, PaneId>,
    grids: BTreeMap<PaneId, GridState>,
    /// The cursor and the zoom of the log's chart.
    pub chart_view: ChartView,
    /// Whether the focused pane fills the window.
    pub is_zoomed: bool,
    pub search: String,
}

impl View {
    pub fn focused_on(pane: PaneId) -> Self {
        let mut view = Self::default();
        view.set_focus(pane);
        view
    }

    pub fn has_focus(&self, pane: PaneId) -> bool {
        self.focus.get(&self.tab) == Some(&pane)
    }

    pub fn set_focus(&mut self, pane: PaneId) {
        self.focus.insert(self.tab, pane);
    }

    pub fn clear_focus(&mut self) {
        self.focus.remove(&self.tab);
    }

    pub fn grid(&self, pane: PaneId) -> &GridState {
        static UNTOUCHED: GridState = GridState::START;
        self.grids.get(&pane).unwrap_or(&UNTOUCHED)
    }

    pub fn grid_mut(&mut self, pane: PaneId) -> &mut GridState {
        self.grids.entry(pane).or_insert(GridState::START)
    }
}
