//! Shares lines among panes. Each says what it needs at each stage, and no pane gets to a later
//! stage until all have had the earlier one.

use std::cmp::Reverse;

use ratatui::layout::Rect;

use super::pane::Content;

/// The heights that the focused pane gets before the others grow. Each shows a week of runs.
const FOCUSED_GRID: u16 = 9;
const FOCUSED_PICTURE: u16 = 15;
/// A title, a header and two rows.
const LEAST_OF_A_GRID: u16 = 4;
/// More rows than any window has.
const MAX_ROWS: usize = 1000;

/// The lines that a pane, or a group of panes, would have at the end of each stage:
///
/// 1. The least that is of use. A pane that can't have this gets nothing.
/// 2. The focused pane shows several rows.
/// 3. Grids show all their rows.
/// 4. Pictures are drawn whole.
/// 5. Each pane has a blank line under it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heights {
    stages: [u16; 5],
    has_focus: bool,
}

impl Heights {
    pub fn new(content: &Content, has_focus: bool) -> Self {
        let mut stages = match content {
            // An empty grid has only a title and a hint.
            Content::Grid(grid) if grid.rows == 0 => [2, 2, 3, 3, 4],
            Content::Grid(grid) if grid.reserved_rows == 0 => [0; 5],
            Content::Grid(grid) => {
                let whole =
                    1 + u16::from(grid.has_header()) + grid.reserved_rows.min(MAX_ROWS) as u16;
                let least = whole.min(LEAST_OF_A_GRID);
                [least, least, whole, whole, whole + 1]
            }
            Content::Picture(picture) => {
                let least = picture.lines.start() + 1;
                let whole = picture.lines.end() + 1;
                [least, least, least, whole, whole + 1]
            }
        };
        if has_focus {
            let share = match content {
                Content::Grid(_) => FOCUSED_GRID,
                Content::Picture(_) => FOCUSED_PICTURE,
            };
            stages[1] = stages[3].min(share).max(stages[0]);
        }
        Self { stages, has_focus }
    }

    /// Gives the heights of two panes, one above the other.
    pub fn stacked(self, other: Self) -> Self {
        self.combine(other, u16::saturating_add)
    }

    /// Gives the heights of two panes, one beside the other.
    pub fn side_by_side(self, other: Self) -> Self {
        self.combine(other, u16::max)
    }

    fn combine(self, other: Self, with: fn(u16, u16) -> u16) -> Self {
        Self {
            has_focus: self.has_focus || other.has_focus,
            stages: std::array::from_fn(|at| with(self.stages[at], other.stages[at])),
        }
    }
}

/// Cuts an area into a strip for each need, from the top down. The focused pane comes first, and then
/// the others from the top. Within a later stage, lines go round one at a time. The last gets any that are left.
pub fn share_out(needs: &[Heights], area: Rect) -> Vec<Rect> {
    let mut lines = area.height;
    let mut heights = vec![0; needs.len()];
    let mut by_priority = Vec::from_iter(0..needs.len());
    by_priority.sort_by_key(|&at| Reverse(needs[at].has_focus));
    for at in by_priority {
        if needs[at].stages[0] <= lines || lines == area.height {
            heights[at] = needs[at].stages[0].min(lines);
            lines -= heights[at];
        }
    }
    for stage in 1..5 {
        loop {
            let before = lines;
            for (height, need) in heights.iter_mut().zip(needs) {
                if lines > 0 && (1..need.stages[stage]).contains(height) {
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
