//! Where each node of a YAML file stands in its text.

use std::ops::Range;

use granit_parser::{Event, StructureStyle};

use super::guard::events;
use crate::scenario::PathStep;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Scalar,
    Alias(usize),
    Mapping { flow: bool },
    Sequence { flow: bool },
}

#[derive(Debug)]
pub(super) struct Node {
    pub form: Form,
    pub span: Range<usize>,
    /// A node with no anchor has 0 here.
    pub anchor: usize,
    /// A mapping's children are its keys and values in turn.
    pub children: Vec<Node>,
}

impl Node {
    /// Reads text that `guard` has passed.
    pub fn parse(text: &str) -> Option<Self> {
        let mut open: Vec<Node> = Vec::new();
        for event in events(text) {
            let (event, span) = event.ok()?;
            let span = span.byte_range()?;
            let node = |form, anchor| Node {
                form,
                span: span.clone(),
                anchor,
                children: vec![],
            };
            let is_flow = |style| matches!(style, StructureStyle::Flow);
            let done = match event {
                Event::MappingStart {
                    style, anchor_id, ..
                } => {
                    let flow = is_flow(style);
                    open.push(node(Form::Mapping { flow }, anchor_id));
                    continue;
                }
                Event::SequenceStart {
                    style, anchor_id, ..
                } => {
                    let flow = is_flow(style);
                    open.push(node(Form::Sequence { flow }, anchor_id));
                    continue;
                }
                Event::Scalar {
                    value, anchor_id, ..
                } => {
                    let written = text.get(span.clone())?.trim_end();
                    let is_absent = matches!(&*value, "" | "~")
                        && written != value
                        && !written.starts_with(['"', '\'']);
                    let span = match open.last().and_then(|parent| parent.children.last()) {
                        // A value that is left out stands just after its key's colon.
                        Some(key) if is_absent || written.is_empty() => {
                            let at = key.span.end + text[key.span.end..].find(':')? + 1;
                            at..at
                        }
                        _ => span.start..span.start + written.len(),
                    };
                    Node {
                        span,
                        ..node(Form::Scalar, anchor_id)
                    }
                }
                Event::Alias { anchor_id, .. } => node(Form::Alias(anchor_id), 0),
                Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                    let mut done = open.pop()?;
                    done.span.end = if done.is_flow() {
                        span.start + 1
                    } else {
                        done.children.last()?.span.end
                    };
                    done
                }
                _ => continue,
            };
            match open.last_mut() {
                Some(parent) => parent.children.push(done),
                None => return Some(done),
            }
        }
        None
    }

    pub fn is_flow(&self) -> bool {
        matches!(self.form, Form::Mapping { flow } | Form::Sequence { flow } if flow)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Node, &Node)> {
        let (pairs, _) = self.children.as_chunks();
        pairs.iter().map(|[key, value]| (key, value))
    }

    /// A key's text. None of ours needs an escape.
    pub fn key<'a>(&self, text: &'a str) -> &'a str {
        text[self.span.clone()].trim_matches(['"', '\''])
    }

    /// The offset of the node at `steps`, or of the deepest one on the way there that the file
    /// spells out.
    pub fn locate(&self, steps: &[PathStep], text: &str) -> usize {
        let child = match (steps.first(), self.form) {
            (Some(PathStep::Key(wanted)), Form::Mapping { .. }) => self
                .entries()
                .find(|(key, _)| key.key(text) == wanted.name())
                .map(|(_, value)| value),
            (Some(PathStep::Index(index)), Form::Sequence { .. }) => self.children.get(*index),
            _ => None,
        };
        child.map_or(self.span.start, |child| child.locate(&steps[1..], text))
    }
}
