//! Gives a raw row its meaning: what it does, and to which table.

use foldhash::HashMap;

use super::by_cell::ByCell;
use super::cells::Clock;
use super::layout::{Layout, Shape};
use super::options::{LogOptions, OPS, Op};
use super::raw::RawRow;
use crate::import::error::{InputError, require_legible};
use crate::import::tables::unpadded;
use crate::load::shell_word;
use crate::quantity::{Count, LogTime};
use crate::scenario::{Name, NameIndex, Scenario, TableId};
use crate::staging::{Ending, LogFacts, Operation, PlanName, RowChange, SkippedTable};
use crate::text::{cut, first_few, unguard_cell};

/// A column of ids mistaken for tables must not fill memory.
const MAX_UNKNOWN: usize = 10_000;
/// What the unknown tables beyond those are counted under.
const OTHERS: &str = "(others)";

#[derive(Clone, Copy)]
pub enum Deed {
    Change(RowChange),
    End(Ending),
}

pub struct LogRow<'a> {
    pub ur: &'a [u8],
    pub deed: Deed,
    pub plan: &'a [u8],
    pub job: &'a [u8],
    pub time: Option<LogTime>,
}

#[derive(Clone, Copy)]
enum Found {
    Known(TableId),
    /// Its row among the skipped tables.
    Unknown(usize),
}

pub struct Resolver<'a> {
    options: &'a LogOptions,
    index: NameIndex<'a, TableId>,
    /// Each spelling met so far, so that a cell costs one lookup.
    ops: ByCell<Op>,
    tables: ByCell<Found>,
    /// A schema and a table, joined to be looked up.
    joined: Vec<u8>,
    unknown: HashMap<String, usize>,
    clock: Clock,
    has_changes: bool,
    pub facts: LogFacts,
}

impl<'a> Resolver<'a> {
    pub fn new(scenario: &'a Scenario, options: &'a LogOptions) -> Self {
        Self {
            options,
            index: scenario.table_index(),
            ops: ByCell::new(),
            tables: ByCell::new(),
            joined: vec![],
            unknown: HashMap::default(),
            clock: Clock::default(),
            has_changes: false,
            facts: LogFacts::default(),
        }
    }

    /// `None` for a row that holds no event.
    #[inline(always)]
    pub fn resolve<'r>(
        &mut self,
        layout: &Layout,
        raw: RawRow<'r>,
    ) -> Result<Option<LogRow<'r>>, String> {
        let op = match self.ops.get_mut(raw.spelling(layout.op)) {
            Some(op) => *op,
            None => self.new_op(layout, raw)?,
        };
        if (layout.header.width()..raw.width()).any(|at| !raw.cell(at).is_empty()) {
            return Err(
                "this row has more cells than the header: quote a value that holds the delimiter"
                    .into(),
            );
        }
        let deed = match op {
            Op::End(ending) => Deed::End(ending),
            Op::Change(operation) => match self.change(layout, raw, operation)? {
                Some(change) => Deed::Change(change),
                None => return Ok(None),
            },
            Op::Skip => return Ok(None),
            Op::Refresh => {
                self.facts.refresh_rows.0 += 1;
                return Ok(None);
            }
        };
        let ur = raw.cell(layout.ur);
        if ur.is_empty() && layout.shape != Shape::ChangeList {
            return Err("this row has no `ur`, the id of its unit of recovery".into());
        }
        let time = raw.cell(layout.time);
        Ok(Some(LogRow {
            ur,
            deed,
            plan: raw.cell(layout.plan),
            job: raw.cell(layout.job),
            time: if time.is_empty() {
                None
            } else {
                self.time(time, raw)
            },
        }))
    }

    #[cold]
    fn new_op(&mut self, layout: &Layout, raw: RawRow) -> Result<Op, String> {
        let cell = raw.cell(layout.op);
        let own = self
            .options
            .ops
            .iter()
            .map(|(word, op)| (word.as_str(), *op));
        if let Some((_, op)) = own
            .chain(OPS)
            .find(|(word, _)| cell.eq_ignore_ascii_case(word.as_bytes()))
        {
            self.ops.add(raw.spelling(layout.op), op);
            return Ok(op);
        }
        if layout.header.is_furniture(&raw.to_record()) {
            return Ok(Op::Skip);
        }
        if cell.is_empty() {
            return Err("this row has no `op`: fill it in, or remove the row".into());
        }
        let op = cut(&String::from_utf8_lossy(cell), 40);
        Err(format!(
            "`op` is `{op}`, and not insert, update, delete, commit or rollback: say which it \
             is, or skip it, as with --op {}=update",
            shell_word(&op)
        ))
    }

    #[inline(always)]
    fn change(
        &mut self,
        layout: &Layout,
        raw: RawRow,
        operation: Operation,
    ) -> Result<Option<RowChange>, String> {
        let rows = match raw.cell(layout.rows) {
            [] => 1,
            cell => {
                Count::parse(&String::from_utf8_lossy(cell))
                    .map_err(|why| format!("rows: {why}"))?
                    .0
            }
        };
        match self.table(raw.spelling(layout.schema), raw.spelling(layout.table))? {
            Found::Known(table) => {
                self.has_changes |= rows > 0;
                Ok((rows > 0).then_some(RowChange {
                    table,
                    operation,
                    rows,
                }))
            }
            Found::Unknown(at) => {
                let skipped = &mut self.facts.skipped_tables[at].rows;
                skipped.0 = skipped.0.saturating_add(rows);
                Ok(None)
            }
        }
    }

    #[inline(always)]
    fn table(&mut self, schema: &[u8], table: &[u8]) -> Result<Found, String> {
        let mut spelling = table;
        if !schema.is_empty() {
            schema.clone_into(&mut self.joined);
            self.joined.push(0);
            self.joined.extend(table);
            spelling = &self.joined;
        }
        if let Some(found) = self.tables.get_mut(spelling) {
            return Ok(*found);
        }
        let spelling: Box<[u8]> = spelling.into();
        let found = self.new_table(schema.trim_ascii(), table.trim_ascii())?;
        if matches!(found, Found::Known(_)) || self.unknown.len() < MAX_UNKNOWN {
            self.tables.add(&spelling, found);
        }
        Ok(found)
    }

    #[cold]
    fn new_table(&mut self, schema: &[u8], table: &[u8]) -> Result<Found, String> {
        let alone = name_in(table)?.or(self.options.table.as_deref().map(Name::new));
        let alone = alone.ok_or("this change has no table")?;
        let mut names = vec![alone.clone(), Name::new(&unpadded(alone.as_str()))];
        if let Some(schema) = name_in(schema)? {
            // On IBM i a slash stands between the two.
            names.extend(
                ["/", "."].map(|mark| Name::new(&[schema.as_str(), mark, alone.as_str()].concat())),
            );
        }
        if let Some(table) = names.iter().find_map(|name| self.index.row_of(name)) {
            return Ok(Found::Known(table));
        }
        let mut name = names.pop().unwrap_or(alone);
        if self.unknown.len() >= MAX_UNKNOWN && !self.unknown.contains_key(name.key()) {
            name = Name::new(OTHERS);
        }
        let skipped = &mut self.facts.skipped_tables;
        let at = *self
            .unknown
            .entry(name.key().to_owned())
            .or_insert(skipped.len());
        if at == skipped.len() {
            skipped.push(SkippedTable {
                name,
                rows: Count::ZERO,
            });
        }
        Ok(Found::Unknown(at))
    }

    fn time(&mut self, cell: &[u8], raw: RawRow) -> Option<LogTime> {
        if self.facts.unreadable_time.is_some() {
            return None;
        }
        let time = self.clock.read(cell);
        if time.is_none() {
            let text = cut(&String::from_utf8_lossy(cell), 40);
            self.facts.unreadable_time = Some(format!(
                "line {} has `{text}`, and not a time like 2026-03-31-23.15.02 or 2026-03-31 \
                 23:15:02",
                raw.line()
            ));
        }
        time
    }

    pub fn finish(mut self) -> Result<LogFacts, InputError> {
        let skipped = &mut self.facts.skipped_tables;
        skipped.sort_by(|one, other| one.name.key().cmp(other.name.key()));
        let names = first_few(skipped.iter().map(|table| &table.name), 100);
        if !skipped.is_empty() && !self.options.skip_unknown_tables {
            return Err(InputError::new(format!(
                "no record length is known for {names}: import the tables first, or give \
                 --skip-unknown-tables"
            )));
        }
        match (self.has_changes, skipped.is_empty()) {
            (true, _) => Ok(self.facts),
            (false, true) => Err(InputError::new("there are no row changes under the header")),
            (false, false) => Err(InputError::new(format!(
                "every change is to a table that the scenario lacks: {names}"
            ))),
        }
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

/// The plans met so far, each under its first spelling.
#[derive(Default)]
pub struct PlanNames {
    by_spelling: HashMap<Box<[u8]>, Option<PlanName>>,
    by_key: HashMap<String, PlanName>,
    count: usize,
}

impl PlanNames {
    /// They are kept only for speed and for their spelling, so they go before they fill memory.
    const MAX_KEPT: usize = 20_000;

    pub fn of(&mut self, cell: &[u8]) -> Result<Option<&PlanName>, String> {
        if !self.by_spelling.contains_key(cell) {
            if self.by_spelling.len() == Self::MAX_KEPT {
                self.by_spelling.clear();
                self.by_key.clear();
            }
            self.count += 1;
            let plan = name_in(cell)?.map(|name| {
                self.by_key
                    .entry(name.key().to_owned())
                    .or_insert(PlanName {
                        name,
                        rank: self.count,
                    })
                    .clone()
            });
            self.by_spelling.insert(cell.into(), plan);
        }
        Ok(self.by_spelling.get(cell).and_then(Option::as_ref))
    }
}
