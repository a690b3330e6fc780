//! A JSON object on each line, as CDC writes its audit records to Kafka. The keys are the headings.

use std::collections::BTreeMap;

use csv::StringRecord;
use foldhash::HashSet;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::header::Headings;
use super::records::{Record, Records};
use crate::import::error::InputError;
use crate::import::lines::Lines;

/// The format is known by the keys of so many records. Later ones may add columns.
const FIRST_RECORDS: usize = 100;
/// Audit records have the columns of every table, and no more than this are followed.
const MAX_KEYS: usize = 1000;
/// Avro's JSON wraps a value that may be null in its type, as `{"string": "PT"}`.
const AVRO_TYPES: [&str; 7] = [
    "string", "int", "long", "float", "double", "boolean", "bytes",
];

/// A number keeps its own digits, since an id may have more than any number type holds.
type Object<'a> = BTreeMap<String, &'a RawValue>;
/// Each value as text. A nested one has a key such as `source.table`.
type Values = BTreeMap<String, String>;

fn flattened(object: Object, prefix: &str, values: &mut Values) {
    for (key, value) in object {
        let key = [prefix, &key].concat();
        let mut text = value.get();
        if text.starts_with('{') && prefix.is_empty() {
            let inner: Object = serde_json::from_str(text).unwrap_or_default();
            match inner.first_key_value() {
                Some((kind, value)) if AVRO_TYPES.contains(&kind.as_str()) => text = value.get(),
                _ => {
                    flattened(inner, &format!("{key}."), values);
                    continue;
                }
            }
        }
        let text = match text {
            "null" => String::new(),
            _ if text.starts_with('"') => serde_json::from_str(text).unwrap_or_default(),
            _ => text.to_owned(),
        };
        values.insert(key, text);
    }
}

/// Gives `None` for a blank line, and for the `null` that Kafka has after a delete.
fn parse(text: &str, line: u64) -> Result<Option<Values>, InputError> {
    // Kafka's tools may print each message's key and a tab before it.
    let after_key = text.split_once('\t').map_or(text, |(_, message)| message);
    let parsed = serde_json::from_str::<Option<Object>>(text)
        .or_else(|error| serde_json::from_str(after_key).map_err(|_| error));
    let fault = match parsed {
        Ok(Some(object)) => {
            let mut values = Values::new();
            flattened(object, "", &mut values);
            return Ok(Some(values));
        }
        Ok(None) => return Ok(None),
        Err(_) if text.trim().is_empty() => return Ok(None),
        Err(error) if error.is_eof() => "it is cut short".to_owned(),
        Err(error) => format!("see column {}", error.column()),
    };
    Err(InputError::at(
        line,
        format!("this line is not one whole JSON object: {fault}"),
    ))
}

type Objects = Box<dyn Iterator<Item = Result<(Values, u64), InputError>> + Send>;

fn objects(lines: Lines) -> Objects {
    let object = |(text, line): (String, u64)| Ok(parse(&text, line)?.map(|values| (values, line)));
    Box::new(
        lines
            .numbered()
            .filter_map(move |line| line.and_then(object).transpose()),
    )
}

/// Gives the keys of the first records, or `None` if the file isn't JSON lines.
pub fn first_keys(lines: Lines) -> Option<Headings> {
    let mut records = objects(lines).map_while(Result::ok).take(FIRST_RECORDS);
    let (mut keys, line) = records.next()?;
    keys.extend(records.flat_map(|(values, _)| values));
    Some(Headings::new(&keys.keys().collect(), line))
}

/// Gives the keys of the first object in other JSON, such as an array.
pub fn keys_of_first_object(text: &str) -> Option<Headings> {
    let first = text
        .lines()
        .take(2)
        .any(|line| line.trim_start().starts_with(['[', '{']));
    let start = text.find('{').filter(|_| first)?;
    let object =
        Object::deserialize(&mut serde_json::Deserializer::from_str(&text[start..])).ok()?;
    Some(Headings::new(&object.keys().collect(), 1))
}

pub struct JsonLines {
    objects: Objects,
    keys: Vec<String>,
    known: HashSet<String>,
    /// A record whose new keys have just been given as headings.
    waiting: Option<(Values, u64)>,
}

impl JsonLines {
    pub fn new(lines: Lines, keys: &[String]) -> Self {
        Self {
            objects: objects(lines),
            keys: keys.to_vec(),
            known: keys.iter().cloned().collect(),
            waiting: None,
        }
    }
}

impl Records for JsonLines {
    fn read(&mut self, cells: &mut StringRecord) -> Result<Option<Record>, InputError> {
        let next = self.waiting.take().map(Ok).or_else(|| self.objects.next());
        let Some((values, line)) = next.transpose()? else {
            return Ok(None);
        };
        let count = self.keys.len();
        for key in values.keys() {
            if self.keys.len() < MAX_KEYS && !self.known.contains(key) {
                self.known.insert(key.clone());
                self.keys.push(key.clone());
            }
        }
        cells.clear();
        if self.keys.len() > count {
            cells.extend(&self.keys);
            self.waiting = Some((values, line));
            return Ok(Some(Record::Headings(line)));
        }
        cells.extend(
            self.keys
                .iter()
                .map(|key| values.get(key).map_or("", String::as_str)),
        );
        Ok(Some(Record::Row(line)))
    }
}
