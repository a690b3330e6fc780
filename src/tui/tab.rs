//! What a tab is made of: bands of panes.

use super::keys::Action;
use super::pane::{Pane, Scene};

pub struct Tab {
    /// The footer's commands. A narrow footer drops them from the end. A plain letter runs no others.
    pub hints: &'static [Action],
    /// The bands go from the top down.
    pub bands: fn(Scene) -> Vec<Band>,
    /// Panes that are shown only while they have the focus, which a key gives them.
    pub pages: &'static [Pane],
    pub is_shown: fn(Scene) -> bool,
}

/// A strip across the screen: a stack of panes, and perhaps a second on its right.
pub struct Band {
    pub left: Vec<Pane>,
    pub right: Vec<Pane>,
    pub right_percent: u16,
}

impl Band {
    pub fn wide(pane: Pane) -> Self {
        Self::split(&[pane], &[], 0)
    }

    /// Stacks the panes that have something to show.
    pub fn stacked(panes: impl IntoIterator<Item = (Pane, bool)>) -> Vec<Self> {
        shown(panes).into_iter().map(Self::wide).collect()
    }

    pub fn split(left: &[Pane], right: &[Pane], right_percent: u16) -> Self {
        Self {
            left: left.into(),
            right: right.into(),
            right_percent,
        }
    }
}

/// Keeps the panes that have something to show.
pub fn shown(panes: impl IntoIterator<Item = (Pane, bool)>) -> Vec<Pane> {
    let shown = panes.into_iter().filter(|&(_, is_shown)| is_shown);
    shown.map(|(pane, _)| pane).collect()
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
