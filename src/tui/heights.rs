//! Shares lines among panes. Each says what it needs at each stage, and no pane gets to a later
//! stage until all have had the earlier one.

use std::cmp::Reverse;

use ratatui::layout::Rect;

use super::grid::Grid;
use super::pane::{Content, Picture};

/// The height that the focused pane gets before the others grow: a week of runs.
const FOCUS_SHARE: u16 = 9;
/// A title, a header and two rows.
const LEAST_OF_A_GRID: u16 = 4;
/// More rows than any window has.
const MAX_ROWS: usize = 1000;

/// The lines that a pane, or a group of panes, would have at the end of each stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heights {
    /// The least that is of use. A pane that can't have this gets nothing.
    least: u16,
    /// The focused pane shows several rows.
    focused: u16,
    /// Grids show all their rows.
    all_rows: u16,
    /// Pictures are drawn whole.
    whole: u16,
    /// Each pane has a blank line under it.
    spaced: u16,
    has_focus: bool,
}

/// Those after the least.
const STAGES: [fn(&Heights) -> u16; 4] = [
    |heights| heights.focused,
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
            heights.has_focus = true;
            heights.focused = heights.whole.min(FOCUS_SHARE).max(heights.least);
        }
        heights
    }

    fn of_grid(grid: &Grid) -> Self {
        let least;
        let whole;
        if grid.rows > 0 && grid.reserved_rows == 0 {
            return Self::default();
        }
        if grid.rows == 0 {
            // Only a title and a hint.
            (least, whole) = (2, 3);
        } else {
            whole = 1 + u16::from(grid.has_header()) + grid.reserved_rows.min(MAX_ROWS) as u16;
            least = whole.min(LEAST_OF_A_GRID);
        }

        Self {
            least,
            focused: least,
            all_rows: whole,
            whole,
            spaced: whole + u16::from(grid.rows > 0),

            has_focus: false,
        }
    }

    fn of_picture(picture: &Picture) -> Self {
        let least = picture.lines.least + 1;
        let whole = picture.lines.most + 1;
        Self {
            least,
            focused: least,
            all_rows: least,
            whole,
            spaced: whole + 1,

            has_focus: false,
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
            has_focus: self.has_focus || other.has_focus,
            least: with(self.least, other.least),
            focused: with(self.focused, other.focused),
            all_rows: with(self.all_rows, other.all_rows),
            whole: with(self.whole, other.whole),
            spaced: with(self.spaced, other.spaced),
        }
    }
}

/// Cuts an area into a strip for each need, from the top down. The focused pane comes first, and then
/// the tallest. Within a later stage, lines go round one at a time. The last gets any that are left.
pub fn share_out(needs: &[Heights], area: Rect) -> Vec<Rect> {
    let mut lines = area.height;
    let mut heights = vec![0; needs.len()];
    let mut by_priority = Vec::from_iter(0..needs.len());
    by_priority.sort_by_key(|&at| Reverse((needs[at].has_focus, needs[at].least)));
    for at in by_priority {
        if needs[at].least <= lines || lines == area.height {
            heights[at] = needs[at].least.min(lines);
            lines -= heights[at];
        }
    }
    for wanted in STAGES {
        loop {
            let before = lines;
            for (height, need) in heights.iter_mut().zip(needs) {
                if lines > 0 && (1..wanted(need)).contains(height) {
                    *height += 1;
                    lines -= 1;
                }
            }
            if lines == before {
                break;
            }
        }
    }
    if let Some(last) = heights.iter_mut().rfind(|height| **height > 0) {
        *last += lines;
    }
    let mut strips = Vec::new();
    let mut y = area.y;
    for height in heights {
        strips.push(Rect { y, height, ..area });
        y += height;
    }
    strips
}
