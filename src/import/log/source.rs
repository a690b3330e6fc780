//! A log's bytes, plain or gzipped, as UTF-8.

use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::quantity::Ratio;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub type Text = Box<dyn Read + Send>;

/// How much of a file has been read.
#[derive(Clone)]
pub struct Meter {
    read: Arc<AtomicU64>,
    length: u64,
}

impl Meter {
    pub fn share_read(&self) -> Ratio {
        Ratio::new(self.read.load(Ordering::Relaxed), self.length)
    }
}

struct Metered(File, Meter);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

pub fn open(path: &Path) -> io::Result<(Text, Meter)> {
    let file = File::open(path)?;
    let meter = Meter {
        read: Arc::default(),
        length: file.metadata()?.len(),
    };
    let mut file = BufReader::with_capacity(1 << 16, Metered(file, meter.clone()));
    let bytes: Text = if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
        Box::new(MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    };
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    Ok((Box::new(text), meter))
}
