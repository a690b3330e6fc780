//! One streaming pass in front of serde_yaml, which refuses what that would misread or take too
//! long over.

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
/// serde_yaml holds over 100 bytes for each value, and the estate of the benchmarks has under a
/// million.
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

pub(super) fn guard(text: &str) -> Result<(), TextError> {
    if let Some(offset) = text.find('\0') {
        return Err(TextError::new(
            offset,
            "this is a binary file, or UTF-16 with no byte-order mark: save it as UTF-8 text",
        ));
    }
    let mut open = Vec::<(usize, Size)>::new();
    let mut anchored = HashMap::default();
    let mut names = HashSet::default();
    let mut seen = Size::default();
    let mut aliased = Size::default();
    let mut documents = 0;
    for event in events(text) {
        let (event, span) = event?;
        let refuse = |message: String| {
            Err(TextError::new(
                span.start.byte_offset().unwrap_or_default(),
                message,
            ))
        };
        match event {
            Event::DocumentStart { .. } if documents > 0 => {
                return refuse(
                    "a second YAML document starts here: a file holds one scenario".into(),
                );
            }
            Event::DocumentStart { .. } => documents += 1,
            Event::SequenceStart { .. } | Event::MappingStart { .. } if open.len() == DEEPEST => {
                return refuse(too_deep());
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                open.push((anchor_id, seen));
                seen.values += 1;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                if let Some((anchor @ 1.., start)) = open.pop() {
                    anchored.insert(
                        anchor,
                        Size {
                            values: seen.values - start.values,
                            bytes: seen.bytes - start.bytes,
                        },
                    );
                }
            }
            Event::Scalar {
                value, anchor_id, ..
            } => {
                let size = Size {
                    values: 1,
                    bytes: value.len() as u64,
                };
                seen.add(size);
                if anchor_id > 0 {
                    anchored.insert(anchor_id, size);
                }
            }
            Event::Anchor { name, .. } if !names.insert(name.clone()) => {
                return refuse(format!(
                    "the anchor `&{name}` is defined twice: give each its own name"
                ));
            }
            Event::UnresolvedAlias { name, .. } => {
                return refuse(format!(
                    "YAML reads a bare `*{name}` as an alias: quote it, as \"*{name}\""
                ));
            }
            Event::Alias { anchor_id, .. } => {
                let Some(&size) = anchored.get(&anchor_id) else {
                    return refuse("this alias is inside its own anchor".into());
                };
                seen.add(size);
                aliased.add(size);
                if aliased.values > MAX_ALIASED.values || aliased.bytes > MAX_ALIASED.bytes {
                    return refuse(format!(
                        "aliases expand past the limit of {} values or 16 MiB",
                        Count(MAX_ALIASED.values)
                    ));
                }
            }
            _ => {}
        }
        if seen.values > MAX_VALUES {
            return refuse(format!(
                "the file is over the limit of {} keys and values",
                Count(MAX_VALUES)
            ));
        }
    }
    if seen.bytes == 0 {
        return Err(TextError::new(
            0,
            "the file is empty: a scenario needs at least `tables: []`",
        ));
    }
    Ok(())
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
pub(super) fn blame_tabs(error: TextError, text: &str) -> TextError {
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
