//! Editing one cell. Each key plans the scenario as it would be, and only accepting changes it.

use crossterm::event::{KeyCode, KeyEvent};

use super::Handled;
use crate::scenario::{Change, Place};
use crate::tui::app::{App, CellEditor, Mode};
use crate::tui::dialog::Page;
use crate::tui::field::TextField;
use crate::tui::grid::{Link, Motion, Subject};
use crate::tui::keys::{self, Action};

fn step_name(place: Place) -> String {
    format!("change to {place}")
}

impl App {
    pub(super) fn selected_place(&self) -> Result<Option<Place>, String> {
        self.focused()
            .map(|(grid, state)| grid.place(state.row, state.column))
    }

    pub(super) fn set_cell(&mut self, place: Place, text: &str) -> Handled {
        self.session
            .change(step_name(place), |draft| draft.type_into(&[place], text))
    }

    pub(super) fn enter(&mut self) -> Handled {
        let (grid, state) = self.focused()?;
        let link = grid
            .link
            .as_ref()
            .filter(|_| state.row < grid.rows)
            .map(|link| link(state.row));
        drop(grid);
        if let Some(place) = self.selected_place()? {
            let text = self
                .scenario()
                .value(place)
                .and_then(|value| value.text())
                .unwrap_or_default();
            let editor = CellEditor {
                place,
                field: TextField::new(text),
                preview: None,
                error: None,
                completions: vec![],
            };
            self.mode = Mode::Edit(editor.into());
        } else if let Some(Link::GoTo(place)) = link {
            let advice = self.explanation(|_| true);
            self.go_to(place);
            self.inform(advice);
        } else if let Some(Link::Set(place, text)) = link {
            self.set_cell(place, &text)?;
        } else {
            let explanation = Some(self.explanation(|_| true)).filter(|text| !text.is_empty());
            self.show(Page::new(
                "Arithmetic",
                explanation.ok_or("there is no row here yet: a adds one")?,
            ));
        }
        Ok(())
    }

    pub(super) fn rename(&mut self) -> Handled {
        if !matches!(self.focused()?.0.subject, Subject::List(_)) {
            return Err("there is no row to rename here".into());
        }
        self.selection_mut().column = 0;
        self.enter()
    }

    pub(super) fn toggle(&mut self) -> Handled {
        const PAIRS: [[&str; 2]; 3] =
            [["true", "false"], ["calc", "none"], ["load", "maintenance"]];
        let other = self.selected_place()?.and_then(|place| {
            let value = self
                .scenario()
                .value(place)
                .filter(|value| value.kind() != crate::scenario::Kind::Text)?
                .text()?;
            let pair = PAIRS.iter().find(|pair| pair.contains(&value.as_str()))?;
            Some((place, pair[usize::from(pair[0] == value)]))
        });
        let (place, text) = other.ok_or("this cell has no two values to switch: Enter edits it")?;
        self.set_cell(place, text)
    }

    pub(super) fn on_cell_key(&mut self, mut editor: Box<CellEditor>, key: KeyEvent) -> Handled {
        let is_ctrl = key.modifiers == crossterm::event::KeyModifiers::CONTROL;
        let then = match (key.code, keys::action(key).filter(|_| is_ctrl)) {
            (KeyCode::Esc, _) | (_, Some(Action::Quit)) => return Ok(()),
            (KeyCode::Tab, _) if !editor.completions.is_empty() => {
                editor.field = TextField::typed(&editor.completions[0]);
                editor.completions.rotate_left(1);
                editor
                    .completions
                    .truncate(if editor.completions.len() == 1 {
                        0
                    } else {
                        usize::MAX
                    });
                self.preview(editor);
                return Ok(());
            }
            (KeyCode::Enter, _) => None,
            (KeyCode::Tab, _) => Some(Action::Move(Motion::Right)),
            (KeyCode::BackTab, _) => Some(Action::Move(Motion::Left)),
            (KeyCode::Up, _) => Some(Action::Move(Motion::Up)),
            (KeyCode::Down, _) => Some(Action::Move(Motion::Down)),
            (_, Some(Action::Save)) => Some(Action::Save),
            _ => {
                if editor.field.key(key) {
                    self.on_typed(editor);
                } else {
                    self.mode = Mode::Edit(editor);
                }
                return Ok(());
            }
        };
        self.accept_cell(editor)?;
        then.map_or(Ok(()), |action| self.act(action))
    }

    pub(super) fn on_typed(&mut self, mut editor: Box<CellEditor>) {
        if editor.place.key == Change::TABLE {
            let typed = crate::scenario::Name::new(editor.field.text());
            let names = self.scenario().tables.iter().map(|table| &table.name);
            let mut names: Vec<_> = names
                .filter(|name| name.key().contains(typed.key()))
                .collect();
            names.sort_by_key(|name| (!name.is(&typed), !name.key().starts_with(typed.key())));
            let is_whole = names.first().is_some_and(|name| name.is(&typed));
            editor.completions = names
                .iter()
                .filter(|_| !is_whole)
                .map(|name| name.as_str().to_owned())
                .collect();
        }
        self.preview(editor);
    }

    fn preview(&mut self, mut editor: Box<CellEditor>) {
        let is_partial = editor
            .completions
            .iter()
            .all(|name| name != editor.field.text())
            && !editor.completions.is_empty();
        let text = if is_partial {
            &editor.completions[0]
        } else {
            editor.field.text()
        };
        match self
            .session
            .try_out(|draft| draft.type_into(&[editor.place], text))
        {
            Ok(plan) => (editor.preview, editor.error) = (Some(plan), None),
            Err(error) => editor.error = Some(error),
        }
        self.mode = Mode::Edit(editor);
    }

    /// Bad text stays in the cell with its reason. Part of a table's name stands for its first
    /// completion.
    pub(super) fn accept_cell(&mut self, mut editor: Box<CellEditor>) -> Handled {
        if let Some(error) = editor.error.clone() {
            editor.completions.clear();
            self.mode = Mode::Edit(editor);
            return Err(error);
        }
        if let Some(plan) = editor.preview {
            self.session.accept(step_name(editor.place), plan);
        }
        Ok(())
    }
}
