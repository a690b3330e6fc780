//! Walks a file from top to bottom beside the old and the new scenario, and notes what must change.

use foldhash::HashMap;
use foldhash::HashSet;

use super::items::ItemWriter;
use super::output::Output;
use crate::scenario::{Field, Key, List, Name, Record, Scenario, Slot};
use crate::store::align::{ItemStep, align, align_names, script};
use crate::store::render;
use crate::store::syntax::{Form, Node};
use crate::text::join;

pub struct Patcher<'a> {
    out: Output<'a>,
    /// Anchors whose value has changed or gone. Their aliases must be written out.
    stale: HashSet<usize>,
    /// The keys that have changed in each of those that is a mapping which is still there.
    changed_keys: HashMap<usize, Vec<Key>>,
    cut_aliases: Vec<String>,
}

/// A key that the file doesn't have yet.
struct NewKey<'a> {
    /// The key of the file that it goes after. `None` in an empty mapping.
    after: Option<&'a str>,
    key: Key,
    value: Slot<'a>,
}

/// A new key goes after the nearest one that precedes it in the reference, or else at the end.
fn new_keys<'a>(
    present: &[&'a str],
    record: &'a dyn Record,
    is_needed: impl Fn(Key) -> bool,
) -> Vec<NewKey<'a>> {
    let mut keys = Vec::new();
    let mut after = present.last().copied();
    for &Field { key, .. } in record.fields() {
        if present.contains(&key.name()) {
            after = Some(key.name());
        } else if is_needed(key)
            && let Some(value) = record.slot(key)
        {
            keys.push(NewKey { after, key, value });
        }
    }
    keys
}

fn is_absent(slot: &Slot) -> bool {
    match slot {
        Slot::Value(value) => value.text().is_none(),
        Slot::Section(section) => section.record().is_none(),
        Slot::Patterns(_) | Slot::Ops(_) | Slot::List(_) => false,
    }
}

fn is_same(old: &Slot, new: &Slot) -> bool {
    match (old, new) {
        (Slot::Value(old), Slot::Value(new)) => old.text() == new.text(),
        (Slot::Patterns(old), Slot::Patterns(new)) => old == new,
        (Slot::Ops(old), Slot::Ops(new)) => old == new,
        (Slot::List(old), Slot::List(new)) => {
            let mut pairs = old.rows().zip(new.rows());
            old.count() == new.count() && pairs.all(|(old, new)| old.same_as(new))
        }
        (Slot::Section(old), Slot::Section(new)) => match (old.record(), new.record()) {
            (Some(old), Some(new)) => old.same_as(new),
            (old, new) => old.is_none() && new.is_none(),
        },
        _ => false,
    }
}

impl<'a> Patcher<'a> {
    /// Gives the new text, and the aliases that were cut. It gives `None` if two changes overlap.
    pub fn run(
        text: &'a str,
        root: &Node,
        old: &Scenario,
        new: &Scenario,
    ) -> Option<(String, Vec<String>)> {
        let mut patcher = Self {
            out: Output::new(text),
            stale: HashSet::default(),
            changed_keys: HashMap::default(),
            cut_aliases: vec![],
        };
        patcher.mapping(root, old, new);
        Some((patcher.out.finish()?, patcher.cut_aliases))
    }

    /// Notes that a node is written afresh, which cuts it from its anchor if it is an alias.
    fn note_if_alias(&mut self, node: &Node) {
        let name = &self.out.text[node.span.clone()];
        if matches!(node.form, Form::Alias(_))
            && !self.cut_aliases.iter().any(|known| known == name)
        {
            self.cut_aliases.push(name.to_owned());
        }
    }

    /// A merge key stays, unless its anchor has gone or has changed in a key that the mapping takes
    /// from it. The mapping then gets those values in place of the alias.
    fn merge(&mut self, mapping: &Node, value: &Node, old: &dyn Record) {
        let text = self.out.text;
        let is_taken = |key: &Key| mapping.position(key.name(), text).is_none();
        let is_cut = |source: &Node| match source.form {
            Form::Alias(anchor) if self.stale.contains(&anchor) => self
                .changed_keys
                .get(&anchor)
                .is_none_or(|keys| keys.iter().any(is_taken)),
            Form::Alias(_) => false,
            _ => self.has_stale_alias(source),
        };
        if !mapping.merged(text).iter().any(is_cut) {
            return;
        }
        for source in mapping.merged(text) {
            self.note_if_alias(source);
        }
        let entry = |(key, _): (&Node, &Node)| {
            let key = old.field_named(key.value(text))?.key;
            Some(format!("{key}: {}", render::flow(&old.slot(key)?)))
        };
        let entries = mapping.inherited(text).into_iter().filter_map(entry);
        self.out
            .replace(value.span.clone(), &format!("{{{}}}", join(entries, ", ")));
    }

    fn has_stale_alias(&self, node: &Node) -> bool {
        if self.stale.is_empty() {
            return false;
        }
        let is_stale = matches!(node.form, Form::Alias(anchor) if self.stale.contains(&anchor));
        is_stale || node.children.iter().any(|own| self.has_stale_alias(own))
    }

    /// Notes that a node's value changes.
    fn touch(&mut self, node: &Node) {
        if node.anchor > 0 {
            self.stale.insert(node.anchor);
        }
    }

    /// Notes that a node goes, with all that is in it.
    fn discard(&mut self, node: &Node) {
        if matches!(node.form, Form::Alias(_)) {
            return;
        }
        self.touch(node);
        for child in &node.children {
            self.discard(child);
        }
    }

    fn mapping(&mut self, node: &Node, old: &dyn Record, new: &dyn Record) {
        if old.same_as(new) && !self.has_stale_alias(node) {
            return;
        }
        self.touch(node);
        if !matches!(node.form, Form::Mapping { .. }) {
            self.note_if_alias(node);
            self.out
                .replace(node.span.clone(), &render::flow_mapping(new));
            return;
        }
        let text = self.out.text;
        let present: Vec<&str> = node.entries().map(|(key, _)| key.value(text)).collect();
        let has_changed = |key| {
            !old.slot(key)
                .zip(new.slot(key))
                .is_some_and(|(was, is)| is_same(&was, &is))
        };
        if node.anchor > 0 {
            let keys = new.fields().iter().map(|field| field.key);
            self.changed_keys
                .insert(node.anchor, keys.filter(|&key| has_changed(key)).collect());
        }
        let offered = node.offered_by_merge(text);
        let is_offered = |key: Key| offered.iter().any(|(own, _)| own.value(text) == key.name());
        let is_needed = |key| {
            if is_offered(key) {
                has_changed(key)
            } else {
                !new.is_default(key)
            }
        };
        let new_keys = new_keys(&present, new, is_needed);
        let mut entries = ItemWriter::for_mapping(&self.out, node);
        for (key, value) in node.entries() {
            let name = key.value(text);
            let Some(field) = old.field_named(name) else {
                entries.keep(&mut self.out, key.span.start..value.span.end);
                self.merge(node, value, old);
                self.add_keys(&mut entries, &new_keys, Some(name));
                continue;
            };
            let (Some(was), Some(is)) = (old.slot(field.key), new.slot(field.key)) else {
                continue;
            };
            let span = key.span.start..value.span.end;
            let is_gone = is_absent(&is) && !is_absent(&was);
            if is_gone
                && !is_offered(field.key)
                && (node.is_flow() || self.out.can_remove_entry(&span))
            {
                entries.remove(&mut self.out, span);
            } else {
                entries.keep(&mut self.out, span);
                self.value(key, value, &was, &is, entries.indent());
            }
            if is_gone {
                self.discard(value);
            }
            self.add_keys(&mut entries, &new_keys, Some(name));
        }
        self.add_keys(&mut entries, &new_keys, None);
        entries.finish(&mut self.out);
    }

    fn add_keys(&mut self, entries: &mut ItemWriter, keys: &[NewKey], after: Option<&str>) {
        for NewKey { key, value, .. } in keys.iter().filter(|key| key.after == after) {
            let text = match entries.indent() {
                Some(indent) => render::entry(*key, value, indent),
                None => format!("{key}: {}", render::flow(value)),
            };
            entries.add(&mut self.out, &text);
        }
    }

    /// `indent` is the key's column, or `None` inside braces.
    fn value(&mut self, key: &Node, node: &Node, old: &Slot, new: &Slot, indent: Option<usize>) {
        if is_same(old, new) && !self.has_stale_alias(node) {
            return;
        }
        self.touch(node);
        let has_items = matches!(node.form, Form::Sequence { .. }) && !node.children.is_empty();
        let is_mapping = matches!(node.form, Form::Mapping { .. });
        match (old, new) {
            (Slot::List(old), Slot::List(new)) if has_items => self.list(key, node, *old, *new),
            (Slot::Patterns(old), Slot::Patterns(new)) if has_items => {
                self.patterns(key, node, &old.0, &new.0)
            }
            (Slot::Section(was), Slot::Section(is)) if is_mapping => {
                match (was.record(), is.record()) {
                    (Some(was), Some(is)) => self.mapping(node, was, is),
                    _ => self.rewrite(key, node, new, indent),
                }
            }
            _ => self.rewrite(key, node, new, indent),
        }
    }

    /// Writes a value afresh, in place of all that the file has for it.
    fn rewrite(&mut self, key: &Node, node: &Node, new: &Slot, indent: Option<usize>) {
        self.discard(node);
        self.note_if_alias(node);
        let after_colon = self.out.after_colon(key);
        if let Some(lines) = indent.and_then(|indent| render::block(new, indent)) {
            self.out.replace(after_colon..node.span.end, "");
            self.out.insert_lines(node.span.end, &lines);
            return;
        }
        // A value on a later line, or after a tag, moves up to the colon.
        let stays_in_place = !node.span.is_empty()
            && !self.out.text[after_colon..node.span.start].contains(['\n', '!']);
        if stays_in_place {
            self.out.replace(node.span.clone(), &render::flow(new));
        } else {
            let text = format!(" {}", render::flow(new));
            self.out.replace(after_colon..node.span.end, &text);
        }
    }

    fn list(&mut self, key: &Node, node: &Node, old: &dyn List, new: &dyn List) {
        // A new row is laid out like the first that the file spells out.
        let is_spelt_out = |item: &&Node| !matches!(item.form, Form::Alias(_));
        let model = node.children.iter().find(is_spelt_out);
        let mut items = ItemWriter::for_sequence(&mut self.out, key, node, new.count());
        for step in script(&align(old, new), old.count(), new.count()) {
            match step {
                ItemStep::Keep { was, is } => {
                    let Some(item) = node.children.get(was) else {
                        continue;
                    };
                    items.keep(&mut self.out, item.span.clone());
                    if let (Some(old), Some(new)) = (old.row(was), new.row(is)) {
                        self.mapping(item, old, new);
                    }
                }
                ItemStep::Remove { was } => self.remove_item(&mut items, node, was),
                ItemStep::Add { is } => {
                    let Some(row) = new.row(is) else { continue };
                    let text = match items.indent() {
                        Some(indent) => render::item(row, indent, model.map(Node::is_flow)),
                        None => render::flow_mapping(row),
                    };
                    items.add(&mut self.out, &text);
                }
            }
        }
        items.finish(&mut self.out);
    }

    fn patterns(&mut self, key: &Node, node: &Node, old: &[Name], new: &[Name]) {
        let mut items = ItemWriter::for_sequence(&mut self.out, key, node, new.len());
        for step in script(&align_names(old, new), old.len(), new.len()) {
            match step {
                ItemStep::Keep { was, is } => {
                    let Some(item) = node.children.get(was) else {
                        continue;
                    };
                    items.keep(&mut self.out, item.span.clone());
                    if old[was] != new[is] || self.has_stale_alias(item) {
                        self.touch(item);
                        self.note_if_alias(item);
                        self.out
                            .replace(item.span.clone(), &render::pattern(new[is].as_str()));
                    }
                }
                ItemStep::Remove { was } => self.remove_item(&mut items, node, was),
                ItemStep::Add { is } => {
                    let pattern = render::pattern(new[is].as_str());
                    let text = match items.indent() {
                        Some(indent) => format!("{:indent$}- {pattern}\n", ""),
                        None => pattern,
                    };
                    items.add(&mut self.out, &text);
                }
            }
        }
        items.finish(&mut self.out);
    }

    fn remove_item(&mut self, items: &mut ItemWriter, list: &Node, index: usize) {
        if let Some(item) = list.children.get(index) {
            self.discard(item);
            items.remove_with_dash(&mut self.out, item.span.clone());
        }
    }
}
