//! A scenario, or a part of one, as fresh YAML.

use std::fmt::Write;

use crate::scenario::{Field, Key, Kind, Name, Presence, Record, Scenario, Slot};
use crate::text::{is_control, join};

pub fn render(scenario: &Scenario) -> String {
    block_mapping(scenario, 0)
}

/// Whether a fresh file spells this key out.
fn is_written(record: &dyn Record, field: &Field) -> bool {
    field.presence != Presence::Optional || !record.is_default(field.key)
}

fn written_slots(record: &dyn Record) -> impl Iterator<Item = (Key, Slot<'_>)> {
    let fields = record.fields().iter();
    let written = fields.filter(|field| is_written(record, field));
    written.filter_map(|field| Some((field.key, record.slot(field.key)?)))
}

/// Quotes whatever any YAML reader could take for something else.
fn scalar(text: &str, kind: Kind) -> String {
    const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let is_word = text.starts_with(|c: char| c.is_alphabetic())
        && !KEYWORDS.contains(&text.to_lowercase().as_str());
    let is_plain = |c: char| c.is_alphanumeric() || "_-./()$ ".contains(c);
    let is_simple = text.chars().all(is_plain) && !text.ends_with(' ');
    if is_simple && (is_word || kind != Kind::Text) {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\t' => quoted.extend(c.escape_default()),
            c if is_control(c) => _ = write!(quoted, "\\u{:04x}", u32::from(c)),
            c => quoted.push(c),
        }
    }
    quoted + "\""
}

/// A value on one line.
pub(super) fn flow(slot: &Slot) -> String {
    match slot {
        Slot::Value(value) => value
            .text()
            .map_or("null".into(), |text| scalar(&text, value.kind())),
        Slot::Patterns(patterns) => {
            let names = patterns.0.iter().map(|name| pattern(name.as_str()));
            format!("[{}]", join(names, ", "))
        }
        Slot::Ops(ops) => {
            let pair = |(word, op): &(Name, _)| format!("{}: {op}", pattern(word.as_str()));
            format!("{{{}}}", join(ops.0.iter().map(pair), ", "))
        }
        Slot::List(list) => format!("[{}]", join(list.rows().map(flow_mapping), ", ")),
        Slot::Section(section) => section.record().map_or("null".into(), flow_mapping),
    }
}

pub(super) fn pattern(text: &str) -> String {
    scalar(text, Kind::Text)
}

pub(super) fn flow_mapping(record: &dyn Record) -> String {
    let pairs = written_slots(record).map(|(key, slot)| format!("{key}: {}", flow(&slot)));
    format!("{{{}}}", join(pairs, ", "))
}

/// The lines under a key at column `indent`, if its value takes lines of its own.
pub(super) fn block(slot: &Slot, indent: usize) -> Option<String> {
    let lines = match slot {
        Slot::List(list) => list.rows().map(|row| item(row, indent + 2, None)).collect(),
        Slot::Section(section) if indent == 0 => block_mapping(section.record()?, 2),
        Slot::Section(_) | Slot::Value(_) | Slot::Patterns(_) | Slot::Ops(_) => return None,
    };
    Some(lines).filter(|lines| !lines.is_empty())
}

pub(super) fn entry(key: Key, slot: &Slot, indent: usize) -> String {
    match block(slot, indent) {
        Some(lines) => format!("{:indent$}{key}:\n{lines}", ""),
        None => format!("{:indent$}{key}: {}\n", "", flow(slot)),
    }
}

fn block_mapping(record: &dyn Record, indent: usize) -> String {
    written_slots(record)
        .map(|(key, slot)| entry(key, &slot, indent))
        .collect()
}

/// One row of a list, with its dash at column `indent`. Left to choose, it puts a row with no list
/// on one line.
pub(super) fn item(row: &dyn Record, indent: usize, flow: Option<bool>) -> String {
    let is_list = |field: &Field| matches!(row.slot(field.key), Some(Slot::List(_)));
    let text = match flow.unwrap_or_else(|| !row.fields().iter().any(is_list)) {
        true => flow_mapping(row) + "\n",
        false => block_mapping(row, indent + 2),
    };
    format!("{:indent$}- {}", "", text.trim_start())
}
