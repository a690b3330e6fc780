//! A log's bytes, from a file or standard input, plain or gzipped, as UTF-8.

use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use super::raw::LONGEST_LINE;
use crate::import::files::STANDARD_INPUT;
use crate::quantity::Ratio;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub type Text = Box<dyn Read + Send>;

/// How much of some files has been read.
#[derive(Clone, Default)]
pub struct Meter {
    read: Arc<AtomicU64>,
    length: u64,
}

impl Meter {
    pub fn of(files: &[PathBuf]) -> Self {
        let lengths = files.iter().filter_map(|file| file.metadata().ok());
        Self {
            read: Arc::default(),
            length: lengths.map(|file| file.len()).sum(),
        }
    }

    /// Nothing, for standard input, whose length is unknown.
    pub fn share_read(&self) -> Ratio {
        Ratio::new(
            self.read.load(Ordering::Relaxed).min(self.length),
            self.length,
        )
    }
}

struct Metered(Text, Meter);

pub fn text(path: &Path) -> io::Result<Text> {
    metered_text(path, &Meter::default())
}

pub fn metered_text(path: &Path, meter: &Meter) -> io::Result<Text> {
    let file: Text = if path == STANDARD_INPUT {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut file = BufReader::with_capacity(LONGEST_LINE, Metered(file, meter.clone()));
    let bytes: Text = if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
        Box::new(Gzip(Some(GzDecoder::new(file))))
    } else {
        Box::new(file)
    };
    Ok(Box::new(
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes),
    ))
}

/// One gzip stream after another. A copy from tape or from a data set may be padded with zeros,
/// which gzip allows and flate2's own reader of several streams doesn't.
struct Gzip(Option<GzDecoder<BufReader<Metered>>>);

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.0 {
            let count = stream.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let file = stream.get_mut();
            while file.fill_buf()?.first() == Some(&0) {
                file.consume(1);
            }
            let has_more = !file.fill_buf()?.is_empty();
            let ended = self.0.take().filter(|_| has_more);
            self.0 = ended.map(|stream| GzDecoder::new(stream.into_inner()));
        }
        Ok(0)
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// Whether it is a file, and not a pipe.
pub fn can_be_read_twice(path: &Path) -> bool {
    path != STANDARD_INPUT && path.is_file()
}
