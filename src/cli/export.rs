use std::io::{ErrorKind, IsTerminal, Write, stdout};
use std::path::PathBuf;

use color_eyre::eyre::{Result, bail, eyre};

use super::common::{Exit, open, progress_bar, tell};
use crate::clock::today;
use crate::export::{ExportError, ExportInput, Format, export_to};
use crate::import::{self, Logs, ReadOptions};
use crate::store::fill_atomically;

#[derive(Debug, clap::Args)]
pub struct Export {
    /// The scenario file
    scenario: PathBuf,
    /// The format. Without it, FILE's extension names the format, or else it is text
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write only the one-page change request, as text, Markdown or HTML
    #[arg(long)]
    brief: bool,
    /// Write it for this what-if instead of the base
    #[arg(long, value_name = "NAME")]
    what_if: Option<String>,
    /// Replay this log, and show it in the report
    #[arg(long, value_name = "LOG")]
    trace: Vec<PathBuf>,
    #[command(flatten)]
    log_options: ReadOptions,
}

impl Export {
    pub fn run(self) -> Result<Exit> {
        let (document, plan) = open(&self.scenario)?;
        let output = self.output.filter(|path| path.as_os_str() != "-");
        let format = match (self.format, &output) {
            (_, Some(path)) if document.is_at(path) => {
                let name = path.display();
                bail!("{name} is the scenario itself: export to another file")
            }
            (Some(format), _) => format,
            (None, None) => Format::TEXT,
            (None, Some(path)) => Format::from_path(path).ok_or_else(|| {
                let name = path.display();
                eyre!("the extension of {name} names no format: give --format")
            })?,
        };
        if let Some(path) = &output {
            import::require_replaceable(path).map_err(|why| eyre!(why))?;
        }
        let today = today().map_err(|why| eyre!(why))?;
        let mut input = ExportInput::new(&plan, &document.file_name(), today);
        input.is_brief = self.brief;
        if let Some(name) = &self.what_if {
            let id = plan.scenario.what_if_named(name);
            let case = input.for_what_if(id.map_err(|why| eyre!(why))?);
            input = case.map_err(|problem| document.locate(&problem))?;
        }
        let logs = Logs {
            files: self.trace,
            options: self.log_options,
        };
        let replay;
        if !logs.files.is_empty() {
            replay = import::replay(&logs, &input.plan, &mut progress_bar()?)?;
            input.replay = Some(&replay);
        }
        let written = match &output {
            Some(path) => fill_atomically(path, |file| export_to(file, &input, format)),
            None if format.name == "xlsx" && stdout().is_terminal() => {
                bail!("a workbook isn't text: give -o FILE")
            }
            None => {
                export_to(&mut stdout().lock(), &input, format).and_then(|()| Ok(stdout().flush()?))
            }
        };
        match (written, &output) {
            (Ok(()), Some(path)) => tell(&format!("Wrote {}.", path.display())),
            (Ok(()), None) => {}
            (Err(ExportError::Io(error)), None) if error.kind() == ErrorKind::BrokenPipe => {}
            (Err(ExportError::Io(error)), None) => bail!("the output can't be written: {error}"),
            (Err(ExportError::Io(error)), Some(path)) => {
                bail!("{} can't be written: {error}", path.display())
            }
            (Err(ExportError::Scenario(problem)), _) => bail!(document.locate(&problem)),
            (Err(other), _) => bail!(other),
        }
        Ok(Exit::Success)
    }
}
