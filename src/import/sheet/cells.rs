//! The cells of many rows, packed end to end. Another core reads those far faster than it does a
//! separate record for each row.

use csv::StringRecord;

/// The cells of one row.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    text: &'a str,
    /// Where each cell starts in the text and, last, where the row ends.
    bounds: &'a [usize],
}

impl<'a> Cells<'a> {
    pub fn count(self) -> usize {
        self.bounds.len() - 1
    }

    /// Gives an empty cell if the row is shorter.
    #[inline]
    pub fn get(self, at: usize) -> &'a str {
        match self.bounds.get(at..at + 2) {
            Some(&[start, end]) => &self.text[start..end],
            _ => "",
        }
    }

    pub fn iter(self) -> impl Iterator<Item = &'a str> {
        (0..self.count()).map(move |at| self.get(at))
    }
}

struct PackedRow {
    line: u64,
    /// The places, among the bounds, of the row's start and of its end.
    first: usize,
    last: usize,
}

#[derive(Default)]
pub struct PackedRows {
    text: String,
    bounds: Vec<usize>,
    rows: Vec<PackedRow>,
}

impl PackedRows {
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// Gives the memory that the rows take.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.bounds[..]) + size_of_val(&self.rows[..])
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.bounds.clear();
        self.rows.clear();
    }

    pub fn push(&mut self, line: u64, record: &StringRecord) {
        let first = self.bounds.len();
        let mut end = self.text.len();
        self.bounds.push(end);
        for cell in record.as_byte_record() {
            end += cell.len();
            self.bounds.push(end);
        }
        self.text.push_str(record.as_slice());
        let last = first + record.len();
        self.rows.push(PackedRow { line, first, last });
    }

    /// Gives a row's line and its cells.
    #[inline]
    pub fn get(&self, at: usize) -> (u64, Cells<'_>) {
        let PackedRow { line, first, last } = self.rows[at];
        let cells = Cells {
            text: &self.text,
            bounds: &self.bounds[first..=last],
        };
        (line, cells)
    }
}
