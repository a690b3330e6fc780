//! The editor's state.

use ratatui::layout::Rect;

use super::chord::Keyboard;
use super::dialog::Dialog;
use super::editor::CellEditor;
use super::job::Job;
use super::layout::{Placed, Screen};
use super::pane::{Pane, Scene, Tab, View};
use super::session::Session;
use super::tabs::{TABS, first_view, position_of};
use super::theme::Theme;
use crate::plan::{Plan, WhatIfResults};
use crate::scenario::Scenario;
use crate::staging::Replay;
use crate::store::{Document, Leftover};

pub struct App {
    pub(super) session: Session,
    pub(super) view: View,
    pub(super) mode: Mode,
    /// What the last key did. It stands in place of the arithmetic until the next one.
    pub(super) notice: Option<Notice>,
    pub(super) replay: Option<Replay>,
    /// What was last typed to name a log.
    pub(super) log_typed: String,
    pub(super) what_ifs: Option<WhatIfResults>,
    /// It plans the what-ifs of a large scenario.
    pub(super) planning: Option<Job<WhatIfResults>>,
    /// What the user asked for, and can stop.
    pub(super) job: Option<Job>,
    /// The job's result holds only for this revision of the scenario.
    pub(super) job_revision: u64,
    /// Edits that are on offer for recovery.
    pub(super) leftover: Option<Leftover>,
    pub(super) keyboard: Keyboard,
    pub(super) theme: Theme,
    pub(super) uses_mouse: bool,
    pub(super) area: Rect,
    /// The cells that were last copied.
    pub(super) clipboard: String,
    pub(super) request: Option<Request>,
    pub(super) has_quit: bool,
}

pub(super) enum Mode {
    Browse,
    Edit(Box<CellEditor>),
    Dialog(Box<Dialog>),
}

/// What only the real terminal can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Redraw,
    Suspend,
    Copy(String),
}

pub(super) enum Notice {
    Info(String),
    Error(String),
}

impl App {
    pub fn new(document: Document, plan: Plan, theme: Theme, uses_mouse: bool) -> Self {
        let is_new = document.path().filter(|path| !path.exists());
        let notice =
            is_new.map(|path| format!("{} is a new file: saving creates it.", path.display()));
        let notice = notice.or(document.migration_notice()).map(Notice::Info);
        Self {
            view: first_view(&plan),
            session: Session::new(document, plan),
            mode: Mode::Browse,
            notice,
            replay: None,
            log_typed: String::new(),
            job_revision: 0,
            what_ifs: None,
            planning: None,
            job: None,
            leftover: None,
            keyboard: Keyboard::default(),
            theme,
            uses_mouse,
            area: Rect::default(),
            clipboard: String::new(),
            request: None,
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

    pub(super) fn editor(&self) -> Option<&CellEditor> {
        match &self.mode {
            Mode::Edit(editor) => Some(editor),
            Mode::Browse | Mode::Dialog(_) => None,
        }
    }

    /// What the panes show. While a cell is being edited, that is the plan for the text so far.
    pub(super) fn scene(&self) -> Scene<'_> {
        let typed = self.editor().and_then(CellEditor::plan);
        Scene {
            plan: typed.unwrap_or(self.session.plan()),
            baseline: self.session.baseline(),
            what_ifs: self.what_ifs.as_ref(),
            view: &self.view,
            window: self.area,
            replay: self.replay.as_ref(),
        }
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub(super) fn tab(&self) -> &'static Tab {
        TABS[self.view.tab]
    }

    /// Gives the positions of the tabs that the scenario has.
    pub(super) fn shown_tabs(&self) -> Vec<usize> {
        (0..TABS.len())
            .filter(|&tab| (TABS[tab].is_shown)(self.scenario()))
            .collect()
    }

    pub(super) fn show_tab(&mut self, tab: &Tab) {
        self.view.tab = position_of(tab);
    }

    /// The pane that keys go to: the one last chosen on this tab if it is still there, or else the
    /// first that takes keys.
    pub(super) fn focus(&self) -> Pane {
        let panes = self.tab().panes(self.scene());
        let chosen = panes.iter().find(|pane| self.view.has_focus(pane.id));
        let first = panes.iter().find(|pane| pane.takes_keys());
        *chosen.or(first).unwrap_or(&panes[0])
    }

    pub(super) fn panes(&self) -> Vec<Placed<'_>> {
        Screen::new(self.area)
            .map(|screen| super::layout::place(self.tab(), self.scene(), self.focus(), screen.body))
            .unwrap_or_default()
    }

    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Info(text.into()));
    }

    pub(super) fn show(&mut self, dialog: impl Into<Dialog>) {
        self.mode = Mode::Dialog(Box::new(dialog.into()));
    }
}
