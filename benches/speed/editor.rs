//! The editor on a 140 x 40 screen, for benchmarks to type into.

use std::path::Path;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use stageplan::store::Document;
use stageplan::tui::{App, Theme};

pub struct Editor {
    pub app: App,
    terminal: Terminal<TestBackend>,
}

impl Editor {
    pub fn open(file: &Path) -> Self {
        let document = Document::open(file).unwrap();
        let plan = document.plan().unwrap();
        let theme = Theme {
            ascii: false,
            colour: true,
        };
        let mut editor = Self {
            app: App::new(document, plan, theme, true),
            terminal: Terminal::new(TestBackend::new(140, 40)).unwrap(),
        };
        editor.send(Event::Resize(140, 40));
        editor
    }

    /// Goes from an event to its drawn frame.
    pub fn send(&mut self, event: Event) {
        self.app.update(event);
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
    }

    /// Lets the work in the background end.
    pub fn wait(&mut self) {
        while self.app.is_busy() {
            std::thread::yield_now();
            self.app.collect_job();
        }
    }

    /// Takes keys between spaces, such as "Tab Ctrl+z 5".
    pub fn press(&mut self, keys: &str) {
        for name in keys.split_whitespace() {
            self.send(Event::Key(key(name)));
        }
    }
}

fn key(name: &str) -> KeyEvent {
    let (modifiers, name) = match name.split_once('+') {
        Some(("Ctrl", name)) => (KeyModifiers::CONTROL, name),
        Some(("Alt", name)) => (KeyModifiers::ALT, name),
        Some(("Shift", name)) => (KeyModifiers::SHIFT, name),
        _ => (KeyModifiers::NONE, name),
    };
    let code = match name {
        "Left" => KeyCode::Left,
        "Right" => KeyCode::Right,
        "Home" => KeyCode::Home,
        "Space" => KeyCode::Char(' '),
        "Down" => KeyCode::Down,
        "End" => KeyCode::End,
        "Tab" => KeyCode::Tab,
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Backspace" => KeyCode::Backspace,
        "Delete" => KeyCode::Delete,
        other => match other.parse() {
            Ok(character) => KeyCode::Char(character),
            Err(_) => KeyCode::F(other[1..].parse().unwrap()),
        },
    };
    KeyEvent::new(code, modifiers)
}
