//! What a dialog's answer sets going.

use std::path::PathBuf;

use crate::compare::Preset;
use crate::export::Format;
use crate::scenario::{Owner, Rows, WhatIfId};
use crate::staging::Remedy;
use crate::store::OnConflict;

/// What leaves the open scenario behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Quit,
    New,
    Open,
}

/// What is to be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Whole(Format),
    /// The change request, for the base or a what-if. The file's extension picks its format.
    Request(Option<WhatIfId>),
}

/// What a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Open,
    SaveAs(Option<Leaving>),
    Export(Wanted),
    Import,
    Replay,
    Budget,
    Launch,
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
    Overwrite(Wanted, PathBuf),
    DeleteRows(Rows, Vec<usize>),
    DeleteSection(Owner),
    Apply(Vec<Remedy>),
    Preset(Preset),
    Recover,
    DiscardLeftover,
}
