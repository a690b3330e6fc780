use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, ensure, eyre};

use super::common::tell_of_migration;
use super::common::{Exit, print, progress_bar, save};
use crate::import::log::Logs;
use crate::import::{self, ImportError, Imported, Merge, Sources};
use crate::load::shell_word;
use crate::scenario::Scenario;
use crate::store::Document;

#[derive(Debug, clap::Subcommand)]
pub enum Import {
    /// Everything in some files and folders: the catalog, subscriptions, peaks and logs
    All {
        #[command(flatten)]
        sources: Sources,
        #[command(flatten)]
        target: Target,
    },
    /// Record lengths and counts, from a sheet, Db2 DDL, or a catalog listing
    Tables(FromFile),
    /// Units of recovery, from a sheet of unit, concurrency, table, inserts, updates and deletes
    Changes(FromFile),
    /// Which tables each subscription has, from a sheet or Management Console's XML
    Subscriptions(FromFile),
    /// High-water marks, from a sheet of subscription, date and peak
    Peaks {
        /// The file to read
        file: PathBuf,
        #[command(flatten)]
        target: Target,
    },
    /// Units of recovery, derived from a log of row changes
    Log {
        #[command(flatten)]
        logs: Logs,
        #[command(flatten)]
        target: Target,
        /// Take the log's figures even where they are lower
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
            Self::Peaks { file, target } => {
                target.take(&file, |scenario| Ok(import::peaks(&file, scenario)?))
            }
            Self::Log {
                logs,
                target,
                replace,
            } => target.take(&logs.files[0], |scenario| {
                let merge = if replace {
                    Merge::Replace
                } else {
                    Merge::RaiseOnly
                };
                Ok(import::logs(&logs, merge, scenario, &mut progress_bar()?)?)
            }),
            Self::All { sources, target } => {
                let document = Document::open_or_new_site(&target.into)?;
                let imported =
                    import::all(&sources, &document.plan()?.scenario, &mut progress_bar()?)?;
                target.save(document, &sources.paths[0], imported)?;
                let into = target.into.display().to_string();
                let into = shell_word(&into);
                if !target.dry_run {
                    print(format!(
                        "Next: `stageplan {into}` shows why, and `stageplan export {into} --brief` writes the request.\n"
                    ))?;
                }
                Ok(Exit::Success)
            }
        }
    }
}

impl Target {
    fn take(&self, file: &Path, read: impl FnOnce(&Scenario) -> Result<Imported>) -> Result<Exit> {
        let document = Document::open_or_new(&self.into)?;
        ensure!(
            !document.is_at(file),
            "{} can't be imported into itself",
            file.display()
        );
        let imported = read(&document.plan()?.scenario)?;
        self.save(document, file, imported)?;
        Ok(Exit::Success)
    }

    fn save(&self, mut document: Document, file: &Path, imported: Imported) -> Result<()> {
        tell_of_migration(&document);
        let plan = document.plan()?;
        let summary = imported.to_string();
        let plan = plan
            .after(imported.scenario)
            .map_err(|problem| eyre!("{} can't be imported: {problem}", file.display()))?;
        if self.dry_run {
            print(format!("A dry run: nothing was saved.\n{summary}"))?;
        } else {
            save(&mut document, &plan.scenario, &self.into)?;
            print(summary)?;
        }
        Ok(())
    }
}

impl FromFile {
    fn read_with(
        &self,
        read: fn(&Path, &Scenario) -> Result<Imported, ImportError>,
    ) -> Result<Exit> {
        self.target.take(&self.file, |scenario| {
            let imported = read(&self.file, scenario)?;
            Ok(if self.prune {
                imported.pruned()
            } else {
                imported
            })
        })
    }
}
