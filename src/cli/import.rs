use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, ensure, eyre};

use super::common::{Exit, print, progress_bar, save};
use crate::import::log::Logs;
use crate::import::{self, Imported, Merge, log};
use crate::plan::Plan;
use crate::store::Document;

#[derive(Debug, clap::Subcommand)]
pub enum Import {
    /// Record lengths and counts, from a sheet, Db2 DDL, or a catalog listing
    Tables(FromFile),
    /// Units of recovery, from a sheet of unit, concurrency, table, inserts, updates and deletes
    Changes(FromFile),
    /// Which tables each subscription has, from a sheet or Management Console's XML
    Subscriptions(FromFile),
    /// Units of recovery, derived from a log of row changes
    Trace {
        #[command(flatten)]
        logs: Logs,
        #[command(flatten)]
        target: Target,
        /// Take the trace's figures even where they are lower
        #[arg(long)]
        replace: bool,
    },
}

#[derive(Debug, clap::Args)]
pub struct FromFile {
    /// The file to read
    file: PathBuf,
    /// Remove what is in the scenario but no longer in the file
    #[arg(long)]
    prune: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(Debug, clap::Args)]
pub struct Target {
    /// The scenario to change, which is created if need be
    #[arg(long, value_name = "SCENARIO")]
    into: PathBuf,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Tables(from) => from.read_with(import::tables),
            Self::Changes(from) => from.read_with(import::changes),
            Self::Subscriptions(from) => from.read_with(import::subscriptions),
            Self::Trace {
                logs,
                target,
                replace,
            } => target.take(&logs.files[0], |plan| {
                let derived = log::derive(&logs, plan, &mut progress_bar()?)?;
                Ok(import::units_from_trace(
                    &derived,
                    &logs.options,
                    &plan.scenario,
                    if replace {
                        Merge::Replace
                    } else {
                        Merge::RaiseOnly
                    },
                ))
            }),
        }
    }
}

impl Target {
    fn take(&self, file: &Path, read: impl FnOnce(&Plan) -> Result<Imported>) -> Result<Exit> {
        let mut document = Document::open_or_new(&self.into)?;
        ensure!(
            !document.is_at(file),
            "{} can't be imported into itself",
            file.display()
        );
        let plan = document.plan()?;
        let imported = read(&plan)?;
        let account = imported.to_string();
        let mut scenario = plan.scenario.clone();
        imported.edit.apply(&mut scenario);
        let plan = plan
            .after(scenario)
            .map_err(|problem| eyre!("{} can't be imported: {problem}", file.display()))?;
        if self.dry_run {
            print(format!("A dry run: nothing was saved.\n{account}"))?;
        } else {
            save(&mut document, &plan.scenario, &self.into)?;
            print(account)?;
        }
        Ok(Exit::Success)
    }
}

impl FromFile {
    fn read_with(&self, read: import::Reader) -> Result<Exit> {
        self.target.take(&self.file, |plan| {
            let imported = read(&self.file, &plan.scenario)?;
            Ok(if self.prune {
                imported.pruned()
            } else {
                imported
            })
        })
    }
}
