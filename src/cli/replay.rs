use std::path::PathBuf;

use super::{Form, Outcome, Result, open, progress_bar};
use crate::export::{answers, json};
use crate::import::read_trace;
use crate::staging::replay;

#[derive(Debug, clap::Args)]
pub struct Replay {
    /// The scenario file
    scenario: PathBuf,
    /// A log of row changes (CSV, plain or gzipped)
    trace: PathBuf,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Form,
}

impl Replay {
    pub fn run(self) -> Result<Outcome> {
        let (_, plan) = open(&self.scenario)?;
        let tables = &plan.scenario.tables;
        let replay = read_trace(&self.trace, tables, &progress_bar()?, |events| {
            replay(plan.workload(), events)
        })??;
        self.format.print(
            || answers::replay(&plan, &replay),
            || json::replay(&plan, &replay),
        )?;
        Ok(Outcome::Success)
    }
}
