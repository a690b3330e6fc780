//! Which cells are in view, and where. A column that doesn't fit is left out whole, so no figure is
//! ever cut.

use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthStr;

use super::cell::GridCell;
use super::contents::{Column, Grid};
use super::state::GridState;

/// The selection's marker and a space.
pub const MARGIN: usize = 2;
const BAR: usize = 10;
/// Text is cut down to this before a column is left out.
const NARROWEST_TEXT: usize = 12;

pub struct Track {
    pub column: usize,
    pub x: u16,
    pub width: usize,
    pub holds_figures: bool,
    /// For each row in view.
    pub entries: Vec<GridCell>,
}

pub struct Viewport {
    /// The rows in view, and the line of the first.
    pub rows: Vec<usize>,
    pub y: u16,
    pub tracks: Vec<Track>,
}

impl Viewport {
    /// How many rows an area has room for, under the title and the header.
    pub fn page(grid: &Grid, area: Rect) -> usize {
        usize::from(area.height).saturating_sub(1 + usize::from(grid.has_header()))
    }

    /// `editing` is the width of the text being typed in the selected cell.
    pub fn new(grid: &Grid, state: &GridState, area: Rect, editing: usize) -> Self {
        let positions = (state.top..grid.rows).take(Self::page(grid, area));
        let rows: Vec<usize> = positions
            .map(|at| state.row_at(at))
            .filter(|&row| row < grid.rows)
            .collect();
        let room = usize::from(area.width).saturating_sub(MARGIN);
        let measure = |(at, column): (usize, &Column)| {
            let entries: Vec<GridCell> = rows.iter().map(|&row| (column.entry)(row)).collect();
            let title =
                column.title.len() + usize::from(state.sort.is_some_and(|sort| sort.column == at));
            let widest = |width_of: fn(&GridCell) -> usize| {
                let typed = if at == state.column {
                    editing.min(room / 2)
                } else {
                    0
                };
                entries
                    .iter()
                    .map(width_of)
                    .chain([title, typed, 1])
                    .max()
                    .unwrap_or(1)
            };
            let least = widest(|entry| match entry {
                GridCell::Text(_) => entry.shown().width().min(NARROWEST_TEXT),
                GridCell::Bar(_) => BAR / 2,
                _ => entry.shown().width(),
            });
            let most = widest(|entry| {
                if let GridCell::Bar(_) = entry {
                    BAR
                } else {
                    entry.shown().width()
                }
            });
            let holds_figures = entries
                .iter()
                .any(|entry| matches!(entry, GridCell::Figure { .. } | GridCell::Share(_)));
            (
                Track {
                    column: at,
                    x: 0,
                    width: least.min(room),
                    holds_figures,
                    entries,
                },
                most,
            )
        };
        let (mut tracks, most): (Vec<Track>, Vec<usize>) =
            grid.columns.iter().enumerate().map(measure).unzip();

        // The first column stays, and the others scroll under it until the selected one fits.
        let span = |tracks: &[Track]| {
            tracks
                .iter()
                .map(|track| track.width + 1)
                .sum::<usize>()
                .saturating_sub(1)
        };
        while let Some(at) = tracks
            .iter()
            .position(|track| track.column == state.column)
            .filter(|&at| span(&tracks[..=at]) > room)
        {
            tracks.remove(usize::from(at > 1));
        }
        tracks.truncate(
            (0..tracks.len())
                .take_while(|&at| span(&tracks[..=at]) <= room)
                .count(),
        );
        // A long first column is worth more than a last one that only just fits.
        let is_cramped = |tracks: &[Track]| {
            room - span(tracks) + tracks[0].width < most[tracks[0].column].min(room / 3)
        };
        while tracks.len() > 3
            && tracks.last().is_some_and(|last| last.column > state.column)
            && is_cramped(&tracks)
        {
            tracks.pop();
        }

        let mut spare = room - span(&tracks);
        for track in &mut tracks {
            let more = most[track.column].saturating_sub(track.width).min(spare);
            track.width += more;
            spare -= more;
        }
        let gap = if spare + 1 >= tracks.len() { 2 } else { 1 };
        let mut x = usize::from(area.x) + MARGIN;
        for track in &mut tracks {
            track.x = x as u16;
            x += track.width + gap;
        }
        Self {
            rows,
            y: area.y + 1 + u16::from(grid.has_header()),
            tracks,
        }
    }

    /// The row and column under the pointer.
    pub fn cell_at(&self, pointer: Position) -> Option<(usize, usize)> {
        let row = *self.rows.get(usize::from(pointer.y.checked_sub(self.y)?))?;
        Some((
            row,
            self.tracks
                .iter()
                .rfind(|track| track.x <= pointer.x)
                .or(self.tracks.first())?
                .column,
        ))
    }
}
