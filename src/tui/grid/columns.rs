//! Which cells are in view, and where. A column that doesn't fit is left out whole, so no figure is
//! ever cut.

use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthStr;

use super::contents::Grid;
use super::state::GridState;
use crate::report::Cell;

/// The selection's marker stands here, before a badge or a space.
const MARGIN: usize = 1;
/// A badge has a block of colour, a tick and a space.
const BADGE: usize = 3;
const SCROLLBAR: usize = 1;
const GAP: usize = 2;
const BAR: usize = 20;
const NARROWEST_BAR: usize = 5;
/// Text is cut down to this before a column is left out.
const NARROWEST_TEXT: usize = 12;

pub struct Track {
    pub column: usize,
    pub x: u16,
    pub width: usize,
    /// The width at which nothing in it is cut.
    full_width: usize,
    pub holds_figures: bool,
    /// Each row in view has a cell here.
    pub entries: Vec<Cell>,
}

impl Track {
    /// Makes a track at its narrowest, which is at least `least`.
    fn new(column: usize, entries: Vec<Cell>, least: usize, room: usize) -> Self {
        let mut width = least.max(1);
        let mut full_width = width;
        for entry in &entries {
            let text = entry.shown().width();
            let (narrowest, full) = match entry {
                Cell::Text(_) => (text.min(NARROWEST_TEXT), text),
                Cell::Bar(_) => (NARROWEST_BAR, BAR),
                _ => (text, text),
            };
            width = width.max(narrowest);
            full_width = full_width.max(full);
        }
        let holds_figures = entries.iter().any(Cell::is_figure);
        Self {
            column,
            x: 0,
            width: width.min(room),
            full_width,
            holds_figures,
            entries,
        }
    }
}

/// The columns that tracks take, side by side.
fn span(tracks: &[Track]) -> usize {
    let widths = tracks.iter().map(|track| track.width + GAP);
    widths.sum::<usize>().saturating_sub(GAP)
}

/// The first column stays, and the others scroll under it until the selected one fits.
fn keep_those_that_fit(tracks: &mut Vec<Track>, selected: usize, room: usize) {
    while let Some(at) = tracks.iter().position(|track| track.column == selected)
        && span(&tracks[..=at]) > room
    {
        tracks.remove(if at > 1 { 1 } else { 0 });
    }
    while span(tracks) > room {
        tracks.pop();
    }
    // A long first column is worth more than a last one that only just fits.
    while let [first, _, _, _, .., last] = tracks.as_slice()
        && last.column > selected
        && room - span(tracks) + first.width < first.full_width.min(room / 3)
    {
        tracks.pop();
    }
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
        let rows = positions.map(|at| state.row_at(at));
        let rows = Vec::from_iter(rows.filter(|&row| row < grid.rows));
        let margin = MARGIN + if grid.badge.is_some() { BADGE } else { 1 };
        let room = usize::from(area.width).saturating_sub(margin + SCROLLBAR);
        let mut tracks = Vec::new();
        for (at, column) in grid.columns.iter().enumerate() {
            let is_sorted = state.sort.is_some_and(|sort| sort.column == at);
            let typed = usize::from(at == state.column) * editing.min(room / 2);
            let least = typed.max(column.title.width() + usize::from(is_sorted));
            let entries = rows.iter().map(|&row| (column.entry)(row)).collect();
            tracks.push(Track::new(at, entries, least, room));
        }
        keep_those_that_fit(&mut tracks, state.column, room);
        let mut spare = room - span(&tracks);
        let mut x = usize::from(area.x) + margin;
        for track in &mut tracks {
            let more = track.full_width.saturating_sub(track.width).min(spare);
            track.width += more;
            spare -= more;
            track.x = x as u16;
            x += track.width + GAP;
        }
        let y = area.y + 1 + u16::from(grid.has_header());
        Self { rows, y, tracks }
    }

    /// The row and column under the pointer.
    pub fn cell_at(&self, pointer: Position) -> Option<(usize, usize)> {
        let row = *self.rows.get(usize::from(pointer.y.checked_sub(self.y)?))?;
        let track = self.tracks.iter().rfind(|track| track.x <= pointer.x);
        Some((row, track.or(self.tracks.first())?.column))
    }
}
