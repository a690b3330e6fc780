//! A key with its modifiers, and its name in words.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    code: KeyCode,
    modifiers: KeyModifiers,
}

impl Chord {
    pub const fn key(code: KeyCode) -> Self {
        Self {
            code,
            modifiers: KeyModifiers::NONE,
        }
    }

    pub const fn letter(letter: char) -> Self {
        Self::key(KeyCode::Char(letter))
    }

    pub const fn ctrl(letter: char) -> Self {
        Self {
            modifiers: KeyModifiers::CONTROL,
            ..Self::letter(letter)
        }
    }
}

impl From<KeyEvent> for Chord {
    fn from(key: KeyEvent) -> Self {
        // Windows reports AltGr as Ctrl+Alt.
        let has_ctrl = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        match key.code {
            KeyCode::Char(letter) if has_ctrl => Self::ctrl(letter.to_ascii_lowercase()),
            code => Self::key(code),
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
            KeyCode::BackTab => f.write_str("Shift+Tab"),
            KeyCode::Enter => f.write_str("Enter"),
            KeyCode::Delete => f.write_str("Delete"),
            KeyCode::PageUp => f.write_str("PageUp"),
            KeyCode::PageDown => f.write_str("PageDown"),
            other => write!(f, "{other}"),
        }
    }
}
