//! Where each pane goes. A pane that a small window has no room for is left out until it has the
//! focus.

use ratatui::layout::{Constraint, Layout, Rect};

use super::heights::{Heights, share_out};
use super::pane::{Content, Pane, Scene};
use super::tab::{Band, Tab};

pub const SMALLEST: (u16, u16) = (60, 16);
/// Below this, a band shows only one of its two sides.
const SIDE_BY_SIDE: u16 = 78;

pub struct Screen {
    pub header: Rect,
    /// It has no height on the tab that gives the answer in a pane.
    pub advice: Rect,
    /// The panes, with the frame around them.
    pub body: Rect,
    pub arithmetic: Rect,
    pub footer: Rect,
}

impl Screen {
    /// Gives `None` below the smallest size.
    pub fn new(area: Rect, has_advice: bool) -> Option<Self> {
        let advice = u16::from(has_advice);
        let arithmetic = if area.height < 30 { 2 } else { 3 };
        let body = area.height.saturating_sub(2 + advice + arithmetic);
        let heights = [1, advice, body, arithmetic, 1].map(Constraint::Length);
        let [header, advice, body, arithmetic, footer] = Layout::vertical(heights).areas(area);
        let screen = Self {
            header,
            advice,
            body,
            arithmetic,
            footer,
        };
        (area.width >= SMALLEST.0 && area.height >= SMALLEST.1).then_some(screen)
    }

    /// Each pane has the line above it for its title. The frame's sides and foot are no pane's.
    pub fn for_panes(&self) -> Rect {
        Rect {
            x: self.body.x + 1,
            width: self.body.width - 2,
            height: self.body.height - 1,
            ..self.body
        }
    }

    pub fn for_dialogs(&self) -> Rect {
        self.body.union(self.arithmetic)
    }
}

pub struct Placed<'a> {
    pub pane: Pane,
    pub content: Content<'a>,
    pub area: Rect,
}

impl<'a> Placed<'a> {
    fn new(pane: Pane, scene: Scene<'a>, area: Rect) -> Self {
        let width = usize::from(area.width).saturating_sub(2);
        let content = pane.content(Scene { width, ..scene });
        Self {
            pane,
            content,
            area,
        }
    }
}

/// The panes of one side of a band, before their heights are known.
struct Stack<'a> {
    panes: Vec<Placed<'a>>,
    needs: Vec<Heights>,
}

impl<'a> Stack<'a> {
    fn new(panes: &[Pane], scene: Scene<'a>, focus: Pane, area: Rect) -> Self {
        let place = |&pane: &Pane| Placed::new(pane, scene, area);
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
        return vec![Placed::new(focus, scene, body)];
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
