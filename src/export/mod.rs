//! A `Plan` as bytes, with a file for each format. Text, Markdown and HTML all show one `Report`.

mod cl;
mod config;
mod csv;
mod html;
mod input;
pub mod json;
mod json_text;
mod markdown;
mod oss;
pub mod text;
mod xlsx;

use std::io::Write;
use std::path::Path;

use clap::ValueEnum;
pub use input::ExportInput;
pub use xlsx::is_panic_caught;

use crate::plan::WhatIfResults;
use crate::report::request::Request;
use crate::report::{PAGE_WIDTH, Report, sections};
use crate::scenario::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Json,
    Csv,
    Html,
    Xlsx,
    Config,
    Cl,
    Oss,
}

impl Format {
    /// The first is the usual one.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["txt", "text"],
            Self::Markdown => &["md", "markdown"],
            Self::Json => &["json"],
            Self::Csv => &["csv"],
            Self::Html => &["html", "htm"],
            Self::Xlsx => &["xlsx"],
            Self::Config => &["cfg", "conf", "config"],
            Self::Cl => &["cl", "clp", "clle"],
            Self::Oss => &["sh", "oss"],
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        Self::value_variants()
            .iter()
            .copied()
            .find(|format| format.extensions().contains(&extension.as_str()))
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Text => "text: a report",
            Self::Markdown => "markdown: a report",
            Self::Json => "json: for scripts",
            Self::Csv => "csv: inputs and figures",
            Self::Html => "html: a page with charts",
            Self::Xlsx => "xlsx: a workbook with live formulas",
            Self::Config => "config: the keyword",
            Self::Cl => "cl: the compare jobs",
            Self::Oss => "oss: the load script",
        }
    }
}

/// Whatever is wrong with the scenario is found before the first byte is written.
pub fn export_to(
    out: &mut dyn Write,
    input: &ExportInput,
    format: Format,
) -> Result<(), ExportError> {
    let ExportInput {
        plan,
        origin,
        is_brief,
        replay,
    } = input;
    plan.require_complete()?;
    if *is_brief {
        let request = Request {
            plan,
            staging: plan.require_staging()?,
            origin,
            replay: *replay,
        }
        .page();
        return Ok(out.write_all(&document(&request, format).ok_or(ExportError::NoBrief)?)?);
    }
    if replay.is_some() && !matches!(format, Format::Text | Format::Markdown | Format::Html) {
        return Err(ExportError::NoLog);
    }
    let results = WhatIfResults::of(plan, None);
    let cases = results.complete()?;
    let bytes = match format {
        Format::Text | Format::Markdown | Format::Html => {
            document(&sections::report(plan, &cases, origin, *replay), format).unwrap_or_default()
        }
        Format::Json => return Ok(json::write_plan(out, plan, &cases)?),
        Format::Csv => csv::render(plan)?,
        Format::Xlsx => xlsx::guarded(|| xlsx::render(plan, &cases, origin))?,
        Format::Config => config::render(plan, origin)?.into(),
        Format::Cl => cl::render(plan)?.into(),
        Format::Oss => oss::render(plan)?.into(),
    };
    Ok(out.write_all(&bytes)?)
}

/// `None` in a format that isn't for reading.
fn document(report: &Report, format: Format) -> Option<Vec<u8>> {
    match format {
        Format::Text => Some(text::render(report, PAGE_WIDTH).into()),
        Format::Markdown => Some(markdown::render(report).into()),
        Format::Html => Some(html::render(report).into()),
        _ => None,
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The scenario lacks something that the format needs, or holds something that it can't.
    #[error(transparent)]
    Scenario(#[from] Problem),
    #[error("the workbook can't be written: {0}")]
    Workbook(#[from] rust_xlsxwriter::XlsxError),
    #[error(
        "the workbook can't be written, because its temporary files can't: is {} full?",
        std::env::temp_dir().display()
    )]
    TemporaryFiles,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Csv(#[from] ::csv::Error),
    #[error("the change request is a page: export it as text, markdown or html")]
    NoBrief,
    #[error("a log is shown in a report: export it as text, markdown or html")]
    NoLog,
}
