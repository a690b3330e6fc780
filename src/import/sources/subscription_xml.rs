//! Subscriptions from the XML that CDC's Management Console exports.
//!
//! That file holds credentials. So only three attributes are read, and no message quotes the file,
//! not even the parser's own.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::import::catalog::qualified;
use crate::import::error::require_legible;
use crate::import::files::FileType;
use crate::import::notice::Notice;
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::scenario::Name;

const TABLE: &str = "sourceTableName";

#[derive(Default)]
struct Export {
    /// The subscription whose element is open.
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

pub struct SubscriptionXml;

impl Source for SubscriptionXml {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        let is_markup =
            head.text.trim_start().starts_with('<') || head.file_type == FileType::Markup;
        is_markup
            && ["<TS", "TableMapping"]
                .iter()
                .any(|tag| head.text.contains(tag))
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        read(&lines.into_text()?, emit)
    }
}

fn read(text: &str, emit: Emit) -> Result<(), InputError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut export = Export::default();
    let mut line = 1;
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event().map_err(|_| damaged(line))? {
            Event::Start(element) => export.open(&element, line, emit)?,
            Event::End(_) => export.close(),
            Event::Eof if export.depth == 0 => return Ok(()),
            Event::Eof => return Err(damaged(line)),
            // An element that has lost its bracket reads as text.
            Event::Text(_)
                if text
                    .get(start..reader.buffer_position() as usize)
                    .is_some_and(|words| words.contains(TABLE)) =>
            {
                return Err(damaged(line));
            }
            _ => {}
        }
        let passed = text
            .as_bytes()
            .get(start..reader.buffer_position() as usize)
            .unwrap_or_default();
        line += passed.iter().filter(|&&byte| byte == b'\n').count() as u64;
    }
}

impl Export {
    fn open(&mut self, element: &BytesStart, line: u64, emit: Emit) -> Result<(), InputError> {
        self.depth += 1;
        let table = attribute(element, TABLE, line)?;
        match (
            element.local_name().as_ref(),
            self.depth,
            &self.subscription,
        ) {
            ("TS", 1, _) => Ok(()),
            (_, 1, _) => Err(InputError::at(
                line,
                "this isn't Management Console's export, which starts with TS",
            )),
            ("Subscription", 2, _) => {
                self.subscription =
                    Some(attribute(element, "name", line)?.ok_or_else(|| damaged(line))?);
                Ok(())
            }
            ("TableMapping", 3, Some(subscription)) => {
                let schema = attribute(element, "sourceUser", line)?;
                let table = table.ok_or_else(|| damaged(line))?;
                let name = Name::new(subscription);
                let table = qualified(schema.as_deref(), &table);
                require_legible(&format!("{subscription}: {table}"), line)?;
                emit(line, Fact::Subscription(name, table));
                Ok(())
            }
            ("TableMapping" | "Subscription", ..) => Err(damaged(line)),
            (_, 2 | 3, _) if table.is_some() => Err(InputError::at(
                line,
                "this element names a table, and is no TableMapping",
            )),
            (_, 2 | 3, _) => {
                emit(
                    line,
                    Notice::Skipped("an element that maps no table by name".into()).into(),
                );
                Ok(())
            }
            // A mapping's columns and settings.
            _ => Ok(()),
        }
    }

    fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        if self.depth < 2 {
            self.subscription = None;
        }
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
