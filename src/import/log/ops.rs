//! What the values of a log's `op` column mean.

use foldhash::HashMap;

use super::columns::TABLE;
use super::event::Action;
use super::sheet_log::Places;
use super::sheet_log::count;
use crate::import::error::InputError;
use crate::import::options::Reading;
use crate::import::sheet::Row;
use crate::load::shell_word;
use crate::scenario::{Name, OpMeaning, OpWords};
use crate::staging::Ending;
use crate::text::cut;

#[derive(Clone, Copy)]
enum Op {
    /// This holds the counts of one row.
    Change([u64; 3]),
    /// This ends a transaction only on a line with no table. Elsewhere, the same letters mean create
    /// and read.
    EndWithoutTable(Ending),
    Other(Action),
}

fn op_of_word(word: &str) -> Option<Op> {
    Some(match word {
        "insert" | "i" => Op::Change([1, 0, 0]),
        "update" | "u" => Op::Change([0, 1, 0]),
        "delete" | "d" => Op::Change([0, 0, 1]),
        "commit" => Op::Other(Action::End(Ending::Commit)),
        "rollback" => Op::Other(Action::End(Ending::Rollback)),
        "c" => Op::EndWithoutTable(Ending::Commit),
        "r" => Op::EndWithoutTable(Ending::Rollback),
        "truncate" => Op::Other(Action::WholeTable),
        "skip" => Op::Other(Action::Nothing),
        _ => return op_of_entry_type(word),
    })
}

/// Reads one of CDC's entry types, given in lower case.
fn op_of_entry_type(word: &str) -> Option<Op> {
    Some(match word {
        "pt" | "px" => Op::Change([1, 0, 0]),
        // We read FI and FD, which a row filter makes of an update, as that update.
        "up" | "ua" | "fi" | "fd" => Op::Change([0, 1, 0]),
        "dl" => Op::Change([0, 0, 1]),
        "cm" => Op::Other(Action::End(Ending::Commit)),
        "rb" => Op::Other(Action::End(Ending::Rollback)),
        "rr" => Op::Other(Action::Refresh),
        // An update is counted with its before image, which these repeat.
        "ub" | "br" | "fb" => Op::Other(Action::Nothing),
        "cr" | "rs" | "md" | "ay" | "az" | "rc" | "rz" | "jm" | "ej" | "rg" => {
            Op::Other(Action::WholeTable)
        }
        _ => return None,
    })
}

pub fn is_entry_type(cell: &str) -> bool {
    op_of_entry_type(&cell.to_lowercase()).is_some()
}

pub struct Ops {
    own_words: OpWords,
    /// Each spelling so far, so that a cell costs one lookup.
    known: HashMap<String, Op>,
}

impl Ops {
    pub fn new(reading: &Reading) -> Self {
        Self {
            own_words: reading.settings.ops.clone(),
            known: HashMap::default(),
        }
    }

    pub fn action(&mut self, row: Row, places: &Places) -> Result<Action, InputError> {
        let cell = row.at(places.op);
        let op = match self.known.get(cell) {
            Some(&op) => op,
            None => self
                .learn(cell)
                .ok_or_else(|| row.error(unknown_op(cell)))?,
        };
        match op {
            Op::Change(one_row) => {
                let rows = count(row, places.rows)?.unwrap_or(1);
                Ok(Action::change(one_row.map(|count| count * rows).into()))
            }
            Op::EndWithoutTable(ending) if row.get(TABLE).is_none() && row.header.has(TABLE) => {
                Ok(Action::End(ending))
            }
            Op::EndWithoutTable(_) => Err(row.error(unknown_op(cell))),
            Op::Other(action) => Ok(action),
        }
    }

    fn learn(&mut self, cell: &str) -> Option<Op> {
        let word = Name::new(cell);
        let own = self.own_words.0.iter().find(|(own, _)| own.is(&word));
        let meaning = own.map(|(_, meaning)| OpMeaning::to_string(meaning));
        let op = op_of_word(meaning.as_deref().unwrap_or(word.key()))?;
        self.known.insert(cell.to_owned(), op);
        Some(op)
    }
}

fn unknown_op(cell: &str) -> String {
    if cell.is_empty() {
        return "this row has no `op`: fill it in, or remove the row".into();
    }
    let op = cut(cell, 40);
    format!(
        "`op` is `{op}`, and not insert, update, delete, commit or rollback: say which it is, or \
         skip it, as with --op {}=update",
        shell_word(&op)
    )
}
