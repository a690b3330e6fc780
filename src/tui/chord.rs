//! A key with its modifiers, and its name in words.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    code: KeyCode,
    modifiers: KeyModifiers,
}

const fn chord(code: KeyCode, modifiers: KeyModifiers) -> Chord {
    Chord { code, modifiers }
}

pub const fn key(code: KeyCode) -> Chord {
    chord(code, KeyModifiers::NONE)
}

pub const fn letter(character: char) -> Chord {
    key(KeyCode::Char(character))
}

pub const fn ctrl(character: char) -> Chord {
    chord(KeyCode::Char(character), KeyModifiers::CONTROL)
}

pub const fn ctrl_key(code: KeyCode) -> Chord {
    chord(code, KeyModifiers::CONTROL)
}

pub const fn alt(digit: char) -> Chord {
    chord(KeyCode::Char(digit), KeyModifiers::ALT)
}

pub const fn shift(code: KeyCode) -> Chord {
    chord(code, KeyModifiers::SHIFT)
}

impl Chord {
    /// The character that it types, if it types one.
    pub fn typed(self) -> Option<char> {
        self.code.as_char().filter(|_| self.modifiers.is_empty())
    }
}

/// Turns what Windows reports into the keys that other systems would.
#[derive(Default)]
pub struct Keyboard {
    /// The characters whose keys are down. Only Windows reports a release.
    down: Vec<char>,
}

impl Keyboard {
    /// Gives `None` if nothing was typed.
    pub fn typed(&mut self, mut key: KeyEvent) -> Option<KeyEvent> {
        let is_release = key.kind == KeyEventKind::Release;
        let KeyCode::Char(character) = key.code else {
            return (!is_release).then_some(key);
        };
        let held = self.down.iter().position(|&down| down == character);
        if is_release {
            // With Shift let go first, a key is released as another character.
            if let Some(at) = held.or(self.down.len().checked_sub(1)) {
                self.down.remove(at);
                return None;
            }
            // An Alt code comes as a release with no press. So does a letter that was pressed in another window.
            return (!character.is_ascii_alphanumeric()).then(|| key.code.into());
        }
        self.down.extend(held.is_none().then_some(character));
        // AltGr comes as Ctrl+Alt.
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        if key.modifiers.contains(alt_gr) {
            key.modifiers = KeyModifiers::NONE;
        }
        Some(key)
    }
}

impl From<KeyEvent> for Chord {
    fn from(event: KeyEvent) -> Self {
        use KeyCode::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
        let has_shift = event.modifiers.contains(KeyModifiers::SHIFT);
        let has_ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
        match event.code {
            KeyCode::Char(letter) if has_ctrl => ctrl(letter.to_ascii_lowercase()),
            KeyCode::Char(digit @ '0'..='9') if event.modifiers == KeyModifiers::ALT => alt(digit),
            Up | Down | Left | Right | Home | End | PageUp | PageDown if has_shift => {
                shift(event.code)
            }
            Home | End if has_ctrl => ctrl_key(event.code),
            code => key(code),
        }
    }
}

/// A key has the same name on every system.
impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.code {
            KeyCode::Char(letter) if self.modifiers == KeyModifiers::CONTROL => {
                write!(f, "Ctrl+{}", letter.to_ascii_uppercase())
            }
            code if self.modifiers == KeyModifiers::CONTROL => write!(f, "Ctrl+{code}"),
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
