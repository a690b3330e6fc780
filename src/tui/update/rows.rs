//! Adding, duplicating and deleting rows.

use super::Handled;
use crate::scenario::{Owner, Presence, Rows};
use crate::text::join;
use crate::tui::app::App;
use crate::tui::dialog::{Choice, Intent};
use crate::tui::grid::Subject;

impl App {
    /// What the focused grid holds, and its selected row.
    fn subject(&self) -> Result<(Subject, usize), String> {
        self.focused()
            .map(|(grid, state)| (grid.subject, state.row))
    }

    /// "unit UR_1".
    fn describe(&self, list: Rows, row: usize) -> Option<String> {
        let record = self.scenario().record(Owner::Row(list, row))?;
        Some(
            format!("{} {}", record.noun(), record.label())
                .trim_end()
                .to_owned(),
        )
    }

    pub(super) fn add_row(&mut self, is_copy: bool) -> Handled {
        let (list, row) = match self.subject()? {
            (Subject::List(list), row) => (list, row),
            (Subject::Settings(owner), _) if self.scenario().record(owner).is_none() => {
                return self
                    .session
                    .change("new section", |draft| draft.add_section(owner));
            }
            _ => return Err("there are no rows to add here: Tab goes to the next pane".into()),
        };
        let count = self.scenario().list(list).map_or(0, |list| list.count());
        if is_copy && count == 0 {
            return Err("there is no row to duplicate: a adds one".into());
        }
        // Runs are in time order, so a new one follows the selected one, as a copy does.
        let at = if is_copy || list == Rows::Runs {
            count.min(row + 1)
        } else {
            count
        };
        self.session.change("new row", |draft| {
            draft.add_row(list, at, is_copy.then_some(row))
        })?;
        self.selection_mut().row = at;
        self.selection_mut().column = 0;
        self.inform(format!(
            "Added {}. Enter edits it.",
            self.describe(list, at).unwrap_or_default()
        ));
        Ok(())
    }

    pub(super) fn delete(&mut self) -> Handled {
        let (Subject::List(list), row) = self.subject()? else {
            return self.clear_setting();
        };
        let table = self
            .scenario()
            .tables
            .get(row)
            .filter(|_| list == Rows::Tables);
        let Some((name, uses)) = table
            .map(|t| (&t.name, self.scenario().uses_of_table(&t.name)))
            .filter(|(_, uses)| !uses.is_empty())
        else {
            return self.delete_row(list, row);
        };
        let text = format!(
            "It is in use. Deleting it also deletes:\n- {}",
            join(uses, "\n- ")
        );
        let choice = Choice::new(format!("Delete table {name}?"), text);
        self.show(choice.answer('n', "No, keep it", Intent::Cancel).answer(
            'y',
            "Yes, delete it",
            Intent::DeleteTable(row),
        ));
        Ok(())
    }

    pub(super) fn delete_row(&mut self, list: Rows, row: usize) -> Handled {
        let what = self
            .describe(list, row)
            .ok_or("there is no row to delete")?;
        self.session
            .change(format!("deletion of {what}"), |draft| {
                draft.delete_row(list, row);
                Ok(())
            })?;
        self.inform(format!("Deleted {what}. u undoes that."));
        Ok(())
    }

    /// A section can't do without a required setting, so deleting one of those deletes the section.
    fn clear_setting(&mut self) -> Handled {
        let place = self
            .selected_place()?
            .ok_or("there is nothing to delete here")?;
        let record = self
            .scenario()
            .record(place.owner)
            .ok_or("there is nothing to delete here")?;
        if record
            .field(place.key)
            .is_some_and(|field| field.presence != Presence::Required)
        {
            return self.set_cell(place, "");
        }
        let choice = Choice::new(
            format!("Delete the whole {}?", record.noun()),
            format!("It can't do without `{}`.", place.key),
        );
        let delete = Intent::DeleteSection(place.owner);
        self.show(choice.answer('n', "No, keep it", Intent::Cancel).answer(
            'y',
            "Yes, delete it",
            delete,
        ));
        Ok(())
    }

    pub(super) fn delete_section(&mut self, owner: Owner) -> Handled {
        self.session.change("deletion of the section", |draft| {
            draft.compare.take_if(|_| owner == Owner::Compare);
            draft.load.take_if(|_| owner == Owner::Load);
            Ok(())
        })
    }
}
