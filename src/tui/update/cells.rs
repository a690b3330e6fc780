//! Opening a cell, typing into it, and going on to the next. Only accepting changes the scenario.

use crossterm::event::{KeyCode, KeyEvent};

use super::Handled;
use crate::scenario::{Kind, Place};
use crate::tui::app::{App, Mode};
use crate::tui::chord::Chord;
use crate::tui::completion::Completion;
use crate::tui::dialog::Page;
use crate::tui::editor::CellEditor;
use crate::tui::grid::{Link, Motion};
use crate::tui::keys::{self, Action};

impl App {
    pub(super) fn selected_place(&self) -> Result<Option<Place>, String> {
        let (grid, state) = self.focused()?;
        Ok(grid.place(state.row, state.column))
    }

    pub(super) fn set_cell(&mut self, place: Place, text: &str) -> Handled {
        self.session.change(|draft| draft.type_into(&[place], text))
    }

    /// An editor for the selected cell or range, if that can be typed into.
    fn open_cell(&self) -> Option<Box<CellEditor>> {
        let (grid, state) = self.focused().ok()?;
        let place = grid.place(state.row, state.column)?;
        Some(CellEditor::new(self.scenario(), place, state.selected_places(&grid)).into())
    }

    pub(super) fn start_entry(&mut self, key: KeyEvent) -> Handled {
        let no_cell = "there is no cell to type into here: a adds a row";
        self.on_cell_key(self.open_cell().ok_or(no_cell)?, key)
    }

    pub(super) fn enter(&mut self) -> Handled {
        if let Some(mut editor) = self.open_cell() {
            editor.add_to_list(self.scenario());
            self.mode = Mode::Edit(editor);
            return Ok(());
        }
        let explanation = self.explanation(|_| true);
        match self.selected_link()? {
            Some(Link::GoTo(place)) => {
                self.go_to(place);
                self.inform(explanation);
            }
            Some(Link::Set(place, text)) => self.set_cell(place, &text)?,
            Some(Link::LogOf(space)) => self.show_log_of(Some(space)),
            Some(Link::Moment(moment)) => self.view.chart_view.cursor = Some(moment),
            None if explanation.is_empty() => {
                return Err("there is no row here yet: a adds one".into());
            }
            None => self.show(Page::new("Arithmetic", explanation)),
        }
        Ok(())
    }

    fn selected_link(&self) -> Result<Option<Link>, String> {
        let (grid, state) = self.focused()?;
        let link = grid.link.as_ref().filter(|_| state.row < grid.rows);
        Ok(link.map(|link| link(state.row)))
    }

    pub(super) fn toggle(&mut self) -> Handled {
        const PAIRS: [[&str; 2]; 5] = [
            ["formula", "measured"],
            ["status", "replay"],
            ["true", "false"],
            ["calc", "none"],
            ["load", "maintenance"],
        ];
        const NO_PAIR: &str = "this cell has no two values to switch: Enter edits it";
        if let Some(Link::Set(place, text)) = self.selected_link()? {
            return self.set_cell(place, &text);
        }
        let place = self.selected_place()?.ok_or(NO_PAIR)?;
        let value = self.scenario().value(place);
        let value = value
            .filter(|own| own.kind() != Kind::Text)
            .ok_or(NO_PAIR)?;
        let text = value.text().ok_or(NO_PAIR)?;
        let pair = PAIRS.iter().find(|pair| pair.contains(&&*text));
        let [one, other] = pair.ok_or(NO_PAIR)?;
        self.set_cell(place, if text == *one { other } else { one })
    }

    pub(super) fn on_cell_key(&mut self, mut editor: Box<CellEditor>, key: KeyEvent) -> Handled {
        let chord = Chord::from(key);
        let completion = editor.completion.as_ref();
        let has_choice = completion.is_some_and(Completion::has_choice);
        match keys::action(chord).filter(|_| chord.typed().is_none()) {
            Some(Action::Back | Action::CopyOrQuit | Action::Undo) => Ok(()),
            Some(Action::Enter) => self.on_cell_enter(editor),
            Some(Action::NextPane) => self.accept_and_open_next(editor, true),
            Some(Action::PreviousPane) => self.accept_and_open_next(editor, false),
            Some(Action::Move(motion @ (Motion::Up | Motion::Down))) if has_choice => {
                if let Some(completion) = &mut editor.completion {
                    completion.apply(motion);
                }
                editor.replan(self.session.plan());
                self.mode = Mode::Edit(editor);
                Ok(())
            }
            Some(
                action @ (Action::Move(Motion::Up | Motion::Down)
                | Action::Save
                | Action::Show(_)
                | Action::Quit),
            ) => {
                self.leave_cell(editor)?;
                self.act(action)
            }
            _ => {
                self.type_key(&mut editor, key);
                self.mode = Mode::Edit(editor);
                Ok(())
            }
        }
    }

    fn type_key(&self, editor: &mut CellEditor, key: KeyEvent) {
        let is_list = editor.completion.as_ref().is_some_and(Completion::is_list);
        let ends_a_name = key.code == KeyCode::Right || (is_list && key.code == KeyCode::Char(','));
        if ends_a_name && editor.field.is_at_end() {
            editor.take_completion(self.session.plan());
        }
        if editor.field.key(key) {
            editor.on_typed(self.session.plan());
        }
    }

    fn on_cell_enter(&mut self, editor: Box<CellEditor>) -> Handled {
        let goes_on = editor.is_adding && !editor.is_untouched_new_row();
        self.leave_cell(editor)?;
        if goes_on {
            self.add_another_row();
        }
        Ok(())
    }

    fn accept_and_open_next(&mut self, editor: Box<CellEditor>, is_forward: bool) -> Handled {
        let is_adding = editor.is_adding;
        // Going back from a new row that wasn't touched drops it, so look for the cell first.
        let mut scene = self.scene();
        scene.plan = editor.plan().unwrap_or(scene.plan);
        let state = self.view.grid(self.focus().id);
        let grid = self.focus().grid(scene);
        let next = grid.and_then(|grid| state.next_input(&grid, is_forward));
        if is_forward {
            self.accept_cell(editor)?;
        } else {
            self.leave_cell(editor)?;
        }
        match next {
            Some((row, column)) => {
                self.select(self.focus(), row, column);
                if let Some(mut editor) = self.open_cell() {
                    editor.add_to_list(self.scenario());
                    editor.is_adding = is_adding;
                    self.mode = Mode::Edit(editor);
                }
            }
            None if is_adding && is_forward => self.add_another_row(),
            None => {}
        }
        Ok(())
    }

    /// Accepts the cell, but drops a new row that wasn't touched.
    pub(super) fn leave_cell(&mut self, editor: Box<CellEditor>) -> Handled {
        if editor.is_untouched_new_row() {
            return Ok(());
        }
        self.accept_cell(editor)
    }

    /// Bad text stays in the cell, with its reason.
    pub(super) fn accept_cell(&mut self, editor: Box<CellEditor>) -> Handled {
        if let Some(error) = editor.error().cloned() {
            self.mode = Mode::Edit(editor);
            return Err(error);
        }
        if let Some(plan) = editor.preview.and_then(Result::ok).or(editor.new_row) {
            self.session.accept(plan);
        }
        Ok(())
    }
}
