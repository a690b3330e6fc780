//! A sheet's header, and where each of our columns is under it.

use csv::StringRecord;

use super::column::{Column, Columns, Content, NONE, fold, without_unit};
use super::scale::size_unit_in;
use super::scale::{is_average, is_scale, not_a_maximum};

/// A row that may be a header.
#[derive(Clone)]
pub(super) struct Headings {
    pub line: u64,
    /// The headings as they were typed.
    pub titles: Vec<String>,
    folded: Vec<String>,
}

impl Headings {
    pub fn new(cells: &StringRecord, line: u64) -> Self {
        let titles = cells.iter().take(1 << 14).map(str::trim);
        Self {
            line,
            folded: titles.clone().map(fold).collect(),
            titles: titles.map(str::to_owned).collect(),
        }
    }

    /// Names the first column of each needed choice that the row lacks. An average counts as its
    /// column here, so that the sheet is refused for having it.
    pub fn missing(&self, columns: &Columns) -> Vec<&'static str> {
        let is_there = |&column: &Column| {
            columns.position(column, &self.folded).is_some() || self.average_of(column).is_some()
        };
        let lacking = columns
            .needed
            .iter()
            .filter(|choice| !choice.iter().any(is_there));
        lacking.map(|choice| choice[0].name).collect()
    }

    /// Finds a heading such as "Avg ins", for a column that feeds the size.
    fn average_of(&self, column: Column) -> Option<&String> {
        let stem = column.name.get(..3).filter(|_| column.is_vital())?;
        let mut titles = self.titles.iter().zip(&self.folded);
        let is_a_heading = |title: &str| !title.contains(['{', '}', ';', '=']);
        let (title, _) = titles.find(|(title, folded)| {
            folded.contains(stem) && is_average(title) && is_a_heading(title)
        })?;
        Some(title)
    }
}

/// Where a column is under one header. A reader of many rows finds its places once.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub name: &'static str,
    pub(super) at: Option<usize>,
}

pub struct Header {
    headings: Headings,
    /// Each of our columns, in the source's order, with its place if the sheet has it.
    pub(super) places: Vec<(Column, Option<usize>)>,
    /// Each column that feeds the size, with another that may hold the same figure.
    pub(super) similar_columns: Vec<(usize, usize)>,
    /// A count that has no column, and the unread columns that may then be that count.
    pub(super) absent_count: Option<&'static str>,
    pub(super) may_be_counts: Vec<usize>,
    pub(super) can_be_renamed: bool,
    pub(super) figures: Vec<usize>,
    /// The columns for notes and the like, in which a bare number shows that a row has slipped.
    pub(super) for_words: Vec<usize>,
}

fn is_for_words(heading: &str) -> bool {
    let starts = ["note", "remark", "comment", "description", "source"];
    starts.iter().any(|word| heading.starts_with(word))
}

fn resembles(heading: &str, column: Column) -> bool {
    column.headings().any(|name| {
        heading.contains(&name)
            || (heading.len() <= name.len() + 1 && strsim::osa_distance(heading, &name) <= 1)
    })
}

impl Header {
    /// Fails if the header leaves in doubt which figures are meant.
    pub(super) fn new(headings: Headings, columns: &Columns) -> Result<Self, String> {
        let place = |&column: &Column| (column, columns.position(column, &headings.folded));
        let mut header = Self {
            places: columns.all.iter().map(place).collect(),
            for_words: (0..headings.folded.len())
                .filter(|&at| is_for_words(&headings.folded[at]))
                .collect(),
            headings,
            similar_columns: vec![],
            absent_count: None,
            may_be_counts: vec![],
            figures: vec![],
            can_be_renamed: columns.renamed.is_some(),
        };
        for (column, place) in header.places.clone() {
            match place {
                Some(at) => {
                    header.require_certain(column, at, columns)?;
                    header.note_similar_columns(column, at);
                    header
                        .figures
                        .extend((column.content >= Content::Figure).then_some(at));
                }
                None if columns.own_heading(column).is_none() => {
                    header.require_no_stand_in(column)?
                }
                None => {}
            }
        }
        let is_waived = |column| columns.own_heading(column).is_some_and(|own| own == NONE);
        let is_absent = |&&column: &&Column| !header.has(column) && !is_waived(column);
        header.absent_count = columns
            .counts
            .iter()
            .find(is_absent)
            .map(|count| count.name);
        // A similar column is checked on each row, and JSON's nested keys hold a table's own data.
        let may_be_it = |&at: &usize| {
            let is_similar = header.similar_columns.iter().any(|&(_, other)| other == at);
            let is_nested = header.can_be_renamed && header.title(at).contains('.');
            header.absent_count.is_some() && !is_similar && !is_nested
        };
        header.may_be_counts = header.unread().filter(may_be_it).collect();
        Ok(header)
    }

    fn require_certain(&self, column: Column, at: usize, columns: &Columns) -> Result<(), String> {
        let name = column.name;
        let title = self.title(at);
        let folded = &self.headings.folded;
        let is_alias = |at: usize| column.aliases.contains(&folded[at].as_str());
        if column.is_vital() && (is_average(title) || title.contains('%')) {
            Err(not_a_maximum(&format!("the column `{title}`")))
        } else if column.has_equal_aliases
            && is_alias(at)
            && columns.own_heading(column).is_none()
            && let Some(other) = self.unread().find(|&other| is_alias(other))
        {
            Err(format!(
                "both `{title}` and `{}` may be the column `{name}`: choose one with --column \
                 {name}=HEADING",
                self.title(other)
            ))
        } else if column.content > Content::Time && folded[at + 1..].contains(&folded[at]) {
            Err(format!("two columns are headed `{title}`: remove one"))
        } else if column.content >= Content::Figure
            && is_scale(without_unit(title).1)
            && !(column.content == Content::Size && size_unit_in(title).is_some())
        {
            Err(format!(
                "the column `{title}` is scaled: give its figures in full"
            ))
        } else {
            Ok(())
        }
    }

    /// A column that feeds the size may be absent only if no other column seems to be meant as it.
    fn require_no_stand_in(&self, column: Column) -> Result<(), String> {
        if let Some(title) = self.headings.average_of(column) {
            return Err(not_a_maximum(&format!("the column `{title}`")));
        }
        let is_near =
            |&at: &usize| column.is_vital() && resembles(&self.headings.folded[at], column);
        match self.unread().find(is_near) {
            Some(at) => Err(format!(
                "is the column `{0}` meant as `{1}`? Rename the column to `{1}`, or remove it",
                self.title(at),
                column.name
            )),
            None => Ok(()),
        }
    }

    fn note_similar_columns(&mut self, column: Column, read: usize) {
        let is_similar = |&at: &usize| {
            let heading = &self.headings.folded[at];
            let is_worked_out = ["byte", "total", "volume"]
                .iter()
                .any(|word| heading.contains(word));
            column.is_vital() && !is_worked_out && resembles(heading, column)
        };
        let similar = Vec::from_iter(self.unread().filter(is_similar).map(|at| (read, at)));
        self.similar_columns.extend(similar);
    }

    pub fn position(&self, column: Column) -> Option<usize> {
        self.places
            .iter()
            .find(|(known, _)| known.name == column.name)?
            .1
    }

    pub fn place(&self, column: Column) -> Place {
        Place {
            name: column.name,
            at: self.position(column),
        }
    }

    /// The line of the file that it is on.
    pub fn line(&self) -> u64 {
        self.headings.line
    }

    /// Gives each of our columns that the sheet has, with its place.
    pub fn columns(&self) -> impl Iterator<Item = (&Column, usize)> {
        self.places
            .iter()
            .filter_map(|(column, at)| Some((column, (*at)?)))
    }

    pub fn has(&self, column: Column) -> bool {
        self.position(column).is_some()
    }

    /// Whether the source knows a column of this name, even if this sheet lacks it.
    pub(super) fn may_have(&self, name: &str) -> bool {
        self.places.iter().any(|(column, _)| column.name == name)
    }

    pub fn title(&self, at: usize) -> &str {
        self.headings.titles.get(at).map_or("", String::as_str)
    }

    /// Gives the places of the columns that nothing reads.
    pub fn unread(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|&at| self.columns().all(|(_, read)| read != at))
    }

    pub fn has_heading(&self, heading: &str) -> bool {
        self.headings.folded.iter().any(|given| given == heading)
    }

    pub fn width(&self) -> usize {
        self.headings.titles.len()
    }

    /// Whether a row is empty, a rule of dashes, or this header again at the top of a page.
    pub fn has_no_data(&self, row: &StringRecord) -> bool {
        let is_filler = |c: char| c.is_whitespace() || matches!(c, '-' | '=' | '+' | '\u{1a}');
        let is_its_title = |(_, at)| {
            let cell = row.get(at).unwrap_or_default();
            // A file that was joined to another may have its byte-order mark before its header.
            let typed = || cell.trim_start_matches('\u{feff}').trim();
            !cell.starts_with(|c: char| c.is_ascii_digit())
                && typed().eq_ignore_ascii_case(self.title(at))
        };
        row.as_slice().chars().all(is_filler) || self.columns().all(is_its_title)
    }
}
