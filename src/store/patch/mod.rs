//! Applies the difference between two scenarios to the text of the first, and leaves every other
//! byte alone.

mod output;

use foldhash::HashSet;
use output::{FlowItems, Output};

use super::align::align;
use super::syntax::{Form, Node};
use super::{parse, render};
use crate::scenario::{Field, List, Patterns, Record, Scenario, Slot};

/// `text`, which reads as `old`, changed to read as `new`. `None` if the result doesn't read back
/// as exactly that.
pub fn patch(text: &str, old: &Scenario, new: &Scenario) -> Option<String> {
    if old == new {
        return Some(text.to_owned());
    }
    let patched = {
        let root = Node::parse(text)?;
        let mut patcher = Patcher {
            out: Output::new(text),
            stale: HashSet::default(),
        };
        patcher.mapping(&root, old, new);
        patcher.out.finish()?
    };
    (parse(&patched).ok()? == *new).then_some(patched)
}

/// Walks the file from top to bottom, so its changes come in order.
struct Patcher<'a> {
    out: Output<'a>,
    /// Anchors whose value has changed or gone. Their aliases must be written out.
    stale: HashSet<usize>,
}

fn is_absent(slot: &Slot) -> bool {
    match slot {
        Slot::Value(value) => value.text().is_none(),
        Slot::Section(section) => section.record().is_none(),
        Slot::Patterns(_) | Slot::List(_) => false,
    }
}

fn is_same(old: &Slot, new: &Slot) -> bool {
    match (old, new) {
        (Slot::Value(old), Slot::Value(new)) => old.text() == new.text(),
        (Slot::Patterns(old), Slot::Patterns(new)) => old == new,
        (Slot::List(old), Slot::List(new)) => {
            old.count() == new.count()
                && old
                    .rows()
                    .zip(new.rows())
                    .all(|(old, new)| old.same_as(new))
        }
        (Slot::Section(old), Slot::Section(new)) => match (old.record(), new.record()) {
            (Some(old), Some(new)) => old.same_as(new),
            (old, new) => old.is_none() && new.is_none(),
        },
        _ => false,
    }
}

impl Patcher<'_> {
    fn has_stale_alias(&self, node: &Node) -> bool {
        !self.stale.is_empty()
            && (matches!(node.form, Form::Alias(anchor) if self.stale.contains(&anchor))
                || node
                    .children
                    .iter()
                    .any(|child| self.has_stale_alias(child)))
    }

    fn touch(&mut self, node: &Node) {
        if node.anchor > 0 {
            self.stale.insert(node.anchor);
        }
    }

    fn discard(&mut self, node: &Node) {
        self.touch(node);
        for child in node.children.iter() {
            self.discard(child);
        }
    }

    fn mapping(&mut self, node: &Node, old: &dyn Record, new: &dyn Record) {
        if old.same_as(new) && !self.has_stale_alias(node) {
            return;
        }
        self.touch(node);
        if !matches!(node.form, Form::Mapping { .. }) {
            return self
                .out
                .replace(node.span.clone(), &render::flow_mapping(new));
        }
        let text = self.out.text;
        let present: Vec<&str> = node.entries().map(|(key, _)| key.key(text)).collect();
        // A new key goes after the nearest one that precedes it in the reference, or else at the
        // end.
        let mut additions = Vec::<(Option<&str>, &Field, Slot)>::new();
        let mut after = present.last().copied();
        for field in new.fields() {
            if present.contains(&field.key) {
                after = Some(field.key);
            } else if !new.is_default(field.key) {
                additions.extend(new.slot(field.key).map(|slot| (after, field, slot)));
            }
        }
        let mut flow = node.is_flow().then(|| FlowItems::new(node));
        let indent = self
            .out
            .column(node.children.first().unwrap_or(node).span.start);
        let mut add_after =
            |out: &mut Output, flow: &mut Option<FlowItems>, key: Option<&str>, end: usize| {
                for (_, field, slot) in additions.extract_if(.., |(after, ..)| *after == key) {
                    match flow {
                        Some(items) => {
                            items.add(out, &format!("{}: {}", field.key, render::flow(&slot)))
                        }
                        None => out.insert_lines(end, &render::entry(field.key, &slot, indent)),
                    }
                }
            };
        for (key, value) in node.entries() {
            let name = key.key(text);
            let span = key.span.start..value.span.end;
            let Some((was, is)) = old.slot(name).zip(new.slot(name)) else {
                continue;
            };
            let is_gone = is_absent(&is) && !is_absent(&was);
            match &mut flow {
                Some(items) if is_gone => items.remove(&mut self.out, span),
                None if is_gone && self.out.can_remove_entry(&span) => self.out.remove_lines(span),
                _ => {
                    for items in flow.iter_mut() {
                        items.keep(&mut self.out, span.clone());
                    }
                    self.value(key, value, (&was, &is), flow.is_none().then_some(indent));
                }
            }
            if is_gone {
                self.discard(value);
            }
            add_after(&mut self.out, &mut flow, Some(name), value.span.end);
        }
        add_after(&mut self.out, &mut flow, None, node.span.end);
        if let Some(items) = flow {
            items.finish(&mut self.out);
        }
    }

    /// `indent` is the key's column, or `None` inside braces.
    fn value(
        &mut self,
        key: &Node,
        node: &Node,
        (old, new): (&Slot, &Slot),
        indent: Option<usize>,
    ) {
        if is_same(old, new) && !self.has_stale_alias(node) {
            return;
        }
        self.touch(node);
        let is_sequence = matches!(node.form, Form::Sequence { .. }) && !node.children.is_empty();
        match (old, new) {
            (Slot::List(old), Slot::List(new)) if is_sequence => {
                return self.list(key, node, *old, *new);
            }
            (Slot::Patterns(old), Slot::Patterns(new)) if is_sequence => {
                return self.patterns(key, node, old, new);
            }
            (Slot::Section(old), Slot::Section(new))
                if matches!(node.form, Form::Mapping { .. }) =>
            {
                if let Some((old, new)) = old.record().zip(new.record()) {
                    return self.mapping(node, old, new);
                }
            }
            _ => {}
        }
        self.discard(node);
        let after_colon = self.out.after_colon(key);
        let is_in_place = !node.span.is_empty()
            && !self.out.text[after_colon..node.span.start].contains(['\n', '!']);
        match indent.and_then(|indent| render::block(new, indent)) {
            Some(lines) => {
                self.out.replace(after_colon..node.span.end, "");
                self.out.insert_lines(node.span.end, &lines);
            }
            None if is_in_place => self.out.replace(node.span.clone(), &render::flow(new)),
            None => self.out.replace(
                after_colon..node.span.end,
                &format!(" {}", render::flow(new)),
            ),
        }
    }

    fn list(&mut self, key: &Node, node: &Node, old: &dyn List, new: &dyn List) {
        let first_is_flow = node
            .children
            .iter()
            .find(|item| !matches!(item.form, Form::Alias(_)))
            .map(Node::is_flow);
        let write = |at: usize, indent: Option<usize>| match (new.row(at), indent) {
            (Some(row), Some(indent)) => render::item(row, indent, first_is_flow),
            (row, _) => row.map(render::flow_mapping).unwrap_or_default(),
        };
        self.sequence(
            key,
            node,
            (align(old, new), new.count()),
            write,
            |patcher, item, (was, is)| {
                if let Some((old, new)) = old.row(was).zip(new.row(is)) {
                    patcher.mapping(item, old, new);
                }
            },
        );
    }

    fn patterns(
        &mut self,
        key: &Node,
        node: &Node,
        Patterns(old): &Patterns,
        Patterns(new): &Patterns,
    ) {
        let head = old
            .iter()
            .zip(new)
            .take_while(|(old, new)| old == new)
            .count();
        let tail = old[head..]
            .iter()
            .rev()
            .zip(new[head..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        let front = (0..old.len() - tail).zip(0..new.len() - tail);
        let pairs = front
            .chain((old.len() - tail..old.len()).zip(new.len() - tail..))
            .collect();
        let spelled = |at: usize| render::pattern(new[at].as_str());
        let write = |at, indent: Option<usize>| {
            indent.map_or_else(|| spelled(at), |n| format!("{:n$}- {}\n", "", spelled(at)))
        };
        self.sequence(
            key,
            node,
            (pairs, new.len()),
            write,
            |patcher, item, (was, is)| {
                if old[was] != new[is] || patcher.has_stale_alias(item) {
                    patcher.touch(item);
                    patcher.out.replace(item.span.clone(), &spelled(is));
                }
            },
        );
    }

    /// Keeps and updates the paired items, removes the others, and writes the new ones where they
    /// belong.
    fn sequence(
        &mut self,
        key: &Node,
        node: &Node,
        (pairs, count): (Vec<(usize, usize)>, usize),
        write: impl Fn(usize, Option<usize>) -> String,
        update: impl Fn(&mut Self, &Node, (usize, usize)),
    ) {
        let mut flow = node.is_flow().then(|| FlowItems::new(node));
        let mut end = self.out.after_colon(key);
        let indent = self.out.column(self.out.next_dash(end));
        if flow.is_none() && count == 0 {
            // The brackets go after any anchor, and before any comment.
            let line = self.out.text[end..].lines().next().unwrap_or_default();
            let at = end + line.split(" #").next().unwrap_or_default().trim_end().len();
            self.out.replace(at..at, " []");
        }
        let mut pairs = pairs.into_iter().peekable();
        let mut written = 0;
        let mut add_until =
            |out: &mut Output, flow: &mut Option<FlowItems>, until: usize, end: usize| {
                for at in written..until {
                    match flow {
                        Some(items) => items.add(out, &write(at, None)),
                        None => out.insert_lines(end, &write(at, Some(indent))),
                    }
                }
                written = until + 1;
            };
        for (at, item) in node.children.iter().enumerate() {
            if let Some(pair) = pairs.next_if(|&(old, _)| old == at) {
                add_until(&mut self.out, &mut flow, pair.1, end);
                for items in flow.iter_mut() {
                    items.keep(&mut self.out, item.span.clone());
                }
                update(self, item, pair);
            } else {
                self.discard(item);
                match &mut flow {
                    Some(items) => items.remove(&mut self.out, item.span.clone()),
                    None => self
                        .out
                        .remove_lines(self.out.next_dash(end)..item.span.end),
                }
            }
            end = item.span.end;
        }
        add_until(&mut self.out, &mut flow, count, end);
        if let Some(items) = flow {
            items.finish(&mut self.out);
        }
    }
}
