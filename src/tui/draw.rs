//! Draws a frame. Drawing changes no state.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::app::{App, Mode, Notice};
use super::editor::CellEditor;
use super::frame::{draw_advice, draw_totals, paragraph, rule};
use super::keys;
use super::layout::{Placed, SMALLEST, Screen};
use super::pane::Content;
use super::tabs::TABS;
use super::theme::{ACCENT, ALARM, FOCUSED, PLAIN, SELECTED, STRONG, bar, below, wrapped};
use crate::text::cut;

impl App {
    pub fn draw(&self, frame: &mut Frame) {
        let area = frame.area().intersection(self.area);
        match Screen::new(self.area).filter(|_| area == self.area) {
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
                for placed in self.panes().iter() {
                    self.draw_pane(frame, placed);
                }
                self.draw_arithmetic(frame, screen.arithmetic);
                draw_advice(frame, screen.advice, self.scene());
                draw_totals(frame, screen.totals, self.scene());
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
        let mark = if self.session.is_modified() { " *" } else { "" };
        frame
            .buffer_mut()
            .set_string(area.x + 1, area.y, cut(&heading, room) + mark, STRONG);
        for (tab, area) in tabs {
            let (text, style) = if tab == self.view.tab {
                (format!("[{}]", TABS[tab].title), SELECTED)
            } else {
                (format!(" {} ", TABS[tab].title), PLAIN)
            };
            frame.buffer_mut().set_string(area.x, area.y, text, style);
        }
    }

    /// Each tab's position, and where its title is.
    pub(super) fn tab_areas(&self, header: Rect) -> Vec<(usize, Rect)> {
        let mut areas = Vec::new();
        let mut x = header.right();
        for tab in self.shown_tabs().into_iter().rev() {
            let width = TABS[tab].title.len() as u16 + 2;
            x -= width;
            areas.insert(0, (tab, Rect::new(x, header.y, width, 1)));
        }
        areas
    }

    fn draw_pane(&self, frame: &mut Frame, placed: &Placed) {
        let (pane, area) = (placed.pane, placed.area);
        if area.is_empty() {
            return;
        }
        let is_focused = pane == self.focus();
        let (title, mut marks) = match &placed.content {
            Content::Grid(grid) => {
                let editor = self.editor().filter(|_| is_focused);
                let (state, field) = (self.view.grid(pane.id), editor.map(|own| &own.field));
                (
                    &grid.title,
                    grid.draw(frame, area, state, is_focused, field),
                )
            }
            Content::Picture(picture) => {
                let mut inside = below(area, 1);
                (inside.x, inside.width) = (area.x + 2, area.width - 3);
                (picture.paint)(inside, frame.buffer_mut());
                (&picture.title, String::new())
            }
        };
        if self.view.is_zoomed {
            marks += " zoomed: z goes back";
        }
        let style = if is_focused { FOCUSED } else { PLAIN };
        rule(frame, area, title, marks.trim_start(), style);
        for y in (area.y..area.bottom()).filter(|_| area.x > self.area.x) {
            let has_rule_on_the_left =
                matches!(frame.buffer_mut()[(area.x - 2, y)].symbol(), "─" | "━");
            let joint = match (has_rule_on_the_left, y == area.y) {
                (false, false) => "│",
                (true, false) => "┤",
                (false, true) => "├",
                (true, true) => "┼",
            };
            frame.buffer_mut().set_string(area.x - 1, y, joint, PLAIN);
        }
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
        let Some(field) = place.and_then(|at| scene.scenario().field(at)) else {
            return arithmetic;
        };
        let both = format!("{arithmetic}\n{}: {}", field.key, field.help);
        if arithmetic.is_empty() || has_room(&both) {
            both.trim_start().into()
        } else {
            arithmetic
        }
    }

    fn draw_arithmetic(&self, frame: &mut Frame, mut area: Rect) {
        if area.height > 2 {
            rule(frame, area, "Arithmetic", "", PLAIN);
            area.y += 1;
            area.height -= 1;
        }
        let editor = self.editor();
        let has_room = |text: &str| {
            wrapped(text, usize::from(area.width - 2), usize::MAX).len() <= area.height.into()
        };
        let completion = editor.and_then(|editor| editor.completion.as_ref());
        let (text, style) = match (&self.notice, editor.and_then(CellEditor::error), completion) {
            (Some(Notice::Error(error)), ..) | (_, Some(error), None) => {
                (format!("Error: {error}"), ALARM)
            }
            (_, Some(error), Some(completion)) => (format!("{completion}\nError: {error}"), ALARM),
            (_, None, Some(completion)) => (completion.to_string(), STRONG),
            (Some(Notice::Info(text)), ..) => (text.clone(), STRONG),
            (None, None, None) => (self.explanation(has_room), ACCENT),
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
                    "Enter",
                    if editor.is_adding {
                        "next row"
                    } else {
                        "accept"
                    },
                );
                hint("Tab", "next cell");
                hint("Shift+Tab", "back");
                hint("Esc", "leave");
            }
            (Mode::Dialog(dialog), _) => dialog.hints().iter().for_each(|own| hint(own.0, own.1)),
            (Mode::Browse, Some(job)) => {
                let done = job.progress();
                hint("Esc", "stops");
                hint("", &format!("{} {} {done}", job.activity, bar(done, 20)));
            }
            (Mode::Browse, None) => {
                let hints = keys::footer(self.tab().hints, area.width.into());
                hints.iter().for_each(|(key, word)| hint(key, word));
            }
        }
        frame
            .buffer_mut()
            .set_line(area.x + 1, area.y, &line, area.width - 1);
    }
}
