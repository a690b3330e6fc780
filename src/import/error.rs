//! What is wrong with a file that is imported.

use std::fmt::{self, Display};
use std::io;
use std::sync::Arc;

use crate::load::shell_word;
use crate::text::join;
use crate::text::printable;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.with_command(""))]
pub struct ImportError {
    pub(super) message: String,
    /// The file that the fault is in.
    pub(super) file: String,
    /// The files that the import could go on without.
    pub(super) to_skip: Vec<String>,
}

impl ImportError {
    /// Gives the message, which ends with `command` and the flags that would get it past these files.
    pub fn with_command(&self, command: &str) -> String {
        if self.to_skip.is_empty() {
            return self.message.clone();
        }
        let flags = self
            .to_skip
            .iter()
            .map(|file| format!("--skip {}", shell_word(file)));
        let whole = format!("{command} {}", join(flags, " "));
        let advice = "Correct each file or, if it holds no workload, pass over it:";
        format!(
            "{}\n{advice}\n{}",
            self.message,
            printable(whole.trim_start())
        )
    }
}

/// What is wrong with an input, and on which line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// This is 0 if the fault is in no one line.
    pub line: u64,
    pub message: String,
}

/// The file and the line that a fact came from.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: u64,
}

impl InputError {
    pub fn new(message: impl Display) -> Self {
        Self::at(0, message)
    }

    pub fn at(line: u64, message: impl Display) -> Self {
        let message = message.to_string();
        Self { line, message }
    }

    pub fn unreadable(error: impl Display) -> Self {
        Self::new(format!("can't be read: {error}"))
    }

    /// A gzip that stops early fails only when its end is reached.
    pub fn unreadable_at(line: u64, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::UnexpectedEof => "it was cut short".to_owned(),
            _ => error.to_string(),
        };
        Self::at(line, format!("the file can't be read beyond here: {cause}"))
    }

    pub fn in_file(self, file: &str) -> ImportError {
        Origin::new(&file.into(), self.line).error(self.message)
    }
}

impl Origin {
    pub fn new(file: &Arc<str>, line: u64) -> Self {
        let file = Arc::clone(file);
        Self { file, line }
    }

    pub fn error(&self, message: impl Display) -> ImportError {
        ImportError {
            message: printable(&format!("{self}: {message}")).into_owned(),
            file: self.file.to_string(),
            to_skip: vec![],
        }
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}, line {line}", self.file),
        }
    }
}

/// Refuses text that was decoded from some other encoding, and so would be stored garbled.
pub fn require_legible(text: &str, line: u64) -> Result<(), InputError> {
    if text.contains('\u{fffd}') {
        let message = format!("`{text}` isn't UTF-8 or UTF-16 text: save the file as UTF-8");
        return Err(InputError::at(line, message));
    }
    Ok(())
}
