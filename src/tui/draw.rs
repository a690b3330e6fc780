//! Draws a frame. Drawing changes no state.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::app::{App, Mode, Notice};
use super::editor::CellEditor;
use super::keys;
use super::keys::Hint;
use super::layout::{Placed, SMALLEST, Screen};
use super::pane::{Content, Scene};
use super::tabs::TABS;
use super::theme::{
    ACCENT, ALARM, FOCUSED, PLAIN, SELECTED, STRONG, bar, cut, draw_lines, wrapped,
};
use crate::plan::{Code, Level};
use crate::quantity::{Bytes, Count, Movement};
use crate::report::explain;

impl App {
    pub fn draw(&self, frame: &mut Frame) {
        let area = frame.area().intersection(self.area);
        match Screen::of(self.area).filter(|_| area == self.area) {
            None => {
                let text = format!(
                    "The window is too small: stageplan needs {} x {}. Your edits are kept.",
                    SMALLEST.0, SMALLEST.1
                );
                let question = if let Mode::Dialog(dialog) = &self.mode {
                    dialog.in_brief()
                } else {
                    "q quits.".into()
                };
                paragraph(frame, area, &format!("{text}\n{question}"), PLAIN);
            }
            Some(screen) => {
                self.draw_header(frame, screen.header);
                for placed in self.panes().iter() {
                    self.draw_pane(frame, placed);
                }
                self.draw_arithmetic(frame, screen.arithmetic);
                draw_recommendation(frame, screen.recommendation, self.scene());
                self.draw_footer(frame, screen.footer);
                if let Mode::Dialog(dialog) = &self.mode {
                    dialog.draw(frame, screen.for_dialogs());
                }
            }
        }
        self.theme.finish(frame.buffer_mut());
    }

    fn draw_header(&self, frame: &mut Frame, area: Rect) {
        let tabs = tab_areas(area);
        let document = self.session.document();
        let name = document
            .path()
            .and_then(|path| path.file_name())
            .map_or(document.name(), |name| name.display().to_string());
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
                (format!("[{}]", title(tab)), SELECTED)
            } else {
                (format!(" {} ", title(tab)), PLAIN)
            };
            frame.buffer_mut().set_string(area.x, area.y, text, style);
        }
    }

    fn draw_pane(
        &self,
        frame: &mut Frame,
        &Placed {
            pane,
            ref content,
            area,
        }: &Placed,
    ) {
        if area.is_empty() {
            return;
        }
        let is_focused = pane == self.focus();
        let (title, marks) = match content {
            Content::Grid(grid) => {
                let editing = self
                    .editor()
                    .filter(|_| is_focused)
                    .map(|editor| &editor.field);
                (
                    &grid.title,
                    grid.draw(frame, area, self.view.grid(pane.id), is_focused, editing),
                )
            }
            Content::Picture(picture) => {
                let width = area.width - 2;
                let height = area.height - 1;
                for (line, y) in (picture.paint)(width.into(), height.into())
                    .iter()
                    .zip(area.y + 1..area.bottom())
                {
                    // Only a line that is too long loses its styles, to be cut where no figure is
                    // harmed.
                    let cut = (line.width() > width.into())
                        .then(|| Line::from(cut(line.to_string().trim_end(), width.into())));
                    frame
                        .buffer_mut()
                        .set_line(area.x + 2, y, cut.as_ref().unwrap_or(line), width);
                }
                (&picture.title, String::new())
            }
        };
        rule(
            frame,
            area,
            title,
            &marks,
            if is_focused { FOCUSED } else { PLAIN },
        );
        for y in (area.y..area.bottom()).filter(|_| area.x > self.area.x) {
            let has_rule_on_the_left = frame.buffer_mut()[(area.x - 2, y)].symbol() == "─";
            let joint = [["│", "┤"], ["├", "┼"]][usize::from(y == area.y)]
                [usize::from(has_rule_on_the_left)];
            frame.buffer_mut().set_string(area.x - 1, y, joint, PLAIN);
        }
    }

    /// The arithmetic behind the selected row and, if `has_room` for both, the meaning of the
    /// selected key.
    pub(super) fn explanation(&self, has_room: impl Fn(&str) -> bool) -> String {
        let scene = self.scene();
        let pane = self.focus();
        let state = self.view.grid(pane.id);
        let Some(grid) = pane.grid(scene).filter(|grid| state.row < grid.rows) else {
            return String::new();
        };
        let field = grid
            .place(state.row, state.column)
            .and_then(|at| scene.scenario().record(at.owner)?.field(at.key));
        let arithmetic = (grid.explain)(state.row);
        let both = field.map(|field| {
            format!("{arithmetic}\n{}: {}", field.key, field.help)
                .trim_start()
                .to_owned()
        });
        both.filter(|both| arithmetic.is_empty() || has_room(both))
            .unwrap_or(arithmetic)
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
        let reading = self.job.as_ref().map(|job| {
            format!(
                "reading the trace {} {}",
                bar(job.progress(), 20),
                job.progress()
            )
        });
        let hints = match (&self.mode, &reading) {
            (Mode::Edit(editor), _) => vec![
                Hint::new(
                    "Enter",
                    if editor.is_adding {
                        "next row"
                    } else {
                        "accept"
                    },
                ),
                Hint::new("Tab", "next cell"),
                Hint::new("Shift+Tab", "back"),
                Hint::new("Esc", "leave"),
            ],
            (Mode::Dialog(dialog), _) => dialog.hints(),
            (Mode::Browse, Some(reading)) => {
                vec![Hint::new("Esc", "stops"), Hint::new("", reading.as_str())]
            }
            (Mode::Browse, None) => keys::footer(self.tab().hints, area.width.into()),
        };
        let spans = hints.iter().flat_map(|Hint { key, word }| {
            [Span::styled(key, STRONG), format!(" {word}  ").into()]
        });
        frame
            .buffer_mut()
            .set_line(area.x + 1, area.y, &spans.collect(), area.width - 1);
    }
}

fn title(tab: usize) -> String {
    TABS[tab].title.to_owned()
}

/// Each tab's position, and where its title is.
pub(super) fn tab_areas(header: Rect) -> Vec<(usize, Rect)> {
    let mut areas = Vec::new();
    let mut x = header.right();
    for tab in (0..TABS.len()).rev() {
        let width = title(tab).len() as u16 + 2;
        x -= width;
        areas.insert(0, (tab, Rect::new(x, header.y, width, 1)));
    }
    areas
}

fn paragraph(frame: &mut Frame, area: Rect, text: &str, style: Style) {
    draw_lines(
        frame.buffer_mut(),
        area,
        &wrapped(text, area.width.into(), area.height.into()),
        style,
    );
}

/// The top line of an area: "─ title ────── marks ─".
fn rule(frame: &mut Frame, area: Rect, title: &str, marks: &str, style: Style) {
    let buffer = frame.buffer_mut();
    let width = usize::from(area.width);
    let marks = if marks.is_empty() {
        String::new()
    } else {
        format!(" {} ", cut(marks, width - 12))
    };
    buffer.set_string(
        area.x,
        area.y,
        "─".repeat(width),
        Style {
            fg: style.fg,
            ..PLAIN
        },
    );
    buffer.set_string(
        area.right() - 1 - marks.width() as u16,
        area.y,
        &marks,
        PLAIN,
    );
    buffer.set_string(
        area.x + 1,
        area.y,
        format!(" {} ", cut(title, width - 4 - marks.width())),
        style.patch(STRONG),
    );
}

fn draw_recommendation(frame: &mut Frame, area: Rect, Scene { plan, baseline, .. }: Scene) {
    let [first, second] = [1, 2].map(|line| {
        Rect {
            y: area.y + line,
            height: 1,
            ..area
        }
        .inner(Margin::new(1, 0))
    });
    let coverage = plan.compare.ready().map(|compare| compare.outcome.coverage);
    let coverage = coverage.map(|coverage| {
        format!(
            "Covered {}, {} missed",
            coverage.share_covered(),
            coverage.missed
        )
    });
    let old = baseline.plan.staging.as_ref();
    let moved_from = old
        .zip(plan.staging.as_ref())
        .filter(|(old, new)| old.keyword.size != new.keyword.size);
    let title = moved_from.map_or("Recommendation".into(), |(old, _)| {
        format!("Recommendation, was {}", old.keyword.size)
    });
    rule(frame, area, &title, &coverage.unwrap_or_default(), PLAIN);

    let mut remark = String::new();
    if let Some(staging) = &plan.staging {
        let total = staging.total_change_volume;
        let moved = Movement::between(
            old.map_or(Bytes::ZERO, |old| old.total_change_volume),
            total,
        );
        let moved = if moved.0 == 0 {
            "unchanged".into()
        } else {
            moved.to_string()
        };
        let keyword = staging.keyword.to_string();
        let room = usize::from(first.width).saturating_sub(keyword.len());
        let spellings = [
            format!(
                "    TotalChangeVolume {total}    {moved} since {}",
                baseline.since
            ),
            format!("  TotalChangeVolume {total}  {moved}"),
            format!("  Total {total}  {moved}"),
        ];
        let rest = spellings
            .iter()
            .find(|text| text.len() <= room)
            .unwrap_or(&spellings[2]);
        let line = Line::from(vec![
            Span::styled(cut(&keyword, first.width.into()), FOCUSED),
            cut(rest, room).into(),
        ]);
        frame.render_widget(line, first);
        remark = explain::staging::remarks(staging);
    } else {
        paragraph(
            frame,
            first,
            "No size yet: it needs a table and a unit of recovery.",
            PLAIN,
        );
    }
    // The remark gives the backlog already.
    let mut cautions = plan
        .findings
        .iter()
        .filter(|f| f.level() != Level::Note && f.code != Code::BACKLOG_NOT_COVERED);
    let (text, style) = cautions.next().map_or((remark, PLAIN), |finding| {
        let more = Count::from(cautions.count());
        let more = if more.0 > 0 {
            format!(" (+{more})")
        } else {
            String::new()
        };
        (
            format!("{}{more}: {}", finding.level(), finding.message),
            if finding.level() == Level::Error {
                ALARM
            } else {
                STRONG
            },
        )
    });
    frame.render_widget(Line::styled(cut(&text, second.width.into()), style), second);
}
