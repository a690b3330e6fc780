//! The names that what is typed in a cell may stand for.

use std::fmt;

use super::grid::Motion;
use crate::scenario::{Name, Patterns, Place, Scenario, Slot, Step};
use crate::scenario::{Owner, Rows};
use crate::text::first_few;

const MOST_SHOWN: usize = 8;

pub struct Completion {
    /// In a list of patterns, this is the text before the one being typed.
    head: String,
    /// The names that start with what was typed come first.
    names: Vec<Name>,
    chosen: usize,
    is_list: bool,
    /// Whether the text stands for the chosen name, without being typed out.
    pub is_implied: bool,
}

impl Completion {
    /// Gives `None` if the cell takes no name, or the text is a pattern, a whole name or no name.
    /// The names are those of the `accepted` scenario, which lacks any row that is new.
    pub fn new(scenario: &Scenario, accepted: &Scenario, place: Place, text: &str) -> Option<Self> {
        let named = scenario.field(place)?.names?;
        let slot = scenario.record(place.owner)?.slot(place.key)?;
        let is_list = matches!(slot, Slot::Patterns(_));
        let start = match text.rfind(',') {
            Some(comma) if is_list => comma + 1,
            _ => 0,
        };
        let typed = Name::new(&text[start..]);
        if typed.key().is_empty() || (is_list && text[start..].contains(['*', '"'])) {
            return None;
        }
        let mut names = accepted.names_of(named);
        names.retain(|name| name.key().contains(typed.key()));
        // A new subscription may be named, so there a completion is only offered.
        let is_implied = place.key != Step::TO;
        if names.is_empty() || names.iter().any(|name| name.is(&typed)) {
            return None;
        }
        names.sort_by_key(|name| !name.key().starts_with(typed.key()));
        // A change may name a new table, whose name is part of an old one's.
        let may_be_new = matches!(place.owner, Owner::Row(Rows::Changes(_), _));
        if may_be_new {
            names.insert(names.len().min(MOST_SHOWN), &typed);
        }
        let head = if start == 0 {
            String::new()
        } else {
            format!("{} ", &text[..start])
        };
        Some(Self {
            head,
            names: names.into_iter().cloned().collect(),
            chosen: 0,
            is_list,
            is_implied,
        })
    }

    pub fn is_list(&self) -> bool {
        self.is_list
    }

    /// The cell's whole text, with the chosen name.
    pub fn text(&self) -> String {
        let name = &self.names[self.chosen];
        if self.is_list {
            format!("{}{}", self.head, Patterns(vec![name.clone()]))
        } else {
            name.as_str().to_owned()
        }
    }

    pub fn has_choice(&self) -> bool {
        self.names.len() > 1
    }

    pub fn apply(&mut self, motion: Motion) {
        self.chosen = motion.from(self.chosen, self.names.len(), 1);
    }
}

/// A completion reads like "Completes to [A], or with Down: B, C".
impl fmt::Display for Completion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = if self.is_implied {
            "Completes to"
        } else {
            "Right types"
        };
        write!(f, "{verb} [{}]", self.names[self.chosen])?;
        match &self.names[self.chosen + 1..] {
            [] => Ok(()),
            others => write!(f, ", or with Down: {}", first_few(others, MOST_SHOWN)),
        }
    }
}
