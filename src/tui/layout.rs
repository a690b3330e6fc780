//! Where each pane goes. A pane that a small window has no room for is left out until it has the
//! focus.

use ratatui::layout::{Constraint, Layout, Rect};

use super::heights::{Heights, share_out};
use super::pane::{Band, Content, Pane, Scene, Tab};

pub const SMALLEST: (u16, u16) = (60, 16);
/// Below this, a band shows only one of its two sides.
const SIDE_BY_SIDE: u16 = 80;

pub struct Screen {
    pub header: Rect,
    pub advice: Rect,
    pub body: Rect,
    pub arithmetic: Rect,
    pub totals: Rect,
    pub footer: Rect,
}

impl Screen {
    /// Gives `None` below the smallest size.
    pub fn new(area: Rect) -> Option<Self> {
        let arithmetic = if area.height < 30 { 2 } else { 4 };
        let body = area.height.saturating_sub(5 + arithmetic);
        let heights = [1, 1, body, arithmetic, 2, 1].map(Constraint::Length);
        let [header, advice, body, arithmetic, totals, footer] =
            Layout::vertical(heights).areas(area);
        (area.width >= SMALLEST.0 && area.height >= SMALLEST.1).then_some(Self {
            header,
            advice,
            body,
            arithmetic,
            totals,
            footer,
        })
    }

    /// The advice and the totals stay in view under a dialog.
    pub fn for_dialogs(&self) -> Rect {
        self.body.union(self.arithmetic)
    }
}

pub struct Placed<'a> {
    pub pane: Pane,
    pub content: Content<'a>,
    pub area: Rect,
}

/// The panes of one side of a band, before their heights are known.
struct Stack<'a> {
    panes: Vec<Placed<'a>>,
    needs: Vec<Heights>,
}

impl<'a> Stack<'a> {
    fn new(panes: &[Pane], scene: Scene<'a>, focus: Pane, area: Rect) -> Self {
        let place = |&pane: &Pane| Placed {
            pane,
            content: pane.content(scene),
            area,
        };
        let panes: Vec<Placed> = panes.iter().map(place).collect();
        let needs = panes
            .iter()
            .map(|placed| Heights::new(&placed.content, placed.pane == focus));
        Self {
            needs: needs.collect(),
            panes,
        }
    }

    fn heights(&self) -> Heights {
        self.needs
            .iter()
            .copied()
            .fold(Heights::default(), Heights::stacked)
    }
}

/// A band's sides. A narrow window shows only one, which has the focus if either does.
fn stacks<'a>(band: &Band, scene: Scene<'a>, focus: Pane, body: Rect) -> Vec<Stack<'a>> {
    if band.right.is_empty() || body.width < SIDE_BY_SIDE {
        let shown = if band.right.contains(&focus) {
            &band.right
        } else {
            &band.left
        };
        return vec![Stack::new(shown, scene, focus, body)];
    }
    let width = body.width.saturating_mul(band.right_percent) / 100;
    let left = Rect {
        width: body.width - width - 1,
        ..body
    };
    let right = Rect {
        x: body.right() - width,
        width,
        ..body
    };
    vec![
        Stack::new(&band.left, scene, focus, left),
        Stack::new(&band.right, scene, focus, right),
    ]
}

pub fn place<'a>(tab: &Tab, scene: Scene<'a>, focus: Pane, body: Rect) -> Vec<Placed<'a>> {
    if scene.view.is_zoomed {
        return vec![Placed {
            pane: focus,
            content: focus.content(scene),
            area: body,
        }];
    }
    let mut bands = Vec::new();
    let mut needs = Vec::new();
    for band in (tab.bands)(scene) {
        let sides = stacks(&band, scene, focus, body);
        needs.push(
            sides
                .iter()
                .map(Stack::heights)
                .fold(Heights::default(), Heights::side_by_side),
        );
        bands.push(sides);
    }
    let mut all = Vec::new();
    for (sides, strip) in bands.into_iter().zip(share_out(&needs, body)) {
        for stack in sides {
            for (mut placed, share) in stack.panes.into_iter().zip(share_out(&stack.needs, strip)) {
                placed.area.y = share.y;
                placed.area.height = share.height;
                all.push(placed);
            }
        }
    }
    all
}
