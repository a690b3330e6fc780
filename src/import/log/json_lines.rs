//! A log as a JSON object on each line, as CDC writes its audit records to Kafka.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use csv::StringRecord;
use foldhash::HashSet;
use serde_json::{Map, Value};

use super::layout::{LogHeader, missing_columns};
use super::options::Reading;
use super::raw::{Batch, LogFormat, unreadable_at};
use super::source::Text;
use crate::import::error::InputError;

/// A record holds its table's whole row, so it may be longer than a line of CSV.
const LONGEST_RECORD: usize = 1 << 20;
/// The layout is known by the keys of so many records. Later ones may add columns.
const FIRST_RECORDS: usize = 100;
/// Audit records have the columns of every table. So many keys are kept, to be named as ignored.
const MAX_IGNORED_KEYS: usize = 500;

type Object = Map<String, Value>;

/// Whether a file that starts so is JSON lines, with or without Kafka's keys.
pub fn is_json_lines(start: &[u8]) -> bool {
    let lines = start.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let mut records = lines.filter(|line| !line.is_empty() && !line.ends_with(b"null"));
    records
        .next()
        .is_some_and(|line| line.starts_with(b"{") || after_key(line).starts_with(b"{\""))
}

/// Kafka's tools may print each message's key and a tab before it.
fn after_key(line: &[u8]) -> &[u8] {
    let tab = line.iter().position(|&byte| byte == b'\t');
    tab.map_or(line, |tab| &line[tab + 1..])
}

struct Records {
    input: BufReader<Text>,
    line: u64,
    buffer: Vec<u8>,
}

impl Records {
    /// With its line. Kafka's `null`, which follows a delete, is passed over.
    fn next(&mut self) -> Result<Option<(Object, u64)>, InputError> {
        loop {
            self.buffer.clear();
            self.line += 1;
            let mut input = self.input.by_ref().take(LONGEST_RECORD as u64);
            let read = input.read_until(b'\n', &mut self.buffer);
            match read.map_err(|error| unreadable_at(self.line, &error))? {
                0 => return Ok(None),
                LONGEST_RECORD => {
                    return Err(InputError::at(
                        self.line,
                        "this line is over the limit of 1 MiB",
                    ));
                }
                _ if self.buffer.trim_ascii().is_empty() => continue,
                _ => {}
            }
            let parsed = serde_json::from_slice(&self.buffer).or_else(|error| {
                serde_json::from_slice(after_key(&self.buffer)).map_err(|_| error)
            });
            match parsed {
                Ok(Some(object)) => return Ok(Some((object, self.line))),
                Ok(None) => {}
                Err(error) => {
                    let fault = if error.is_eof() {
                        "it is cut short".to_owned()
                    } else {
                        format!("see column {}", error.column())
                    };
                    let message = format!("this line is not one whole JSON object: {fault}");
                    return Err(InputError::at(self.line, message));
                }
            }
        }
    }
}

pub struct JsonLog {
    records: Records,
    read_ahead: VecDeque<(Object, u64)>,
    reading: Reading,
    /// The keys so far, which stand for a header.
    headings: StringRecord,
    seen: HashSet<String>,
    header: Arc<LogHeader>,
}

impl JsonLog {
    pub fn open(start: Vec<u8>, rest: Text, reading: &Reading) -> Result<Self, InputError> {
        let mut records = Records {
            input: BufReader::new(Box::new(Cursor::new(start).chain(rest))),
            line: 0,
            buffer: vec![],
        };
        let mut read_ahead = VecDeque::new();
        let mut headings = StringRecord::new();
        let mut seen = HashSet::default();
        while read_ahead.len() < FIRST_RECORDS
            && let Some((object, line)) = records.next()?
        {
            headings.extend(object.keys().filter(|&key| seen.insert(key.clone())));
            read_ahead.push_back((object, line));
        }
        let line = read_ahead.front().map_or(1, |(_, line)| *line);
        let header = LogHeader::of(&headings, line, reading)?
            .ok_or_else(|| missing_columns(&headings, line, reading))?;
        Ok(Self {
            records,
            read_ahead,
            reading: reading.clone(),
            headings,
            seen,
            header: Arc::new(header),
        })
    }

    #[cold]
    fn add_key(&mut self, key: &str, line: u64) -> Result<(), InputError> {
        if self.seen.len() < LONGEST_RECORD {
            self.seen.insert(key.to_owned());
        }
        let mut headings = self.headings.clone();
        headings.push_field(key);
        let header = LogHeader::of(&headings, line, &self.reading)?
            .filter(|header| header.layout == self.header.layout)
            .ok_or_else(|| {
                let layout = self.header.layout;
                InputError::at(
                    line,
                    format!("the first records are {layout}, which has no `{key}`"),
                )
            })?;
        if header.is_wanted(self.headings.len()) || headings.len() <= MAX_IGNORED_KEYS {
            self.header = Arc::new(header);
            self.headings = headings;
        }
        Ok(())
    }
}

/// Avro's JSON wraps a value that may be null, as `{"string": "PT"}`.
fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        Value::Object(wrapper) if wrapper.len() == 1 => {
            wrapper.values().next().map(text_of).unwrap_or_default()
        }
        other => other.to_string().into(),
    }
}

impl LogFormat for JsonLog {
    fn header(&self) -> &Arc<LogHeader> {
        &self.header
    }

    fn read_row(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        let next = match self.read_ahead.pop_front() {
            Some(record) => Some(record),
            None => self.records.next()?,
        };
        let Some((object, line)) = next else {
            self.header.require_flagged_columns(&self.reading)?;
            return Ok(false);
        };
        for key in object.keys() {
            if !self.seen.contains(key) {
                self.add_key(key, line)?;
            }
        }
        let (text, ends) = batch.room();
        let mut bytes = 0;
        let mut cells = 0;
        for (key, end) in self.headings.iter().zip(ends) {
            let value = self
                .header
                .is_wanted(cells)
                .then(|| object.get(key))
                .flatten();
            let cell = value.map(text_of).unwrap_or_default();
            let room = text
                .get_mut(bytes..bytes + cell.len())
                .ok_or_else(|| InputError::at(line, "a value is over the limit of 64 KiB"))?;
            room.copy_from_slice(cell.as_bytes());
            bytes += cell.len();
            *end = bytes;
            cells += 1;
        }
        batch.push(bytes, cells, line);
        Ok(true)
    }
}
