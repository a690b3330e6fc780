//! Users' text, made safe to show, and the phrases that messages share.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::quantity::Count;

/// Whether a terminal would obey the character instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out control characters (`\n`, `\u{1b}`), so that the text is one harmless line.
pub fn printable(text: &str) -> Cow<'_, str> {
    printable_except(text, &[])
}

pub fn printable_except<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    let is_hidden = |c: char| is_control(c) && !kept.contains(&c);
    if !text.contains(is_hidden) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_hidden(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// Asks "did you mean `inserts`?" when a candidate is near enough to be what was meant.
pub fn did_you_mean<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    const LONGEST_COMPARED: usize = 100;
    let fold = |text: &str| String::from_iter(text.chars().take(LONGEST_COMPARED)).to_lowercase();
    let typed = fold(typed);
    let scored = candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&typed, &fold(candidate)), candidate));
    let (score, nearest) = scored.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    (score > 0.8).then(|| format!("did you mean `{nearest}`?"))
}

pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let texts = items.into_iter().map(|item| item.to_string());
    Vec::from_iter(texts).join(separator)
}

/// Gives a phrase the capital letter with which a sentence starts.
pub fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Gives the words that stand before a figure that may be too low.
pub fn at_least(is_lower_bound: bool) -> &'static str {
    if is_lower_bound { "at least " } else { "" }
}

/// Lists the first few items and counts the rest, as in "A, B, C and 12 more".
pub fn first_few(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = join(items.by_ref().take(most), ", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {} more", Count::from(more)),
    }
}

/// What makes a spreadsheet take a CSV cell for a formula, and the apostrophe that prevents it.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

/// Text for a CSV cell that a spreadsheet won't run.
pub fn guard_cell(text: &str) -> Cow<'_, str> {
    let text = printable_except(text, &['\n', '\t']);
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}").into()
    } else {
        text
    }
}

/// The reverse of `guard_cell`.
pub fn unguard_cell(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_STARTS))
        .unwrap_or(text)
}

/// Wraps at spaces alone, so that no number or keyword is broken at a hyphen. A word longer than a
/// line is broken.
pub fn wrap(text: &str, width: usize, [first, later]: [&str; 2]) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .initial_indent(first)
        .subsequent_indent(later);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let text = printable(text);
    let lines = textwrap::wrap(&text, options);
    lines.into_iter().map(String::from).collect()
}

/// Cuts text with a mark, and never within a number, which would then read as another.
pub fn cut(text: &str, width: usize) -> String {
    let text = printable(text);
    if text.width() <= width {
        return text.into_owned();
    }
    let mut used = 0;
    let mut is_over = |grapheme: &str| {
        used += grapheme.width();
        used >= width
    };
    let end = text
        .grapheme_indices(true)
        .find(|(_, grapheme)| is_over(grapheme))
        .map_or(0, |(at, _)| at);
    let is_numeric = |c: char| c.is_ascii_digit() || ",.-+".contains(c);
    let splits_number = text[end..].starts_with(|c: char| is_numeric(c) || "KMG%".contains(c));
    let kept = if splits_number {
        text[..end].trim_end_matches(is_numeric)
    } else {
        &text[..end]
    };
    if width == 0 {
        String::new()
    } else {
        format!("{kept}…")
    }
}
