use std::path::PathBuf;

use color_eyre::eyre::{Result, bail, eyre};

use super::common::{Exit, OutputForm, open, print, tell};
use crate::export::{json, text};
use crate::import::{self, Clock};
use crate::quantity::LogTime;
use crate::report;
use crate::scenario::Name;
use crate::staging::Restart;
use crate::text::first_few;

#[derive(Debug, clap::Args)]
pub struct Outage {
    /// The scenario file
    scenario: PathBuf,
    /// The subscription that stopped
    subscription: String,
    /// Saved copies of Db2's job log, with its DSNJ031I messages
    #[arg(value_name = "JOB-LOG")]
    job_logs: Vec<PathBuf>,
    /// The time of the work that it stopped on, such as "2026-09-30 02:10" or 02:10. Without it: the
    /// job log's last time
    #[arg(long, value_name = "TIME", requires = "job_logs")]
    at: Option<String>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
}

/// A time with no date is the last such time before `last`.
fn time_in(text: &str, last: LogTime) -> Result<LogTime> {
    let on_last_day = Clock::default().read(&format!("{} {text}", last.date()));
    match (Clock::default().read(text), on_last_day) {
        (Some(time), _) => Ok(time),
        (_, Some(time)) if time.0 > last.0 + LogTime::HOUR => Ok(LogTime(time.0 - LogTime::DAY)),
        (_, Some(time)) => Ok(time),
        _ => bail!("`{text}` is not a time: write it like \"2026-09-30 02:10\""),
    }
}

impl Outage {
    pub fn run(self) -> Result<Exit> {
        let (_, plan) = open(&self.scenario)?;
        let name = Name::new(&self.subscription);
        let subscription = plan.membership.find(&name).ok_or_else(|| {
            let names = first_few(&plan.membership.names, 20);
            eyre!("no subscription is named `{name}`: the scenario has {names}")
        })?;
        let mut logs = Vec::new();
        if !self.job_logs.is_empty() {
            let remarks;
            (logs, remarks) = import::job_logs(&self.job_logs, &plan.scenario)?;
            remarks.iter().for_each(|remark| tell(remark));
        }
        logs.retain(|log| !log.warnings.is_empty());
        let mut time = logs.iter().map(|log| log.last_time).max();
        if let Some((text, last)) = self.at.as_ref().zip(time) {
            time = Some(time_in(text, last)?);
        }
        let restart = Restart::new(plan.workload(), subscription, plan.required(), &logs, time)?;
        print(match self.format {
            OutputForm::Json => json::outage(&plan, &restart),
            OutputForm::Text => text::render(
                &report::outage::report(&plan, &restart),
                report::outage::WIDTH,
            ),
        })?;
        Ok(Exit::Success)
    }
}
