use std::path::PathBuf;

use color_eyre::eyre::{Result, ensure, eyre};

use super::common::{Exit, print, progress_bar, save};
use crate::import;
use crate::import::Merge;
use crate::import::log::read_log;
use crate::staging::Deriver;
use crate::store::Document;

#[derive(Debug, clap::Subcommand)]
pub enum Import {
    /// Record lengths and counts, from a sheet (CSV, TSV, xlsx), Db2 DDL, or the listing of
    /// `stageplan query`
    Tables(Files),
    /// Units of recovery, from a sheet of unit, concurrency, table, inserts, updates and deletes
    Changes(Files),
    /// Units of recovery, derived from a log of row changes (CSV, plain or gzipped)
    Trace {
        #[command(flatten)]
        files: Files,
        /// Take the trace's figures even where they are lower
        #[arg(long)]
        replace: bool,
    },
}

#[derive(Debug, clap::Args)]
pub struct Files {
    /// The file to read
    file: PathBuf,
    /// The scenario to change, which is created if need be
    #[arg(long, value_name = "SCENARIO")]
    into: PathBuf,
}

impl Import {
    pub fn run(self) -> Result<Exit> {
        let (Self::Tables(files) | Self::Changes(files) | Self::Trace { files, .. }) = &self;
        let Files { file, into } = files;
        let mut document = Document::open_or_new(into)?;
        ensure!(
            !document.is_at(file),
            "{} can't be imported into itself",
            file.display()
        );
        let plan = document.plan()?;
        let mut scenario = plan.scenario.clone();
        let imported = match self {
            Self::Tables(_) => import::tables(file, &scenario)?,
            Self::Changes(_) => import::changes(file, &scenario)?,
            Self::Trace { replace, .. } => {
                let mut deriver = Deriver::new(&scenario);
                read_log(file, &scenario, progress_bar()?, |event| {
                    deriver.take(event)
                })?;
                let derived = deriver.finish();
                import::units_from_trace(
                    &derived,
                    &scenario,
                    if replace {
                        Merge::Replace
                    } else {
                        Merge::RaiseOnly
                    },
                )
            }
        };
        let account = imported.to_string();
        imported.edit.apply(&mut scenario);
        let plan = plan
            .after(scenario)
            .map_err(|problem| eyre!("{} can't be imported: {problem}", file.display()))?;
        save(&mut document, &plan.scenario, into)?;
        print(account)?;
        Ok(Exit::Success)
    }
}
