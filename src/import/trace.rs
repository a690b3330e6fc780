//! Streams a CSV log of row changes, plain or gzipped. Memory depends on the open units, not on the
//! log's length.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Take};
use std::path::Path;

use csv::{ByteRecord, StringRecord};
use foldhash::HashMap;
use indicatif::ProgressBar;

use super::header::{Columns, Header, csv_reader};
use super::{Flaw, ImportError, require_legible};
use crate::scenario::{Name, NameIndex, Table, TableId};
use crate::staging::{Ending, Event, Lane, Operation};
use crate::text::{join, unguard_cell};

const LONGEST_LINE: usize = 64 << 10;
/// A column of ids mistaken for tables must not fill memory.
const MOST_UNKNOWN: usize = 10_000;

const COLUMNS: Columns = Columns {
    headings: &[
        ("ur", &["ur", "urid"]),
        ("op", &["op", "operation"]),
        ("table", &["table"]),
        ("plan", &["plan"]),
    ],
    needed: &[&["ur"], &["op"], &["table"]],
    expected: "a CSV with the columns ur, op, table and, if known, plan",
    vital: &[],
};

/// Hands the log's events to `consume`, and returns its result unless the log turns out to be bad.
pub fn read_trace(
    path: &Path,
    tables: &[Table],
    progress: &ProgressBar,
    mut take: impl FnMut(Event),
) -> Result<(), ImportError> {
    let mut read = || {
        let mut events = Events::new(open(path, progress).map_err(Flaw::unreadable)?, tables)?;
        for event in &mut events {
            take(event);
        }
        events.finish()
    };
    read().map_err(|flaw| flaw.in_file(path))
}

fn open(path: &Path, progress: &ProgressBar) -> std::io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    progress.set_length(file.metadata()?.len());
    let mut file = BufReader::with_capacity(LONGEST_LINE, progress.wrap_read(file));
    let is_gzip = file.fill_buf()?.starts_with(&[0x1f, 0x8b]);
    let bytes: Box<dyn Read> = if is_gzip {
        Box::new(flate2::bufread::MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    };
    Ok(Box::new(
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes),
    ))
}

pub struct Events<'a> {
    rows: csv::Reader<Take<Box<dyn Read>>>,
    row: ByteRecord,
    header: Header,
    /// The columns ur, op, table and plan.
    columns: [usize; 4],
    lines_above: u64,
    index: NameIndex<'a, TableId>,
    /// Each spelling met so far, so that a row costs one lookup.
    tables: HashMap<Box<[u8]>, Option<TableId>>,
    plans: HashMap<Box<[u8]>, Name>,
    /// By id: the unit's slot, and whether its plan has been given.
    open: HashMap<Box<[u8]>, (usize, bool)>,
    free_slots: Vec<usize>,
    unknown: BTreeMap<String, Name>,
    flaw: Option<Flaw>,
}

impl<'a> Events<'a> {
    fn new(mut input: Box<dyn Read>, tables: &'a [Table]) -> Result<Self, Flaw> {
        let mut start = Vec::new();
        input
            .by_ref()
            .take(LONGEST_LINE as u64)
            .read_to_end(&mut start)
            .map_err(Flaw::unreadable)?;
        // A stand-in of one byte for each that isn't ASCII keeps the offsets true.
        let ascii: String = start
            .iter()
            .map(|&byte| if byte.is_ascii() { byte as char } else { ' ' })
            .collect();
        let (delimiter, header, after) = COLUMNS.find_in(&ascii)?;
        let body: Box<dyn Read> =
            Box::new(Cursor::new(start.split_off(after.byte() as usize)).chain(input));
        Ok(Self {
            rows: csv_reader(delimiter)
                .buffer_capacity(LONGEST_LINE)
                .from_reader(body.take(0)),
            row: ByteRecord::new(),
            columns: ["ur", "op", "table", "plan"]
                .map(|key| header.position(key).unwrap_or(usize::MAX)),
            header,
            lines_above: after.line() - 1,
            index: NameIndex::new(tables.iter().map(|table| &table.name)),
            tables: HashMap::default(),
            plans: HashMap::default(),
            open: HashMap::default(),
            free_slots: vec![],
            unknown: BTreeMap::new(),
            flaw: None,
        })
    }

    fn finish(self) -> Result<(), Flaw> {
        self.flaw.map_or(Ok(()), Err)?;
        if self.tables.is_empty() {
            return Err(Flaw::new("there are no row changes under the header"));
        }
        if self.unknown.is_empty() {
            return Ok(());
        }
        let names = join(self.unknown.values(), ", ");
        Err(Flaw::new(format!(
            "no record length is known for {names}: import the tables first"
        )))
    }

    fn line(&self) -> u64 {
        // After CR LF, the reader stops between the two.
        let is_mid_break =
            self.rows.position().line() == self.row.position().map_or(0, csv::Position::line);
        self.lines_above + self.rows.position().line() - u64::from(!is_mid_break)
    }

    /// Reads the next row into `self.row`, if there is one.
    fn advance(&mut self) -> Result<bool, Flaw> {
        // Without this limit, a line with no end would be read whole before it could be measured.
        self.rows.get_mut().set_limit(16 * LONGEST_LINE as u64);
        let has_row = self
            .rows
            .read_byte_record(&mut self.row)
            .map_err(Flaw::unreadable)?;
        if self.row.as_slice().len() + self.row.len() > LONGEST_LINE
            || self.rows.get_ref().limit() == 0
        {
            let line = self.lines_above + self.row.position().map_or(1, csv::Position::line);
            return Err(Flaw::at(
                line,
                "this line is over the limit of 64 KiB, or a quote never closes",
            ));
        }
        Ok(has_row)
    }

    /// The event in `self.row`, if it holds one.
    fn event(&mut self) -> Result<Option<Event>, String> {
        let [ur, op, table, plan] = self
            .columns
            .map(|at| self.row.get(at).unwrap_or_default().trim_ascii());
        let is = |word: &str| op.eq_ignore_ascii_case(word.as_bytes());
        let operation = match () {
            () if is("update") => Some(Operation::Update),
            () if is("insert") => Some(Operation::Insert),
            () if is("delete") => Some(Operation::Delete),
            () if is("commit") || is("rollback") => None,
            () if self
                .header
                .is_furniture(&StringRecord::from_byte_record_lossy(self.row.clone())) =>
            {
                return Ok(None);
            }
            () => {
                let op = String::from_utf8_lossy(op);
                return Err(format!(
                    "`op` is `{op}`, and not insert, update, delete, commit or rollback"
                ));
            }
        };
        if ur.is_empty() {
            return Err("this row has no `ur`, the id of its unit of recovery".into());
        }
        if self.row.len() > self.header.width()
            && self
                .row
                .iter()
                .skip(self.header.width())
                .any(|c| !c.is_empty())
        {
            return Err(
                "this row has more cells than the header: quote a value that holds the delimiter"
                    .into(),
            );
        }
        let Some(operation) = operation else {
            let Some((slot, _)) = self.open.remove(ur) else {
                return Ok(Some(Event::EmptyEnd));
            };
            self.free_slots.push(slot);
            return Ok(Some(if is("commit") {
                Event::End {
                    lane: Lane(slot),
                    ending: Ending::Commit,
                }
            } else {
                Event::End {
                    lane: Lane(slot),
                    ending: Ending::Rollback,
                }
            }));
        };

        let found = match self.tables.get(table) {
            Some(&found) => found,
            None => {
                let name = name_in(table)?.ok_or("this change has no table")?;
                let found = self.index.row_of(&name);
                if found.is_some() || self.unknown.len() < MOST_UNKNOWN {
                    self.tables.insert(table.into(), found);
                    if found.is_none() {
                        self.unknown.insert(name.key().to_owned(), name);
                    }
                }
                found
            }
        };
        let Some(table) = found else { return Ok(None) };
        let (slot, has_plan) = match self.open.get_mut(ur) {
            Some(open) => open,
            None => {
                let slot = self.free_slots.pop().unwrap_or(self.open.len());
                self.open.entry(ur.into()).or_insert((slot, false))
            }
        };
        let plan = if *has_plan || plan.is_empty() {
            None
        } else {
            match self.plans.get(plan) {
                Some(known) => Some(known.clone()),
                None => {
                    name_in(plan)?.inspect(|name| _ = self.plans.insert(plan.into(), name.clone()))
                }
            }
        };
        *has_plan |= plan.is_some();
        Ok(Some(Event::Change {
            lane: Lane(*slot),
            table,
            operation,
            plan,
        }))
    }
}

fn name_in(cell: &[u8]) -> Result<Option<Name>, String> {
    let text = String::from_utf8_lossy(cell);
    require_legible(&text, 0).map_err(|flaw| flaw.message)?;
    if text.contains(['\n', '\r']) {
        return Err("a name holds a line break: look for a quote that never closes".into());
    }
    Ok(Some(Name::new(unguard_cell(&text))).filter(|name| !name.as_str().is_empty()))
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        while self.flaw.is_none() {
            match self.advance() {
                Ok(false) => break,
                Err(flaw) => self.flaw = Some(flaw),
                Ok(true) => match self.event() {
                    Ok(None) => {}
                    Ok(event) => return event,
                    Err(message) => self.flaw = Some(Flaw::at(self.line(), message)),
                },
            }
        }
        None
    }
}
