//! What is wrong or worth knowing about a plan, each with what to do about it and the cell that
//! causes it.

use std::fmt;

use crate::quantity::Count;
use crate::scenario::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error,
    Warning,
    Note,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Staging,
    Compare,
    Load,
    WhatIfs,
}

/// A kind of finding. Its name and level are a public contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    level: Level,
    topic: Topic,
}

impl Code {
    pub const ASSUMES_COMMIT_CHANGE: Self =
        Topic::Staging.code(Level::Warning, "assumes-commit-change");
    pub const BACKLOG_NOT_COVERED: Self =
        Topic::Staging.code(Level::Warning, "backlog-not-covered");

    pub const ASSUMES_PERIODS: Self = Topic::Staging.code(Level::Warning, "assumes-periods");

    pub const NO_MONTH_END_SEEN: Self = Topic::Staging.code(Level::Warning, "no-month-end-seen");

    pub const fn pattern_matches_nothing(topic: Topic) -> Self {
        topic.code(Level::Error, "pattern-matches-nothing")
    }

    /// Whether it bears on every size computed from these inputs, whatever size is in force.
    pub fn is_about_the_inputs(self) -> bool {
        [
            Self::pattern_matches_nothing(Topic::Staging),
            Self::LOWER_BOUND,
            Self::ASSUMES_PERIODS,
            Self::NO_MONTH_END_SEEN,
            Self::SIZED_FROM_MEASUREMENTS,
            Self::ASSUMES_COMMIT_CHANGE,
        ]
        .contains(&self)
    }

    pub const LOWER_BOUND: Self = Topic::Staging.code(Level::Error, "lower-bound");
    pub const RUNNING_OUT: Self = Topic::Staging.code(Level::Warning, "running-out");
    pub const LOWERS_CURRENT_SIZE: Self =
        Topic::Staging.code(Level::Warning, "lowers-current-size");
    pub const CONFIGURED_TOO_SMALL: Self =
        Topic::Staging.code(Level::Error, "configured-too-small");
    pub const DEFAULT_TOO_SMALL: Self = Topic::Staging.code(Level::Warning, "default-too-small");

    pub fn is_about_the_size_in_force(self) -> bool {
        [
            Self::CONFIGURED_TOO_SMALL,
            Self::DEFAULT_TOO_SMALL,
            Self::LOWERS_CURRENT_SIZE,
        ]
        .contains(&self)
    }

    pub const SIZED_FROM_MEASUREMENTS: Self =
        Topic::Staging.code(Level::Warning, "sized-from-measurements");

    pub fn topic(self) -> Topic {
        self.topic
    }
}

impl Topic {
    pub(super) const fn code(self, level: Level, name: &'static str) -> Code {
        Code {
            name,
            level,
            topic: self,
        }
    }
}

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
