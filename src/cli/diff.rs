use std::path::PathBuf;

use super::{Form, Outcome, Result, open};
use crate::export::{answers, json};
use crate::plan;

#[derive(Debug, clap::Args)]
pub struct Diff {
    /// The scenario as it was
    old: PathBuf,
    /// The scenario as it is
    new: PathBuf,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Form,
}

impl Diff {
    pub fn run(self) -> Result<Outcome> {
        let old = open(&self.old)?.1;
        let new = open(&self.new)?.1;
        let diff = plan::Diff::between(&old, &new);
        self.format.print(
            || answers::diff(&old, &new, &diff),
            || json::diff(&old, &new, &diff),
        )?;
        Ok(Outcome::Success)
    }
}
