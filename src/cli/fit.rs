use std::path::PathBuf;

use color_eyre::eyre::Result;

use super::common::{Exit, OutputForm, open, save, tell};
use crate::export::json;
use crate::quantity::{Bytes, SizeBase, unwatched};
use crate::report;
use crate::staging::fit;

#[derive(Debug, clap::Args)]
pub struct Fit {
    /// The scenario file
    scenario: PathBuf,
    /// The most that one subscription may hold, such as 500M or 1.5G
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| Bytes::parse_size(text, SizeBase::Thousands))]
    budget: Bytes,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
    /// Save the combined answer in the scenario
    #[arg(long)]
    write: bool,
}

impl Fit {
    pub fn run(self) -> Result<Exit> {
        let (mut document, plan) = open(&self.scenario)?;
        let staging = plan.require_staging();
        let staging = staging.map_err(|problem| document.locate(&problem))?;
        let fit = fit(plan.workload(), staging, self.budget, &mut unwatched).unwrap_or_default();
        let report = report::fit::report(&plan, &fit);
        self.format.print(report, json::fit(&plan, &fit))?;
        if self.write && fit.combined.is_none() {
            tell("Nothing was written: no commit frequency fits.");
            return Ok(Exit::Negative);
        }
        if self.write {
            let mut draft = plan.scenario.clone();
            for remedy in fit.combined_remedies() {
                remedy.apply(&mut draft);
            }
            save(&mut document, &draft, &self.scenario)?;
        }
        Ok(Exit::from_success(fit.has_answer()))
    }
}
