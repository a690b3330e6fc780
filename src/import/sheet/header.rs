//! Finds a sheet's header under any title rows, and its columns by any of their names.

use csv::{ReaderBuilder, StringRecord};

use super::column::{Column, fold, folded, without_unit};
use super::scale::{is_average, is_scale, not_a_maximum};
use crate::import::error::InputError;
use crate::scenario::Key;

/// How far down a header is looked for.
pub const MAX_TITLE_ROWS: usize = 100;

pub const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The columns that one kind of sheet may have.
pub struct Columns {
    pub all: Vec<Column>,
    /// A header has at least one column from each of these.
    pub needed: Vec<Vec<Column>>,
    /// The same, in words.
    pub expected: &'static str,
    /// Columns, by name, that the user has given a heading of their own.
    pub renamed: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug)]
pub struct Header {
    positions: Vec<(&'static str, usize)>,
    headings: Vec<String>,
    /// The headings as they were typed.
    titles: Vec<String>,
    /// Each column that feeds the size, with another that may hold the same figure.
    similar_columns: Vec<(usize, usize)>,
}

fn resembles(heading: &str, name: &str) -> bool {
    heading.contains(name)
        || (heading.len() <= name.len() + 1 && strsim::osa_distance(heading, name) <= 1)
}

pub fn csv_reader(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    builder
}

impl Columns {
    /// Adds a column for each of a record's keys that has none yet.
    pub fn with_keys(mut self, keys: &[Key]) -> Self {
        for &key in keys {
            if self.all.iter().all(|column| column.name != key.name()) {
                self.all.push(Column::of(key));
            }
        }
        self
    }

    /// The header that this row is, if it is one.
    pub fn recognise(&self, row: &StringRecord, line: u64) -> Result<Option<Header>, InputError> {
        let headings: Vec<String> = row.iter().take(1 << 14).map(fold).collect();
        let mut positions = Vec::new();
        for column in &self.all {
            if let Some(at) = column.position_in(&headings, &self.renamed) {
                positions.push((column.name, at));
            }
        }
        let titles = row
            .iter()
            .take(headings.len())
            .map(|title| title.trim().to_owned())
            .collect();
        let mut header = Header {
            positions,
            headings,
            titles,
            similar_columns: vec![],
        };
        header.similar_columns = self.similar_columns_in(&header);
        if !self.needed.iter().all(|choice| {
            choice
                .iter()
                .any(|&column| header.has(column) || header.average_of(column).is_some())
        }) {
            return Ok(None);
        }
        self.check(&header, row)
            .map(|()| Some(header))
            .map_err(|why| InputError::at(line, why))
    }

    fn similar_columns_in(&self, header: &Header) -> Vec<(usize, usize)> {
        let mut similar_columns = Vec::new();
        for &column in self.all.iter().filter(|column| column.is_vital) {
            let Some(read) = header.position(column) else {
                continue;
            };
            for (at, given) in header.headings.iter().enumerate() {
                let is_worked_out = ["byte", "total", "volume"]
                    .iter()
                    .any(|word| given.contains(word));
                if !header.is_read(at)
                    && !is_worked_out
                    && column.headings().any(|name| resembles(given, &name))
                {
                    similar_columns.push((read, at));
                }
            }
        }
        similar_columns
    }

    /// Whether a row has a heading for the column.
    pub fn holds(row: &StringRecord, column: Column, renamed: &[(&'static str, String)]) -> bool {
        let headings: Vec<String> = row.iter().map(fold).collect();
        column.position_in(&headings, renamed).is_some()
    }

    /// The first column of each needed choice that a row lacks.
    pub fn missing_from(&self, row: &StringRecord) -> Vec<&'static str> {
        let headings: Vec<String> = row.iter().map(fold).collect();
        let is_there = |&column: &Column| column.position_in(&headings, &self.renamed).is_some();
        self.needed
            .iter()
            .filter(|choice| !choice.iter().any(is_there))
            .map(|choice| choice[0].name)
            .collect()
    }

    /// Refuses a header that leaves in doubt which figures are meant.
    fn check(&self, header: &Header, row: &StringRecord) -> Result<(), String> {
        if let Some(title) = self
            .all
            .iter()
            .find_map(|&column| header.average_of(column))
        {
            return Err(not_a_maximum(&format!("the column `{title}`")));
        }
        for column in self.all.iter().filter(|column| column.has_equal_aliases) {
            let is_alias = |at: usize| column.aliases.contains(&header.headings[at].as_str());
            let is_renamed = self.renamed.iter().any(|(name, _)| *name == column.name);
            if let Some(read) = header
                .position(*column)
                .filter(|&at| is_alias(at) && !is_renamed)
                && let Some(other) =
                    (0..header.width()).find(|&at| is_alias(at) && !header.is_read(at))
            {
                let (name, one, other) = (column.name, header.title(read), header.title(other));
                return Err(format!(
                    "both `{one}` and `{other}` may be the column `{name}`: choose one with \
                     --column {name}=HEADING"
                ));
            }
        }
        for column in self.all.iter().filter(|column| !column.is_label) {
            let Some(at) = header.position(*column) else {
                continue;
            };
            let title = row[at].trim();
            if header.headings[at + 1..].contains(&header.headings[at]) {
                return Err(format!("two columns are headed `{title}`: remove one"));
            }
            let unit = without_unit(title).1;
            if is_scale(unit) {
                return Err(format!(
                    "the column `{title}` is scaled: give its figures in full"
                ));
            }
        }
        for &column in self
            .all
            .iter()
            .filter(|&&column| column.is_vital && !header.has(column))
        {
            let key = column.name;
            let is_near = |given: &String| column.headings().any(|name| resembles(given, &name));
            if let Some(at) = header.headings.iter().position(is_near) {
                return Err(format!(
                    "is the column `{}` meant as `{key}`? Rename the column to `{key}`, or remove it",
                    row[at].trim()
                ));
            }
        }
        Ok(())
    }

    /// Calls `recognise` on the first rows of some text, under each delimiter, until it finds
    /// something. Gives that, the delimiter, and the position just after the row.
    pub fn search<T>(
        text: &str,
        mut recognise: impl FnMut(&StringRecord, u64) -> Result<Option<T>, InputError>,
    ) -> Result<Option<(T, u8, csv::Position)>, InputError> {
        if text.contains('\0') {
            return Err(InputError::new(
                "this is a binary file, or UTF-16 with no byte-order mark: save it as UTF-8 text",
            ));
        }
        if text.trim().is_empty() {
            return Err(InputError::new("the file is empty"));
        }
        for delimiter in DELIMITERS {
            let mut reader = csv_reader(delimiter).from_reader(text.as_bytes());
            let mut row = StringRecord::new();
            for _ in 0..MAX_TITLE_ROWS {
                let line = reader.position().line();
                if !reader
                    .read_record(&mut row)
                    .map_err(InputError::unreadable)?
                {
                    break;
                }
                if let Some(found) = recognise(&row, line)? {
                    return Ok(Some((found, delimiter, reader.position().clone())));
                }
            }
        }
        Ok(None)
    }

    pub fn not_found(&self) -> InputError {
        InputError::new(format!(
            "no header row was found: expected {}",
            self.expected
        ))
    }
}

impl Header {
    pub fn position(&self, column: Column) -> Option<usize> {
        self.positions
            .iter()
            .find(|(known, _)| *known == column.name)
            .map(|&(_, at)| at)
    }

    /// Each key that is there, with its position.
    pub fn columns(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.positions.iter().copied()
    }

    pub fn has(&self, column: Column) -> bool {
        self.position(column).is_some()
    }

    /// The title of an average that stands in the place of a column that feeds the size.
    fn average_of(&self, column: Column) -> Option<&str> {
        let stem = column.name.get(..3).filter(|_| column.is_vital)?;
        let is_its_own = |at: usize| match self.position(column) {
            Some(read) => at == read,
            None => !self.is_read(at) && self.titles[at].to_lowercase().contains(stem),
        };
        let at = (0..self.width()).find(|&at| is_its_own(at) && is_average(&self.titles[at]))?;
        Some(self.title(at))
    }

    pub fn similar_columns(&self) -> &[(usize, usize)] {
        &self.similar_columns
    }

    pub fn title(&self, at: usize) -> &str {
        self.titles.get(at).map_or("", String::as_str)
    }

    pub fn is_read(&self, at: usize) -> bool {
        self.positions.iter().any(|&(_, read)| read == at)
    }

    /// The titles of the columns that nothing reads.
    pub fn ignored(&self) -> Vec<String> {
        let unread =
            (0..self.width()).filter(|&at| !self.is_read(at) && !self.titles[at].is_empty());
        unread.map(|at| self.titles[at].clone()).collect()
    }

    pub fn has_heading(&self, heading: &str) -> bool {
        self.headings.iter().any(|given| given == heading)
    }

    pub fn width(&self) -> usize {
        self.headings.len()
    }

    /// Whether a row holds no data: it is empty, a rule of dashes, or this header again at the top
    /// of a page.
    pub fn has_no_data(&self, row: &StringRecord) -> bool {
        row.iter().all(|cell| {
            cell.chars()
                .all(|c| c.is_whitespace() || "-=+\u{1a}".contains(c))
        }) || self.positions.iter().all(|&(_, at)| {
            row.get(at)
                .is_some_and(|cell| folded(cell).eq(self.headings[at].chars()))
        })
    }
}
