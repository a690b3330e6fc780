//! The cell that is being typed into. Each key plans the scenario as it would be.

use std::sync::Arc;

use super::completion::Completion;
use super::field::TextField;
use crate::plan::Plan;
use crate::scenario::{
    Change, Name, Owner, Place, Rows, Scenario, Slot, Table, UnitOfRecovery, Value,
};

/// How far the typing goes on by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    OneCell,
    /// Enter goes on to another new row.
    Rows,
    /// These are the changes of a new unit, after which comes another new unit.
    UnitsChanges,
}

pub struct CellEditor {
    pub place: Place,
    /// Every cell that the text goes into: more than one in a range.
    pub places: Vec<Place>,
    pub field: TextField,
    pub entry: Entry,
    /// The plan with this cell's row, while that row is new and not yet accepted.
    pub new_row: Option<Plan>,
    /// The plan for the text so far, or why it is refused. `None` until the text changes.
    pub preview: Option<Result<Plan, String>>,
    pub completion: Option<Completion>,
    /// A table that the text names, and that the scenario lacks. It needs a length to be accepted.
    pub new_table: Option<Name>,
}

impl CellEditor {
    pub fn new(scenario: &Scenario, place: Place, places: Vec<Place>) -> Self {
        let text = scenario.value(place).and_then(Value::text);
        Self {
            place,
            places,
            field: TextField::new(text.unwrap_or_default()),
            entry: Entry::OneCell,
            new_row: None,
            preview: None,
            completion: None,
            new_table: None,
        }
    }

    /// If the cell holds a list, this keeps it, so that what is typed next is added to it. Nothing
    /// can be added to `*`, so typing replaces that.
    pub fn add_to_list(&mut self, scenario: &Scenario) {
        let slot = scenario
            .record(self.place.owner)
            .and_then(|record| record.slot(self.place.key));
        let text = self.field.text();
        let is_list = matches!(slot, Some(Slot::Patterns(_)))
            || (self.place.key == Change::TABLE && text.contains(','));
        if is_list && !matches!(text, "" | "*") && self.places.len() == 1 {
            self.field = TextField::typed(&format!("{text}, "));
        }
    }

    /// The plan to show, if it isn't the accepted one.
    pub fn plan(&self) -> Option<&Plan> {
        match &self.preview {
            Some(Ok(plan)) => Some(plan),
            _ => self.new_row.as_ref(),
        }
    }

    pub fn error(&self) -> Option<&String> {
        self.preview.as_ref()?.as_ref().err()
    }

    pub fn is_untouched_new_row(&self) -> bool {
        self.new_row.is_some() && self.preview.is_none()
    }

    /// A new change needs some table to be planned. Where none is free, its plan has one that stands
    /// in, after the accepted plan's own.
    pub fn has_a_stand_in(&self, accepted: &Plan) -> bool {
        let has_more_tables =
            |plan: &Plan| plan.scenario.tables.len() > accepted.scenario.tables.len();
        self.is_a_changes_table() && self.new_row.as_ref().is_some_and(has_more_tables)
    }

    fn is_a_changes_table(&self) -> bool {
        matches!(self.place.owner, Owner::Row(Rows::Changes(_), _))
            && self.places == [self.place]
            && self.place.key == Change::TABLE
    }

    /// Whether this is a new unit's concurrency, from which Tab leads to its changes.
    pub fn leads_to_changes(&self) -> bool {
        let is_of_a_unit = matches!(self.place.owner, Owner::Row(Rows::Units, _));
        is_of_a_unit
            && self.place.key == UnitOfRecovery::CONCURRENCY
            && self.entry != Entry::OneCell
    }

    pub fn what_enter_does(&self) -> &'static str {
        match self.entry {
            Entry::OneCell => "accept",
            Entry::UnitsChanges if self.is_untouched_new_row() => "next unit",
            Entry::Rows | Entry::UnitsChanges => "next row",
        }
    }

    pub fn completion_in_words(&self) -> Option<String> {
        match (&self.new_table, &self.completion) {
            (Some(name), _) => Some(format!(
                "{name} is a new table. Tab asks for its record length."
            )),
            (None, completion) => completion.as_ref().map(Completion::to_string),
        }
    }

    /// Call this when the text has changed.
    pub fn on_typed(&mut self, accepted: &Plan) {
        let base = self.new_row.as_ref().unwrap_or(accepted);
        self.completion = Completion::new(
            &base.scenario,
            &accepted.scenario,
            self.place,
            self.field.text(),
        );
        self.replan(accepted);
    }

    /// Puts the chosen name in the cell, so that typing goes on after it.
    pub fn take_completion(&mut self, accepted: &Plan) {
        if let Some(completion) = self.completion.take() {
            self.field = TextField::typed(&completion.text());
            self.replan(accepted);
        }
    }

    /// Part of a name stands for its chosen completion.
    fn text(&self) -> String {
        match &self.completion {
            Some(completion) if completion.is_implied => completion.text(),
            _ => self.field.text().to_owned(),
        }
    }

    pub fn replan(&mut self, accepted: &Plan) {
        let name = Name::new(&self.text());
        let is_one_name = !name.key().is_empty() && !name.key().contains(['*', ',']);
        let is_new = || {
            !accepted
                .scenario
                .table_names()
                .iter()
                .any(|known| known.is(&name))
        };
        self.new_table = (self.is_a_changes_table() && is_one_name && is_new()).then_some(name);
        self.preview = Some(self.planned(accepted, "1"));
    }

    /// Gives the new table its length, after which the cell can be accepted.
    pub fn measure_new_table(&mut self, accepted: &Plan, length: &str) -> Result<(), String> {
        self.preview = Some(Ok(self.planned(accepted, length)?));
        self.new_table = None;
        Ok(())
    }

    /// `length` is that of the new table, if there is one.
    fn planned(&self, accepted: &Plan, length: &str) -> Result<Plan, String> {
        self.new_row.as_ref().unwrap_or(accepted).with(|draft| {
            if self.has_a_stand_in(accepted) {
                draft.tables = Arc::clone(&accepted.scenario.tables);
            }
            if let Some(name) = &self.new_table {
                let place = Rows::Tables.at(draft.tables.len(), Table::RECORD_LENGTH);
                let table = Table {
                    name: name.clone(),
                    ..Table::default()
                };
                Arc::make_mut(&mut draft.tables).push(table);
                draft.type_into(&[place], length)?;
            }
            draft.type_into(&self.places, &self.text())
        })
    }
}
