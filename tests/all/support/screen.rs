//! The editor, with a screen in memory.

use std::path::Path;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use stageplan::store::Document;
use stageplan::tui::{App, Theme};
use unicode_width::UnicodeWidthStr;

pub const COLOURED: Theme = Theme {
    ascii: false,
    colour: true,
};

pub struct Screen {
    pub app: App,
    size: (u16, u16),
}

pub fn key(name: &str) -> KeyEvent {
    let named = [
        KeyCode::Enter,
        KeyCode::Esc,
        KeyCode::Tab,
        KeyCode::BackTab,
        KeyCode::Backspace,
        KeyCode::Delete,
    ];
    let motions = [
        KeyCode::Up,
        KeyCode::Down,
        KeyCode::Left,
        KeyCode::Right,
        KeyCode::Home,
        KeyCode::End,
        KeyCode::PageDown,
    ];
    match (
        named
            .into_iter()
            .chain(motions)
            .find(|code| format!("{code:?}") == name),
        name.strip_prefix("Ctrl+"),
    ) {
        (Some(code), _) => code.into(),
        (_, Some(letter)) => KeyEvent::new(key(letter).code, KeyModifiers::CONTROL),
        _ if name == "Space" => KeyCode::Char(' ').into(),
        _ => KeyCode::Char(name.parse().unwrap()).into(),
    }
}

impl Screen {
    pub fn of(document: Document, theme: Theme) -> Self {
        let plan = document.plan().unwrap();
        let mut screen = Self {
            app: App::new(document, plan, theme, true),
            size: (0, 0),
        };
        screen.resize(80, 24);
        screen
    }

    pub fn example() -> Self {
        Self::of(Document::worked_example().unwrap(), COLOURED)
    }

    pub fn open(path: &Path) -> Self {
        Self::of(Document::open(path).unwrap(), COLOURED)
    }

    pub fn shipped(name: &str) -> Self {
        Self::open(&super::in_repository(&format!("scenarios/{name}.yaml")))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = (width, height);
        self.send(Event::Resize(width, height))
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.app.update(event);
        self
    }

    /// Presses each of the keys named between spaces.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        keys.split_whitespace()
            .fold(self, |screen, name| screen.send(Event::Key(key(name))))
    }

    pub fn type_in(&mut self, text: impl ToString) -> &mut Self {
        text.to_string().chars().fold(self, |screen, c| {
            screen.send(Event::Key(KeyCode::Char(c).into()))
        })
    }

    /// Types the text, and Enter.
    pub fn answer(&mut self, text: impl ToString) -> &mut Self {
        self.type_in(text).press("Enter")
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.into()))
    }

    /// Uses the mouse on the first place that shows `text`.
    pub fn point_at(&mut self, text: &str, kind: MouseEventKind) -> &mut Self {
        let shown = self.text();
        let (row, before) = shown
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((row, line.split_once(text)?.0)))
            .unwrap();
        self.send(Event::Mouse(MouseEvent {
            kind,
            column: before.width() as u16,
            row,
            modifiers: KeyModifiers::NONE,
        }))
    }

    pub fn wait_for_the_trace(&mut self) -> &mut Self {
        while self.app.is_reading_a_trace() {
            std::thread::yield_now();
            self.app.collect_job();
        }
        self
    }

    pub fn buffer(&self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal
            .draw(|frame| self.app.draw(frame))
            .unwrap()
            .buffer
            .clone()
    }

    pub fn text(&self) -> String {
        let buffer = self.buffer();
        let mut text = String::new();
        for y in 0..self.size.1 {
            let mut line = String::new();
            while line.width() < self.size.0.into() {
                line += Some(buffer[(line.width() as u16, y)].symbol())
                    .filter(|symbol| symbol.width() > 0)
                    .unwrap_or(" ");
            }
            text += &format!("{}\n", line.trim_end());
        }
        text
    }

    #[track_caller]
    pub fn shows(&mut self, parts: &[&str]) -> &mut Self {
        super::assert_has(&self.text(), parts);
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, part: &str) -> &mut Self {
        assert!(
            !self.text().contains(part),
            "`{part}` is in:\n{}",
            self.text()
        );
        self
    }
}
