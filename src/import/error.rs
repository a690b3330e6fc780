//! What is wrong with a file that is imported.

use std::fmt::Display;
use std::path::Path;

use crate::text::printable;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ImportError(String);

/// What is wrong with an input, and on which line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    pub line: Option<u64>,
    pub message: String,
}

impl InputError {
    pub fn new(message: impl Display) -> Self {
        Self {
            line: None,
            message: message.to_string(),
        }
    }

    pub fn at(line: u64, message: impl Display) -> Self {
        Self {
            line: Some(line),
            ..Self::new(message)
        }
    }

    pub fn unreadable(error: impl Display) -> Self {
        Self::new(format!("can't be read: {error}"))
    }

    pub fn in_file(self, path: &Path) -> ImportError {
        let line = self
            .line
            .map(|line| format!(", line {line}"))
            .unwrap_or_default();
        ImportError(printable(&format!("{}{line}: {}", path.display(), self.message)).into_owned())
    }
}

/// Refuses text that was decoded from some other encoding, and so would be stored garbled.
pub fn require_legible(text: &str, line: u64) -> Result<(), InputError> {
    if text.contains('\u{fffd}') {
        Err(InputError::at(
            line,
            format!("`{text}` isn't UTF-8 or UTF-16 text: save the file as UTF-8"),
        ))
    } else {
        Ok(())
    }
}
