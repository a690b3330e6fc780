use std::path::PathBuf;

use color_eyre::eyre::Result;

use super::common::{Exit, OutputForm, open};
use crate::export::json;
use crate::plan;
use crate::report::answers;

#[derive(Debug, clap::Args)]
pub struct Diff {
    /// The scenario as it was
    old: PathBuf,
    /// The scenario as it is
    new: PathBuf,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
    /// List every subscription, unit and input, however long that is
    #[arg(long)]
    all: bool,
}

impl Diff {
    pub fn run(self) -> Result<Exit> {
        let old = open(&self.old)?.1;
        let new = open(&self.new)?.1;
        let diff = plan::Diff::between(&old, &new);
        let report = answers::diff(&old, &new, &diff, self.all);
        self.format.print(report, json::diff(&old, &new, &diff))?;
        Ok(Exit::Success)
    }
}
