//! Db2's accounting records (SMF 101), as a monitor or the public decoder prints them. Each row is a
//! thread, which may have many transactions.

use crate::import::log::clock::Clock;
use crate::import::log::columns::{COUNTS, END, JOB, OP, PLAN, SCHEMA, START, TABLE, UR};
use crate::import::log::sheet_log::{count, row_counts};
use crate::import::sheet::Content::{Figure, Label, Time};
use crate::import::sheet::{Column, Columns, Row, Sheet, fold};
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::quantity::LogTime;
use crate::scenario::LogColumns;
use crate::staging::{Thread, Who};

// The short headings are the decoder's. Its Ins, Upd and Del count statements, and are never read.
const ROWS: [Column; 3] = [
    COUNTS[0].or(&["rowsins", "rowsinserted"]),
    COUNTS[1].or(&["rowsupd", "rowsupdated"]),
    COUNTS[2].or(&["rowsdel", "rowsdeleted"]),
];
const COMMITS: Column = Column::for_key(LogColumns::COMMITS)
    .or(&["commit"])
    .holding(Figure);
const ROLLBACKS: Column = Column::named("rollbacks")
    .or(&["abort", "aborts"])
    .holding(Figure);
const LOG_RECORDS: Column = Column::for_key(LogColumns::LOG_RECORDS)
    .or(&["logrec"])
    .holding(Figure);
const THREAD_START: Column = START.or(&["starttime", "begintime", "thdstart"]);
const THREAD_END: Column = END.or(&["endtime", "thdend"]);
const DATE: Column = Column::for_key(LogColumns::DATE).holding(Time);
const ELAPSED: Column = Column::for_key(LogColumns::ELAPSED)
    .or(&["cl1elap"])
    .holding(Label);
const SUBSYSTEM: Column = Column::for_key(LogColumns::SUBSYSTEM)
    .or(&["ssid"])
    .holding(Label);

pub struct Accounting;

fn columns(needed: &[&[Column]], reading: &Reading) -> Columns {
    let whose = [PLAN, JOB, SUBSYSTEM, SCHEMA, TABLE];
    let when = [DATE, THREAD_START, THREAD_END, ELAPSED];
    Columns {
        all: [&whose[..], &when, &ROWS, &[COMMITS, ROLLBACKS, LOG_RECORDS]].concat(),
        needed: needed.iter().map(|choice| choice.to_vec()).collect(),
        counts: ROWS.into(),
        expected: "Accounting needs commits, plan, job, start and end, and the rows, not the \
                   statements, as inserts, updates and deletes.",
        renamed: Some(reading.headings()),
    }
}

impl Source for Accounting {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool {
        let is_a_log = [UR, OP]
            .iter()
            .any(|&own| head.has_header(&Columns::needing(&[own, COMMITS], true)));
        !is_a_log && head.has_header(&columns(&[&[COMMITS], &[PLAN, JOB]], reading))
    }

    fn read(&self, lines: Lines, reading: &Reading, emit: Emit) -> Result<(), InputError> {
        let needed = [
            &[COMMITS][..],
            &[THREAD_END],
            &[THREAD_START, ELAPSED],
            &ROWS,
        ];
        let mut sheet = Sheet::open(lines, columns(&needed, reading))?;
        let mut clock = Clock::default();
        clock.does_order_depend_on_it = true;
        let mut is_first = true;
        while let Some(row) = sheet.next_row()? {
            if std::mem::take(&mut is_first) {
                require_rows(row)?;
            }
            match thread(row, &mut clock) {
                Ok(thread) if thread.all_rows() == 0 => {}
                Ok(thread) => emit(row.line, Fact::Thread(thread)),
                Err(error) => emit(row.line, Fact::Skipped(row.remark()?.ok_or(error)?.into())),
            }
        }
        sheet.finish(emit);
        clock.doubt().map(drop).map_err(InputError::new)
    }
}

/// One statement may change millions of rows, so a count of statements is no bound.
fn require_rows(row: Row) -> Result<(), InputError> {
    let is_decoders = row.header.has_heading("thdend");
    for (column, short) in ROWS.into_iter().zip(["ins", "upd", "del"]) {
        let heading = row
            .header
            .position(column)
            .map(|at| row.header.title(at).to_lowercase());
        let names_statements =
            |heading: &String| heading.contains("stmt") || heading.contains("statement");
        let is_decoders_own = heading
            .as_ref()
            .is_none_or(|heading| fold(heading) == short);
        if heading.as_ref().is_some_and(names_statements) || (is_decoders && is_decoders_own) {
            let name = column.name;
            return Err(InputError::new(format!(
                "the {name} must be a count of rows, such as the decoder's Rows{short}, and not of \
                 statements: one statement may change any number of rows"
            )));
        }
    }
    Ok(())
}

fn thread(row: Row, clock: &mut Clock) -> Result<Thread, InputError> {
    let [
        plan,
        job,
        subsystem,
        schema,
        table,
        date,
        start,
        end,
        elapsed,
        inserts,
        updates,
        deletes,
    ] = row.first_cells();
    let figure =
        |column| count(row.get(column).unwrap_or_default(), column).map_err(|why| row.error(why));
    let rows = row_counts([inserts, updates, deletes]).map_err(|why| row.error(why))?;
    let has_no_date =
        |time: &str| time.find([':', '.']).is_some_and(|at| at <= 2) && !time.contains(' ');
    let with_date = |time: &str| {
        if has_no_date(time) {
            format!("{date} {time}")
        } else {
            time.to_owned()
        }
    };
    let no_time = |column: Column| row.error(format!("this thread has no {}", column.name));
    let ended = clock
        .time_at(&with_date(end), row.line)?
        .ok_or_else(|| no_time(END))?;
    let started = match elapsed.replace(',', ".").parse::<f64>() {
        Ok(seconds) if (0.0..1e8).contains(&seconds) => {
            ended.0 - seconds.ceil() as i64 * LogTime::SECOND
        }
        _ => match clock
            .time_at(&with_date(start), row.line)?
            .ok_or_else(|| no_time(START))?
            .0
        {
            // It started on the day before, or else the clocks went back.
            later if later > ended.0 && has_no_date(start) => later - LogTime::DAY,
            later if later > ended.0 => ended.0.min(later - 60 * LogTime::MINUTE),
            started => started,
        },
    };
    let table = if schema.is_empty() || table.is_empty() {
        table.to_owned()
    } else {
        format!("{schema}.{table}")
    };
    let mut thread = Thread {
        end: ended,
        start: LogTime(started),
        who: Who {
            plan: plan.into(),
            job: job.into(),
            subsystem: subsystem.into(),
        },
        rows: vec![(table, rows)],
        commits: figure(COMMITS)?
            .unwrap_or(0)
            .saturating_add(figure(ROLLBACKS)?.unwrap_or(0)),
        log_records: figure(LOG_RECORDS)?.unwrap_or(0),
    };
    thread.count_hidden_work();
    Ok(thread)
}
