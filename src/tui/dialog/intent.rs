//! What a dialog's answer sets going.

use std::path::PathBuf;

use crate::compare::Preset;
use crate::export::Format;
use crate::scenario::{Owner, Rows};
use crate::staging::Remedy;
use crate::store::OnConflict;
use crate::tui::job::Task;

/// What leaves the open scenario behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Quit,
    New,
    Open,
}

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Open,
    SaveAs(Option<Leaving>),
    Export(Format),
    ImportTables,
    ImportChanges,
    Trace(Task),
    Budget,
    Sample,
    Find,
}

/// What a choice does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Cancel,
    Ask(Question),
    Leave(Leaving),
    Save {
        path: Option<PathBuf>,
        on_conflict: OnConflict,
        then: Option<Leaving>,
    },
    Overwrite(Format, PathBuf),
    DeleteRows(Rows, Vec<usize>),
    DeleteSection(Owner),
    Apply(Vec<Remedy>),
    Preset(Preset),
    Recover,
    DiscardLeftover,
}
