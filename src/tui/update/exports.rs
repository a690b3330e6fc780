//! Exporting from the screen.

use std::io;
use std::path::{Path, PathBuf};

use super::Handled;
use crate::clock::today;
use crate::export::{ExportError, ExportInput, FORMATS, Format, Writer, export_to};
use crate::import::require_replaceable;
use crate::store::{OnConflict, fill_atomically};
use crate::tui::app::App;
use crate::tui::chord::letter;
use crate::tui::dialog::{Choice, Intent, Question, Wanted};

impl App {
    pub(super) fn offer_exports(&mut self) {
        let ask = |wanted| Intent::Ask(Question::Export(wanted));
        let mut choice = Choice::new("Export as", "");
        let plan = self.session.plan();
        if plan.staging.is_some() || plan.compare.ready().is_some() {
            let label = "request: the one-page change request";
            choice = choice.answer(letter('r'), label, ask(Wanted::Request(None)));
        }
        if let Some(id) = self.selected_what_if() {
            let label = format!("the same, for {}", self.scenario().what_ifs[id.0].name);
            choice = choice.answer(letter('w'), label, ask(Wanted::Request(Some(id))));
        }
        for (&format, digit) in FORMATS.iter().zip('1'..) {
            if (format.is_offered)(plan) {
                let label = format!("{}: {}", format.name, format.menu_entry);
                choice = choice.answer(letter(digit), label, ask(Wanted::Whole(format)));
            }
        }
        self.show(choice);
    }

    /// What to export to `path`, and in which format.
    fn export_input(
        &self,
        wanted: Wanted,
        path: &Path,
    ) -> Result<(ExportInput<'_>, Format), String> {
        let file = self.session.document().file_name();
        let mut input = ExportInput::new(self.session.plan(), &file, today()?);
        if self.session.is_modified() {
            input.origin.file += " with unsaved edits";
        } else if self.session.is_outdated {
            input.origin.file += " as it was";
        }
        let format = match wanted {
            Wanted::Whole(format) => format,
            Wanted::Request(what_if) => {
                input.is_brief = true;
                input.replay = self.scene().current_replay().filter(|_| what_if.is_none());
                if let Some(id) = what_if {
                    input = input.for_what_if(id).map_err(|why| why.to_string())?;
                }
                Format::from_path(path).unwrap_or(Format::TEXT)
            }
        };
        Ok((input, format))
    }

    /// Finds any refusal before a file is named. A full report needs only complete sections, and is
    /// slow to make twice.
    pub(super) fn require_exportable(&self, wanted: Wanted) -> Handled {
        let (input, format) = self.export_input(wanted, Path::new(""))?;
        if input.is_brief || matches!(format.writer, Writer::Script(_)) {
            export_to(&mut io::sink(), &input, format).map_err(|error| error.to_string())
        } else {
            input.plan.require_complete().map_err(|why| why.to_string())
        }
    }

    pub(super) fn export(
        &mut self,
        wanted: Wanted,
        path: PathBuf,
        on_conflict: OnConflict,
    ) -> Handled {
        let name = path.display().to_string();
        if self.session.document().is_at(&path) {
            return Err(format!(
                "{name} is the scenario itself: export to another file"
            ));
        }
        if self.session.has_just_changed_on_disk() {
            self.reload()?;
            self.inform("The scenario changed on disk, and has been loaded again. Check it, and export again.");
            return Ok(());
        }
        require_replaceable(&path)?;
        if path.is_file() && on_conflict == OnConflict::Refuse {
            let again = Intent::Ask(Question::Export(wanted));
            let choice = Choice::new("Overwrite the file?", format!("{name} already exists."))
                .answer(letter('n'), "No, choose another name", again)
                .answer(None, "Yes, overwrite it", Intent::Overwrite(wanted, path));
            self.show(choice);
            return Ok(());
        }
        let (input, format) = self.export_input(wanted, &path)?;
        let written = fill_atomically(&path, |file| export_to(file, &input, format));
        written.map_err(|error| match error {
            ExportError::Io(error) => format!("{name} can't be written: {error}"),
            other => other.to_string(),
        })?;
        self.inform(format!("Exported to {name}."));
        Ok(())
    }
}
