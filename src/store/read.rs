//! A YAML tree to a `Scenario`. Every value is read from its own text, by the parser that the cells
//! use, so a table named `NO` or `1E5` stays text, and a mistake keeps its place.

use std::fmt::Display;

use smallvec::SmallVec;

use super::error::TextError;
use super::guard::{Limits, blame_no_break_spaces};
use super::migration::{Migration, advice_on_old_key};
use super::syntax::{Form, MERGE_KEY, Node};
use crate::scenario::{
    Field, Key, Kind, List, Name, OpMeaning, OpWords, PathStep, Patterns, Presence, Record, Scalar,
    Scenario, SlotMut, Version, path_in_words,
};
use crate::text::{cut, did_you_mean, join};

/// Reads a scenario, without yet checking its names against each other.
pub fn parse(text: &str) -> Result<Scenario, TextError> {
    let mut parsed = Parsed::new(text, Limits::Enforced)?;
    match parsed.mistakes.drain(..).next() {
        Some(mistake) => Err(mistake),
        None => Ok(parsed.scenario),
    }
}

/// All that a text says. Where it has mistakes, the scenario has what could be read.
pub(super) struct Parsed {
    pub scenario: Scenario,
    pub migration: Migration,
    /// A migration may have changed this tree, which is then no longer that of the text.
    pub tree: Node,
    pub mistakes: Vec<TextError>,
}

impl Parsed {
    /// Fails only if the text isn't YAML.
    pub fn new(text: &str, limits: Limits) -> Result<Self, TextError> {
        let blame = |mistake| blame_no_break_spaces(mistake, text);
        let mut tree = Node::parse(text, limits).map_err(blame)?;
        let migration = Migration::rewrite(&mut tree, text);
        let mut reader = Reader {
            text,
            path: vec![],
            mistakes: vec![],
        };
        let mut scenario = Scenario::default();
        reader.record(&tree, &mut scenario);
        scenario.share_table_names();
        let mut mistakes = Vec::from_iter(reader.mistakes.into_iter().map(blame));
        // We can't judge the keys of a version that we don't know.
        let version = tree.get(Scenario::VERSION.name(), text);
        let is_at_version =
            |mistake: &TextError| version.is_some_and(|node| node.span.start == mistake.offset);
        if mistakes.iter().any(is_at_version) {
            mistakes.retain(is_at_version);
            scenario = Scenario::default();
        }
        if mistakes.is_empty() {
            migration.settle_peaks(&mut scenario);
        }
        Ok(Self {
            scenario,
            migration,
            tree,
            mistakes,
        })
    }
}

/// A file with more mistakes than this is hardly a scenario, and the rest are left out.
pub(super) const MOST_MISTAKES: usize = 50;

struct Reader<'a> {
    text: &'a str,
    /// The way from the top of the file to the node that is being read.
    path: Vec<PathStep>,
    mistakes: Vec<TextError>,
}

impl<'a> Reader<'a> {
    fn mistake(&mut self, node: &Node, message: impl Display) {
        if self.mistakes.len() > MOST_MISTAKES {
            return;
        }
        let message = match path_in_words(&self.path) {
            path if path.is_empty() => message.to_string(),
            path => format!("{path}: {message}"),
        };
        self.mistakes.push(TextError::new(node.span.start, message));
    }

    fn wrong_form(&mut self, node: &Node, expected: &str) {
        let found = match node.resolved().form {
            Form::Mapping { .. } => "a map".into(),
            Form::Sequence { .. } => "a list".into(),
            Form::Null => "no value".into(),
            _ => format!("a string {:?}", cut(node.value(self.text), 60)),
        };
        self.mistake(node, format!("found {found}, expected {expected}"));
    }

    fn scalar(&mut self, node: &'a Node, expected: &str) -> Option<&'a str> {
        if !matches!(node.resolved().form, Form::Scalar | Form::Null) {
            self.wrong_form(node, expected);
            return None;
        }
        Some(node.value(self.text))
    }

    fn record(&mut self, node: &'a Node, record: &mut dyn Record) {
        let fields = record.fields();
        let noun = record.noun();
        if !matches!(node.resolved().form, Form::Mapping { .. }) {
            let keys = join(fields.iter().take(3).map(|field| field.key), "`, `");
            return self.wrong_form(node, &format!("a {noun} with keys such as `{keys}`"));
        }
        let mut seen = SmallVec::<[Key; 12]>::new();
        let mut has_unknown_key = false;
        let mut merge_keys = 0;
        for (key, value) in node.resolved().entries().chain(node.inherited(self.text)) {
            let Some(name) = self.scalar(key, "a key") else {
                continue;
            };
            match record.field_named(name) {
                None if name == MERGE_KEY => {
                    merge_keys += 1;
                    self.check_merge(node, key, merge_keys);
                }
                Some(field) if seen.contains(&field.key) => {
                    self.mistake(key, format!("duplicate key: `{name}` is given twice"));
                }
                Some(field) => {
                    seen.push(field.key);
                    self.path.push(PathStep::Key(field.key));
                    self.value(value, record, field.key);
                    self.path.pop();
                }
                None => {
                    has_unknown_key = true;
                    self.mistake(key, explain_unknown_key(fields, name));
                }
            }
        }
        // A key that seems to be missing is most likely the one that was misspelt.
        for field in fields.iter().filter(|_| !has_unknown_key) {
            if field.presence == Presence::Required && !seen.contains(&field.key) {
                let Field { key, help, .. } = field;
                self.mistake(node, format!("this {noun} needs `{key}`. {help}"));
            }
        }
    }

    fn check_merge(&mut self, mapping: &'a Node, key: &Node, merge_keys: usize) {
        if merge_keys > 1 {
            self.mistake(
                key,
                "`<<` is given twice: list the aliases in one, as `<<: [*one, *other]`",
            );
            return;
        }
        for source in mapping.merged(self.text) {
            if !matches!(source.resolved().form, Form::Mapping { .. }) {
                self.wrong_form(source, "an alias of a map, as in `<<: *job`");
            }
        }
    }

    fn value(&mut self, node: &'a Node, record: &mut dyn Record, key: Key) {
        let is_null = node.resolved().form == Form::Null;
        match record.slot_mut(key) {
            Some(SlotMut::Value(value)) => {
                let kind = value.kind();
                if is_null && (value.is_optional() || kind == Kind::Flag) {
                    return;
                }
                if is_null && kind != Kind::Text {
                    let expected = kind.expected();
                    return self.mistake(
                        node,
                        format!("there is no value: give {expected}, or remove the key"),
                    );
                }
                if let Some(text) = self.scalar(node, kind.expected())
                    && let Err(why) = record.set(key, text)
                {
                    self.mistake(node, why);
                }
            }
            _ if is_null => {}
            Some(SlotMut::Patterns(patterns)) => self.patterns(node, patterns),
            Some(SlotMut::Ops(ops)) => self.ops(node, ops),
            Some(SlotMut::List(list)) => self.list(node, list),
            Some(SlotMut::Section(section)) => self.record(node, section.record_or_default()),
            None => {}
        }
    }

    fn list(&mut self, node: &'a Node, list: &mut dyn List) {
        if !matches!(node.resolved().form, Form::Sequence { .. }) {
            let noun = list.blank_row().noun();
            return self.wrong_form(node, &format!("a list, with `- ` before each {noun}"));
        }
        for (index, item) in node.resolved().children.iter().enumerate() {
            self.path.push(PathStep::Index(index));
            self.record(item, list.insert_row(index, None));
            self.path.pop();
        }
    }

    fn patterns(&mut self, node: &'a Node, patterns: &mut Patterns) {
        if !matches!(node.resolved().form, Form::Sequence { .. }) {
            return self.wrong_form(node, "a list in brackets, such as [\"SALES.*\"]");
        }
        for item in &node.resolved().children {
            match self.scalar(item, "a name or a pattern").map(str::trim) {
                Some("") => self.mistake(item, "a pattern can't be empty"),
                Some(text) => patterns.0.push(Name::new(text)),
                None => {}
            }
        }
    }

    fn ops(&mut self, node: &'a Node, ops: &mut OpWords) {
        if !matches!(node.resolved().form, Form::Mapping { .. }) {
            return self.wrong_form(node, "words with their meanings, such as {UPD: update}");
        }
        for (key, value) in node.resolved().entries() {
            let word = self.scalar(key, "a word").map(Name::new);
            let meaning = self.scalar(value, "a word").map(OpMeaning::parse);
            match (word, meaning) {
                (Some(word), _) if ops.0.iter().any(|(known, _)| known.is(&word)) => {
                    self.mistake(key, format!("duplicate key: `{word}` is given twice"));
                }
                (Some(word), Some(Ok(meaning))) => ops.set(word, meaning),
                (_, Some(Err(why))) => self.mistake(value, why),
                _ => {}
            }
        }
    }
}

fn explain_unknown_key(fields: &[Field], name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        return format!(
            "`{name}` was read as a key, because YAML splits a bare number at its comma inside \
             braces: quote it, as \"1,000\", or drop the comma"
        );
    }
    if let Some(advice) = advice_on_old_key(name) {
        return format!("version {} has no `{name}`: {advice}", Version::CURRENT);
    }
    if name.contains(':') {
        return format!("unknown key `{name}`: YAML needs a space after the colon");
    }
    let names = || fields.iter().map(|field| field.key.name());
    let hint = did_you_mean(name, names())
        .unwrap_or_else(|| format!("the keys here are {}", join(names(), ", ")));
    format!("unknown key `{name}`: {hint}")
}
