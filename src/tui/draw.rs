//! Draws a frame. Drawing changes no state.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::app::{App, Mode, Notice};
use super::editor::CellEditor;
use super::frame::{draw_advice, draw_finding, draw_frame, draw_title, paragraph};
use super::ids::TabId;
use super::keys;
use super::layout::{Placed, SMALLEST};
use super::pane::Content;
use super::theme::{ACCENT, ALARM, FAINT, FOCUSED, PLAIN, SELECTED, STRONG, bar, inside, wrapped};
use crate::plan::Plan;
use crate::report::questions;
use crate::scenario::{Owner, Place, Rows, UnitId, UnitOfRecovery};
use crate::text::cut;

impl App {
    pub fn draw(&self, frame: &mut Frame) {
        let area = frame.area().intersection(self.area);
        match self.screen().filter(|_| area == self.area) {
            None => {
                let text = format!(
                    "The window is too small: stageplan needs {} x {}. Your edits are kept.",
                    SMALLEST.0, SMALLEST.1
                );
                let question = self.quit_question().unwrap_or("Ctrl+Q quits.".into());
                paragraph(frame, area, &format!("{text}\n{question}"), PLAIN);
            }
            Some(screen) => {
                self.draw_header(frame, screen.header);
                self.draw_panes(frame);
                self.draw_arithmetic(frame, screen.arithmetic);
                draw_advice(frame, screen.advice, self.scene());
                draw_finding(frame, screen.body, self.scene());
                self.draw_footer(frame, screen.footer);
                if let Mode::Dialog(dialog) = &self.mode {
                    dialog.draw(frame, screen.for_dialogs());
                }
            }
        }
        self.theme.finish(frame.buffer_mut());
    }

    fn draw_header(&self, frame: &mut Frame, area: Rect) {
        let tabs = self.tab_areas(area);
        let name = self.session.document().file_name();
        let room = usize::from(tabs[0].1.x - area.x).saturating_sub(4);
        let heading = if room >= name.width() + 11 {
            format!("stageplan  {name}")
        } else {
            name
        };
        let mark = match (self.session.is_outdated, self.session.is_modified()) {
            (true, _) => " !",
            (_, true) => " *",
            _ => "",
        };
        frame
            .buffer_mut()
            .set_string(area.x + 1, area.y, cut(&heading, room) + mark, STRONG);
        for (tab, area) in tabs {
            let (text, style) = if tab == self.view.tab {
                (format!("[{}]", tab.title()), SELECTED)
            } else {
                (format!(" {} ", tab.title()), PLAIN)
            };
            frame.buffer_mut().set_string(area.x, area.y, text, style);
        }
    }

    /// Each tab, and where its title is.
    pub(super) fn tab_areas(&self, header: Rect) -> Vec<(TabId, Rect)> {
        let mut areas = Vec::new();
        let mut x = header.right();
        for tab in self.shown_tabs().into_iter().rev() {
            let width = tab.title().len() as u16 + 2;
            x -= width;
            areas.insert(0, (tab, Rect::new(x, header.y, width, 1)));
        }
        areas
    }

    /// The frames go first, since a pane's foot is the line of the next one's title.
    fn draw_panes(&self, frame: &mut Frame) {
        let focus = self.focus();
        let mut panes = self.panes();
        panes.retain(|placed| !placed.area.is_empty());
        panes.sort_by_key(|placed| placed.pane == focus);
        for placed in &panes {
            draw_frame(
                frame,
                placed.area,
                if placed.pane == focus { ACCENT } else { FAINT },
            );
        }
        for placed in &panes {
            self.draw_pane(frame, placed, placed.pane == focus);
        }
    }

    fn draw_pane(&self, frame: &mut Frame, placed: &Placed, is_focused: bool) {
        let area = placed.area;
        let mut style = if is_focused { FOCUSED } else { STRONG };
        let mut marks = String::new();
        let (title, has_rows) = match &placed.content {
            Content::Grid(grid) => {
                let field = self
                    .editor()
                    .filter(|_| is_focused)
                    .map(|editor| &editor.field);
                marks = grid.draw(
                    frame,
                    area,
                    self.view.grid(placed.pane.id),
                    is_focused,
                    field,
                );
                (&grid.title, grid.rows > 0)
            }
            Content::Picture(picture) => {
                (picture.paint)(inside(area), frame.buffer_mut());
                style = picture.title_style.unwrap_or(style);
                (&picture.title, false)
            }
        };
        if self.view.is_zoomed {
            marks += " zoomed: Esc goes back";
        }
        // With no row to mark, the title has the selection's marker.
        let marker = if is_focused && !has_rows { "> " } else { "" };
        draw_title(
            frame,
            area,
            &format!("{marker}{title}"),
            marks.trim_start(),
            style,
        );
    }

    /// The arithmetic behind the selected row and, if `has_room` for both, the meaning of the
    /// selected key.
    pub(super) fn explanation(&self, has_room: impl Fn(&str) -> bool) -> String {
        let scene = self.scene();
        let pane = self.focus();
        let state = self.view.grid(pane.id);
        let grid = match pane.content(scene) {
            Content::Picture(picture) => return picture.explanation,
            Content::Grid(grid) if state.row >= grid.rows => return String::new(),
            Content::Grid(grid) => grid,
        };
        let arithmetic = (grid.explain)(state.row);
        let place = grid.place(state.row, state.column);
        let Some(help) = place.and_then(|place| help_with(scene.plan, place)) else {
            return arithmetic;
        };
        let both = format!("{arithmetic}\n{help}");
        if arithmetic.is_empty() || has_room(&both) {
            both.trim_start().into()
        } else {
            arithmetic
        }
    }

    fn draw_arithmetic(&self, frame: &mut Frame, area: Rect) {
        let editor = self.editor();
        let has_room = |text: &str| {
            wrapped(text, usize::from(area.width - 2), usize::MAX).len() <= area.height.into()
        };
        let completion = editor.and_then(CellEditor::completion_in_words);
        let (text, style) = match (&self.notice, editor.and_then(CellEditor::error), completion) {
            (Some(Notice::Error(error)), ..) | (_, Some(error), None) => {
                (format!("Error: {error}"), ALARM)
            }
            (_, Some(error), Some(completion)) => (format!("{completion}\nError: {error}"), ALARM),
            (_, None, Some(completion)) => (completion, STRONG),
            (Some(Notice::Info(text)), ..) => (text.clone(), STRONG),
            (None, None, None) => (self.explanation(has_room), PLAIN),
        };
        paragraph(frame, area.inner(Margin::new(1, 0)), &text, style);
    }

    fn draw_footer(&self, frame: &mut Frame, area: Rect) {
        let mut line = Line::default();
        let mut hint = |key: &str, word: &str| {
            line.extend([
                Span::styled(key.to_owned(), STRONG),
                format!(" {word}  ").into(),
            ])
        };
        match (&self.mode, &self.job) {
            (Mode::Edit(editor), _) => {
                hint(
                    "Tab",
                    if editor.leads_to_changes() {
                        "its changes"
                    } else {
                        "next cell"
                    },
                );
                hint("Enter", editor.what_enter_does());
                hint("Shift+Tab", "back");
                hint("Esc", "leave");
            }
            (Mode::Dialog(dialog), _) => dialog.hints().iter().for_each(|own| hint(own.0, own.1)),
            (Mode::Browse, Some(job)) => {
                let done = job.progress();
                hint("Esc", "stops");
                hint(
                    "",
                    &format!("{} {} {done}", job.activity, bar(done, 20, PLAIN)),
                );
            }
            (Mode::Browse, None) => {
                let own = self.focus().keys.map_or(&[][..], |keys| keys.hints);
                let hints = keys::footer(own, self.tab().hints, area.width.into());
                hints.iter().for_each(|(key, word)| hint(key, word));
            }
        }
        frame
            .buffer_mut()
            .set_line(area.x + 1, area.y, &line, area.width - 1);
    }
}

/// Gives the question that a cell answers or else, unless its heading says it all, its key's meaning.
fn help_with(plan: &Plan, place: Place) -> Option<String> {
    let scenario = &plan.scenario;
    let unit = match place.owner {
        Owner::Row(Rows::Units, row) => Some(UnitId(row)),
        Owner::Row(Rows::Changes(unit), _) => Some(unit),
        _ => None,
    };
    if let Some(question) = plan
        .questions
        .iter()
        .find(|question| Some(question.unit) == unit)
        && let Some(&ask) = question
            .asks
            .iter()
            .find(|ask| ask.place(scenario, question.unit) == place)
    {
        return Some(questions::with_hint(ask, &scenario[question.unit]));
    }
    let field = scenario
        .field(place)
        .filter(|field| field.key != UnitOfRecovery::NAME)?;
    Some(format!("{}: {}", field.title, field.help))
}
