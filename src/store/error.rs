//! An error in a scenario file, shown at its line and column.

use unicode_width::UnicodeWidthStr;

use crate::text::join;
use crate::text::printable;

/// Where the line that holds `offset` starts.
pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)]
        .rfind('\n')
        .map_or(0, |end| end + 1)
}

/// A mistake at a byte offset of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    pub offset: usize,
    pub message: String,
}

impl TextError {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
        }
    }

    pub fn in_file(self, file: &str, text: &str) -> LoadError {
        /// How many characters of a long line are shown on each side of the error.
        const CONTEXT: usize = 60;
        let (before, after) = text.split_at(text.floor_char_boundary(self.offset));
        let start = &before[line_start(text, self.offset)..];
        let column = start.chars().count();
        let show = |part: String| printable(&part.replace('\t', "    ")).into_owned();
        let start = show(start.chars().skip(column.saturating_sub(CONTEXT)).collect());
        let rest = after.lines().next().unwrap_or_default();
        let rest = show(rest.chars().take(CONTEXT).collect());
        let line = before.matches('\n').count() + 1;
        let column = column + 1;
        let [margin, indent] =
            [line.to_string().len(), start.width()].map(|width| " ".repeat(width));
        let file = printable(file);
        let message = printable(&self.message);
        let excerpt = format!(" {line} | {start}{rest}\n {margin} | {indent}^");
        LoadError(format!("{file}:{line}:{column}: {message}\n{excerpt}"))
    }
}

/// Why a scenario can't be opened, as text that is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

impl LoadError {
    /// Lists each mistake once, from the top of the file down.
    pub(super) fn listing(
        mut mistakes: Vec<TextError>,
        most: usize,
        file: &str,
        text: &str,
    ) -> Self {
        let has_more = mistakes.len() > most;
        mistakes.sort_by_key(|mistake| mistake.offset);
        mistakes.dedup_by_key(|mistake| mistake.offset);
        let listed = mistakes.into_iter().take(most);
        let mut all = join(listed.map(|mistake| mistake.in_file(file, text)), "\n");
        if has_more {
            all += "\nThere are more mistakes than these.";
        }
        Self(all)
    }

    pub(super) fn whole_file(file: &str, message: &str) -> Self {
        Self(printable(&format!("{file}: {message}")).into())
    }
}
