//! The open scenario, with its history and its file.

use std::path::{Path, PathBuf};

use crate::plan::Plan;
use crate::scenario::{Edit, Scenario};
use crate::store::{Document, Journal, Leftover, OnConflict, SaveError, Saved};

pub struct Session {
    document: Document,
    plan: Plan,
    opened: Plan,
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    /// Rises with each change of plan.
    revision: u64,
    is_modified: bool,
    recovery: Option<(PathBuf, Journal)>,
}

/// An edit, and its name in the words "undid the ...".
struct UndoStep {
    edit: Edit,
    name: String,
}

impl Session {
    pub fn new(document: Document, plan: Plan) -> Self {
        let opened = plan.clone();
        Self {
            document,
            plan,
            opened,
            undo: vec![],
            redo: vec![],
            revision: 0,
            is_modified: false,
            recovery: None,
        }
    }

    /// Goes on to another document. Unsaved edits to this one are given up.
    pub fn replace(&mut self, document: Document, plan: Plan) {
        *self = Self {
            recovery: self.recovery.take(),
            ..Self::new(document, plan)
        };
        self.restart_journal();
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn opened(&self) -> &Plan {
        &self.opened
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.is_modified
    }

    /// The plan that a change would give. Nothing is changed yet.
    pub fn try_out(
        &self,
        change: impl FnOnce(&mut Scenario) -> Result<(), String>,
    ) -> Result<Plan, String> {
        let mut draft = self.plan.scenario.clone();
        change(&mut draft)?;
        self.plan.after(draft).map_err(|problem| problem.message)
    }

    /// Makes a change as one undo step, or makes none.
    pub fn change(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Scenario) -> Result<(), String>,
    ) -> Result<(), String> {
        self.try_out(change).map(|plan| self.accept(name, plan))
    }

    pub fn accept(&mut self, name: impl Into<String>, plan: Plan) {
        let inverse = Edit::between(&plan.scenario, &self.plan.scenario);
        if !inverse.is_empty() {
            self.undo.push(UndoStep {
                edit: inverse,
                name: name.into(),
            });
            self.redo.clear();
            self.set_plan(plan);
        }
    }

    /// Gives the name of what was undone.
    pub fn undo(&mut self) -> Result<String, String> {
        let step = self.undo.pop().ok_or("there is nothing to undo")?;
        let inverse = self.apply(step)?;
        let name = inverse.name.clone();
        self.redo.push(inverse);
        Ok(name)
    }

    pub fn redo(&mut self) -> Result<String, String> {
        let step = self.redo.pop().ok_or("there is nothing to redo")?;
        let inverse = self.apply(step)?;
        let name = inverse.name.clone();
        self.undo.push(inverse);
        Ok(name)
    }

    /// Gives the step that reverses it.
    fn apply(&mut self, step: UndoStep) -> Result<UndoStep, String> {
        let mut draft = self.plan.scenario.clone();
        let edit = step.edit.apply(&mut draft);
        self.set_plan(self.plan.after(draft).map_err(|problem| problem.message)?);
        Ok(UndoStep {
            edit,
            name: step.name,
        })
    }

    fn set_plan(&mut self, plan: Plan) {
        self.plan = plan;
        self.revision += 1;
        self.is_modified = self.plan.scenario != *self.document.saved();
        self.journal(|journal| journal.record(self.is_modified.then_some(&self.plan.scenario)));
    }

    pub fn save(&mut self, path: &Path, on_conflict: OnConflict) -> Result<Saved, SaveError> {
        let saved = self.document.save(&self.plan.scenario, path, on_conflict)?;
        self.is_modified = false;
        self.restart_journal();
        Ok(saved)
    }

    /// From now on, keeps unsaved edits in the `state` folder.
    pub fn keep_edits(&mut self, state: PathBuf, journal: Journal) {
        self.recovery = Some((state, journal));
        self.restart_journal();
    }

    /// Forgets the edits kept so far.
    pub fn restart_journal(&self) {
        self.journal(|journal| journal.begin(&self.document));
    }

    pub fn leftover(&self) -> Option<Leftover> {
        Leftover::find(&self.recovery.as_ref()?.0, &self.document)
    }

    pub fn recover(&mut self, leftover: Leftover) -> Result<(), String> {
        let plan = self
            .plan
            .after(leftover.scenario.clone())
            .map_err(|problem| problem.to_string())?;
        self.accept("recovery", plan);
        self.journal(|journal| journal.take_over(leftover));
        Ok(())
    }

    fn journal(&self, write: impl FnOnce(&Journal)) {
        if let Some((_, journal)) = &self.recovery {
            write(journal);
        }
    }
}
