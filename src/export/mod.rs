//! A `Plan` as bytes, with a file for each format. Text, Markdown and HTML all show one `Report`.

pub mod cl;
mod config;
mod csv;
mod formats;
mod html;
mod input;
pub mod json;
mod json_text;
mod markdown;
mod oss;
pub mod text;
mod xlsx;

use std::io::Write;

pub use formats::{FORMATS, Format, Writer};
pub use input::{ExportError, ExportInput};

use crate::report::{Block, request, sections, signature};

/// Whatever is wrong with the scenario is found before the first byte is written.
pub fn export_to(
    out: &mut dyn Write,
    input: &ExportInput,
    format: Format,
) -> Result<(), ExportError> {
    let plan = &*input.plan;
    let origin = &input.origin;
    let replay = input.replay;
    plan.require_complete()?;
    let text = match format.writer {
        Writer::Report(render) if input.is_brief => {
            let mut page = match plan.compare_section().filter(|_| plan.staging.is_none()) {
                Some((section, compare)) => request::compare_page(plan, origin, section, compare),
                None => request::page(plan, origin, replay)?,
            };
            page.text(signature::REPORT);
            render(&page)
        }
        Writer::Report(render) => {
            // A report may be long, and only its start is read to know it again.
            let mut report = sections::report(plan, origin, replay)?;
            report
                .blocks
                .insert(0, Block::Text(signature::REPORT.into()));
            render(&report)
        }
        _ if input.is_brief => return Err(ExportError::NoBrief),
        _ if replay.is_some() => return Err(ExportError::NoLog),
        Writer::Script(render) => render(input)?,
        Writer::Data(write) => return write(out, input),
    };
    Ok(out.write_all(text.as_bytes())?)
}
