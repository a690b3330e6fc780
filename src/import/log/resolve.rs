//! Gives a raw row its meaning: what it does, and to which table.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::raw::{Layout, RawRow};
use crate::import::error::{InputError, require_legible};
use crate::scenario::{Name, NameIndex, Scenario, TableId};
use crate::staging::{Ending, Operation};
use crate::text::{join, unguard_cell};

/// A column of ids mistaken for tables must not fill memory.
const MOST_UNKNOWN: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Op {
    Change(Operation),
    End(Ending),
}

const OPS: [(&str, Op); 5] = [
    ("update", Op::Change(Operation::Update)),
    ("insert", Op::Change(Operation::Insert)),
    ("delete", Op::Change(Operation::Delete)),
    ("commit", Op::End(Ending::Commit)),
    ("rollback", Op::End(Ending::Rollback)),
];

#[derive(Clone, Copy)]
pub enum Deed {
    Change(Operation, TableId),
    End(Ending),
}

pub struct LogRow<'a> {
    pub ur: &'a [u8],
    pub deed: Deed,
    pub plan: &'a [u8],
}

pub struct Resolver<'a> {
    index: NameIndex<'a, TableId>,
    /// Each spelling met so far, so that a row costs one lookup.
    tables: HashMap<Box<[u8]>, Option<TableId>>,
    plans: HashMap<Box<[u8]>, Name>,
    unknown: BTreeMap<String, Name>,
}

impl<'a> Resolver<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self {
            index: scenario.table_index(),
            tables: HashMap::default(),
            plans: HashMap::default(),
            unknown: BTreeMap::new(),
        }
    }

    /// `None` for a row that holds no event.
    pub fn resolve<'r>(
        &mut self,
        layout: &Layout,
        raw: RawRow<'r>,
    ) -> Result<Option<LogRow<'r>>, String> {
        let op = raw.cell(layout.op);
        let Some(&(_, op)) = OPS
            .iter()
            .find(|(word, _)| op.eq_ignore_ascii_case(word.as_bytes()))
        else {
            if layout.header.is_furniture(&raw.to_record()) {
                return Ok(None);
            }
            let op = String::from_utf8_lossy(op);
            return Err(format!(
                "`op` is `{op}`, and not insert, update, delete, commit or rollback"
            ));
        };
        let ur = raw.cell(layout.ur);
        if ur.is_empty() {
            return Err("this row has no `ur`, the id of its unit of recovery".into());
        }
        if (layout.header.width()..raw.width()).any(|at| !raw.cell(at).is_empty()) {
            return Err(
                "this row has more cells than the header: quote a value that holds the delimiter"
                    .into(),
            );
        }
        let deed = match op {
            Op::End(ending) => Deed::End(ending),
            Op::Change(operation) => match self.table(raw.cell(layout.table))? {
                Some(table) => Deed::Change(operation, table),
                None => return Ok(None),
            },
        };
        Ok(Some(LogRow {
            ur,
            deed,
            plan: raw.cell(layout.plan),
        }))
    }

    fn table(&mut self, cell: &[u8]) -> Result<Option<TableId>, String> {
        if let Some(&known) = self.tables.get(cell) {
            return Ok(known);
        }
        let name = name_in(cell)?.ok_or("this change has no table")?;
        let found = self.index.row_of(&name);
        if found.is_none() {
            if self.unknown.len() == MOST_UNKNOWN {
                return Ok(None);
            }
            self.unknown.insert(name.key().to_owned(), name);
        }
        self.tables.insert(cell.into(), found);
        Ok(found)
    }

    pub fn plan(&mut self, cell: &[u8]) -> Result<Option<Name>, String> {
        if let Some(known) = self.plans.get(cell) {
            return Ok(Some(known.clone()));
        }
        let Some(name) = name_in(cell)? else {
            return Ok(None);
        };
        self.plans.insert(cell.into(), name.clone());
        Ok(Some(name))
    }

    pub fn finish(self) -> Result<(), InputError> {
        if self.tables.is_empty() {
            return Err(InputError::new("there are no row changes under the header"));
        }
        if self.unknown.is_empty() {
            return Ok(());
        }
        let names = join(self.unknown.values(), ", ");
        Err(InputError::new(format!(
            "no record length is known for {names}: import the tables first"
        )))
    }
}

fn name_in(cell: &[u8]) -> Result<Option<Name>, String> {
    let text = String::from_utf8_lossy(cell);
    require_legible(&text, 0).map_err(|error| error.message)?;
    if text.contains(['\n', '\r']) {
        return Err("a name holds a line break: look for a quote that never closes".into());
    }
    Ok(Some(Name::new(unguard_cell(&text))).filter(|name| !name.as_str().is_empty()))
}
