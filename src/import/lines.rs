//! A file as lines of UTF-8, however it was saved: gzipped or plain, with or without a byte-order
//! mark, and with any line ends. Only its start is held in memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use foldhash::HashMap;

use super::error::InputError;

pub const STANDARD_INPUT: &str = "-";

/// A file is recognised by this much of its start, and no line may be longer.
pub const LONGEST_LINE: u64 = 1 << 20;
/// The limit for the formats that must be read whole.
const LARGEST_TEXT: u64 = 32 << 20;
const CHUNK: usize = 64 << 10;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Counts the bytes that have been read from the disk.
#[derive(Clone, Default)]
pub struct Meter(Arc<AtomicU64>);

impl Meter {
    pub fn bytes_read(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Bytes that may be read on another thread.
pub type Input = Box<dyn BufRead + Send>;

/// The cells of a workbook that hold neither a name nor a figure, by line and column.
pub type CellFaults = HashMap<(u64, usize), CellFault>;

pub enum CellFault {
    Date,
    /// The cell shows an error such as `#REF!`.
    Error,
    /// A program wrote this formula, and no spreadsheet has saved it since.
    Uncalculated,
}

pub struct Lines {
    pub path: PathBuf,
    /// What messages call it. For a workbook, this includes the sheet.
    pub name: Arc<str>,
    /// The first lines, or all of them.
    pub head: Arc<[u8]>,
    /// Only a workbook's sheet has faulty cells.
    pub cell_faults: Option<Arc<CellFaults>>,
    rest: Option<Input>,
    can_be_opened_again: bool,
}

/// The bytes of a file or of standard input.
pub fn open_bytes(path: &Path, meter: &Meter) -> io::Result<Input> {
    let file: Box<dyn Read + Send> = if path == STANDARD_INPUT {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let metered = Metered {
        file,
        meter: meter.clone(),
    };
    let mut file = BufReader::with_capacity(CHUNK, metered);
    if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
        let gzip = Gzip(Some(GzDecoder::new(file)));
        return Ok(Box::new(BufReader::with_capacity(CHUNK, gzip)));
    }
    Ok(Box::new(file))
}

pub fn name_of(path: &Path) -> Arc<str> {
    if path == STANDARD_INPUT {
        "standard input".into()
    } else {
        path.to_string_lossy().into()
    }
}

impl Lines {
    pub fn new(path: &Path, bytes: Input) -> Result<Self, InputError> {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        let mut rest = BufReader::with_capacity(CHUNK, PlainText::new(Box::new(decoded)));
        let mut head = Vec::new();
        let read = (rest.by_ref().take(LONGEST_LINE).read_to_end(&mut head)).and_then(|_| {
            rest.by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut head)
        });
        let line = 1 + head.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let has_more = read.map_err(|error| InputError::unreadable_at(line, &error))? > 0;
        Ok(Self {
            path: path.to_owned(),
            name: name_of(path),
            head: head.into(),
            cell_faults: None,
            rest: has_more.then(|| Box::new(rest) as Input),
            can_be_opened_again: path != STANDARD_INPUT && path.is_file(),
        })
    }

    /// One sheet of a workbook, as lines with a tab between their cells.
    pub fn from_sheet(path: &Path, sheet: &str, text: Vec<u8>, faults: CellFaults) -> Self {
        Self {
            path: path.to_owned(),
            name: format!("{}, sheet {sheet}", name_of(path)).into(),
            head: text.into(),
            cell_faults: Some(Arc::new(faults)),
            rest: None,
            can_be_opened_again: false,
        }
    }

    /// A copy that stops after the head.
    pub fn start(&self) -> Self {
        Self {
            path: self.path.clone(),
            name: Arc::clone(&self.name),
            head: Arc::clone(&self.head),
            cell_faults: self.cell_faults.clone(),
            rest: None,
            can_be_opened_again: self.can_be_opened_again,
        }
    }

    pub fn is_all_in_head(&self) -> bool {
        self.rest.is_none()
    }

    /// Whether any line passes a test. Of a pipe, which can be read only once, it tries the head.
    pub fn any_line(&self, mut test: impl FnMut(&str) -> bool) -> bool {
        let whole = match self.can_be_opened_again && !self.is_all_in_head() {
            true => SetAside::Closed(self.path.clone()),
            false => SetAside::Kept(self.start()),
        };
        let lines = whole
            .open(&Meter::default())
            .into_iter()
            .flat_map(Self::pieces);
        lines.map_while(Result::ok).any(|line| test(&line))
    }

    /// Closes a file until its turn comes, so that memory doesn't grow with the number of files.
    pub fn set_aside(self) -> SetAside {
        if self.can_be_opened_again {
            SetAside::Closed(self.path)
        } else {
            SetAside::Kept(self)
        }
    }

    pub fn into_reader(self) -> Input {
        let rest = self.rest.unwrap_or_else(|| Box::new(io::empty()));
        Box::new(Cursor::new(self.head).chain(rest))
    }

    pub fn into_text(self) -> Result<String, InputError> {
        let mut reader = self.into_reader().take(LARGEST_TEXT + 3);
        let text = io::read_to_string(&mut reader).map_err(InputError::unreadable);
        match reader.limit() {
            0 => Err(InputError::new("the file is over the limit of 32 MiB")),
            _ => text,
        }
    }

    /// Gives each line with its line end. A line that is over the limit comes in several pieces.
    pub fn pieces(self) -> impl Iterator<Item = io::Result<String>> {
        let mut reader = self.into_reader();
        std::iter::from_fn(move || {
            let mut piece = Vec::new();
            let read = reader
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut piece);
            let text = read.map(|_| String::from_utf8_lossy(&piece).into_owned());
            (text.is_err() || !piece.is_empty()).then_some(text)
        })
    }

    /// Gives each line, without its line end, and its number.
    pub fn numbered(self) -> impl Iterator<Item = Result<(String, u64), InputError>> {
        self.pieces().zip(1..).map(|(piece, number)| {
            let mut line = piece.map_err(|error| InputError::unreadable_at(number, &error))?;
            match line.pop() {
                Some('\n') => Ok((line, number)),
                _ => Err(too_long(number)),
            }
        })
    }
}

pub fn too_long(line: u64) -> InputError {
    let message = "this line is over the limit of 1 MiB, or a quote never closes";
    InputError::at(line, message)
}

pub enum SetAside {
    Closed(PathBuf),
    /// A pipe can be read only once, and a workbook's sheet is already in memory.
    Kept(Lines),
}

impl SetAside {
    pub fn open(self, meter: &Meter) -> Result<Lines, InputError> {
        match self {
            Self::Closed(path) => {
                let bytes = open_bytes(&path, meter).map_err(InputError::unreadable)?;
                Lines::new(&path, bytes)
            }
            Self::Kept(lines) => Ok(lines),
        }
    }
}

/// Gives valid UTF-8 in which every line, even the last, ends with a line feed.
struct PlainText {
    input: Box<dyn Read + Send>,
    ready: Cursor<String>,
    /// The end of the last chunk, which may be half of a character or of a CR LF.
    held_back: Vec<u8>,
}

impl PlainText {
    fn new(input: Box<dyn Read + Send>) -> Self {
        Self {
            // The first line feed ends the last line. The second shows up a quote that is never closed:
            // its cell runs to the end of the file, and so ends with two line feeds.
            input: Box::new(input.chain(&b"\n\n"[..])),
            ready: Cursor::default(),
            held_back: vec![],
        }
    }
}

impl Read for PlainText {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() {
            let mut bytes = mem::take(&mut self.held_back);
            bytes.reserve(CHUNK);
            (self.input.by_ref().take(CHUNK as u64)).read_to_end(&mut bytes)?;
            if let Some(last) = bytes.iter().rposition(|&b| b.is_ascii() && b != b'\r') {
                self.held_back = bytes.split_off(last + 1);
            }
            let mut text = String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
            if !text.is_ascii() || text.contains('\r') {
                text = (text.replace("\r\n", "\n")).replace(['\r', '\u{85}', '\u{2028}'], "\n");
            }
            self.ready = Cursor::new(text);
        }
        self.ready.read(buffer)
    }
}

/// Reads one gzip stream after another. A copy from tape or from a data set may be padded with
/// zeros, which gzip allows and flate2's own reader of several streams doesn't.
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

struct Metered {
    file: Box<dyn Read + Send>,
    meter: Meter,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.meter.0.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
