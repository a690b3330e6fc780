//! A key with its modifiers, and its name in words.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    code: KeyCode,
    modifiers: KeyModifiers,
}

pub const fn key(code: KeyCode) -> Chord {
    Chord {
        code,
        modifiers: KeyModifiers::NONE,
    }
}

pub const fn letter(character: char) -> Chord {
    key(KeyCode::Char(character))
}

pub const fn ctrl(character: char) -> Chord {
    Chord {
        modifiers: KeyModifiers::CONTROL,
        ..letter(character)
    }
}

pub const fn alt(digit: char) -> Chord {
    Chord {
        modifiers: KeyModifiers::ALT,
        ..letter(digit)
    }
}

pub const fn shift(code: KeyCode) -> Chord {
    Chord {
        code,
        modifiers: KeyModifiers::SHIFT,
    }
}

impl Chord {
    /// The character that it types, if it types one.
    pub fn typed(self) -> Option<char> {
        self.code.as_char().filter(|_| self.modifiers.is_empty())
    }
}

impl From<KeyEvent> for Chord {
    fn from(event: KeyEvent) -> Self {
        // Windows reports AltGr as Ctrl+Alt.
        let has_ctrl = event.modifiers.contains(KeyModifiers::CONTROL)
            && !event.modifiers.contains(KeyModifiers::ALT);
        match event.code {
            KeyCode::Char(letter) if has_ctrl => ctrl(letter.to_ascii_lowercase()),
            KeyCode::Char(digit @ '0'..='9') if event.modifiers == KeyModifiers::ALT => alt(digit),
            KeyCode::Up
            | KeyCode::Down
            | KeyCode::Left
            | KeyCode::Right
            | KeyCode::Home
            | KeyCode::End
            | KeyCode::PageUp
            | KeyCode::PageDown
                if event.modifiers.contains(KeyModifiers::SHIFT) =>
            {
                shift(event.code)
            }
            code => key(code),
        }
    }
}

/// The same on every system.
impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.code {
            KeyCode::Char(letter) if self.modifiers == KeyModifiers::CONTROL => {
                write!(f, "Ctrl+{}", letter.to_ascii_uppercase())
            }
            code if self.modifiers == KeyModifiers::ALT => write!(f, "Alt+{code}"),
            code if self.modifiers == KeyModifiers::SHIFT => write!(f, "Shift+{}", key(code)),
            KeyCode::BackTab => f.write_str("Shift+Tab"),
            KeyCode::Enter => f.write_str("Enter"),
            KeyCode::Delete => f.write_str("Delete"),
            KeyCode::PageUp => f.write_str("PageUp"),
            KeyCode::PageDown => f.write_str("PageDown"),
            other => write!(f, "{other}"),
        }
    }
}
