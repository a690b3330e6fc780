//! The command line. Results go to standard output, and messages and progress to standard error.

mod arguments;
mod check;
mod diff;
mod edit;
mod export;
mod fit;
mod import;
mod manual;
mod replay;
mod schedule;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command, OutputForm};
use clap::Parser;
use color_eyre::eyre::{Result, eyre};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::export::text;
use crate::plan::Plan;
use crate::report::Report;
use crate::scenario::Scenario;
use crate::store::{Document, OnConflict};
use crate::text::printable_except;

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Success = 0,
    /// `check` found an error, or nothing fits.
    Negative = 1,
}

const BAD_INPUT: u8 = 2;

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => edit::run(arguments.edit),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Fit(command)) => command.run(),
        Some(Command::Diff(command)) => command.run(),
        Some(Command::Schedule(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Manual(command)) => command.run(),
    };
    ExitCode::from(outcome.map_or_else(
        |error| {
            tell(&format!("error: {error}"));
            BAD_INPUT
        },
        |outcome| outcome as u8,
    ))
}

fn tell(message: &str) {
    // With standard error closed there is nobody to tell.
    _ = writeln!(io::stderr(), "{}", printable_except(message, &['\n']));
}

/// A reader that stops early, as `head` does, is no error.
fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(eyre!("the output can't be written: {error}"))
        }
        _ => Ok(()),
    }
}

fn print_report(report: &Report) -> Result<()> {
    print(text::render(report, text::PAGE_WIDTH))
}

impl OutputForm {
    fn print(self, report: impl FnOnce() -> Report, json: impl FnOnce() -> String) -> Result<()> {
        if self == Self::Json {
            print(json())
        } else {
            print_report(&report())
        }
    }
}

/// Opens a scenario in which every section can be planned.
fn open(path: &Path) -> Result<(Document, Plan)> {
    let document = Document::open(path)?;
    let plan = document.plan()?;
    plan.require_complete()
        .map_err(|problem| document.locate(&problem))?;
    Ok((document, plan))
}

fn save(document: &mut Document, scenario: &Scenario, path: &Path) -> Result<()> {
    if scenario == document.saved() && path.exists() {
        tell(&format!("{} needs no change.", path.display()));
        return Ok(());
    }
    let saved = document.save(scenario, path, OnConflict::Refuse);
    let saved = saved.map_err(|error| eyre!("{} can't be saved: {error}", path.display()))?;
    tell(&format!("Saved {}.{saved}", path.display()));
    Ok(())
}

/// It is drawn only on a terminal, and leaves nothing behind.
fn progress_bar() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("Reading the trace [{bar:30}] {percent}%")?
        .progress_chars("=> ");
    Ok(ProgressBar::no_length()
        .with_style(style)
        .with_finish(ProgressFinish::AndClear))
}
