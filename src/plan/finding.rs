//! What is wrong or worth knowing about a plan, each with what to do about it and the cell that
//! causes it.

use std::fmt;

use super::codes::{Code, Level};
use crate::quantity::Count;
use crate::scenario::Place;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: Code,
    pub message: String,
    pub advice: String,
    pub place: Place,
    /// The last finding of a kind that has too many to list stands for all the rest.
    stands_for: Count,
}

impl Finding {
    pub fn level(&self) -> Level {
        self.code.level
    }
}

/// The findings of one code, as one line.
pub struct FindingKind<'a> {
    pub worst: &'a Finding,
    pub others: Count,
}

impl<'a> FindingKind<'a> {
    pub(super) fn new(findings: &'a [Finding]) -> Self {
        let others = findings[1..].iter().map(|finding| finding.stands_for.0);
        Self {
            worst: &findings[0],
            others: Count(others.sum()),
        }
    }

    pub fn message(&self) -> String {
        match self.others {
            Count::ZERO => self.worst.message.clone(),
            others => format!("{} And {others} more like it.", self.worst.message),
        }
    }
}

impl fmt::Display for FindingKind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Code { level, name, .. } = self.worst.code;
        write!(
            f,
            "{level} {name}: {} {}",
            self.message(),
            self.worst.advice
        )
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Code { level, name, .. } = self.code;
        write!(f, "{level} {name}: {} {}", self.message, self.advice)
    }
}

#[derive(Default)]
pub(super) struct Findings(Vec<Finding>);

impl Findings {
    /// An estate can have thousands of one kind, which would bury the rest.
    const MAX_OF_A_KIND: usize = 50;

    /// Add the findings of one kind together, with the worst first.
    pub fn add(&mut self, code: Code, place: Place, message: impl Into<String>, advice: &str) {
        let message = message.into();
        let advice = advice.to_owned();
        let is_over_the_limit = |at: usize| self.0[at].code == code;
        let first_of_too_many = self.0.len().checked_sub(Self::MAX_OF_A_KIND + 1);
        if first_of_too_many.is_some_and(is_over_the_limit)
            && let Some(last) = self.0.last_mut()
        {
            last.stands_for.0 += 1;
        } else {
            self.0.push(Finding {
                code,
                message,
                advice,
                place,
                stands_for: Count(1),
            });
        }
    }

    /// Puts the errors first, and has the last of a long kind count the rest.
    pub fn finish(mut self) -> Vec<Finding> {
        for kind in self.0.chunk_by_mut(|one, next| one.code == next.code) {
            if let Some(last) = kind.get_mut(Self::MAX_OF_A_KIND) {
                last.message = format!("And {} more of this kind.", last.stands_for);
            }
        }
        self.0.sort_by_key(Finding::level);
        self.0
    }
}
