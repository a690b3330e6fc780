//! Refuses YAML that is malformed, or that would take too much time or memory.

use foldhash::{HashMap, HashSet};
use granit_parser::{ErrorKind, Event, Parser, ScanError, Span};

use super::error::{TextError, line_start};
use crate::quantity::Count;

/// A scenario needs 5 levels.
const DEEPEST: usize = 16;
/// The most values, and the most bytes of text, that aliases may add to a file.
const MAX_ALIASED: Size = Size {
    values: 1_000_000,
    bytes: 16 << 20,
};
/// Each value takes about 100 bytes, and the estate of the benchmarks has under a million.
const MAX_VALUES: u64 = 2_500_000;

#[derive(Clone, Copy, Default)]
struct Size {
    values: u64,
    bytes: u64,
}

impl Size {
    fn add(&mut self, other: Self) {
        self.values += other.values;
        self.bytes += other.bytes;
    }
}

pub(super) fn events(text: &str) -> impl Iterator<Item = Result<(Event<'_>, Span), TextError>> {
    let options =
        granit_parser::options! { emit_anchor_events: true, emit_unresolved_aliases: true };
    Parser::new_from_str_with_options(text, options)
        .map(|event| event.map_err(|error| explain(&error, text)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Limits {
    Enforced,
    /// This is only for text that we wrote ourselves.
    Lifted,
}

/// Watches a file's events as they are parsed.
pub(super) struct Guard {
    limits: Limits,
    /// The anchor of each list or mapping that is open, and what had been seen when it began.
    open: Vec<(usize, Size)>,
    anchored: HashMap<usize, Size>,
    anchor_names: HashSet<String>,
    seen: Size,
    aliased: Size,
    has_document: bool,
}

impl Guard {
    pub fn new(text: &str, limits: Limits) -> Result<Self, TextError> {
        if let Some(offset) = text.find('\0') {
            let why =
                "this is a binary file, or UTF-16 with no byte-order mark: save it as UTF-8 text";
            return Err(TextError::new(offset, why));
        }
        Ok(Self {
            limits,
            open: vec![],
            anchored: HashMap::default(),
            anchor_names: HashSet::default(),
            seen: Size::default(),
            aliased: Size::default(),
            has_document: false,
        })
    }

    pub fn see(&mut self, event: &Event) -> Result<(), String> {
        match event {
            Event::DocumentStart { .. } if self.has_document => {
                return Err("a second YAML document starts here: a file holds one scenario".into());
            }
            Event::DocumentStart { .. } => self.has_document = true,
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if self.open.len() == DEEPEST {
                    return Err(too_deep());
                }
                self.begin(*anchor_id, 0);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.end(),
            Event::Scalar {
                value, anchor_id, ..
            } => {
                self.begin(*anchor_id, value.len() as u64);
                self.end();
            }
            Event::Anchor { name, .. } if !self.anchor_names.insert(name.to_string()) => {
                return Err(format!(
                    "the anchor `&{name}` is defined twice: give each its own name"
                ));
            }
            Event::UnresolvedAlias { name, .. } => {
                return Err(format!(
                    "YAML reads a bare `*{name}` as an alias: quote it, as \"*{name}\""
                ));
            }
            Event::Alias { anchor_id, .. } => self.expand(*anchor_id)?,
            _ => {}
        }
        if self.seen.values > MAX_VALUES && self.limits == Limits::Enforced {
            let limit = Count(MAX_VALUES);
            return Err(format!(
                "the file is over the limit of {limit} keys and values"
            ));
        }
        Ok(())
    }

    fn begin(&mut self, anchor: usize, bytes: u64) {
        self.open.push((anchor, self.seen));
        self.seen.add(Size { values: 1, bytes });
    }

    fn end(&mut self) {
        if let Some((anchor @ 1.., start)) = self.open.pop() {
            let size = Size {
                values: self.seen.values - start.values,
                bytes: self.seen.bytes - start.bytes,
            };
            self.anchored.insert(anchor, size);
        }
    }

    fn expand(&mut self, anchor: usize) -> Result<(), String> {
        let size = self.anchored.get(&anchor);
        let size = *size.ok_or("this alias is inside its own anchor")?;
        self.seen.add(size);
        self.aliased.add(size);
        if self.aliased.values > MAX_ALIASED.values || self.aliased.bytes > MAX_ALIASED.bytes {
            let limit = Count(MAX_ALIASED.values);
            return Err(format!(
                "aliases expand past the limit of {limit} values or 16 MiB"
            ));
        }
        Ok(())
    }
}

fn too_deep() -> String {
    format!("the nesting is deeper than the limit of {DEEPEST} levels")
}

fn explain(error: &ScanError, text: &str) -> TextError {
    let offset = error.marker().byte_offset().unwrap_or_default();
    let message = match error.kind() {
        ErrorKind::RecursionLimitExceeded => too_deep(),
        ErrorKind::MissingAnchorOrAliasName => {
            "YAML gives a bare `*` or `&` a meaning: put the text in quotes".into()
        }
        ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
            format!(
                "{}: check the indentation, and quote text that holds a colon",
                error.info()
            )
        }
        _ => error.info(),
    };
    blame_tabs(TextError::new(offset, message), text)
}

/// A syntax error on a line that is indented with a tab is the tab's error.
fn blame_tabs(error: TextError, text: &str) -> TextError {
    let start = line_start(text, error.offset);
    if text[start..].trim_start_matches(' ').starts_with('\t') {
        TextError::new(
            start,
            "this line is indented with a tab, and YAML allows only spaces",
        )
    } else {
        error
    }
}

/// Text copied from a web page has no-break spaces, which look like spaces, and which YAML reads as
/// letters.
pub(super) fn blame_no_break_spaces(error: TextError, text: &str) -> TextError {
    // The parser may notice only on the next line.
    let start = line_start(text, line_start(text, error.offset).saturating_sub(1));
    let lines = &text[start..][..text[start..]
        .split_inclusive('\n')
        .take(2)
        .map(str::len)
        .sum()];
    let is_layout = |at: &usize| {
        *at == 0
            || lines[..*at]
                .trim_end_matches(' ')
                .ends_with([':', '-', ',', '\n'])
    };
    match lines.find('\u{a0}').filter(is_layout) {
        Some(at) => TextError::new(
            start + at,
            "this is a no-break space, and YAML needs a plain one: retype it",
        ),
        None => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::syntax::Node;

    fn guard(text: &str) -> Result<Node, TextError> {
        Node::parse(text, Limits::Enforced)
    }

    #[test]
    fn indentation_nests_to_16_levels() {
        let passes = |levels| guard(&format!("{}x", "- ".repeat(levels))).is_ok();
        assert_eq!([16, 17].map(passes), [true, false]);
    }

    #[test]
    fn an_alias_counts_what_its_anchor_holds_and_nothing_before_it() {
        let passes = |list: &str, aliases: usize| {
            guard(&format!(
                "[before, &list [{list}], {}]",
                "*list,".repeat(aliases)
            ))
            .is_ok()
        };
        let thousand_values = "x,".repeat(999);
        assert_eq!(
            [1000, 1001].map(|count| passes(&thousand_values, count)),
            [true, false]
        );
        let kibibyte = "x".repeat(1024);
        assert_eq!(
            [16_384, 16_385].map(|count| passes(&kibibyte, count)),
            [true, false]
        );
    }
}
