//! Opening a cell, typing into it, and going on to the next. Only accepting changes the scenario.

use crossterm::event::{KeyCode, KeyEvent};

use super::Handled;
use crate::scenario::{Kind, Place};
use crate::scenario::{Owner, Rows};
use crate::tui::app::{App, Mode};
use crate::tui::chord::Chord;
use crate::tui::completion::Completion;
use crate::tui::dialog::{Page, Prompt};
use crate::tui::editor::{CellEditor, Entry};
use crate::tui::grid::Grid;
use crate::tui::grid::Subject;
use crate::tui::grid::{Link, Motion};
use crate::tui::ids::PaneId;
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

    fn is_on_an_empty_list(&self) -> bool {
        let is_empty =
            |(grid, _): (Grid, _)| grid.rows == 0 && matches!(grid.subject, Subject::List(_));
        self.focused().is_ok_and(is_empty)
    }

    pub(super) fn selection_takes_words(&self) -> bool {
        let place = self.selected_place().ok().flatten();
        let takes_words = |place: Place| {
            self.scenario()
                .value(place)
                .is_none_or(|value| !value.kind().is_figure())
        };
        self.is_on_an_empty_list() || place.is_some_and(takes_words)
    }

    /// In a list that has no rows yet, typing starts the first.
    pub(super) fn start_entry(&mut self, key: KeyEvent) -> Handled {
        let editor = match self.open_cell() {
            None if self.is_on_an_empty_list() => self.open_new_row(Entry::Rows)?,
            editor => editor.ok_or(
                "there is no cell to type into here. Ctrl+N adds a row, and ? lists the commands",
            )?,
        };
        self.on_cell_key(editor, key)
    }

    pub(super) fn enter(&mut self) -> Handled {
        if let Some(mut editor) = self.open_cell() {
            editor.add_to_list(self.scenario());
            self.mode = Mode::Edit(editor);
            return Ok(());
        }
        match self.focus().id {
            _ if self.is_on_an_empty_list() => return self.add_row(Entry::Rows),
            PaneId::Answer => return self.go_to_question(),
            _ => {}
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
                return Err("there is nothing to open here".into());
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
        if matches!(self.focus().id, PaneId::Simulator | PaneId::TonightsBins) {
            return self.switch_interleave();
        }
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
            Some(Action::Enter | Action::NextPane)
                if editor.new_table.is_some() && editor.error().is_none() =>
            {
                self.show(Prompt::for_new_table(editor));
                Ok(())
            }
            Some(Action::Enter) => self.on_cell_enter(editor),
            Some(Action::NextPane) if editor.leads_to_changes() => {
                self.accept_cell(editor)?;
                self.view.set_focus(PaneId::Changes);
                self.add_row(Entry::UnitsChanges)
            }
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
        let entry = editor.entry;
        let is_untouched = editor.is_untouched_new_row();
        self.leave_cell(editor)?;
        match (entry, is_untouched) {
            (Entry::OneCell, _) | (Entry::Rows, true) => Ok(()),
            (Entry::UnitsChanges, true) => {
                self.view.set_focus(PaneId::Units);
                self.add_row(Entry::Rows)
            }
            (entry, false) => self.add_row(entry),
        }
    }

    /// Takes the answer to the prompt for a new table's length, and goes on to the next cell.
    pub(super) fn add_table(&mut self, prompt: &mut Prompt) -> Handled {
        let editor = prompt.cell.as_mut().ok_or("there is no table to add")?;
        editor.measure_new_table(self.session.plan(), prompt.field.text())?;
        if let Owner::Row(Rows::Changes(_), row) = editor.place.owner {
            self.select(self.focus(), row, 0);
        }
        prompt
            .cell
            .take()
            .map_or(Ok(()), |editor| self.accept_and_open_next(editor, true))
    }

    fn accept_and_open_next(&mut self, editor: Box<CellEditor>, is_forward: bool) -> Handled {
        if editor.is_untouched_new_row() && editor.has_a_stand_in(self.session.plan()) {
            self.mode = Mode::Edit(editor);
            return Err("type a table's name, or press Esc".into());
        }
        let entry = editor.entry;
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
                    editor.entry = entry;
                    self.mode = Mode::Edit(editor);
                }
            }
            None if entry != Entry::OneCell && is_forward => self.add_row(entry)?,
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
        let needs_a_length = editor
            .new_table
            .as_ref()
            .map(|name| format!("{name} is a new table: Tab asks for its record length"));
        if let Some(error) = editor.error().cloned().or(needs_a_length) {
            self.mode = Mode::Edit(editor);
            return Err(error);
        }
        if let Some(plan) = editor.preview.and_then(Result::ok).or(editor.new_row) {
            self.session.accept(plan);
        }
        Ok(())
    }
}
