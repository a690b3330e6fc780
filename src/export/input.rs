//! What an export is given, and the ways in which it can fail.

use std::borrow::Cow;

use jiff::civil::Date;

use crate::plan::Plan;
use crate::report::request::Origin;
use crate::report::what_ifs;
use crate::scenario::{Problem, WhatIfId};
use crate::staging::Replay;

pub struct ExportInput<'a> {
    pub plan: Cow<'a, Plan>,
    pub origin: Origin,
    /// Whether it is only the one-page change request.
    pub is_brief: bool,
    /// A log to show beside the plan.
    pub replay: Option<&'a Replay>,
}

impl<'a> ExportInput<'a> {
    /// `file` names the scenario.
    pub fn new(plan: &'a Plan, file: &str, date: Date) -> Self {
        Self {
            plan: Cow::Borrowed(plan),
            origin: Origin {
                file: file.to_owned(),
                date,
                what_if: None,
            },
            is_brief: false,
            replay: None,
        }
    }

    /// Turns this into the export of one of the plan's what-ifs.
    pub fn for_what_if(mut self, id: WhatIfId) -> Result<Self, Problem> {
        let (case, plan) = self.plan.what_if(id)?;
        let steps = what_ifs::in_words(&self.plan.scenario.what_ifs[id.0]);
        let assumed = format!(
            "{steps}. {}",
            what_ifs::side_effects(&case).unwrap_or_default()
        );
        self.origin.what_if = Some((case.name, assumed));
        self.plan = Cow::Owned(plan);
        Ok(self)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The scenario lacks something that the format needs, or holds something that it can't.
    #[error(transparent)]
    Scenario(#[from] Problem),
    #[error("the workbook can't be written: {0}")]
    Workbook(#[from] rust_xlsxwriter::XlsxError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Csv(#[from] ::csv::Error),
    #[error("the change request is a page: export it as text, markdown or html")]
    NoBrief,
    #[error("a log is shown in a report: export it as text, markdown or html")]
    NoLog,
}
