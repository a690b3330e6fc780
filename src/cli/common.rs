//! What the commands share: opening and saving a scenario, and where words go.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use clap::ValueEnum;
use color_eyre::eyre::{Result, eyre};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::export::text;
use crate::plan::Plan;
use crate::quantity::Ratio;
use crate::report::{PAGE_WIDTH, Report};
use crate::scenario::Scenario;
use crate::store::{Document, OnConflict};
use crate::text::printable_except;

/// The output is text for a person, or JSON for a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum OutputForm {
    #[default]
    Text,
    Json,
}

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// `check` found an error, or nothing fits.
    Negative = 1,
    BadInput = 2,
}

pub fn tell(message: &str) {
    // With standard error closed there is nobody to tell.
    _ = writeln!(io::stderr(), "{}", printable_except(message, &['\n']));
}

/// A reader that stops early, as `head` does, is no error.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(eyre!("the output can't be written: {error}"))
        }
        _ => Ok(()),
    }
}

pub fn print_report(report: &Report) -> Result<()> {
    print(text::render(report, PAGE_WIDTH))
}

impl Exit {
    pub fn from_success(is_success: bool) -> Self {
        if is_success {
            Self::Success
        } else {
            Self::Negative
        }
    }
}

impl OutputForm {
    pub fn print(self, report: Report, json: String) -> Result<()> {
        match self {
            Self::Text => print_report(&report),
            Self::Json => print(json),
        }
    }
}

pub fn tell_of_migration(document: &Document) {
    if let Some(notice) = document.migration_notice() {
        tell(&format!("{}: {notice}", document.name()));
    }
}

/// Opens a scenario in which every section can be planned.
pub fn open(path: &Path) -> Result<(Document, Plan)> {
    let document = Document::open(path)?;
    tell_of_migration(&document);
    let plan = document.plan()?;
    plan.require_complete()
        .map_err(|problem| document.locate(&problem))?;
    Ok((document, plan))
}

pub fn save(document: &mut Document, scenario: &Scenario, path: &Path) -> Result<()> {
    if scenario == document.saved() && path.exists() {
        tell(&format!("{} needs no change.", path.display()));
        return Ok(());
    }
    let saved = document.save(scenario, path, OnConflict::Refuse);
    let saved = saved.map_err(|error| eyre!("{} can't be saved: {error}", path.display()))?;
    tell(&format!("Saved {}.{saved}", path.display()));
    Ok(())
}

/// Draws how much of a log has been read: only on a terminal, and it leaves nothing behind.
pub fn progress_bar() -> Result<impl FnMut(Ratio) -> ControlFlow<()>> {
    const STEPS: u32 = 1000;
    let style = ProgressStyle::with_template("{spinner} Reading the log [{bar:30}] {percent}%")?;
    let bar = ProgressBar::new(STEPS.into())
        .with_style(style.progress_chars("=> ").tick_chars("|/-\\ "))
        .with_finish(ProgressFinish::AndClear);
    Ok(move |read: Ratio| {
        bar.set_position(read.scale(STEPS).into());
        bar.tick();
        ControlFlow::Continue(())
    })
}
