use std::path::PathBuf;

use color_eyre::eyre::Result;

use super::common::{Exit, print_report, save, tell_of_migration};
use crate::quantity::unwatched;
use crate::report::answers;
use crate::store::Document;

#[derive(Debug, clap::Args)]
pub struct Schedule {
    /// The scenario file
    scenario: PathBuf,
    /// Save the bins in the scenario
    #[arg(long)]
    write: bool,
}

impl Schedule {
    pub fn run(self) -> Result<Exit> {
        let mut document = Document::open(&self.scenario)?;
        tell_of_migration(&document);
        let scheduled = document.plan()?.scheduled(&mut unwatched);
        let (plan, shortfall) = scheduled.map_err(|problem| document.locate(&problem))?;
        print_report(&answers::schedule(&plan, shortfall))?;
        if self.write {
            save(&mut document, &plan.scenario, &self.scenario)?;
        }
        Ok(Exit::Success)
    }
}
