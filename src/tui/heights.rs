//! Shares lines among panes. Each says what it needs at each stage, and no pane gets to a later
//! stage until all have had the earlier one.

use ratatui::layout::Rect;

use super::grid::{Grid, Subject};
use super::pane::{Content, Picture};

/// The height that the focused pane gets before the others grow: a week of runs.
const FOCUS_SHARE: u16 = 9;
/// More rows than any window has.
const MAX_ROWS: usize = 1000;

/// The lines that a pane, or a group of panes, would have at the end of each stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heights {
    /// Every pane shows its title, and the focused one a row too.
    title: u16,
    /// The focused pane shows several rows.
    focused: u16,
    /// Every pane shows the least that is of use.
    least: u16,
    /// Grids show all their rows.
    all_rows: u16,
    /// Pictures are drawn whole.
    whole: u16,
    /// Each pane has a blank line under it.
    spaced: u16,
    /// Whether rows can be added, so that it has a use for lines that are left over.
    can_grow: bool,
}

const STAGES: [fn(&Heights) -> u16; 6] = [
    |heights| heights.title,
    |heights| heights.focused,
    |heights| heights.least,
    |heights| heights.all_rows,
    |heights| heights.whole,
    |heights| heights.spaced,
];

impl Heights {
    pub fn of(content: &Content, is_focused: bool) -> Self {
        let mut heights = match content {
            Content::Grid(grid) => Self::of_grid(grid),
            Content::Picture(picture) => Self::of_picture(picture),
        };
        if is_focused {
            heights.title = heights.least;
            heights.focused = heights.whole.min(FOCUS_SHARE).max(heights.least);
        }
        heights
    }

    fn of_grid(grid: &Grid) -> Self {
        let least;
        let whole;
        if grid.rows == 0 {
            // Only a title and any hint.
            least = 1 + u16::from(!grid.hint.is_empty());
            whole = if grid.hint.is_empty() { 1 } else { 3 };
        } else {
            whole = 1 + grid.header_lines() + grid.room.min(MAX_ROWS) as u16;
            least = whole.min(1 + grid.header_lines().max(1) + grid.least_rows);
        }
        let can_grow = matches!(grid.subject, Subject::List(_));
        Self {
            title: 1,
            least,
            focused: 1,
            all_rows: whole,
            whole,
            spaced: whole + u16::from(grid.rows > 0),
            can_grow,
        }
    }

    fn of_picture(picture: &Picture) -> Self {
        let least = picture.lines.least + 1;
        let whole = picture.lines.most + 1;
        Self {
            title: 1,
            least,
            focused: 1,
            all_rows: least,
            whole,
            spaced: whole + 1,
            can_grow: false,
        }
    }

    /// Of panes above one another.
    pub fn stacked(self, other: Self) -> Self {
        self.combine(other, u16::saturating_add)
    }

    /// Of panes beside one another.
    pub fn side_by_side(self, other: Self) -> Self {
        self.combine(other, u16::max)
    }

    fn combine(self, other: Self, with: fn(u16, u16) -> u16) -> Self {
        Self {
            title: with(self.title, other.title),
            least: with(self.least, other.least),
            focused: with(self.focused, other.focused),
            all_rows: with(self.all_rows, other.all_rows),
            whole: with(self.whole, other.whole),
            spaced: with(self.spaced, other.spaced),
            can_grow: self.can_grow || other.can_grow,
        }
    }
}

/// Cuts an area into a strip for each need, from the top down. Within a stage, lines go round one
/// at a time. The last that can grow gets any that are left.
pub fn share_out(needs: &[Heights], area: Rect) -> Vec<Rect> {
    let mut lines = area.height;
    let mut heights = vec![0; needs.len()];
    for wanted in STAGES {
        loop {
            let before = lines;
            for (height, need) in heights.iter_mut().zip(needs) {
                if lines > 0 && *height < wanted(need) {
                    *height += 1;
                    lines -= 1;
                }
            }
            if lines == before {
                break;
            }
        }
    }
    let taker = needs
        .iter()
        .rposition(|need| need.can_grow)
        .or(needs.len().checked_sub(1));
    if let Some(taker) = taker {
        heights[taker] += lines;
    }
    let mut strips = Vec::new();
    let mut y = area.y;
    for height in heights {
        strips.push(Rect { y, height, ..area });
        y += height;
    }
    strips
}
