use std::path::PathBuf;

use super::{Form, Outcome, Result, open};
use crate::export::{answers, json};

#[derive(Debug, clap::Args)]
pub struct Check {
    /// The scenario file
    scenario: PathBuf,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Form,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let (_, plan) = open(&self.scenario)?;
        self.format
            .print(|| answers::check(&plan), || json::check(&plan))?;
        Ok(if plan.has_errors() {
            Outcome::Negative
        } else {
            Outcome::Success
        })
    }
}
