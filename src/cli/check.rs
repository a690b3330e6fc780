use std::path::PathBuf;

use color_eyre::eyre::Result;

use super::common::{Exit, OutputForm, open};
use crate::export::json;
use crate::plan::Comparison;
use crate::report::answers;

#[derive(Debug, clap::Args)]
pub struct Check {
    /// The scenario file
    scenario: PathBuf,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let (document, plan) = open(&self.scenario)?;
        Comparison::of(&plan, None)
            .complete()
            .map_err(|problem| document.locate(&problem))?;
        self.format
            .print(|| answers::check(&plan), || json::check(&plan))?;
        Ok(if plan.has_errors() {
            Exit::Negative
        } else {
            Exit::Success
        })
    }
}
