//! The open scenario, with its history and its file.

use std::path::{Path, PathBuf};

use crate::plan::Plan;
use crate::scenario::{InputChange, Scenario, changed_inputs};
use crate::store::{Document, Journal, Leftover, OnConflict, SaveError, Saved};
use std::collections::VecDeque;

const MAX_ROWS_IN_DRAFTS: usize = 1_100_000;
const MIN_DRAFTS: usize = 100;

pub struct Session {
    document: Document,
    plan: Plan,
    opened: Plan,
    baseline: Baseline,
    /// Earlier and later drafts. Each shares the lists that its edit left alone.
    undo: VecDeque<Scenario>,
    redo: Vec<Scenario>,
    /// Rises with each change of plan.
    revision: u64,
    is_modified: bool,
    /// Whether another program has changed the file, and its new text hasn't been loaded.
    pub is_outdated: bool,
    /// What the last edit changed besides what was asked for.
    pub side_effect: Option<String>,
    recovery: Option<(PathBuf, Journal)>,
}

/// The figures that "moved by" is measured from.
pub struct Baseline {
    pub plan: Plan,
    /// Completes "since ...".
    pub since: &'static str,
}

impl Session {
    pub fn new(document: Document, plan: Plan) -> Self {
        Self {
            document,
            baseline: Baseline {
                plan: plan.clone(),
                since: "opened",
            },
            opened: plan.clone(),
            plan,
            undo: VecDeque::new(),
            redo: vec![],
            revision: 0,
            is_modified: false,
            is_outdated: false,
            side_effect: None,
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

    /// Says whether the file has changed on disk since this was last asked.
    pub fn has_just_changed_on_disk(&mut self) -> bool {
        let has_changed = self.document.has_just_changed_on_disk();
        self.is_outdated |= has_changed;
        has_changed
    }

    /// Takes the file's new text, as one undo step.
    pub fn reload(&mut self, document: Document, plan: Plan) {
        self.document = document;
        self.is_outdated = false;
        self.restart_journal();
        self.accept(plan);
        self.side_effect = None;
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

    pub fn baseline(&self) -> &Baseline {
        &self.baseline
    }

    pub fn set_baseline(&mut self, since: &'static str) {
        let plan = self.plan.clone();
        self.baseline = Baseline { plan, since };
    }

    /// Makes a change as one undo step, or makes none.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Scenario) -> Result<(), String>,
    ) -> Result<(), String> {
        self.accept(self.plan.with(change)?);
        Ok(())
    }

    pub fn accept(&mut self, plan: Plan) {
        if plan.scenario != self.plan.scenario {
            // An edit may copy the tables or the units, so a large scenario keeps fewer drafts.
            let rows = plan.scenario.tables.len() + plan.scenario.units_of_recovery.len();
            let most = (MAX_ROWS_IN_DRAFTS / rows.max(1)).max(MIN_DRAFTS);
            self.undo.drain(..self.undo.len().saturating_sub(most - 1));
            self.undo.push_back(self.plan.scenario.clone());
            self.redo.clear();
            self.side_effect = self.plan.lost_waiting(&plan.scenario);
            self.set_plan(plan);
        }
    }

    /// Gives what the undoing changed.
    pub fn undo(&mut self) -> Result<Vec<InputChange>, String> {
        let draft = self.undo.pop_back().ok_or("there is nothing to undo")?;
        self.redo.push(self.plan.scenario.clone());
        self.go_to(draft)
    }

    pub fn redo(&mut self) -> Result<Vec<InputChange>, String> {
        let draft = self.redo.pop().ok_or("there is nothing to redo")?;
        self.undo.push_back(self.plan.scenario.clone());
        self.go_to(draft)
    }

    fn go_to(&mut self, draft: Scenario) -> Result<Vec<InputChange>, String> {
        let changes = changed_inputs(&self.plan.scenario, &draft);
        self.set_plan(self.plan.after(draft).map_err(|problem| problem.message)?);
        Ok(changes)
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
        self.is_outdated = false;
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
        let plan = self.plan.after(leftover.scenario.clone());
        self.accept(plan.map_err(|problem| problem.to_string())?);
        self.journal(|journal| journal.take_over(leftover));
        Ok(())
    }

    fn journal(&self, write: impl FnOnce(&Journal)) {
        if let Some((_, journal)) = &self.recovery {
            write(journal);
        }
    }
}
