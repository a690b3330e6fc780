//! A log analyser's list of changes, in any order, each with its position and that of its commit.

use crate::import::log::Layout;
use crate::import::log::columns::{JOB, OP, PLAN, ROWS, SCHEMA, TABLE, TIME, UR, log_columns};
use crate::import::log::event::Log;
use crate::import::log::event::{Action, Event, NEVER, Order};
use crate::import::log::ops::Ops;
use crate::import::log::sheet_log::SheetLog;
use crate::import::sheet::Content::Label;
use crate::import::sheet::{Column, Columns, Row, Sheet};
use crate::import::source::{Head, InputError, Lines, Reading};
use crate::scenario::LogColumns;
use crate::text::cut;

const POSITION: Column = Column::for_key(LogColumns::POSITION).holding(Label);
const COMMIT_POSITION: Column = Column::for_key(LogColumns::COMMIT_POSITION);

pub struct ChangeList;

fn columns(needed: &[&[Column]], reading: &Reading) -> Columns {
    let all = [
        UR,
        SCHEMA,
        TABLE,
        PLAN,
        JOB,
        TIME,
        OP,
        ROWS,
        POSITION,
        COMMIT_POSITION,
    ];
    Columns {
        expected: "A change list needs the columns op, table, position and commit_position.",
        ..log_columns(&all, needed, &[ROWS], reading)
    }
}

impl Layout for ChangeList {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool {
        head.has_header(&columns(&[&[OP], &[COMMIT_POSITION]], reading))
    }

    fn open(&self, lines: Lines, reading: &Reading) -> Result<Log, InputError> {
        let columns = columns(&[&[OP], &[POSITION], &[COMMIT_POSITION]], reading);
        let mut ops = Ops::new(reading);
        let sheet = Sheet::open(lines, columns)?;
        Ok(SheetLog::open(
            sheet,
            Order::ByPosition,
            move |row, places, event| {
                event.action = ops.action(row, places)?;
                read_positions(row, event).map_err(|why| row.error(why))
            },
        ))
    }
}

fn read_positions(row: Row, event: &mut Event) -> Result<(), String> {
    let given = row.get(COMMIT_POSITION);
    let commit = given
        .map(|cell| position(cell, COMMIT_POSITION))
        .transpose()?;
    let own = || position(row.get(POSITION).unwrap_or_default(), POSITION);
    if event.ur.is_empty() {
        event.ur.push_str(given.unwrap_or("open"));
    }
    let (own, commit) = match event.action {
        Action::Change(_) => (own()?, commit.unwrap_or(NEVER)),
        Action::End(_) => commit.map_or_else(own, Ok).map(|end| (end, end))?,
        _ => (0, NEVER),
    };
    if commit < own {
        return Err(format!(
            "the commit, at {commit:X}, is before its change, at {own:X}"
        ));
    }
    event.position = own;
    event.commit_position = Some(commit);
    Ok(())
}

/// Reads an RBA or an LRSN, in hexadecimal, bare or as `X'..'`.
fn position(text: &str, column: Column) -> Result<u128, String> {
    let quoted = text
        .strip_prefix(['X', 'x'])
        .and_then(|rest| rest.strip_prefix('\'')?.strip_suffix('\''));
    let digits = quoted.unwrap_or(text);
    let is_hexadecimal = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u128::from_str_radix(digits, 16)
        .ok()
        .filter(|_| is_hexadecimal)
        .ok_or_else(|| {
            format!(
                "`{}` is `{}`, and not up to 32 hexadecimal digits, such as 00C4 or X'00C4'",
                column.name,
                cut(text, 40)
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_hexadecimal_of_any_width() {
        for text in ["C4", "00c4", "X'00C4'"] {
            assert_eq!(position(text, POSITION), Ok(0xc4));
        }
        for text in ["", "+C4", "1.2E+10", "X'C4"] {
            assert!(position(text, POSITION).is_err(), "{text}");
        }
    }
}
