//! The editor's state.

use ratatui::layout::Rect;

use super::chord::Keyboard;
use super::dialog::Dialog;
use super::editor::CellEditor;
use super::frame::has_advice_line;
use super::ids::TabId;
use super::job::Job;
use super::layout::{Placed, Screen};
use super::pane::{Pane, Scene, TabStop};
use super::session::Session;
use super::tab::Tab;
use super::tabs::{self, first_view};
use super::theme::Theme;
use super::view::View;
use crate::compare::{CatchUp, ComparePlan};
use crate::plan::Planned;
use crate::plan::{Plan, WhatIfResults};
use crate::scenario::Scenario;
use crate::staging::Replay;
use crate::store::{Document, Leftover};
use std::collections::BTreeSet;
use std::sync::Arc;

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
    pub(super) caught_up: Option<CaughtUp>,
    /// It plans the rest of a large compare's cycle, for this plan and these missed runs.
    pub(super) catching_up: Option<(Arc<ComparePlan>, BTreeSet<usize>, Job<CatchUp>)>,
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

/// The rest of a cycle, and the plan that it was worked out for.
pub(super) struct CaughtUp {
    pub compare: Arc<ComparePlan>,
    pub catch_up: CatchUp,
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
            caught_up: None,
            catching_up: None,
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
        let plan = self
            .editor()
            .and_then(CellEditor::plan)
            .unwrap_or(self.session.plan());
        let is_current = |own: &&CaughtUp| {
            matches!(&plan.compare, Planned::Ready(compare) if Arc::ptr_eq(compare, &own.compare))
                && own.catch_up.missed == self.view.cycle.missed_runs
        };
        Scene {
            plan,
            baseline: self.session.baseline(),
            what_ifs: self.what_ifs.as_ref(),
            view: &self.view,
            window: self.area,
            width: self.area.width.into(),
            replay: self.replay.as_ref(),
            catch_up: self
                .caught_up
                .as_ref()
                .filter(is_current)
                .map(|own| &own.catch_up),
        }
    }

    /// Gives `None` in a window that is too small.
    pub(super) fn screen(&self) -> Option<Screen> {
        Screen::new(self.area, has_advice_line(self.scene()))
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub(super) fn tab(&self) -> &'static Tab {
        tabs::tab(self.view.tab)
    }

    /// Gives the tabs that have something to show.
    pub(super) fn shown_tabs(&self) -> Vec<TabId> {
        let is_shown = |&id: &TabId| (tabs::tab(id).is_shown)(self.scene());
        TabId::ALL.into_iter().filter(is_shown).collect()
    }

    /// The pane that keys go to: the one last chosen on this tab if it is still there, or else the
    /// first that takes keys.
    pub(super) fn focus(&self) -> Pane {
        let panes = self.tab().panes(self.scene());
        let chosen = panes.iter().find(|pane| self.view.has_focus(pane.id));
        let first = panes.iter().find(|pane| pane.tab_stop == TabStop::Always);
        *chosen.or(first).unwrap_or(&panes[0])
    }

    pub(super) fn panes(&self) -> Vec<Placed<'_>> {
        self.screen()
            .map(|screen| {
                super::layout::place(self.tab(), self.scene(), self.focus(), screen.for_panes())
            })
            .unwrap_or_default()
    }

    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Info(text.into()));
    }

    pub(super) fn show(&mut self, dialog: impl Into<Dialog>) {
        self.mode = Mode::Dialog(Box::new(dialog.into()));
    }
}
