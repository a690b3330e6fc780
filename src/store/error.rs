//! An error in a scenario file, shown at its line and column.

use std::fmt;

use unicode_width::UnicodeWidthStr;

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
        let rest = show(
            after
                .lines()
                .next()
                .unwrap_or_default()
                .chars()
                .take(CONTEXT)
                .collect(),
        );
        let line = before.matches('\n').count() + 1;
        let excerpt = Excerpt {
            line,
            column: column + 1,
            indent: start.width(),
            text: start + &rest,
        };
        LoadError {
            file: file.to_owned(),
            message: self.message,
            excerpt: Some(excerpt),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    indent: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    file: String,
    message: String,
    excerpt: Option<Excerpt>,
}

impl LoadError {
    pub(super) fn whole_file(file: &str, message: impl fmt::Display) -> Self {
        Self {
            file: file.to_owned(),
            message: message.to_string(),
            excerpt: None,
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let file = printable(&self.file);
        let message = printable(&self.message);
        let Some(Excerpt {
            line,
            column,
            text,
            indent,
        }) = &self.excerpt
        else {
            return write!(f, "{file}: {message}");
        };
        let margin = " ".repeat(line.to_string().len());
        write!(
            f,
            "{file}:{line}:{column}: {message}\n {line} | {text}\n {margin} | {}^",
            " ".repeat(*indent)
        )
    }
}

impl std::error::Error for LoadError {}
