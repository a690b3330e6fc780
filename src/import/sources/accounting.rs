//! Db2's accounting records (SMF 101), as a monitor or the public decoder prints them. Each row is a
//! thread, which may have many transactions.

use compact_str::format_compact;

use super::thread_times::{self, Times};
use crate::import::accounted::Thread;
use crate::import::jobs::{JobKey, in_capitals};
use crate::import::log::clock::Clock;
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
        let mut clock = Clock::default();
        clock.does_order_depend_on_it = true;
        let mut header_line = sheet.header().line();
        let mut thread_in = reader_under(sheet.header())?;
        let mut has_threads = false;
        while let Some(row) = sheet.next_row()? {
            if row.header.line() != header_line {
                header_line = row.header.line();
                thread_in = reader_under(row.header)?;
            }
            let fact = match thread_in(row, &mut clock) {
                Ok(thread) => Fact::Thread(thread),
                Err(_) if is_a_total(row) => Notice::Skipped("a total".into()).into(),
                Err(error) => Notice::Skipped(row.remark().ok_or(error)?.into()).into(),
            };
            has_threads |= matches!(fact, Fact::Thread(_));
            emit(row.line, fact);
        }
        if !has_threads {
            return Err(InputError::new("there are no threads under the header"));
        }
        sheet.finish(&mut |line, notice| emit(line, notice.into()));
        clock.doubt().map(drop).map_err(InputError::new)
    }
}

fn is_a_total(row: Row) -> bool {
    let mut cells = row.cells.iter().map(str::trim);
    cells.find(|cell| !cell.is_empty()).is_some_and(is_total)
}

/// Finds the columns once, and gives a function that reads each row under that header.
fn reader_under(
    header: &Header,
) -> Result<impl Fn(Row, &mut Clock) -> Result<Thread, InputError> + use<>, InputError> {
    require_rows(header)?;
    let times = Times::under(header);
    let place = |column| header.place(column);
    let [plan, job, member, schema, table] = [PLAN, JOB, MEMBER, SCHEMA, TABLE].map(place);
    let [inserts, updates, deletes] = [INSERTS, UPDATES, DELETES].map(place);
    let [commits, rollbacks, log_records] = [COMMITS, ROLLBACKS, LOG_RECORDS].map(place);
    Ok(move |row: Row, clock: &mut Clock| {
        let figure = |place| count(row, place).map(Option::unwrap_or_default);
        let rows = |place: Place| {
            let missing = || {
                format!(
                    "this thread has no count of {}: give 0 if it had none",
                    place.name
                )
            };
            count(row, place)?.ok_or_else(|| row.error(missing()))
        };
        let (start, end) = times.read(row, clock)?;
        Ok(Thread {
            job: JobKey::new(unguard_cell(row.at(plan)), row.at(job)),
            member: in_capitals(row.at(member)),
            table: match (row.at(schema), row.at(table)) {
                ("", bare) | (_, bare @ "") => bare.into(),
                (schema, bare) => format_compact!("{schema}.{bare}"),
            },
            start,
            end,
            rows: RowCounts {
                inserts: rows(inserts)?,
                updates: rows(updates)?,
                deletes: rows(deletes)?,
            },
            commits: figure(commits)?.saturating_add(figure(rollbacks)?),
            log_records: figure(log_records)?,
        })
    })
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
