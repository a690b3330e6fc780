use std::path::PathBuf;

use color_eyre::eyre::Result;

use super::common::{Exit, OutputForm, open, progress_bar};
use crate::export::json;
use crate::import::log::read_log;
use crate::report::answers;
use crate::staging::{ReplayInputs, Replayer};

#[derive(Debug, clap::Args)]
pub struct Replay {
    /// The scenario file
    scenario: PathBuf,
    /// A log of row changes (CSV, plain or gzipped)
    trace: PathBuf,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
}

impl Replay {
    pub fn run(self) -> Result<Exit> {
        let (_, plan) = open(&self.scenario)?;
        let mut replayer = Replayer::new(ReplayInputs::of(plan.workload()));
        read_log(&self.trace, &plan.scenario, progress_bar()?, |event| {
            replayer.take(event)
        })?;
        let replay = replayer.finish()?;
        self.format.print(
            || answers::replay(&plan, &replay),
            || json::replay(&plan, &replay),
        )?;
        Ok(Exit::Success)
    }
}
