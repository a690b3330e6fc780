use std::path::PathBuf;

use color_eyre::eyre::{Report, Result};

use super::common::{Exit, OutputForm, open, save, tell};
use crate::export::json;
use crate::plan::WhatIfResults;
use crate::report::what_ifs;

#[derive(Debug, clap::Args)]
pub struct WhatIfs {
    /// The scenario file
    scenario: PathBuf,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
    /// Apply this what-if, take it off the list, and save
    #[arg(long, value_name = "NAME")]
    apply: Option<String>,
}

impl WhatIfs {
    pub fn run(self) -> Result<Exit> {
        let (mut document, mut plan) = open(&self.scenario)?;
        plan.require_staging()
            .map_err(|why| document.locate(&why))?;
        if let Some(name) = &self.apply {
            let id = plan.scenario.what_if_named(name).map_err(Report::msg)?;
            let (case, _) = plan.what_if(id).map_err(|why| document.locate(&why))?;
            plan = plan.applying(id).map_err(|why| document.locate(&why))?;
            save(&mut document, &plan.scenario, &self.scenario)?;
            if let Some(caution) = what_ifs::side_effects(&case) {
                tell(&caution);
            }
        }
        let results = WhatIfResults::new(&plan);
        let cases = results.complete().map_err(|why| document.locate(&why))?;
        let report = what_ifs::report(&plan, &cases);
        self.format.print(report, json::what_ifs(&plan, &cases))?;
        Ok(Exit::Success)
    }
}
