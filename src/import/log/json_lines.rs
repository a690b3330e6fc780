//! A log as a JSON object on each line, as CDC writes its audit records to Kafka.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Cursor, Read};

use csv::StringRecord;
use serde_json::{Map, Value};

use super::layout::Layout;
use super::options::LogOptions;
use super::raw::{Batch, LONGEST_LINE, LogFormat, unreadable_at};
use super::source::Text;
use crate::import::error::InputError;

/// A record holds its table's whole row, so it may be longer than a line of CSV.
const LONGEST_RECORD: usize = 1 << 20;

type Object = Map<String, Value>;

pub struct JsonLog {
    input: BufReader<Text>,
    line: u64,
    buffer: Vec<u8>,
    /// The first record's keys, which stand for a header. Those that we don't read are `None`.
    keys: Vec<Option<String>>,
    first: Option<Object>,
}

impl JsonLog {
    pub fn open(
        start: Vec<u8>,
        rest: Text,
        options: &LogOptions,
    ) -> Result<(Self, Layout), InputError> {
        let input: Text = Box::new(Cursor::new(start).chain(rest));
        let mut log = Self {
            input: BufReader::new(input),
            line: 0,
            buffer: vec![],
            keys: vec![],
            first: None,
        };
        let first = log.next_object()?.unwrap_or_default();
        let headings: StringRecord = first.keys().collect();
        let layout = Layout::of(&headings, log.line, options)?
            .ok_or_else(|| Layout::not_found(&headings, log.line, options))?;
        log.keys = vec![None; headings.len()];
        for (_, at) in layout.header.columns() {
            log.keys[at] = Some(headings[at].to_owned());
        }
        log.first = Some(first);
        Ok((log, layout))
    }

    fn next_object(&mut self) -> Result<Option<Object>, InputError> {
        loop {
            self.buffer.clear();
            self.line += 1;
            let read = self
                .input
                .by_ref()
                .take(LONGEST_RECORD as u64)
                .read_until(b'\n', &mut self.buffer);
            match read.map_err(|error| unreadable_at(self.line, &error))? {
                0 => return Ok(None),
                LONGEST_RECORD => {
                    return Err(InputError::at(
                        self.line,
                        "this line is over the limit of 1 MiB",
                    ));
                }
                _ if self.buffer.trim_ascii().is_empty() => {}
                _ => {
                    let object = serde_json::from_slice(&self.buffer);
                    return object.map(Some).map_err(|error| {
                        InputError::at(
                            self.line,
                            format!(
                                "this line is not one whole JSON object: see column {}",
                                error.column()
                            ),
                        )
                    });
                }
            }
        }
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
    fn read_row(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        let object = match self.first.take() {
            Some(first) => Some(first),
            None => self.next_object()?,
        };
        let Some(object) = object else {
            return Ok(false);
        };
        let (text, ends) = batch.room();
        let mut bytes = 0;
        for (key, end) in self.keys.iter().zip(ends) {
            let cell = key
                .as_ref()
                .and_then(|key| object.get(key))
                .map(text_of)
                .unwrap_or_default();
            let room = text
                .get_mut(bytes..bytes + cell.len())
                .ok_or_else(|| InputError::at(self.line, "a value is over the limit of 64 KiB"))?;
            room.copy_from_slice(cell.as_bytes());
            bytes += cell.len();
            *end = bytes;
        }
        batch.push(bytes, self.keys.len().min(LONGEST_LINE), self.line);
        Ok(true)
    }
}
