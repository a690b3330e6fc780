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
    /// More than 1 for the last of a kind that has too many to list.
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
    pub(super) fn of(findings: &'a [Finding]) -> Self {
        Self {
            worst: &findings[0],
            others: Count(
                findings[1..]
                    .iter()
                    .map(|finding| finding.stands_for.0)
                    .sum(),
            ),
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
        let Finding { code, advice, .. } = self.worst;
        write!(
            f,
            "{} {}: {} {advice}",
            code.level,
            code.name,
            self.message()
        )
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} {}: {} {}",
            self.level(),
            self.code.name,
            self.message,
            self.advice
        )
    }
}

#[derive(Default)]
pub(super) struct Findings(pub Vec<Finding>);

impl Findings {
    /// An estate can have thousands of one kind, which would bury the rest.
    const MAX_OF_A_KIND: usize = 50;

    pub fn add(
        &mut self,
        code: Code,
        advice: &str,
        cases: impl IntoIterator<Item = (Place, String)>,
    ) {
        self.add_each(code, advice, cases, |case| case);
    }

    /// The worst case comes first. `describe` runs only for the cases that are listed.
    pub fn add_each<T>(
        &mut self,
        code: Code,
        advice: &str,
        cases: impl IntoIterator<Item = T>,
        describe: impl Fn(T) -> (Place, String),
    ) {
        let mut cases = cases.into_iter();
        for (place, message) in cases.by_ref().take(Self::MAX_OF_A_KIND).map(&describe) {
            self.0.push(Finding {
                code,
                message,
                advice: advice.to_owned(),
                place,
                stands_for: Count(1),
            });
        }
        if let Some((place, _)) = cases.next().map(describe) {
            let stands_for = Count::from(1 + cases.count());
            let message = format!("And {stands_for} more of this kind.");
            self.0.push(Finding {
                code,
                message,
                advice: advice.to_owned(),
                place,
                stands_for,
            });
        }
    }
}
