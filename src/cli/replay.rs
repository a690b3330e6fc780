use std::path::PathBuf;

use color_eyre::eyre::{Result, eyre};

use super::common::{Exit, OutputForm, open, progress_bar, save, tell};
use crate::export::{json, today};
use crate::import::log;
use crate::import::log::Logs;
use crate::report;
use crate::scenario::MeasuredOn;

#[derive(Debug, clap::Args)]
pub struct Replay {
    /// The scenario file
    scenario: PathBuf,
    #[command(flatten)]
    logs: Logs,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
    /// Record each subscription's peak, with its backlog, in the scenario
    #[arg(long)]
    write: bool,
}

impl Replay {
    pub fn run(self) -> Result<Exit> {
        let (mut document, plan) = open(&self.scenario)?;
        let replay = log::replay(&self.logs, &plan, &mut progress_bar()?)?;
        if self.write {
            let measured = plan.with(|draft| replay.record_in(draft, MeasuredOn(today()?)));
            save(
                &mut document,
                &measured.map_err(|why| eyre!(why))?.scenario,
                &self.scenario,
            )?;
        }
        if self.format == OutputForm::Json {
            for caveat in report::log::caveats(&replay.facts) {
                tell(&caveat);
            }
        }
        self.format.print(
            || report::log::report(&plan, &replay),
            || json::replay(&plan, &replay),
        )?;
        Ok(Exit::Success)
    }
}
