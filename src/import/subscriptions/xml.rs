//! Subscriptions from the XML that CDC's Management Console exports.
//!
//! That file holds credentials. So only three attributes are read, and no message quotes the file,
//! not even the parser's own.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Mapping;
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};

const TABLE: &str = "sourceTableName";

#[derive(Default)]
struct Export {
    mappings: Vec<Mapping>,
    /// The one that is open.
    subscription: Option<String>,
    /// How many elements are open.
    depth: usize,
}

fn damaged(line: u64) -> InputError {
    InputError::at(
        line,
        "the XML is damaged or cut short here: export the subscription again",
    )
}

pub(super) fn read(text: &str, ledger: &mut Ledger) -> Result<Vec<Mapping>, InputError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut export = Export::default();
    let mut line = 1;
    loop {
        let start = reader.buffer_position() as usize;
        let fate = match reader.read_event().map_err(|_| damaged(line))? {
            Event::Start(element) => export.open(&element, line)?,
            Event::End(_) => export.close(),
            Event::Eof if export.depth == 0 => return Ok(export.mappings),
            Event::Eof => return Err(damaged(line)),
            // An element that has lost its bracket reads as text.
            Event::Text(_)
                if text
                    .get(start..reader.buffer_position() as usize)
                    .is_some_and(|words| words.contains(TABLE)) =>
            {
                return Err(damaged(line));
            }
            _ => Fate::Irrelevant,
        };
        ledger.enter(line, fate);
        let passed = text
            .as_bytes()
            .get(start..reader.buffer_position() as usize)
            .unwrap_or_default();
        line += passed.iter().filter(|&&byte| byte == b'\n').count() as u64;
    }
}

impl Export {
    fn open(&mut self, element: &BytesStart, line: u64) -> Result<Fate, InputError> {
        self.depth += 1;
        let table = attribute(element, TABLE, line)?;
        match (
            element.local_name().as_ref(),
            self.depth,
            &self.subscription,
        ) {
            ("TS", 1, _) => Ok(Fate::Read),
            (_, 1, _) => Err(InputError::at(
                line,
                "this isn't Management Console's export, which starts with TS",
            )),
            ("Subscription", 2, _) => {
                self.subscription =
                    Some(attribute(element, "name", line)?.ok_or_else(|| damaged(line))?);
                Ok(Fate::Read)
            }
            ("TableMapping", 3, Some(subscription)) => {
                let schema = attribute(element, "sourceUser", line)?;
                let table = table.ok_or_else(|| damaged(line))?;
                self.mappings
                    .push(Mapping::new(line, subscription, schema.as_deref(), &table)?);
                Ok(Fate::Read)
            }
            ("TableMapping" | "Subscription", ..) => Err(damaged(line)),
            (_, 2 | 3, _) if table.is_some() => Err(InputError::at(
                line,
                "this element names a table, and is no TableMapping",
            )),
            (_, 2 | 3, _) => Ok(Fate::Skipped(
                "an element that maps no table by name".into(),
            )),
            // A mapping's columns and settings.
            _ => Ok(Fate::Irrelevant),
        }
    }

    fn close(&mut self) -> Fate {
        self.depth = self.depth.saturating_sub(1);
        if self.depth < 2 {
            self.subscription = None;
        }
        Fate::Read
    }
}

/// A value that has lost a quote may have taken in the attributes after it, so it is refused.
fn attribute(element: &BytesStart, name: &str, line: u64) -> Result<Option<String>, InputError> {
    let mut found = None;
    for attribute in element.attributes() {
        let attribute = attribute.map_err(|_| damaged(line))?;
        if attribute.value.contains('<') {
            return Err(damaged(line));
        }
        if attribute.key.as_ref() == name {
            found = Some(
                attribute
                    .normalized_value(XmlVersion::Implicit1_0)
                    .map_err(|_| damaged(line))?
                    .trim()
                    .to_owned(),
            );
        }
    }
    match found {
        Some(value) if value.contains('=') => Err(damaged(line)),
        found => Ok(found.filter(|value| !value.is_empty())),
    }
}
