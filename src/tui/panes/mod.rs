//! What each pane shows, and how the tabs arrange them.

mod compare;
mod load;
mod map;
mod pipeline;
mod replay;
mod subscriptions;
mod workload;

use ratatui::text::Line;

use super::app::Replayed;
use super::grid::Grid;
use super::layout::Band;
use super::theme::wrapped;
use super::view::{Tab, View};
use crate::plan::Plan;
use crate::scenario::{Compare, Load, LoadMode, Owner, Place, Rows, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pane {
    Units,
    Changes,
    Tables,
    SideOptions,
    SideRuns,
    SideMap,
    Subscriptions,
    Space,
    StagingOptions,
    StagingFigures,
    Findings,
    ReplayFigures,
    OpenAtPeak,
    ReplayChart,
    Runs,
    CompareOptions,
    Interleaves,
    Members,
    Map,
    Pipeline,
    LoadOptions,
    LoadFigures,
    Sources,
    Partitions,
    Workers,
}

/// All that a pane may read.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub plan: &'a Plan,
    /// The plan when the file was opened.
    pub opened: &'a Plan,
    pub view: &'a View,
    pub replayed: Option<&'a Replayed>,
}

pub enum Content<'a> {
    Grid(Grid<'a>),
    Picture(Picture<'a>),
}

type Painter<'a> = Box<dyn Fn(usize, usize) -> Vec<Line<'static>> + 'a>;

/// A pane that can't be selected.
pub struct Picture<'a> {
    pub title: String,
    /// The fewest lines that are of use, and the most.
    lines: (u16, u16),
    /// Its lines, for a width and a height.
    pub paint: Painter<'a>,
}

impl<'a> Picture<'a> {
    fn new(
        title: impl Into<String>,
        lines: (u16, u16),
        paint: impl Fn(usize, usize) -> Vec<Line<'static>> + 'a,
    ) -> Self {
        Self {
            title: title.into(),
            lines,
            paint: Box::new(paint),
        }
    }

    /// Says why there is no picture.
    fn message(title: &str, text: impl Into<String>) -> Self {
        let text = text.into();
        Self::new(title, (2, 3), move |width, height| {
            plain(&text, width, height).collect()
        })
    }
}

/// Wrapped text, as at most `most` lines of a picture.
fn plain(text: &str, width: usize, most: usize) -> impl Iterator<Item = Line<'static>> + use<> {
    wrapped(text, width, most).into_iter().map(Line::from)
}

impl Content<'_> {
    /// The least useful height and the full one, with the title.
    pub fn heights(&self) -> (u16, u16) {
        match self {
            Self::Picture(Picture {
                lines: (least, most),
                ..
            }) => (least + 1, most + 1),
            Self::Grid(grid) if grid.rows == 0 => (3, 2 + grid.room.clamp(2, 1000) as u16),
            Self::Grid(grid) => {
                let full = 1 + u16::from(grid.has_header()) + grid.room.min(1000) as u16;
                (full.min(2 + grid.least_rows), full)
            }
        }
    }
}

impl Pane {
    pub fn content(self, scene: Scene<'_>) -> Content<'_> {
        match self {
            Self::Units => Content::Grid(workload::units(scene)),
            Self::Changes => Content::Grid(workload::changes(scene)),
            Self::Tables => Content::Grid(workload::tables(scene)),
            Self::SideOptions => Content::Grid(compare::side_options(scene)),
            Self::SideRuns => Content::Grid(compare::side_runs(scene)),
            Self::SideMap => Content::Picture(map::beside_workload(scene)),
            Self::Subscriptions => Content::Grid(subscriptions::list(scene)),
            Self::Space => Content::Picture(subscriptions::space(scene)),
            Self::StagingOptions => Content::Grid(subscriptions::options(scene)),
            Self::StagingFigures => Content::Grid(subscriptions::figures(scene)),
            Self::Findings => Content::Grid(subscriptions::findings(scene)),
            Self::ReplayFigures => Content::Grid(replay::figures(scene)),
            Self::OpenAtPeak => Content::Grid(replay::open_at_peak(scene)),
            Self::ReplayChart => Content::Picture(replay::chart(scene)),
            Self::Runs => Content::Grid(compare::runs(scene)),
            Self::CompareOptions => Content::Grid(compare::options(scene)),
            Self::Interleaves => Content::Grid(compare::interleaves(scene)),
            Self::Members => Content::Grid(compare::members(scene)),
            Self::Map => Content::Picture(map::of_selected_member(scene)),
            Self::Pipeline => Content::Picture(pipeline::picture(scene)),
            Self::LoadOptions => Content::Grid(load::options(scene)),
            Self::LoadFigures => Content::Grid(load::figures(scene)),
            Self::Sources => Content::Grid(load::sources(scene)),
            Self::Partitions => Content::Grid(load::partitions(scene)),
            Self::Workers => Content::Picture(load::workers(scene)),
        }
    }

    pub fn grid(self, scene: Scene<'_>) -> Option<Grid<'_>> {
        if let Content::Grid(grid) = self.content(scene) {
            Some(grid)
        } else {
            None
        }
    }

    /// Where a place is edited.
    pub fn of(place: Place) -> (Tab, Self) {
        match (place.owner, place.key) {
            (Owner::Row(Rows::Tables, _), _) | (Owner::Scenario, Scenario::TABLES) => {
                (Tab::Workload, Self::Tables)
            }
            (Owner::Row(Rows::Units, _), _) | (Owner::Scenario, _) => (Tab::Workload, Self::Units),
            (Owner::Row(Rows::Changes(_), _), _) => (Tab::Workload, Self::Changes),
            (Owner::Row(Rows::Subscriptions, _), _) => (Tab::Subscriptions, Self::Subscriptions),
            (Owner::Staging, _) => (Tab::Subscriptions, Self::StagingOptions),
            (Owner::Row(Rows::Runs, _), _) | (Owner::Compare, Compare::RUNS) => {
                (Tab::Compare, Self::Runs)
            }
            (Owner::Compare, _) => (Tab::Compare, Self::CompareOptions),
            (Owner::Row(Rows::Sources, _), _) | (Owner::Load, Load::SOURCES) => {
                (Tab::Load, Self::Sources)
            }
            (Owner::Row(Rows::Partitions, _), _) | (Owner::Load, Load::PARTITIONS) => {
                (Tab::Load, Self::Partitions)
            }
            (Owner::Load | Owner::Rates, _) => (Tab::Load, Self::LoadOptions),
        }
    }
}

impl<'a> Scene<'a> {
    pub fn scenario(self) -> &'a Scenario {
        &self.plan.scenario
    }

    pub fn bands(self) -> Vec<Band> {
        use Pane::*;
        match self.view.tab {
            Tab::Workload => vec![Band::split(
                &[Units, Changes, Tables],
                &[SideOptions, SideRuns, SideMap],
                38,
            )],
            Tab::Subscriptions if self.view.shows_replay => {
                vec![
                    Band::wide(Subscriptions),
                    Band::wide(ReplayChart),
                    Band::split(&[ReplayFigures], &[OpenAtPeak], 52),
                ]
            }
            Tab::Subscriptions => {
                vec![
                    Band::wide(Subscriptions),
                    Band::split(&[Space, StagingOptions], &[StagingFigures], 50),
                    Band::wide(Findings),
                ]
            }
            Tab::Compare => vec![
                Band::wide(Runs),
                Band::split(&[CompareOptions], &[Interleaves], 55),
                Band::split(&[Members], &[Map], 50),
            ],
            Tab::Load => {
                let is_maintenance = self
                    .scenario()
                    .load
                    .as_ref()
                    .is_some_and(|load| load.mode == LoadMode::Maintenance);
                let last = if is_maintenance { Workers } else { Partitions };
                vec![
                    Band::wide(Pipeline),
                    Band::split(&[LoadOptions, Sources], &[LoadFigures, last], 55),
                ]
            }
        }
    }

    /// The tab's grids, in the order that Tab visits them.
    pub fn grids(self) -> Vec<Pane> {
        let panes = self
            .bands()
            .into_iter()
            .flat_map(|band| band.left.into_iter().chain(band.right));
        panes.filter(|pane| pane.grid(self).is_some()).collect()
    }

    /// Every key of a record that one cell can hold.
    fn places(self, owner: Owner) -> Vec<Place> {
        let Some(record) = self.scenario().record(owner) else {
            return vec![];
        };
        record.cell_keys().map(|key| owner.at(key)).collect()
    }
}
