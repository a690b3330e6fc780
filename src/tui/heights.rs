//! Shares lines among panes. Each says what it needs at each stage, and no pane gets to a later
//! stage until all have had the earlier one.

use ratatui::layout::Rect;

use super::grid::{Grid, Subject};
use super::pane::{Content, Picture};

/// The height that the focused pane gets before the others grow: a week of runs.
const FOCUS_SHARE: u16 = 9;
/// More rows than any window has.
const MOST_ROWS: usize = 1000;

/// The lines that a pane, or a group of panes, would have at the end of each stage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heights {
    /// Every pane shows its title, and the focused one a row too.
    title: u16,
    /// Every pane shows the least that is of use.
    least: u16,
    /// The focused pane shows several rows.
    focused: u16,
    /// Grids show all their rows.
    all_rows: u16,
    /// Pictures are drawn whole.
    whole: u16,
    /// Lists take what is left, as room to grow.
    spare: u16,
}

const STAGES: [fn(&Heights) -> u16; 6] = [
    |heights| heights.title,
    |heights| heights.least,
    |heights| heights.focused,
    |heights| heights.all_rows,
    |heights| heights.whole,
    |heights| heights.spare,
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
        let rows = grid.room.min(MOST_ROWS) as u16;
        let whole = if grid.rows == 0 {
            2 + rows.max(2)
        } else {
            1 + u16::from(grid.has_header()) + rows
        };
        let least = if grid.rows == 0 {
            3
        } else {
            whole.min(2 + grid.least_rows)
        };
        let can_grow = matches!(grid.subject, Subject::List(_));
        Self {
            title: 1,
            least,
            focused: least,
            all_rows: whole,
            whole,
            spare: if can_grow { u16::MAX } else { whole },
        }
    }

    fn of_picture(picture: &Picture) -> Self {
        let least = picture.lines.0 + 1;
        let whole = picture.lines.1 + 1;
        Self {
            title: 1,
            least,
            focused: least,
            all_rows: least,
            whole,
            spare: whole,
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
            spare: with(self.spare, other.spare),
        }
    }
}

/// Cuts an area into a strip for each need, from the top down. Within a stage, lines go round one
/// at a time. The last strip gets any that nobody wants.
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
    if let Some(last) = heights.last_mut() {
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
