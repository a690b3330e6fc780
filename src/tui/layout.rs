//! Where each pane goes. In a small window the focused pane gets the room, and the others shrink to
//! their titles.

use ratatui::layout::{Constraint, Layout, Rect};

use super::grid::Subject;
use super::panes::{Content, Pane, Scene};

pub const SMALLEST: (u16, u16) = (60, 16);
/// Below this, a band shows only one of its two sides.
const SIDE_BY_SIDE: u16 = 80;
/// The height that the focused pane gets before the others grow: a week of runs.
const FOCUS_SHARE: u16 = 9;

pub struct Screen {
    pub header: Rect,
    pub body: Rect,
    pub arithmetic: Rect,
    pub recommendation: Rect,
    pub footer: Rect,
}

impl Screen {
    /// `None` below the smallest size.
    pub fn of(area: Rect) -> Option<Self> {
        let arithmetic = if area.height < 30 { 2 } else { 4 };
        let heights = [
            1,
            area.height.saturating_sub(5 + arithmetic),
            arithmetic,
            3,
            1,
        ]
        .map(Constraint::Length);
        let [header, body, arithmetic, recommendation, footer] =
            Layout::vertical(heights).areas(area);
        (area.width >= SMALLEST.0 && area.height >= SMALLEST.1).then_some(Self {
            header,
            body,
            arithmetic,
            recommendation,
            footer,
        })
    }

    /// The recommendation stays in view under a dialog.
    pub fn for_dialogs(&self) -> Rect {
        self.body.union(self.arithmetic)
    }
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

    pub fn split(left: &[Pane], right: &[Pane], right_percent: u16) -> Self {
        Self {
            left: left.into(),
            right: right.into(),
            right_percent,
        }
    }
}

pub struct Placed<'a> {
    pub pane: Pane,
    pub content: Content<'a>,
    pub area: Rect,
}

/// Heights, from the most pressing: a title, a least_rows, the focus's share, every row, whole
/// pictures, and room to grow.
#[derive(Clone, Copy, Debug, Default)]
struct Need([u16; 6]);

impl Need {
    fn of(content: &Content, is_focused: bool) -> Self {
        let (least, full) = content.heights();
        let (title, focused) = if is_focused {
            (least, full.min(FOCUS_SHARE).max(least))
        } else {
            (1, least)
        };
        let (rows, spare) = match content {
            Content::Grid(grid) if matches!(grid.subject, Subject::List(_)) => (full, u16::MAX),
            Content::Grid(_) => (full, full),
            Content::Picture(_) => (least, full),
        };
        Self([title, least, focused, rows, full, spare])
    }

    fn combine(self, other: Self, with: fn(u16, u16) -> u16) -> Self {
        Self(std::array::from_fn(|level| {
            with(self.0[level], other.0[level])
        }))
    }
}

pub fn place(scene: Scene<'_>, body: Rect) -> Vec<Placed<'_>> {
    let focus = scene.view.focus();
    let need = |placed: &Placed| Need::of(&placed.content, placed.pane == focus);
    let stacks = |band: Band| -> Vec<Vec<Placed>> {
        let right = body.width.saturating_mul(band.right_percent) / 100;
        let sides = match (
            band.right.is_empty() || body.width < SIDE_BY_SIDE,
            band.right.contains(&focus),
        ) {
            (true, true) => vec![(band.right, 0, body.width)],
            (true, false) => vec![(band.left, 0, body.width)],
            (false, _) => vec![
                (band.left, 0, body.width - right - 1),
                (band.right, body.width - right, right),
            ],
        };
        let stack = |(panes, x, width): (Vec<Pane>, u16, u16)| {
            let area = Rect {
                x: body.x + x,
                width,
                ..body
            };
            panes
                .into_iter()
                .map(|pane| Placed {
                    pane,
                    content: pane.content(scene),
                    area,
                })
                .collect()
        };
        sides.into_iter().map(stack).collect()
    };
    let mut bands: Vec<_> = scene.bands().into_iter().map(stacks).collect();
    let of_stack = |stack: &Vec<Placed>| {
        stack
            .iter()
            .map(need)
            .fold(Need::default(), |a, b| a.combine(b, u16::saturating_add))
    };
    let of_band = |band: &Vec<Vec<Placed>>| {
        band.iter()
            .map(of_stack)
            .fold(Need::default(), |a, b| a.combine(b, u16::max))
    };
    let strips = share_out(
        &bands.iter().map(of_band).collect::<Vec<_>>(),
        body.y,
        body.height,
    );
    for (band, (y, height)) in bands.iter_mut().zip(strips) {
        for stack in band {
            let shares = share_out(&stack.iter().map(need).collect::<Vec<_>>(), y, height);
            for (placed, share) in stack.iter_mut().zip(shares) {
                (placed.area.y, placed.area.height) = share;
            }
        }
    }
    bands.into_iter().flatten().flatten().collect()
}

/// The top and height of each. Lines go round one at a time, to each level of need in turn.
fn share_out(needs: &[Need], top: u16, mut lines: u16) -> Vec<(u16, u16)> {
    let mut heights = vec![0; needs.len()];
    for level in (0..Need::default().0.len()).map(|level| move |need: &Need| need.0[level]) {
        while lines > 0
            && heights
                .iter()
                .zip(needs)
                .any(|(height, need)| *height < level(need))
        {
            for (height, need) in heights.iter_mut().zip(needs) {
                let more = u16::from(lines > 0 && *height < level(need));
                *height += more;
                lines -= more;
            }
        }
    }
    if let Some(last) = heights.last_mut() {
        *last += lines;
    }
    heights
        .into_iter()
        .scan(top, |y, height| {
            Some((std::mem::replace(y, *y + height), height))
        })
        .collect()
}
