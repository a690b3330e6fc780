//! The source for one layout of a log. Its only fact is the file, whose events are read at the replay.

use super::file::{Layout, LogFile};
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};

pub struct LogSource(pub &'static dyn Layout);

impl Source for LogSource {
    fn recognises(&self, head: &Head, reading: &Reading) -> bool {
        self.0.recognises(head, reading)
    }

    fn read(&self, lines: Lines, reading: &Reading, emit: Emit) -> Result<(), InputError> {
        emit(0, Fact::Log(LogFile::new(lines, self.0, reading)?.into()));
        Ok(())
    }
}
