use std::path::PathBuf;

use color_eyre::eyre::{Result, ensure, eyre};

use super::common::{Exit, print, progress_bar, save, tell_of_migration};
use crate::import::{InputKind, Logs, Sources, import};
use crate::load::shell_word;
use crate::store::Document;

#[derive(Debug, clap::Subcommand)]
pub enum Import {
    /// Everything in some files and folders: the catalog, subscriptions, peaks, logs, accounting,
    /// job logs, the jobs' tables and the keyword in force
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

impl FromFile {
    fn limited_to(self, kinds: &'static [InputKind]) -> (Sources, Target) {
        let sources = Sources {
            prune: self.prune,
            ..Sources::new(&self.file, kinds)
        };
        (sources, self.target)
    }
}

impl Import {
    pub fn run(self) -> Result<Exit> {
        let (sources, Target { into, dry_run }) = match self {
            Self::All { sources, target } => (sources, target),
            Self::Tables(from) => from.limited_to(&[InputKind::Tables]),
            Self::Changes(from) => from.limited_to(&[InputKind::Changes]),
            Self::Subscriptions(from) => from.limited_to(&[InputKind::Subscriptions]),
            Self::Peaks { file, target } => (Sources::new(&file, &[InputKind::Peaks]), target),
            Self::Log {
                logs,
                target,
                replace,
            } => {
                let mut sources = Sources::from(logs);
                sources.kinds = &[InputKind::Log, InputKind::Accounting, InputKind::JobLog];
                (Sources { replace, ..sources }, target)
            }
        };
        let is_all = sources.kinds.is_empty();
        let mut document = if is_all {
            Document::open_or_new_site(&into)?
        } else {
            Document::open_or_new(&into)?
        };
        let file = sources.paths[0].display();
        ensure!(
            is_all || !document.is_at(&sources.paths[0]),
            "{file} can't be imported into itself"
        );
        let plan = document.plan()?;
        let imported = import(&sources, &plan.scenario, &mut progress_bar()?)?;
        tell_of_migration(&document);
        let summary = imported.to_string();
        let plan = plan
            .after(imported.scenario)
            .map_err(|problem| eyre!("{file} can't be imported: {problem}"))?;
        if dry_run {
            print(format!("A dry run: nothing was saved.\n{summary}"))?;
            return Ok(Exit::Success);
        }
        save(&mut document, &plan.scenario, &into)?;
        print(summary)?;
        if is_all && plan.staging.is_some() {
            let into = into.display().to_string();
            let into = shell_word(&into);
            print(format!(
                "Next: `stageplan {into}` shows why, and `stageplan export {into} --brief` writes the request.\n"
            ))?;
        }
        Ok(Exit::Success)
    }
}
