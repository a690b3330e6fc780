//! The cell that is being typed into. Each key plans the scenario as it would be.

use super::completion::Completion;
use super::field::TextField;
use crate::plan::Plan;
use crate::scenario::{Change, Place, Scenario, Slot, Value};

pub struct CellEditor {
    pub place: Place,
    /// Every cell that the text goes into: more than one in a range.
    pub places: Vec<Place>,
    pub field: TextField,
    /// Whether Enter goes on to a new row.
    pub is_adding: bool,
    /// The plan with this cell's row, while that row is new and not yet accepted.
    pub new_row: Option<Plan>,
    /// The plan for the text so far, or why it is refused. `None` until the text changes.
    pub preview: Option<Result<Plan, String>>,
    pub completion: Option<Completion>,
}

impl CellEditor {
    pub fn new(scenario: &Scenario, place: Place, places: Vec<Place>) -> Self {
        let text = scenario
            .value(place)
            .and_then(Value::text)
            .unwrap_or_default();
        Self {
            place,
            places,
            field: TextField::new(text),
            is_adding: false,
            new_row: None,
            preview: None,
            completion: None,
        }
    }

    /// If the cell holds a list, this keeps it, so that what is typed next is added to it.
    pub fn add_to_list(&mut self, scenario: &Scenario) {
        let slot = scenario
            .record(self.place.owner)
            .and_then(|record| record.slot(self.place.key));
        let text = self.field.text();
        let is_list = matches!(slot, Some(Slot::Patterns(_)))
            || (self.place.key == Change::TABLE && text.contains(','));
        if is_list && !text.is_empty() && self.places.len() == 1 {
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

    /// Call this when the text has changed.
    pub fn on_typed(&mut self, accepted: &Plan) {
        let base = self.new_row.as_ref().unwrap_or(accepted);
        self.completion = Completion::new(&base.scenario, self.place, self.field.text());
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
    pub fn replan(&mut self, accepted: &Plan) {
        let text = match &self.completion {
            Some(completion) if completion.is_implied => completion.text(),
            _ => self.field.text().to_owned(),
        };
        let base = self.new_row.as_ref().unwrap_or(accepted);
        self.preview = Some(base.with(|draft| draft.type_into(&self.places, &text)));
    }
}
