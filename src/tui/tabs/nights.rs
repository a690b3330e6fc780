//! The simulator's picture: a member as a row of cells, for each night of the cycle.

use ratatui::text::{Line, Span as Text};

use crate::compare::{Fate, Playback, Span};
use crate::tui::theme::{ACCENT, ALARM, FAINT, PLAIN, WELL};

pub fn mark(fate: Fate) -> Text<'static> {
    match fate {
        Fate::Absent => Text::raw(" "),
        Fate::Read => Text::styled("▒", WELL.not_bold()),
        Fate::Tonight => Text::styled("█", ACCENT),
        Fate::Missed => Text::styled("!", ALARM),
        Fate::New => Text::styled("+", PLAIN),
        Fate::ToCome => Text::styled("·", FAINT),
    }
}

pub fn legend() -> Line<'static> {
    let meanings = [
        (Fate::Read, " read "),
        (Fate::Tonight, " tonight "),
        (Fate::Missed, " missed "),
        (Fate::New, " new"),
    ];
    meanings
        .into_iter()
        .flat_map(|(fate, meaning)| [mark(fate), meaning.into()])
        .collect()
}

/// Some records in one column, and the one of them that stands for all.
struct Cell {
    records: Span,
    sample: u64,
    reader: Option<usize>,
}

/// The first so many records of a member, cut into columns.
pub struct Strip<'a> {
    playback: &'a Playback<'a>,
    cells: Vec<Cell>,
}

impl<'a> Strip<'a> {
    pub fn new(playback: &'a Playback, records: u64, width: usize) -> Self {
        let gaps = playback.gaps();
        let edge = |column: usize| (column as u128 * u128::from(records) / width as u128) as u64;
        let cell = |column: usize| {
            let first = edge(column) + 1;
            let records = Span {
                first,
                last: edge(column + 1).max(first),
            };
            let missed = gaps.iter().find_map(|gap| gap.overlap(records));
            let sample = match missed {
                Some(missed) => missed.first,
                None => sample_of(records, playback.member.layout.round(), column),
            };
            Cell {
                records,
                sample,
                reader: playback.reader_of(sample),
            }
        };
        Self {
            playback,
            cells: (0..width).map(cell).collect(),
        }
    }

    /// A missed record shows however few there are, and so do tonight's.
    pub fn on(&self, night: usize) -> impl Iterator<Item = Fate> {
        let blocks = self.playback.blocks(night);
        let layout = self.playback.member.layout;
        let has_a_stripe = move |records: Span| {
            let is_magnified = layout
                .round()
                .is_some_and(|round| records.size() <= round / 8);
            let read_up_to = |bins, last| layout.read(bins, last).records;
            let is_read =
                |&bins: &Span| read_up_to(bins, records.last) > read_up_to(bins, records.first - 1);
            is_magnified && self.playback.bins[night].iter().any(is_read)
        };
        self.cells.iter().map(move |cell| {
            match self.playback.fate(cell.sample, cell.reader, night) {
                fate @ (Fate::Absent | Fate::Missed) => fate,
                _ if blocks
                    .iter()
                    .any(|block| block.overlap(cell.records).is_some()) =>
                {
                    Fate::Tonight
                }
                _ if has_a_stripe(cell.records) => Fate::Tonight,
                fate => fate,
            }
        })
    }

    pub fn column_of(&self, record: u64) -> Option<usize> {
        self.cells
            .iter()
            .position(|cell| cell.records.holds(record))
    }
}

/// A column that holds whole rounds of stripes has every bin in it. It then shows one record, and
/// steps of the golden ratio spread those evenly over the bins, so each night gets its true share.
fn sample_of(records: Span, round: Option<u64>, column: usize) -> u64 {
    const GOLDEN_RATIO: f64 = 0.618_033_988_75;
    match round.filter(|&round| round <= records.size() / 2) {
        Some(round) => {
            let start_of_round = (records.first - 1).next_multiple_of(round);
            let share = (column as f64 * GOLDEN_RATIO).fract();
            start_of_round + 1 + (share * round as f64) as u64
        }
        None => records.first + records.size() / 2,
    }
}
