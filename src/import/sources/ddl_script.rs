//! Db2 for z/OS DDL, bare or inside a job or a program.

use super::table_sheet;
use crate::import::files::FileType;
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};

pub struct DdlScript;

impl Source for DdlScript {
    /// Prose may speak of CREATE TABLE, but DDL has a statement that starts with it.
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        let is_a_sheet =
            head.file_type == FileType::Data && head.has_header(&table_sheet::columns());
        let text = head.text.to_ascii_uppercase();
        let marks = text
            .match_indices(['\n', ';', '/'])
            .chain(text.match_indices("SQL"));
        let mut starts = marks.map(|(at, mark)| at + mark.len()).chain([0]);
        let is_in_the_head = starts.any(|at| defines_a_table(&text[at..]));
        let may_be_later = || {
            head.any_line(|line| {
                defines_a_table(&line[..line.floor_char_boundary(300)].to_ascii_uppercase())
            })
        };
        !is_a_sheet && (is_in_the_head || (head.file_type != FileType::Data && may_be_later()))
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        emit(0, Fact::Ddl(lines.into_text()?));
        Ok(())
    }
}

fn defines_a_table(statement: &str) -> bool {
    let start = &statement[..statement.floor_char_boundary(300)];
    let words = start.split(|c: char| !c.is_alphanumeric() && !"_#$@".contains(c));
    // Sequence numbers and carriage control may stand before the first word.
    let mut words = words
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|word| !word.is_empty());
    let first: [&str; 5] = std::array::from_fn(|_| words.next().unwrap_or_default());
    match first {
        ["CREATE" | "ALTER" | "RENAME", "TABLE", ..] => true,
        ["CREATE", "TYPE", ..] | ["CREATE", "DISTINCT", "TYPE", ..] => true,
        ["CREATE", "OR", "REPLACE", "TABLE", _] => true,
        ["DECLARE", "GLOBAL", ..] | ["DECLARE", _, "CURSOR", ..] => false,
        ["DECLARE", _, rest @ ..] => rest.contains(&"TABLE"),
        _ => false,
    }
}
