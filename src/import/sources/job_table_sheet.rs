//! A sheet of the tables that each job, or each plan, changes.

use crate::import::catalog::qualified;
use crate::import::fact::JobTable;
use crate::import::log::columns::{JOB, OP, PLAN, SCHEMA, TABLE, UR};
use crate::import::notice::Notice;
use crate::import::sheet::{Columns, fold, for_each_row};
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::scenario::{Name, Patterns};

/// With figures in any other column, this may be a log or a sheet of changes whose headings we
/// don't know.
const HEADINGS: &str = "job jobname corrid correlationid plan planname table tables tablename tbname \
    schema owner creator note notes remark remarks comment comments description program";

pub struct JobTableSheet;

fn columns() -> Columns {
    let table = TABLE.or(&["table", "tables", "tablename", "tbname"]);
    Columns {
        all: vec![JOB, PLAN, SCHEMA, table],
        needed: vec![vec![JOB, PLAN], vec![table]],
        ..Columns::default()
    }
}

impl Source for JobTableSheet {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        let is_other = |title: &str| {
            !HEADINGS
                .split_whitespace()
                .any(|known| known == fold(title))
        };
        let is_a_log = [UR, OP]
            .iter()
            .any(|&column| head.has_header(&Columns::needing(&[column, TABLE], true)));
        head.has_header(&columns()) && !is_a_log && !head.has_a_figure_under(&columns(), is_other)
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let mut above = None;
        for_each_row(lines, columns(), emit, |row, emit| {
            if let Some(remark) = row.remark().filter(|_| row.get(TABLE).is_none()) {
                emit(row.line, Notice::Skipped(remark.into()).into());
                return Ok(());
            }
            let own = [PLAN, JOB].map(|column| row.name(column).map(Name::new));
            let own = Some(own).filter(|names| names.iter().any(Option::is_some));
            let whose = own
                .or(above.take())
                .ok_or_else(|| row.error("the first row must name its job"))?;
            // A job with no table may change any.
            for table in Patterns::parse(row.name(TABLE).unwrap_or("*")).0 {
                let [plan, job] = whose.clone();
                let table = qualified(row.name(SCHEMA), table.as_str());
                emit(row.line, Fact::JobTable(JobTable { plan, job, table }));
            }
            above = Some(whose);
            Ok(())
        })
    }
}
