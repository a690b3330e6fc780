//! The files that a name stands for: itself, all those in a folder, or those that a pattern matches.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::error::{ImportError, InputError};
use super::lines::{Lines, Meter, open_bytes};
use super::workbook;

/// Folders and patterns come in order of name, with 9 before 10.
pub fn files_at(path: &Path) -> Result<Vec<PathBuf>, ImportError> {
    let pattern = path
        .to_str()
        .filter(|text| text.contains('*') && !path.exists());
    let found = match pattern {
        Some(pattern) => matching(pattern),
        None if path.is_dir() => within(path),
        None => return Ok(vec![path.to_owned()]),
    };
    let mut files = found.map_err(|error| error.in_file(&path.to_string_lossy()))?;
    if files.is_empty() {
        return Err(InputError::new("there is no file there").in_file(&path.to_string_lossy()));
    }
    alphanumeric_sort::sort_path_slice(&mut files);
    Ok(files)
}

/// We expand patterns ourselves because the editor has no shell, and that of Windows expands none.
fn matching(pattern: &str) -> Result<Vec<PathBuf>, InputError> {
    let mut pattern = glob::Pattern::escape(pattern).replace("[*]", "*");
    while pattern.contains("**") {
        pattern = pattern.replace("**", "*");
    }
    let options = glob::MatchOptions {
        require_literal_leading_dot: true,
        ..glob::MatchOptions::new()
    };
    let mut files = Vec::new();
    for path in glob::glob_with(&pattern, options).map_err(InputError::unreadable)? {
        files.extend(within(&path.map_err(InputError::unreadable)?)?);
    }
    Ok(files)
}

/// Lists a folder to any depth, without git's own files or those that Office and the system keep.
fn within(folder: &Path) -> Result<Vec<PathBuf>, InputError> {
    const LITTER: [&str; 5] = [".git", ".ds_store", "thumbs.db", "desktop.ini", "__macosx"];
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_litter = LITTER.contains(&name.as_str())
            || ["._", ".~", "~$"]
                .iter()
                .any(|start| name.starts_with(start));
        entry.depth() == 0 || !is_litter
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(is_wanted)
    {
        let entry = entry.map_err(InputError::unreadable)?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Opens a workbook as its sheets, and any other file as one text.
pub fn open(path: &Path) -> Result<Vec<Lines>, InputError> {
    let mut bytes = open_bytes(path, &Meter::default()).map_err(InputError::unreadable)?;
    let start = bytes.fill_buf().map_err(InputError::unreadable)?;
    if start.starts_with(b"PK\x03\x04") {
        workbook::sheets(path, bytes)
    } else if start.starts_with(b"\xd0\xcf\x11\xe0") {
        let what = "this is an .xls workbook, or one with a password";
        Err(InputError::new(format!(
            "{what}: save it as .xlsx or CSV, with none"
        )))
    } else {
        Ok(vec![Lines::new(path, bytes)?])
    }
}

/// What a file's extension says that it holds. Sources go by a file's content, so this mostly
/// decides what happens to a file that none of them reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileType {
    Data,
    Text,
    Markup,
    /// SQL, or a mainframe program or job that may have SQL in it.
    Sql,
    /// A document, or a program in another language.
    Document,
    Archive,
    Other,
}

impl FileType {
    pub fn from_extension(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_string_lossy().as_ref() {
            "gz" => match Self::from_extension(&path.with_extension("")) {
                Self::Other => Self::Data,
                inner => inner,
            },
            "csv" | "tsv" | "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" | "jsonl" | "zip" => {
                Self::Data
            }
            "tar" | "tgz" | "7z" | "rar" | "bz2" | "xz" | "zst" | "trs" | "xmi" => Self::Archive,
            "txt" | "log" | "lst" | "out" | "prn" | "" => Self::Text,
            "json" | "xml" | "html" | "htm" => Self::Markup,
            "sql" | "ddl" | "cbl" | "cob" | "cpy" | "pli" | "jcl" => Self::Sql,
            "md" | "rst" | "adoc" | "ipynb" | "java" | "py" | "js" | "ts" | "c" | "h" | "cpp"
            | "cs" | "go" | "rs" | "rb" | "php" | "sh" | "bat" | "rexx" | "rex" => Self::Document,
            _ => Self::Other,
        }
    }
}
