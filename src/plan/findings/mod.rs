//! What is wrong or worth knowing about a plan, each with what to do about it and the cell that
//! causes it.

mod jobs;
mod staging;

use std::fmt;

use super::Plan;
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
        f.write_str(["error", "warning", "note"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Staging,
    Compare,
    Load,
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

    pub fn topic(self) -> Topic {
        self.topic
    }
}

impl Topic {
    const fn code(self, level: Level, name: &'static str) -> Code {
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
    pub advice: &'static str,
    pub place: Place,
}

impl Finding {
    pub fn level(&self) -> Level {
        self.code.level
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
struct Findings(Vec<Finding>);

impl Findings {
    /// An estate can have thousands of one kind, which would bury the rest.
    const MOST_OF_A_KIND: usize = 50;

    fn add(
        &mut self,
        code: Code,
        advice: &'static str,
        cases: impl IntoIterator<Item = (Place, String)>,
    ) {
        self.add_each(code, advice, cases, |case| case);
    }

    /// `describe` runs only for the cases that are listed.
    fn add_each<T>(
        &mut self,
        code: Code,
        advice: &'static str,
        cases: impl IntoIterator<Item = T>,
        describe: impl Fn(T) -> (Place, String),
    ) {
        let mut cases = cases.into_iter();
        for (place, message) in cases.by_ref().take(Self::MOST_OF_A_KIND).map(&describe) {
            self.0.push(Finding {
                code,
                message,
                advice,
                place,
            });
        }
        if let Some((place, _)) = cases.next().map(describe) {
            let message = format!("And {} more of this kind.", Count::from(1 + cases.count()));
            self.0.push(Finding {
                code,
                message,
                advice,
                place,
            });
        }
    }
}

pub(super) fn findings(plan: &Plan) -> Vec<Finding> {
    let mut findings = Findings::default();
    staging::subscriptions(&mut findings, plan);
    if let Some(staging) = &plan.staging {
        staging::inputs(&mut findings, plan, staging);
        staging::size(&mut findings, plan, staging);
    }
    jobs::compare(&mut findings, plan);
    jobs::load(&mut findings, plan);
    findings.0.sort_by_key(Finding::level);
    findings.0
}
