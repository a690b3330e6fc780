use std::path::{Path, PathBuf};

use color_eyre::eyre::Result;

use super::common::{Exit, OutputForm, open, tell};
use crate::export::json;
use crate::plan::{Plan, WhatIfResults};
use crate::report::answers;

#[derive(Debug, clap::Args)]
pub struct Check {
    /// The scenario files, such as one for each CDC instance
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
}

fn checked(path: &Path) -> Result<Plan> {
    let (document, plan) = open(path)?;
    let results = WhatIfResults::new(&plan);
    results.complete().map_err(|why| document.locate(&why))?;
    Ok(plan)
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let exit_for = |plan: &Plan| Exit::from_success(!plan.has_errors());
        if let [path] = &self.scenarios[..] {
            let plan = checked(path)?;
            let json = json::check(&plan);
            self.format.print(answers::check(&plan), json)?;
            return Ok(exit_for(&plan));
        }
        let mut scenarios = Vec::new();
        for path in &self.scenarios {
            let plan = checked(path).map_err(|error| error.to_string());
            if let Err(error) = &plan {
                tell(&format!("error: {error}"));
            }
            scenarios.push((path.display().to_string(), plan));
        }
        let json = json::check_several(&scenarios);
        self.format
            .print(answers::check_several(&scenarios), json)?;
        let plans = scenarios.iter();
        let exits = plans.map(|(_, plan)| plan.as_ref().map_or(Exit::BadInput, exit_for));
        Ok(exits.fold(Exit::Success, Exit::max))
    }
}
