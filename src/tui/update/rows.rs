//! Adding, duplicating and deleting rows.

use super::Handled;
use crate::clock::today;
use crate::scenario::{List, Owner, Peak, Place, Presence, Record, Rows};
use crate::text::{first_few, join};
use crate::tui::app::{App, Mode};
use crate::tui::chord::letter;
use crate::tui::dialog::{Choice, Intent};
use crate::tui::editor::{CellEditor, Entry};
use crate::tui::grid::Subject;

impl App {
    /// What the focused grid holds, and its selected row.
    fn subject(&self) -> Result<(Subject, usize), String> {
        self.focused()
            .map(|(grid, state)| (grid.subject, state.row))
    }

    /// Names a row, such as "unit UR_1".
    fn describe(&self, list: Rows, row: usize) -> Option<String> {
        let record = self.scenario().record(Owner::Row(list, row))?;
        let words = format!("{} {}", record.noun(), record.label());
        Some(words.trim_end().to_owned())
    }

    pub(super) fn add_row(&mut self, entry: Entry) -> Handled {
        self.mode = Mode::Edit(self.open_new_row(entry)?);
        Ok(())
    }

    /// Opens the name of a new row, which is in the scenario only once that is accepted.
    pub(super) fn open_new_row(&mut self, entry: Entry) -> Result<Box<CellEditor>, String> {
        let (Subject::List(list), row) = self.subject()? else {
            return Err("there are no rows to add here: Tab goes to the next pane".into());
        };
        let count = self.scenario().list(list).map_or(0, List::count);
        // Runs are in time order, so a new one follows the selected one.
        let at = if list == Rows::Runs {
            count.min(row + 1)
        } else {
            count
        };
        let plan = self.session.plan().with(|draft| {
            match list {
                Rows::Changes(unit) => {
                    if draft.add_row(list, at, None).is_err() {
                        draft.append_rows(Rows::Tables, 1)?;
                        draft.add_row(list, at, None)?;
                    }
                    draft.confirm(unit);
                }
                Rows::Peaks(_) => {
                    draft.add_row(list, at, None)?;
                    draft.set(list.at(at, Peak::DATE), &today()?.to_string())?;
                }
                _ => draft.add_row(list, at, None)?,
            }
            Ok(())
        })?;
        let record = plan.scenario.record(Owner::Row(list, at));
        let place = list.at(at, record.ok_or("the row can't be added")?.fields()[0].key);
        let mut editor = CellEditor::new(&plan.scenario, place, vec![place]);
        editor.entry = entry;
        editor.new_row = Some(plan);
        self.select(self.focus(), at, 0);
        Ok(Box::new(editor))
    }

    pub(super) fn duplicate_row(&mut self) -> Handled {
        const NO_ROW: &str = "there is no row to duplicate here";
        let (Subject::List(list), row) = self.subject()? else {
            return Err(NO_ROW.into());
        };
        let original = self.describe(list, row).ok_or(NO_ROW)?;
        self.session
            .change(|draft| draft.add_row(list, row + 1, Some(row)))?;
        self.select(self.focus(), row + 1, 0);
        self.inform(format!("Duplicated {original}. Enter renames the copy."));
        Ok(())
    }

    pub(super) fn confirm_deleting_rows(&mut self) -> Handled {
        let (Subject::List(list), _) = self.subject()? else {
            return Err("there are no rows to delete here".into());
        };
        let rows = self.focused()?.1.selected_rows();
        let uses = self.scenario().uses_of_rows(list, &rows);
        if uses.is_empty() {
            return self.delete_rows(list, &rows);
        }
        let what = first_few(rows.iter().filter_map(|&row| self.describe(list, row)), 3);
        let uses = join(uses, "\n- ");
        let text = format!("It is in use. Deleting it also deletes:\n- {uses}");
        let delete = Intent::DeleteRows(list, rows);
        self.confirm(format!("Delete {what}?"), text, delete)
    }

    fn confirm(&mut self, title: String, text: String, delete: Intent) -> Handled {
        let choice = Choice::new(title, text).answer(letter('n'), "No, keep it", Intent::Cancel);
        self.show(choice.answer(letter('y'), "Yes, delete it", delete));
        Ok(())
    }

    pub(super) fn delete_rows(&mut self, list: Rows, rows: &[usize]) -> Handled {
        let what = first_few(rows.iter().filter_map(|&row| self.describe(list, row)), 3);
        if what.is_empty() {
            return Err("there is no row to delete".into());
        }
        self.session.change(|draft| {
            draft.delete_rows(list, rows);
            if let Rows::Changes(unit) = list {
                draft.confirm(unit);
            }
            Ok(())
        })?;
        self.selection_mut().anchor = None;
        self.inform(format!("Deleted {what}. Ctrl+Z undoes that."));
        Ok(())
    }

    /// A row can't do without its name, nor a section without a required setting, so clearing one
    /// of those deletes the whole.
    pub(super) fn clear(&mut self) -> Handled {
        let (subject, _) = self.subject()?;
        let (_, columns) = self.focused()?.1.range();
        if matches!(subject, Subject::List(_)) && columns.contains(&0) {
            return self.confirm_deleting_rows();
        }
        let places = self.selected_inputs()?;
        let scenario = self.scenario();
        let presence = |place| scenario.field(place).map(|field| field.presence);
        let is_required = |place: &&Place| presence(**place) == Some(Presence::Required);
        match (places.iter().find(is_required), subject) {
            (None, _) => self.session.change(|draft| draft.type_into(&places, "")),
            (Some(place), Subject::Settings) => {
                let section = scenario.record(place.owner).map_or("section", Record::noun);
                let title = format!("Delete the whole {section}?");
                let text = format!("It can't do without `{}`.", place.key);
                self.confirm(title, text, Intent::DeleteSection(place.owner))
            }
            (Some(place), _) => Err(format!(
                "`{}` can't be blank. Ctrl+K deletes the row",
                place.key
            )),
        }
    }

    pub(super) fn delete_section(&mut self, owner: Owner) -> Handled {
        self.session.change(|draft| {
            draft.compare.take_if(|_| owner == Owner::Compare);
            draft.load.take_if(|_| owner == Owner::Load);
            Ok(())
        })
    }
}
