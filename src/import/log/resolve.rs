//! Gives a raw row its meaning: what it does, and to which table.

use foldhash::HashMap;

use super::by_cell::ByCell;
use super::cells::not_a_time;
use super::layout::{Layout, LogHeader};
use super::options::{Op, Reading};
use super::raw::RawRow;
use crate::import::error::{InputError, require_legible};
use crate::import::tables::unpadded;
use crate::load::shell_word;
use crate::quantity::{Count, LogTime};
use crate::scenario::LowerBound;
use crate::scenario::{Name, NameIndex, Scenario, TableId};
use crate::staging::{Ending, LogFacts, Operation, RowChange, SkippedTable};
use crate::text::{cut, first_few, unguard_cell};

/// A column of ids mistaken for tables must not fill memory.
const MAX_UNKNOWN: usize = 10_000;
/// What the unknown tables beyond those are counted under.
const OTHERS: &str = "(others)";

/// What a row does.
#[derive(Clone, Copy)]
pub enum Event {
    Change(RowChange),
    End(Ending),
    /// Nothing that is staged, but it shows that its transaction has begun.
    Other,
}

pub struct LogRow<'a> {
    pub ur: &'a [u8],
    pub event: Event,
    /// These two have their padding, since most rows' are never looked at.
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
    pub reading: &'a Reading,
    scenario: &'a Scenario,
    pub layout: Layout,
    index: NameIndex<'a, TableId>,
    /// Each spelling met so far, so that a cell costs one lookup.
    ops: ByCell<Op>,
    tables: ByCell<Found>,
    /// A schema and a table, joined to be looked up.
    joined: Vec<u8>,
    unknown: HashMap<String, usize>,
    has_changes: bool,
    pub facts: LogFacts,
}

impl<'a> Resolver<'a> {
    pub fn new(scenario: &'a Scenario, reading: &'a Reading, layout: Layout) -> Self {
        Self {
            reading,
            scenario,
            layout,
            index: scenario.table_index(),
            ops: ByCell::new(),
            tables: ByCell::new(),
            joined: vec![],
            unknown: HashMap::default(),
            has_changes: false,
            facts: LogFacts::default(),
        }
    }

    pub fn is_end(&mut self, header: &LogHeader, raw: RawRow) -> bool {
        let known = self.ops.get_mut(raw.spelling(header.op)).copied();
        known
            .or_else(|| self.reading.op(raw.cell(header.op)))
            .is_some_and(Op::is_end)
    }

    /// `None` for a row that is of no transaction. `time` is what its time cell came to.
    #[inline(always)]
    pub fn resolve<'r>(
        &mut self,
        header: &LogHeader,
        raw: RawRow<'r>,
        time: Option<LogTime>,
    ) -> Result<Option<LogRow<'r>>, String> {
        let op = match self.ops.get_mut(raw.spelling(header.op)) {
            Some(op) => *op,
            None if header.header.has_no_data(&raw.to_record()) => return Ok(None),
            None => self.new_op(header, raw)?,
        };
        require_no_more_cells(header, raw)?;
        let event = match op {
            Op::Change(operation) => {
                let rows = self.rows(header, raw)?;
                self.change(header, raw, operation, rows)?
            }
            Op::End(ending) => Event::End(ending),
            Op::EndWithoutTable(ending)
                if header.table != usize::MAX && raw.cell(header.table).is_empty() =>
            {
                Event::End(ending)
            }
            Op::EndWithoutTable(_) => return Err(unknown_op(raw.cell(header.op))),
            Op::Skip => Event::Other,
            Op::Refresh => {
                self.facts.refresh_rows.0 += 1;
                return Ok(None);
            }
        };
        let row = LogRow::of(header, raw, event, time);
        if matches!(event, Event::Other) {
            let is_of_use = !row.ur.is_empty() && self.layout == Layout::InOrder;
            return Ok(is_of_use.then_some(row));
        }
        if row.ur.is_empty() && self.layout != Layout::ChangeList {
            return Err(NO_UR.into());
        }
        if time.is_none() && !raw.cell(header.time).is_empty() {
            let why = || {
                format!(
                    "line {} has {}",
                    raw.line(),
                    not_a_time(raw.cell(header.time))
                )
            };
            self.facts.unreadable_time.get_or_insert_with(why);
        }
        Ok(Some(row))
    }

    /// The changes on a line that has a count for each operation.
    pub fn resolve_totals<'r>(
        &mut self,
        header: &LogHeader,
        raw: RawRow<'r>,
    ) -> Result<Vec<LogRow<'r>>, String> {
        require_no_more_cells(header, raw)?;
        if raw.cell(header.ur).is_empty() {
            return Err(NO_UR.into());
        }
        let operations = [Operation::Insert, Operation::Update, Operation::Delete];
        let mut rows = Vec::new();
        for (operation, column) in operations.into_iter().zip(header.counts) {
            let count = count(header, raw, column)?.unwrap_or(0);
            if count > 0
                && let change @ Event::Change(_) = self.change(header, raw, operation, count)?
            {
                rows.push(LogRow::of(header, raw, change, None));
            }
        }
        Ok(rows)
    }

    #[cold]
    fn new_op(&mut self, header: &LogHeader, raw: RawRow) -> Result<Op, String> {
        let cell = raw.cell(header.op);
        let op = self.reading.op(cell).ok_or_else(|| unknown_op(cell))?;
        Ok(*self.ops.add(raw.spelling(header.op), op))
    }

    /// A line with no count is one row, unless an unread column may say otherwise.
    #[inline(always)]
    fn rows(&self, header: &LogHeader, raw: RawRow) -> Result<u64, String> {
        if let Some(rows) = count(header, raw, header.rows)? {
            return Ok(rows);
        }
        for &column in &header.doubtful_counts {
            if self.layout != Layout::Audit
                && count(header, raw, column).is_ok_and(|rows| rows > Some(1))
            {
                let title = header.header.title(column);
                return Err(format!(
                    "the column `{title}` may be the number of rows, and isn't read: give --column \
                     rows={}, or --column rows=none if each line is one row",
                    shell_word(title)
                ));
            }
        }
        Ok(1)
    }

    #[inline(always)]
    fn change(
        &mut self,
        header: &LogHeader,
        raw: RawRow,
        operation: Operation,
        rows: u64,
    ) -> Result<Event, String> {
        match self.table(raw.spelling(header.schema), raw.spelling(header.table))? {
            Found::Known(table) if rows > 0 => {
                self.has_changes = true;
                Ok(Event::Change(RowChange {
                    table,
                    operation,
                    rows,
                }))
            }
            Found::Known(_) => Ok(Event::Other),
            Found::Unknown(at) => {
                let skipped = &mut self.facts.skipped_tables[at].rows;
                skipped.0 = skipped.0.saturating_add(rows);
                Ok(Event::Other)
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
        let alone = name_in(table)?.or(self.reading.flags.table.as_deref().map(Name::new));
        let alone = alone.ok_or("this change has no table")?;
        let mut names = vec![alone.clone(), Name::new(&unpadded(alone.as_str()))];
        if let Some(schema) = name_in(schema)? {
            // On IBM i a slash stands between the two. On z/OS, CDC's LIBRARY is `dbname.owner`.
            let schema = schema.as_str();
            let owner = schema.rsplit('.').next().unwrap_or(schema);
            let spellings = [(schema, "/"), (schema, "."), (owner, ".")];
            names.extend(
                spellings.map(|(schema, mark)| Name::new(&[schema, mark, alone.as_str()].concat())),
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

    pub fn finish(mut self) -> Result<LogFacts, InputError> {
        let skipped = &mut self.facts.skipped_tables;
        skipped.sort_by(|one, other| one.name.key().cmp(other.name.key()));
        let names = first_few(skipped.iter().map(|table| &table.name), 100);
        let subscriptions = &self.scenario.subscriptions;
        let is_replicated = |table: &&SkippedTable| {
            let mut patterns = subscriptions.iter().flat_map(|row| &row.tables.0);
            subscriptions.is_empty() || patterns.any(|pattern| pattern.matches(&table.name))
        };
        let may_skip = self.reading.settings.skip_unsubscribed_tables;
        let needed = skipped
            .iter()
            .filter(|table| !may_skip || is_replicated(table));
        let needed = first_few(needed.map(|table| &table.name), 100);
        if !needed.is_empty() && !self.reading.flags.skip_unknown_tables {
            return Err(InputError::new(format!(
                "no record length is known for {needed}: import the tables first, or give \
                 --skip-unknown-tables"
            )));
        }
        let missed = Count::from(skipped.iter().filter(is_replicated).count());
        if missed.0 > 0 {
            let tables = missed.of("table");
            self.facts.doubts.push((
                LowerBound::SkippedTable,
                format!("the rows of {tables} with no record length were skipped"),
            ));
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

const NO_UR: &str = "this row has no `ur`, the id of its unit of recovery";

impl<'r> LogRow<'r> {
    #[inline(always)]
    fn of(header: &LogHeader, raw: RawRow<'r>, event: Event, time: Option<LogTime>) -> Self {
        Self {
            ur: raw.cell(header.ur),
            event,
            plan: raw.spelling(header.plan),
            job: raw.spelling(header.job),
            time,
        }
    }
}

#[inline(always)]
fn require_no_more_cells(header: &LogHeader, raw: RawRow) -> Result<(), String> {
    if (header.header.width()..raw.width()).any(|at| !raw.cell(at).is_empty()) {
        return Err(
            "this row has more cells than the header: quote a value that holds the delimiter"
                .into(),
        );
    }
    Ok(())
}

/// `None` if the cell is blank.
#[inline(always)]
fn count(header: &LogHeader, raw: RawRow, column: usize) -> Result<Option<u64>, String> {
    match raw.cell(column) {
        [] => Ok(None),
        [digit @ b'0'..=b'9'] => Ok(Some((digit - b'0').into())),
        cell => match Count::parse(&String::from_utf8_lossy(cell)) {
            Ok(count) => Ok(Some(count.0)),
            Err(why) => Err(format!("{}: {why}", header.header.title(column))),
        },
    }
}

fn unknown_op(cell: &[u8]) -> String {
    if cell.is_empty() {
        return "this row has no `op`: fill it in, or remove the row".into();
    }
    let op = cut(&String::from_utf8_lossy(cell), 40);
    format!(
        "`op` is `{op}`, and not insert, update, delete, commit or rollback: say which it is, or \
         skip it, as with --op {}=update",
        shell_word(&op)
    )
}

fn name_in(cell: &[u8]) -> Result<Option<Name>, String> {
    let text = String::from_utf8_lossy(cell);
    require_legible(&text, 0).map_err(|error| error.message)?;
    if text.contains(['\n', '\r']) {
        return Err("a name holds a line break: look for a quote that never closes".into());
    }
    Ok(Some(Name::new(unguard_cell(&text))).filter(|name| !name.as_str().is_empty()))
}

#[derive(Default)]
pub struct PlanNames;

impl PlanNames {
    pub fn of(&mut self, cell: &[u8]) -> Result<(), String> {
        name_in(cell).map(drop)
    }
}
