//! The one list of exports. The command line and the editor's menu both come from it.

use std::io::Write;
use std::path::Path;

use clap::builder::PossibleValue;

use super::input::{ExportError, ExportInput};
use super::{cl, config, csv, html, json, markdown, oss, text, xlsx};
use crate::plan::Plan;
use crate::report::{PAGE_WIDTH, Report};

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub name: &'static str,
    /// The first extension is the usual one.
    pub extensions: &'static [&'static str],
    pub menu_entry: &'static str,
    /// Says whether the scenario has the planner that this export is for.
    pub is_offered: fn(&Plan) -> bool,
    pub writer: Writer,
}

#[derive(Clone, Copy, Debug)]
pub enum Writer {
    /// It lays out a report, which may be the one-page request.
    Report(fn(&Report) -> String),
    /// It writes a few lines for a machine to run, and may refuse a name that can't go in them.
    Script(fn(&ExportInput) -> Result<String, crate::scenario::Problem>),
    Data(fn(&mut dyn Write, &ExportInput) -> Result<(), ExportError>),
}

#[rustfmt::skip]
pub const FORMATS: &[Format] = &[
    format("text", &["txt", "text"], "a report", any, Writer::Report(|report| text::render(report, PAGE_WIDTH))),
    format("markdown", &["md", "markdown"], "a report", any, Writer::Report(markdown::render)),
    format("json", &["json"], "figures for scripts", any, Writer::Data(json::write_plan)),
    format("csv", &["csv"], "inputs and figures", any, Writer::Data(csv::write)),
    format("html", &["html", "htm"], "a page with charts", any, Writer::Report(html::render)),
    format("xlsx", &["xlsx"], "a workbook with live formulas", any, Writer::Data(xlsx::write)),
    format("config", &["cfg", "conf", "config"], "the keyword", has_a_size,  Writer::Script(config::render)),
    format("cl", &["cl", "clp", "clle"], "the compare jobs", has_a_compare, Writer::Script(cl::render)),
    format("oss", &["sh", "oss"], "the load script", has_a_load, Writer::Script(oss::render)),
];

fn has_a_size(plan: &Plan) -> bool {
    plan.staging.is_some()
}

fn has_a_compare(plan: &Plan) -> bool {
    plan.scenario.compare.is_some()
}

fn has_a_load(plan: &Plan) -> bool {
    plan.scenario.load.is_some()
}

const fn format(
    name: &'static str,
    extensions: &'static [&'static str],
    menu_entry: &'static str,
    is_offered: fn(&Plan) -> bool,
    writer: Writer,
) -> Format {
    Format {
        name,
        extensions,
        menu_entry,
        is_offered,
        writer,
    }
}

fn any(_: &Plan) -> bool {
    true
}

impl Format {
    pub const TEXT: Self = FORMATS[0];

    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        FORMATS
            .iter()
            .copied()
            .find(|format| format.extensions.contains(&extension.as_str()))
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Format {}

impl clap::ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        FORMATS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.menu_entry))
    }
}
