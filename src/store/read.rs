//! YAML to a `Scenario`, through serde_yaml. Every value is read from its own text, by the parser
//! that the cells use, so a table named `NO` or `1E5` stays text, and an error keeps its place.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::error::TextError;
use super::guard::{blame_no_break_spaces, blame_tabs, guard};
use super::migration::{HOURS, LAG, Migration};
use crate::scenario::{
    Field, Key, List, Name, OpMeaning, OpWords, Patterns, Presence, Record, Scalar, Scenario,
    Section, SlotMut,
};
use crate::text::{did_you_mean, join};

/// Reads a scenario, without yet checking its names against each other.
pub fn parse(text: &str) -> Result<Scenario, TextError> {
    parse_migrating(text).map(|(scenario, _)| scenario)
}

pub(super) fn parse_migrating(text: &str) -> Result<(Scenario, Migration), TextError> {
    guard(text)
        .and_then(|()| parse_unguarded(text))
        .map_err(|error| blame_no_break_spaces(error, text))
}

/// Has no guard and no limits, so it is only for text that `render` wrote.
pub(super) fn parse_unguarded(text: &str) -> Result<(Scenario, Migration), TextError> {
    let migration = Migration::needed_by(text);
    let mut scenario = deserialize(&migration.blanked(text))?;
    migration.apply(&mut scenario);
    Ok((scenario, migration))
}

fn deserialize(text: &str) -> Result<Scenario, TextError> {
    let mut scenario = Scenario::default();
    serde_yaml::Deserializer::from_str(text)
        .deserialize_map(Fields(&mut scenario))
        .map_err(|error| {
            let message = error.to_string();
            let Some(at) = error.location() else {
                return TextError::new(0, message);
            };
            let message = message.replace(
                &format!(" at line {} column {}", at.line(), at.column()),
                "",
            );
            let error = TextError::new(
                at.index(),
                message
                    .replace("invalid type: sequence", "found a list")
                    .replace("invalid type:", "found a"),
            );
            if error.message.contains("while scanning") {
                blame_tabs(error, text)
            } else {
                error
            }
        })?;
    Ok(scenario)
}

/// Hands a scalar's own text to a function.
struct Text<F>(&'static str, F);

impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Text<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.1(text).map_err(E::custom)
    }
}

impl<'de, T, F: FnOnce(&str) -> Result<T, String>> DeserializeSeed<'de> for Text<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        input.deserialize_str(self)
    }
}

/// A mapping, read into a record.
struct Fields<'a>(&'a mut dyn Record);

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "a {} with keys such as `{}`",
            self.0.noun(),
            join(self.0.fields().iter().take(3).map(|f| f.key), "`, `")
        )
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let fields = self.0.fields();
        let noun = self.0.noun();
        let mut seen = Vec::with_capacity(fields.len());
        while let Some(key) =
            map.next_key_seed(Text("a key", |name: &str| new_key(fields, name, &seen)))?
        {
            seen.push(key);
            map.next_value_seed(KeyValue(&mut *self.0, key))?;
        }
        for field in fields {
            if field.presence == Presence::Required && !seen.contains(&field.key) {
                let message = format!("this {noun} needs `{}`. {}", field.key, field.help);
                return Err(de::Error::custom(message));
            }
        }
        Ok(())
    }
}

/// The key that `name` spells, unless the record has no such key or it has been `seen`.
fn new_key(fields: &[Field], name: &str, seen: &[Key]) -> Result<Key, String> {
    match fields.iter().find(|field| field.key.name() == name) {
        Some(field) if seen.contains(&field.key) => {
            Err(format!("duplicate key: `{name}` is given twice"))
        }
        Some(field) => Ok(field.key),
        None => Err(explain_unknown_key(fields, name)),
    }
}

fn explain_unknown_key(fields: &[Field], name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        return format!(
            "`{name}` was read as a key, because YAML splits a bare number at its comma inside \
             braces: quote it, as \"1,000\", or drop the comma"
        );
    }
    if [LAG, HOURS].contains(&name) {
        return format!(
            "version 2 has no `{name}`, since the size no longer depends on the time: remove it"
        );
    }
    if name == "<<" {
        return "merge keys (`<<`) aren't read: write the keys out".into();
    }
    if name.contains(':') {
        return format!("unknown key `{name}`: YAML needs a space after the colon");
    }
    let names = || fields.iter().map(|field| field.key.name());
    let hint = did_you_mean(name, names())
        .unwrap_or_else(|| format!("the keys here are {}", join(names(), ", ")));
    format!("unknown key `{name}`: {hint}")
}

/// The value of one key of a record.
struct KeyValue<'a>(&'a mut dyn Record, Key);

impl<'de> DeserializeSeed<'de> for KeyValue<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        match self.0.slot_mut(self.1) {
            Some(SlotMut::Value(value)) if !value.is_optional() => self.visit_some(input),
            Some(SlotMut::Patterns(_)) => self.visit_some(input),
            _ => input.deserialize_option(self),
        }
    }
}

impl<'de> Visitor<'de> for KeyValue<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a value for `{}`", self.1)
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let Self(record, key) = self;
        match record.slot_mut(key) {
            Some(SlotMut::Value(value)) => input
                .deserialize_str(Text(value.kind().expected(), |text: &str| {
                    record.set(key, text)
                })),
            Some(SlotMut::Patterns(patterns)) => input.deserialize_seq(PatternList(patterns)),
            Some(SlotMut::Ops(ops)) => input.deserialize_map(OpMap(ops)),
            Some(SlotMut::List(list)) => input.deserialize_seq(RowList(list)),
            Some(SlotMut::Section(section)) => {
                input.deserialize_map(Fields(Section::record_or_default(section)))
            }
            None => Ok(()),
        }
    }
}

struct PatternList<'a>(&'a mut Patterns);

impl<'de> Visitor<'de> for PatternList<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list in brackets, such as [\"SALES.*\"]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let pattern = |text: &str| {
            if text.trim().is_empty() {
                Err("a pattern can't be empty".into())
            } else {
                Ok(Name::new(text))
            }
        };
        while let Some(pattern) = items.next_element_seed(Text("a name or a pattern", pattern))? {
            self.0.0.push(pattern);
        }
        Ok(())
    }
}

struct OpMap<'a>(&'a mut OpWords);

impl<'de> Visitor<'de> for OpMap<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("words with their meanings, such as {UPD: update}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(word) =
            map.next_key_seed(Text("a word", |text: &str| Ok(Name::new(text))))?
        {
            if self.0.0.iter().any(|(known, _)| known.is(&word)) {
                return Err(de::Error::custom(format!(
                    "duplicate key: `{word}` is given twice"
                )));
            }
            self.0
                .set(word, map.next_value_seed(Text("a word", OpMeaning::parse))?);
        }
        Ok(())
    }
}

struct RowList<'a>(&'a mut dyn List);

impl<'de> Visitor<'de> for RowList<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "a list, with `- ` before each {}",
            self.0.blank_row().noun()
        )
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(RowList(&mut *self.0))?.is_some() {}
        Ok(())
    }
}

/// A list that is used as a seed reads one more row.
impl<'de> DeserializeSeed<'de> for RowList<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_map(Fields(self.0.insert_row(usize::MAX, None)))
    }
}
