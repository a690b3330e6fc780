//! A copy of a text, made from the top down, with changes on the way.

use std::ops::Range;

use crate::store::error::line_start;
use crate::store::syntax::Node;

pub(super) struct Output<'a> {
    pub text: &'a str,
    newline: &'static str,
    result: String,
    copied: usize,
    in_order: bool,
}

impl<'a> Output<'a> {
    pub fn new(text: &'a str) -> Self {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        Self {
            text,
            newline,
            result: String::with_capacity(text.len()),
            copied: 0,
            in_order: true,
        }
    }

    pub fn replace(&mut self, span: Range<usize>, with: &str) {
        match self.text.get(self.copied..span.start) {
            Some(unchanged) => self.result.extend([unchanged, with]),
            None => self.in_order = false,
        }
        self.copied = span.end;
    }

    /// Inserts whole lines below the line that holds `offset`.
    pub fn insert_lines(&mut self, offset: usize, lines: &str) {
        let at = self.next_line(offset);
        self.replace(at..at, "");
        if !self.result.is_empty() && !self.result.ends_with('\n') {
            self.result.push_str(self.newline);
        }
        self.result.push_str(&lines.replace('\n', self.newline));
    }

    pub fn remove_lines(&mut self, span: Range<usize>) {
        self.replace(
            line_start(self.text, span.start)..self.next_line(span.end),
            "",
        );
    }

    /// Gives the whole lines of a list's item, with the comments just above it and those that are
    /// indented under it.
    pub fn lines_with_comments(&self, item: Range<usize>) -> Range<usize> {
        let comment_column = |line: &str| {
            line.trim_start()
                .starts_with('#')
                .then(|| line.len() - line.trim_start().len())
        };
        let column = self.column(item.start);
        let mut start = line_start(self.text, item.start);
        while start > self.copied {
            let above = line_start(self.text, start - 1);
            if comment_column(&self.text[above..start]) != Some(column) {
                break;
            }
            start = above;
        }
        let mut end = self.next_line(item.end);
        while comment_column(&self.text[end..self.next_line(end)]) > Some(column) {
            end = self.next_line(end);
        }
        start..end
    }

    /// Gives what stands before some text on its first line, and after it on its last.
    pub fn around(&self, span: &Range<usize>) -> (&'a str, &'a str) {
        let before = &self.text[line_start(self.text, span.start)..span.start];
        (
            before,
            self.text[span.end..].lines().next().unwrap_or_default(),
        )
    }

    /// Whether a `key: value` can go with its lines: it follows no dash, and a one-line entry has
    /// no comment.
    pub fn can_remove_entry(&self, span: &Range<usize>) -> bool {
        let has_comment = self.text[span.end..self.next_line(span.end)].contains('#');
        self.text[line_start(self.text, span.start)..span.start]
            .trim()
            .is_empty()
            && (!has_comment || self.text[span.clone()].contains('\n'))
    }

    fn next_line(&self, offset: usize) -> usize {
        self.text[offset..]
            .find('\n')
            .map_or(self.text.len(), |end| offset + end + 1)
    }

    pub fn column(&self, offset: usize) -> usize {
        offset - line_start(self.text, offset)
    }

    pub fn after_colon(&self, key: &Node) -> usize {
        key.span.end
            + self.text[key.span.end..]
                .find(':')
                .map_or(0, |colon| colon + 1)
    }

    /// The dash of the first list item below the line that holds `offset`.
    pub fn next_dash(&self, offset: usize) -> usize {
        let mut at = self.next_line(offset);
        for line in self.text[at..].split_inclusive('\n') {
            if line.trim_start().starts_with('-') {
                return at + line.len() - line.trim_start().len();
            }
            at += line.len();
        }
        at
    }

    /// Gives `None` if the changes overlapped.
    pub fn finish(mut self) -> Option<String> {
        self.replace(self.text.len()..self.text.len(), "");
        self.in_order.then_some(self.result)
    }
}
