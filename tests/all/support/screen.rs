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
    let modifiers = [
        ("Ctrl+", KeyModifiers::CONTROL),
        ("Alt+", KeyModifiers::ALT),
        ("Shift+", KeyModifiers::SHIFT),
    ];
    for (prefix, modifier) in modifiers {
        if let Some(rest) = name.strip_prefix(prefix) {
            return KeyEvent::new(key(rest).code, modifier);
        }
    }
    let code = match name {
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        "BackTab" => KeyCode::BackTab,
        "Backspace" => KeyCode::Backspace,
        "Delete" => KeyCode::Delete,
        "Up" => KeyCode::Up,
        "Down" => KeyCode::Down,
        "Left" => KeyCode::Left,
        "Right" => KeyCode::Right,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "PageDown" => KeyCode::PageDown,
        "Space" => KeyCode::Char(' '),
        _ => match name.parse() {
            Ok(character) => KeyCode::Char(character),
            Err(_) => KeyCode::F(name[1..].parse().unwrap()),
        },
    };
    code.into()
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

    /// Opens a document, with the cursor on the first cell of its first row.
    fn at_first_cell(document: Document) -> Self {
        let mut screen = Self::of(document, COLOURED);
        if screen.text().contains("[Workload]") {
            screen.press("Home");
        }
        screen
    }

    pub fn example() -> Self {
        Self::at_first_cell(Document::worked_example().unwrap())
    }

    pub fn open(path: &Path) -> Self {
        Self::at_first_cell(Document::open(path).unwrap())
    }

    pub fn open_folder(folder: &Path) -> Self {
        let document = Document::open_or_new_site(&folder.join("stageplan.yaml"));
        let mut screen = Self::of(document.unwrap(), COLOURED);
        screen.app.open_folder(folder);
        screen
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

    /// Runs the first command that these words find in the list of commands.
    pub fn command(&mut self, words: &str) -> &mut Self {
        self.press("Ctrl+p").answer(words)
    }

    /// Shows a tab, wherever it stands.
    pub fn tab(&mut self, title: &str) -> &mut Self {
        for _ in 0..9 {
            if self
                .text()
                .lines()
                .next()
                .unwrap()
                .contains(&format!("[{title}]"))
            {
                return self;
            }
            self.press("]");
        }
        panic!("there is no tab {title}")
    }

    pub fn type_in(&mut self, text: impl ToString) -> &mut Self {
        text.to_string().chars().fold(self, |screen, c| {
            let code = match c {
                '\t' => KeyCode::Tab,
                '\n' => KeyCode::Enter,
                _ => KeyCode::Char(c),
            };
            screen.send(Event::Key(code.into()))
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

    pub fn wait_for_the_job(&mut self) -> &mut Self {
        while self.app.is_busy() {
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
