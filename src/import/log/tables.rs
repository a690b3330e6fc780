//! Finds the table of each of a log's changes, and counts the rows of those that the scenario lacks.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::event::Event;
use crate::import::catalog::qualified;
use crate::import::options::Reading;
use crate::import::sheet::fold;
use crate::import::table_finder::{TableFinder, last_two_parts};
use crate::quantity::Count;
use crate::scenario::{LowerBound, Name, Scenario, TableId};
use crate::staging::{LogFacts, SkippedTable};
use crate::text::first_few;

/// A column of ids that is mistaken for tables must not fill memory.
const MAX_UNKNOWN: usize = 10_000;

pub struct Tables<'a> {
    scenario: &'a Scenario,
    reading: &'a Reading,
    /// The views and aliases of the site's catalog.
    aliases: &'a [Name],
    finder: TableFinder,
    /// Each spelling so far, with its table or, if the scenario lacks that, its name.
    spellings: HashMap<String, Result<TableId, Name>>,
    /// A schema and a table, joined to be looked up.
    joined: String,
    unknown: BTreeMap<String, SkippedTable>,
    whole_tables: BTreeSet<String>,
}

impl<'a> Tables<'a> {
    pub fn new(scenario: &'a Scenario, reading: &'a Reading, aliases: &'a [Name]) -> Self {
        Self {
            scenario,
            reading,
            aliases,
            finder: TableFinder::new(scenario),
            spellings: HashMap::default(),
            joined: String::new(),
            unknown: BTreeMap::new(),
            whole_tables: BTreeSet::new(),
        }
    }

    pub fn note_event_of_whole_table(&mut self, event: &Event) {
        let name = self
            .name_in(event)
            .filter(|_| self.whole_tables.len() < MAX_UNKNOWN);
        self.whole_tables.extend(name.map(|name| name.to_string()));
    }

    fn name_in(&self, event: &Event) -> Option<Name> {
        let own = Some(event.table.as_str()).filter(|table| !table.is_empty());
        let table = own.or(self.reading.flags.table.as_deref())?;
        // On z/OS, CDC gives the schema as `dbname.owner`.
        let schema = event.schema.rsplit('.').next();
        Some(qualified(schema.filter(|schema| !schema.is_empty()), table))
    }

    /// Gives `None` for a table that the scenario lacks.
    pub fn find(&mut self, event: &Event, rows: u64) -> Result<Option<TableId>, String> {
        let mut spelling = &event.table;
        if !event.schema.is_empty() {
            self.joined.clear();
            self.joined.extend([&event.schema, "\0", &event.table]);
            spelling = &self.joined;
        }
        let name = match self.spellings.get(spelling) {
            Some(Ok(table)) => return Ok(Some(*table)),
            Some(Err(name)) => name.clone(),
            None => {
                let name = self.name_in(event).ok_or("this change has no table")?;
                let found = self.finder.find(&name)?;
                if found.is_none() && self.unknown.len() >= MAX_UNKNOWN {
                    Name::new("(others)")
                } else {
                    self.spellings.insert(spelling.clone(), found.ok_or(name));
                    return self.find(event, rows);
                }
            }
        };
        let skipped = self.unknown.entry(name.key().to_owned());
        let count = &mut skipped
            .or_insert(SkippedTable {
                name,
                rows: Count::ZERO,
            })
            .rows;
        count.0 = count.0.saturating_add(rows);
        Ok(None)
    }

    /// An alias may stand for any table, and a name with no schema may be in any schema.
    fn may_be_replicated(&self, name: &Name) -> bool {
        let (schema, bare) = last_two_parts(name);
        let is_meant = |other: &Name| {
            let own = if schema.is_empty() {
                last_two_parts(other).0
            } else {
                schema
            };
            let spellings = [format!("{own}.{bare}"), format!("{own}/{bare}")];
            other.matches(name)
                || spellings
                    .iter()
                    .any(|spelling| other.matches(&Name::new(spelling)))
        };
        let subscriptions = &self.scenario.subscriptions;
        let patterns = subscriptions.iter().flat_map(|row| &row.tables.0);
        subscriptions.is_empty() || patterns.chain(self.aliases).any(is_meant)
    }

    pub fn finish(self, facts: &mut LogFacts) -> Result<(), String> {
        let unknown = || self.unknown.values().map(|table| &table.name);
        // A name may also differ from a table's only by its punctuation, as PAY_SLIP does.
        let known = self.scenario.table_names();
        let known = BTreeSet::from_iter(known.iter().map(|name| fold(name.key())));
        let is_missed =
            |name: &&Name| self.may_be_replicated(name) || known.contains(&fold(name.key()));
        let missed = Vec::from_iter(unknown().filter(is_missed));
        let needed = match self.reading.settings.skip_unsubscribed_tables {
            true => first_few(&missed, 100),
            false => first_few(unknown(), 100),
        };
        if !needed.is_empty() && !self.reading.flags.skip_unknown_tables {
            return Err(format!(
                "no record length is known for {needed}: import the tables first, or give \
                 --skip-unknown-tables. In place of a view or an alias, a log must name its table"
            ));
        }
        if !self.spellings.values().any(Result::is_ok) {
            return Err(match first_few(unknown(), 100) {
                names if names.is_empty() => "there are no row changes under the header".into(),
                names => format!("every change is to a table that the scenario lacks: {names}"),
            });
        }
        if !missed.is_empty() {
            let tables = Count::from(missed.len()).of("table");
            let doubt = format!("the rows of {tables} with no record length were skipped");
            facts.doubt(LowerBound::SkippedTable, doubt);
        }
        if !self.whole_tables.is_empty() {
            let names = first_few(&self.whole_tables, 10);
            facts.notes.push(format!(
                "Skipped events of a whole table, which stage no rows: {names}."
            ));
        }
        facts.skipped_tables = self.unknown.into_values().collect();
        Ok(())
    }
}
