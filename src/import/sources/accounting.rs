//! Db2's accounting records (SMF 101), as a monitor or the public decoder prints them. Each row is a
//! thread, which may have many transactions.

use compact_str::CompactString;

use super::thread_times::{self, Times};
use crate::import::jobs::{Extracts, Jobs, Thread};
use crate::import::log::columns::{self, JOB, OP, PLAN, SCHEMA, TABLE, UR};
use crate::import::log::sheet_log::count;
use crate::import::notice::Notice;
use crate::import::sheet::Content::{Figure, Label};
use crate::import::sheet::{Column, Columns, Header, Place, Row, Sheet, fold, is_total};
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::scenario::LogColumns;
use crate::staging::RowCounts;
use crate::text::unguard_cell;

// The short headings are the decoder's. Its Ins, Upd and Del count statements, and are never read.
const INSERTS: Column = columns::INSERTS.or(&["rowsins", "rowsinserted"]);
const UPDATES: Column = columns::UPDATES.or(&["rowsupd", "rowsupdated"]);
const DELETES: Column = columns::DELETES.or(&["rowsdel", "rowsdeleted"]);
const COMMITS: Column = Column::for_key(LogColumns::COMMITS)
    .or(&["commit"])
    .holding(Figure);
const ROLLBACKS: Column = Column::named("rollbacks")
    .or(&["abort", "aborts"])
    .holding(Figure);
const LOG_RECORDS: Column = Column::for_key(LogColumns::LOG_RECORDS)
    .or(&["logrec"])
    .holding(Figure);
const MEMBER: Column = Column::for_key(LogColumns::SUBSYSTEM)
    .or(&["member", "membername", "ssid"])
    .holding(Label);

pub struct Accounting;

fn columns(needed: &[&[Column]], reading: &Reading) -> Columns {
    let whose = [PLAN, JOB, MEMBER, SCHEMA, TABLE];
    let counts = [INSERTS, UPDATES, DELETES, COMMITS, ROLLBACKS, LOG_RECORDS];
    Columns {
        all: [&whose[..], &thread_times::COLUMNS, &counts].concat(),
        needed: needed.iter().map(|choice| choice.to_vec()).collect(),
        counts: vec![],
        expected: "Accounting needs commits, plan, job, start and end, and the rows, not the \
                   statements, as inserts, updates and deletes.",
        renamed: Some(reading.headings()),
    }
}

impl Source for Accounting {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool {
        let has_with_commits =
            |column| head.has_header(&Columns::needing(&[column, COMMITS], true));
        let is_a_log = has_with_commits(UR) || has_with_commits(OP);
        !is_a_log && head.has_header(&columns(&[&[COMMITS], &[PLAN, JOB]], reading))
    }

    fn read(&self, lines: Lines, reading: &Reading, emit: Emit) -> Result<(), InputError> {
        let needed: [&[Column]; 6] = [
            &[COMMITS],
            &[thread_times::END],
            &[thread_times::START, thread_times::ELAPSED],
            &[INSERTS],
            &[UPDATES],
            &[DELETES],
        ];
        let mut sheet = Sheet::open(lines, columns(&needed, reading))?;
        let mut places = Places::new(sheet.header())?;
        let mut times = Times::new(sheet.header())?;
        let mut jobs = Jobs::default();
        let mut extracts = Extracts::new(&reading.settings.accounting);
        let mut table = CompactString::default();
        while let Some(row) = sheet.next_row()? {
            if row.header.line() != places.header_line {
                places = Places::new(row.header)?;
                times.find_columns(row.header)?;
            }
            match places.thread(row, &mut times, &mut table) {
                Ok(thread) => {
                    extracts.see(&thread);
                    if thread.rows.all() > 0 || thread.log_records > 0 {
                        jobs.add_thread(&thread).map_err(|why| row.error(why))?;
                    }
                }
                Err(_) if is_a_total(row) => {
                    emit(row.line, Notice::Skipped("a total".into()).into())
                }
                Err(error) => emit(
                    row.line,
                    Notice::Skipped(row.remark().ok_or(error)?.into()).into(),
                ),
            }
        }
        sheet.finish(&mut |line, notice| emit(line, notice.into()));
        times.require_no_doubt()?;
        emit(0, Fact::Jobs(jobs));
        for extract in extracts.by_member {
            emit(0, Fact::Extract(extract));
        }
        Ok(())
    }
}

fn is_a_total(row: Row) -> bool {
    let mut cells = row.cells.iter().map(str::trim);
    cells.find(|cell| !cell.is_empty()).is_some_and(is_total)
}

/// Where the columns are, under one header.
struct Places {
    header_line: u64,
    plan: Place,
    job: Place,
    member: Place,
    schema: Place,
    table: Place,
    inserts: Place,
    updates: Place,
    deletes: Place,
    commits: Place,
    rollbacks: Place,
    log_records: Place,
}

impl Places {
    fn new(header: &Header) -> Result<Self, InputError> {
        require_rows(header)?;
        Ok(Self {
            header_line: header.line(),
            plan: header.place(PLAN),
            job: header.place(JOB),
            member: header.place(MEMBER),
            schema: header.place(SCHEMA),
            table: header.place(TABLE),
            inserts: header.place(INSERTS),
            updates: header.place(UPDATES),
            deletes: header.place(DELETES),
            commits: header.place(COMMITS),
            rollbacks: header.place(ROLLBACKS),
            log_records: header.place(LOG_RECORDS),
        })
    }

    /// `table` lends its room to the table's whole name.
    fn thread<'a>(
        &self,
        row: Row<'a>,
        times: &mut Times,
        table: &'a mut CompactString,
    ) -> Result<Thread<'a>, InputError> {
        let figure = |place| count(row, place).map(Option::unwrap_or_default);
        let rows = |place: Place| {
            let missing = || {
                row.error(format!(
                    "this thread has no count of {}: give 0 if it had none",
                    place.name
                ))
            };
            count(row, place)?.ok_or_else(missing)
        };
        let table = match [row.at(self.schema), row.at(self.table)] {
            ["", bare] | [_, bare @ ""] => bare,
            [schema, bare] => {
                *table = [schema, ".", bare].into_iter().collect();
                table.as_str()
            }
        };
        let (start, end) = times.read(row)?;
        Ok(Thread {
            plan: unguard_cell(row.at(self.plan)),
            job: row.at(self.job),
            member: row.at(self.member),
            table,
            start,
            end,
            rows: RowCounts {
                inserts: rows(self.inserts)?,
                updates: rows(self.updates)?,
                deletes: rows(self.deletes)?,
            },
            commits: figure(self.commits)?.saturating_add(figure(self.rollbacks)?),
            log_records: figure(self.log_records)?,
        })
    }
}

/// One statement may change millions of rows, so a count of statements is no bound.
fn require_rows(header: &Header) -> Result<(), InputError> {
    let is_the_decoders = header.has_heading("thdend");
    for (column, short) in [(INSERTS, "ins"), (UPDATES, "upd"), (DELETES, "del")] {
        let heading = header
            .position(column)
            .map_or("", |at| header.title(at))
            .to_lowercase();
        let names_statements = heading.contains("stmt") || heading.contains("statement");
        if names_statements || (is_the_decoders && fold(&heading) == short) {
            let name = column.name;
            return Err(InputError::new(format!(
                "the {name} must be a count of rows, such as the decoder's Rows{short}, and not of \
                 statements: one statement may change any number of rows"
            )));
        }
    }
    Ok(())
}
