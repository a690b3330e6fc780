//! Keeps, removes and adds the items of one list or mapping, whichever way the file lays it out.

use std::ops::Range;

use super::output::Output;
use crate::store::syntax::Node;

pub(super) enum ItemWriter {
    /// Between brackets or braces.
    Flow(FlowItems),
    /// The items have lines of their own, at column `indent`. The last so far stops at `end`.
    Block { indent: usize, end: usize },
}

impl ItemWriter {
    pub fn for_mapping(out: &Output, node: &Node) -> Self {
        if node.is_flow() {
            return Self::Flow(FlowItems::new(node));
        }
        let first = node.children.first().unwrap_or(node);
        Self::Block {
            indent: out.column(first.span.start),
            end: node.span.end,
        }
    }

    /// Makes a writer for the list under `key`, which will have `count` items.
    pub fn for_sequence(out: &mut Output, key: &Node, node: &Node, count: usize) -> Self {
        if node.is_flow() {
            return Self::Flow(FlowItems::new(node));
        }
        let end = out.after_colon(key);
        if count == 0 {
            // The brackets of an empty list go after any anchor, and before any comment.
            let line = out.text[end..].lines().next().unwrap_or_default();
            let at = end + line.split(" #").next().unwrap_or_default().trim_end().len();
            out.replace(at..at, " []");
        }
        Self::Block {
            indent: out.column(out.next_dash(end)),
            end,
        }
    }

    /// Gives `None` between brackets or braces.
    pub fn indent(&self) -> Option<usize> {
        match self {
            Self::Flow(_) => None,
            Self::Block { indent, .. } => Some(*indent),
        }
    }

    pub fn keep(&mut self, out: &mut Output, item: Range<usize>) {
        match self {
            Self::Flow(items) => items.keep(out, item),
            Self::Block { end, .. } => *end = item.end,
        }
    }

    pub fn remove(&mut self, out: &mut Output, item: Range<usize>) {
        match self {
            Self::Flow(items) => items.remove(out, item),
            Self::Block { end, .. } => {
                *end = item.end;
                out.remove_lines(item);
            }
        }
    }

    /// Removes an item of a list, with its comments. Its dash may be on the line above it.
    pub fn remove_with_dash(&mut self, out: &mut Output, item: Range<usize>) {
        match self {
            Self::Flow(items) => items.remove(out, item),
            Self::Block { end, .. } => {
                let lines = out.lines_with_comments(out.next_dash(*end)..item.end);
                // A row that is added here goes below the last of those lines.
                *end = lines.end - 1;
                out.replace(lines, "");
            }
        }
    }

    pub fn add(&mut self, out: &mut Output, text: &str) {
        match self {
            Self::Flow(items) => items.add(out, text),
            Self::Block { end, .. } => out.insert_lines(*end, text),
        }
    }

    pub fn finish(self, out: &mut Output) {
        if let Self::Flow(items) = self {
            items.finish(out);
        }
    }
}

/// Keeps the commas right while items come and go between brackets or braces.
pub(super) struct FlowItems {
    /// The end of the last item that the file has, and of the last before the closing bracket.
    end: usize,
    close: usize,
    any_written: bool,
    /// Whether the last item that was written has its comma already.
    has_comma: bool,
    /// After an item has gone with its whole lines, this is the indent that it had.
    indent: Option<usize>,
}

impl FlowItems {
    pub fn new(node: &Node) -> Self {
        Self {
            end: node.span.start + 1,
            close: node.span.end - 1,
            any_written: false,
            has_comma: false,
            indent: None,
        }
    }

    /// The comma, outside comments, between the last item and `next`, with the spaces after it.
    fn comma(&self, text: &str, next: usize) -> Option<Range<usize>> {
        let mut at = self.end;
        for line in text.get(self.end..next)?.split_inclusive('\n') {
            if let Some(comma) = line.split('#').next()?.find(',') {
                return Some(
                    at + comma..at + line.len() - line[comma + 1..].trim_start_matches(' ').len(),
                );
            }
            at += line.len();
        }
        None
    }

    pub fn keep(&mut self, out: &mut Output, item: Range<usize>) {
        match (
            self.comma(out.text, item.start),
            self.any_written && !self.has_comma,
        ) {
            (Some(comma), false) => out.replace(comma, ""),
            (None, true) => out.replace(self.end..self.end, ", "),
            _ => {}
        }
        self.end = item.end;
        self.any_written = true;
        self.has_comma = false;
        self.indent = None;
    }

    /// Removes an item that ends its line, with the comment there. It says whether the item was one.
    fn remove_with_comment(&mut self, out: &mut Output, item: Range<usize>) -> bool {
        let (before, after) = out.around(&item);
        let rest = after.trim_start().trim_start_matches(',').trim_start();
        let has_own_lines = before.trim().is_empty();
        let is_first = out.text[self.end..item.start].trim().is_empty() && !self.any_written;
        if !(rest.is_empty() || rest.starts_with('#')) || !(has_own_lines || is_first) {
            return false;
        }
        match self.comma(out.text, item.start) {
            Some(_) if self.any_written && !self.has_comma => self.has_comma = true,
            Some(comma) => out.replace(comma, ""),
            None => {}
        }
        let gone = match has_own_lines {
            true => out.lines_with_comments(item),
            false => item.start..item.end + after.len(),
        };
        self.end = gone.end;
        self.indent = has_own_lines.then_some(before.len());
        out.replace(gone, "");
        true
    }

    pub fn remove(&mut self, out: &mut Output, item: Range<usize>) {
        if self.remove_with_comment(out, item.clone()) {
            return;
        }
        self.indent = None;
        if out
            .text
            .get(self.end..item.start)
            .is_some_and(|between| between.contains('#'))
        {
            if let Some(comma) = self.comma(out.text, item.start) {
                out.replace(comma, "");
            }
            out.replace(item.clone(), "");
        } else {
            out.replace(self.end..item.end, "");
        }
        self.end = item.end;
    }

    pub fn add(&mut self, out: &mut Output, item: &str) {
        let comma = if self.any_written && !self.has_comma {
            ", "
        } else {
            ""
        };
        match self.indent {
            Some(indent) => {
                out.insert_lines(self.end - 1, &format!("{:indent$}{comma}{item},\n", ""))
            }
            None => out.replace(self.end..self.end, &format!("{comma}{item}")),
        }
        self.any_written = true;
        self.has_comma = self.indent.is_some();
    }

    pub fn finish(self, out: &mut Output) {
        if let Some(comma) = self
            .comma(out.text, self.close)
            .filter(|_| !self.any_written || self.has_comma)
        {
            out.replace(comma, "");
        }
    }
}
