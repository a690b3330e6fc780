//! The editor's state.

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::dialog::Dialog;
use super::field::TextField;
use super::job::Job;
use super::layout::{Placed, Screen};
use super::panes::Scene;
use super::session::Session;
use super::theme::Theme;
use super::view::View;
use crate::plan::Plan;
use crate::scenario::{Place, Scenario};
use crate::staging::Replay;
use crate::store::{Document, Leftover};

pub struct App {
    pub(super) session: Session,
    pub(super) view: View,
    pub(super) mode: Mode,
    /// What the last key did. It stands in place of the arithmetic until the next one.
    pub(super) notice: Option<Notice>,
    pub(super) replayed: Option<Replayed>,
    pub(super) job: Option<Job>,
    /// Edits that are on offer for recovery.
    pub(super) leftover: Option<Leftover>,
    pub(super) theme: Theme,
    pub(super) uses_mouse: bool,
    pub(super) area: Rect,
    pub(super) has_quit: bool,
}

pub(super) enum Mode {
    Browse,
    Edit(Box<CellEditor>),
    Dialog(Box<Dialog>),
}

pub(super) struct CellEditor {
    pub place: Place,
    pub field: TextField,
    /// The plan for the last text that was good.
    pub preview: Option<Plan>,
    pub error: Option<String>,
    /// The tables whose names hold what was typed.
    pub completions: Vec<String>,
}

pub(super) enum Notice {
    Info(String),
    Error(String),
}

pub(super) struct Replayed {
    pub path: PathBuf,
    pub replay: Replay,
}

impl App {
    pub fn new(document: Document, plan: Plan, theme: Theme, uses_mouse: bool) -> Self {
        let is_new = document.path().filter(|path| !path.exists());
        let notice = is_new.map(|path| {
            Notice::Info(format!(
                "{} is a new file: saving creates it.",
                path.display()
            ))
        });
        Self {
            view: View::starting_on(&plan),
            session: Session::new(document, plan),
            mode: Mode::Browse,
            notice,
            replayed: None,
            job: None,
            leftover: None,
            theme,
            uses_mouse,
            area: Rect::default(),
            has_quit: false,
        }
    }

    /// The scenario as edited so far.
    pub fn scenario(&self) -> &Scenario {
        &self.session.plan().scenario
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// What the panes show. While a cell is being edited, that is the plan for the text so far.
    pub(super) fn scene(&self) -> Scene<'_> {
        let preview = if let Mode::Edit(editor) = &self.mode {
            editor.preview.as_ref()
        } else {
            None
        };
        Scene {
            plan: preview.unwrap_or(self.session.plan()),
            opened: self.session.opened(),
            view: &self.view,
            replayed: self.replayed.as_ref(),
        }
    }

    pub(super) fn panes(&self) -> Vec<Placed<'_>> {
        Screen::of(self.area)
            .map(|screen| super::layout::place(self.scene(), screen.body))
            .unwrap_or_default()
    }

    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Info(text.into()));
    }

    pub(super) fn show(&mut self, dialog: impl Into<Dialog>) {
        self.mode = Mode::Dialog(Box::new(dialog.into()));
    }
}
