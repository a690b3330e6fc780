use std::path::PathBuf;

use color_eyre::eyre::{Result, eyre};

use super::common::{Exit, OutputForm, open, progress_bar, save, tell};
use crate::clock::today;
use crate::export::json;
use crate::import::{self, Logs};
use crate::quantity::{Bytes, SizeBase};
use crate::report;
use crate::scenario::{Cap, Configured, MeasuredOn};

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
    /// The size that was in force, such as 2G. Without it: `configured`, or else IBM's default
    #[arg(long, value_name = "SIZE", value_parser = cap)]
    cap: Option<Cap>,
}

fn cap(text: &str) -> Result<Cap, String> {
    match Bytes::parse_size(text, SizeBase::Thousands)? {
        Bytes::ZERO => Err("it must be above 0".into()),
        bytes => Ok(Cap(bytes)),
    }
}

impl Replay {
    pub fn run(self) -> Result<Exit> {
        let (mut document, saved) = open(&self.scenario)?;
        let mut capped = saved.scenario.clone();
        if let Some(size) = self.cap {
            let groups = Some(capped.staging.groups_in_force());
            capped.staging.configured = Some(Configured { size, groups });
        }
        let plan = saved.after(capped)?;
        let replay = import::replay(&self.logs, &plan, &mut progress_bar()?)?;
        if self.write {
            let measured = saved.with(|draft| {
                self.logs.options.save_in(&mut draft.logs);
                replay.record_in(draft, MeasuredOn(today()?))
            });
            let measured = measured.map_err(|why| eyre!(why))?;
            save(&mut document, &measured.scenario, &self.scenario)?;
        }
        if self.format == OutputForm::Json {
            for caveat in report::log::cautions(&replay) {
                tell(&caveat);
            }
        }
        let report = report::log::report(&plan, &replay);
        self.format.print(report, json::replay(&plan, &replay))?;
        Ok(Exit::Success)
    }
}
