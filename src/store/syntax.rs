//! A YAML file as a tree, in which each node knows where it stands in the text.

use std::ops::Range;

use foldhash::HashMap;
use granit_parser::{Event, ScalarStyle, StructureStyle};

use super::error::TextError;
use super::guard::{Guard, Limits, events};
use crate::scenario::PathStep;

/// A mapping with this key also has the entries of the mappings that it names.
pub(super) const MERGE_KEY: &str = "<<";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Scalar,
    /// A value that is left out, or written as `null` or `~`.
    Null,
    /// Its one child is a copy of what its anchor holds.
    Alias(usize),
    Mapping {
        flow: bool,
    },
    Sequence {
        flow: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub form: Form,
    pub span: Range<usize>,
    /// A node with no anchor has 0 here.
    pub anchor: usize,
    /// A mapping's children are its keys and values in turn.
    pub children: Vec<Node>,
    /// A scalar's value, where that differs from its text in the file.
    pub unescaped: Option<Box<str>>,
}

impl Node {
    pub fn parse(text: &str, limits: Limits) -> Result<Self, TextError> {
        let mut guard = Guard::new(text, limits)?;
        let mut tree = Tree::default();
        for event in events(text) {
            let (event, span) = event?;
            let span = span.byte_range().unwrap_or_default();
            guard
                .see(&event)
                .map_err(|why| TextError::new(span.start, why))?;
            tree.add(event, span, text);
        }
        let empty = "the file is empty: a scenario needs at least `tables: []`";
        let root = tree.root.filter(|root| !root.span.is_empty());
        root.ok_or_else(|| TextError::new(0, empty))
    }

    fn new(form: Form, span: Range<usize>, anchor: usize) -> Self {
        Self {
            form,
            span,
            anchor,
            children: vec![],
            unescaped: None,
        }
    }

    /// Gives what an alias stands for, or else the node itself.
    pub fn resolved(&self) -> &Self {
        match (self.form, self.children.first()) {
            (Form::Alias(_), Some(anchored)) => anchored,
            _ => self,
        }
    }

    pub fn resolved_mut(&mut self) -> &mut Self {
        if matches!(self.form, Form::Alias(_)) && !self.children.is_empty() {
            &mut self.children[0]
        } else {
            self
        }
    }

    /// Gives a scalar's value.
    pub fn value<'a>(&'a self, text: &'a str) -> &'a str {
        let node = self.resolved();
        match &node.unescaped {
            Some(value) => value,
            None => &text[node.span.clone()],
        }
    }

    /// Gives the value of one of a mapping's keys.
    pub fn get(&self, key: &str, text: &str) -> Option<&Self> {
        Some(&self.resolved().children[self.position(key, text)? + 1])
    }

    pub fn get_mut(&mut self, key: &str, text: &str) -> Option<&mut Self> {
        let at = self.position(key, text)?;
        Some(self.resolved_mut().children[at + 1].resolved_mut())
    }

    /// Gives the place of one of a mapping's keys among its children.
    pub fn position(&self, key: &str, text: &str) -> Option<usize> {
        let mut entries = self.resolved().entries();
        Some(2 * entries.position(|(name, _)| name.value(text) == key)?)
    }

    pub fn is_flow(&self) -> bool {
        matches!(self.form, Form::Mapping { flow } | Form::Sequence { flow } if flow)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Node, &Node)> {
        let is_mapping = matches!(self.form, Form::Mapping { .. });
        let (pairs, _) = if is_mapping { &self.children[..] } else { &[] }.as_chunks();
        pairs.iter().map(|[key, value]| (key, value))
    }

    /// Gives the mappings that this one's merge key names, with the one that wins first.
    pub fn merged<'a>(&'a self, text: &'a str) -> &'a [Node] {
        match self.get(MERGE_KEY, text) {
            Some(list) if matches!(list.form, Form::Sequence { .. }) => &list.children,
            Some(only) => std::slice::from_ref(only),
            None => &[],
        }
    }

    /// Gives the entries that a mapping has through its merge key, and doesn't spell out itself.
    pub fn inherited<'a>(&'a self, text: &'a str) -> Vec<(&'a Node, &'a Node)> {
        let mut entries = self.offered_by_merge(text);
        entries.retain(|(key, _)| self.position(key.value(text), text).is_none());
        entries
    }

    /// Gives the entries that a mapping's merge key offers, whether it takes them or not.
    pub fn offered_by_merge<'a>(&'a self, text: &'a str) -> Vec<(&'a Node, &'a Node)> {
        let mut entries: Vec<(&Node, &Node)> = Vec::new();
        for source in self.merged(text) {
            for (key, value) in source.resolved().entries().chain(source.inherited(text)) {
                let name = key.value(text);
                if name != MERGE_KEY && entries.iter().all(|(known, _)| known.value(text) != name) {
                    entries.push((key, value));
                }
            }
        }
        entries
    }

    /// The offset of the node at `steps`, or of the deepest one on the way there that the file
    /// spells out.
    pub fn locate(&self, steps: &[PathStep], text: &str) -> usize {
        let child = match (steps.first(), self.form) {
            (Some(PathStep::Key(wanted)), Form::Mapping { .. }) => self.get(wanted.name(), text),
            (Some(PathStep::Index(index)), Form::Sequence { .. }) => self.children.get(*index),
            _ => None,
        };
        child.map_or(self.span.start, |child| child.locate(&steps[1..], text))
    }
}

/// A tree that is being built from a parser's events.
#[derive(Default)]
struct Tree {
    /// The lists and mappings that have begun and not yet ended, from the outermost inwards.
    open: Vec<Node>,
    anchored: HashMap<usize, Node>,
    root: Option<Node>,
}

impl Tree {
    fn add(&mut self, event: Event, span: Range<usize>, text: &str) {
        match event {
            Event::MappingStart {
                style, anchor_id, ..
            } => {
                let flow = matches!(style, StructureStyle::Flow);
                self.open
                    .push(Node::new(Form::Mapping { flow }, span, anchor_id));
            }
            Event::SequenceStart {
                style, anchor_id, ..
            } => {
                let flow = matches!(style, StructureStyle::Flow);
                self.open
                    .push(Node::new(Form::Sequence { flow }, span, anchor_id));
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => self.close(span.start),
            Event::Scalar {
                value,
                style,
                anchor_id,
                ..
            } => {
                let mut scalar = self.scalar(&value, style, span, text);
                scalar.anchor = anchor_id;
                self.attach(scalar);
            }
            Event::Alias { anchor_id, .. } => {
                let mut alias = Node::new(Form::Alias(anchor_id), span, 0);
                alias
                    .children
                    .extend(self.anchored.get(&anchor_id).cloned());
                self.attach(alias);
            }
            _ => {}
        }
    }

    fn scalar(&self, value: &str, style: ScalarStyle, span: Range<usize>, text: &str) -> Node {
        if matches!(style, ScalarStyle::Plain { implicit: true, .. }) {
            let at = self.after_last_colon(text).unwrap_or(span.start);
            return Node::new(Form::Null, at..at, 0);
        }
        let is_plain = matches!(style, ScalarStyle::Plain { .. });
        let is_null = is_plain && matches!(value, "~" | "null" | "Null" | "NULL");
        let form = if is_null { Form::Null } else { Form::Scalar };
        let written = text[span.clone()].trim_end();
        Node {
            unescaped: (written != value).then(|| value.into()),
            ..Node::new(form, span.start..span.start + written.len(), 0)
        }
    }

    /// A value that is left out stands just after its key's colon.
    fn after_last_colon(&self, text: &str) -> Option<usize> {
        let mapping = self.open.last()?;
        let awaits_value =
            matches!(mapping.form, Form::Mapping { .. }) && mapping.children.len() % 2 == 1;
        let key = mapping.children.last().filter(|_| awaits_value)?;
        let rest = text[key.span.end..].trim_start().strip_prefix(':')?;
        Some(text.len() - rest.len())
    }

    /// Ends the innermost list or mapping. One in brackets or braces ends at `bracket`.
    fn close(&mut self, bracket: usize) {
        let Some(mut node) = self.open.pop() else {
            return;
        };
        node.span.end = match node.children.last() {
            _ if node.is_flow() => bracket + 1,
            Some(last) => last.span.end,
            None => node.span.start,
        };
        self.attach(node);
    }

    fn attach(&mut self, node: Node) {
        if node.anchor > 0 {
            self.anchored.insert(node.anchor, node.clone());
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => self.root = Some(node),
        }
    }
}
