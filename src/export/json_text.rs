//! JSON as text that is safe to show in a terminal.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::text::is_control;

pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut out = Escaping(BufWriter::with_capacity(64 << 10, out));
    serde_json::to_writer_pretty(&mut out, value)?;
    out.write_all(b"\n")?;
    out.flush()
}

pub fn print(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    // Writing to memory can't fail.
    _ = write(&mut bytes, value);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// serde_json escapes only the ASCII control characters, and a terminal obeys others too. It never
/// splits a character between two writes.
struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|&byte| byte <= b'~') {
            return self.0.write(bytes);
        }
        for c in String::from_utf8_lossy(bytes).chars() {
            if c > '~' && is_control(c) {
                write!(self.0, "\\u{:04x}", u32::from(c))?;
            } else {
                write!(self.0, "{c}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
