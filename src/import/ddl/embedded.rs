//! Takes SQL out of a COBOL or PL/I program, such as a DCLGEN copybook.

use super::cards::{RUN_ON, is_break};
use super::catalog::Definition;
use super::lexer::END_EXEC;
use crate::import::error::InputError;

/// The SQL between each EXEC SQL and its end, on its own lines, with the host language left out. A
/// bare DECLARE TABLE counts too. `None` if this is no program.
pub fn embedded_sql(deck: &str) -> Option<String> {
    let mut sql = String::new();
    let mut is_program = false;
    let mut is_inside = false;
    let mut rest = deck;
    for line in deck.split_inclusive(is_break) {
        let from_here = rest;
        rest = &rest[line.len()..];
        let upper = line.to_ascii_uppercase();
        let mut start = 0;
        if is_comment(line) {
            sql.push('\n');
            continue;
        }
        if !is_inside {
            let words: Vec<&str> = upper.split_whitespace().collect();
            if matches!(words[..], ["CREATE" | "ALTER", "TABLE", ..]) {
                return None;
            }
            let embedded = after_exec_sql(&upper);
            let first = usize::from(words.first() == Some(&"SQL"));
            let bare = upper.find("DECLARE").filter(|&at| {
                words.get(first) == Some(&"DECLARE") && is_declaration(&from_here[at..])
            });
            let is_bare_ddl = matches!(
                words[..],
                ["DROP" | "RENAME", "TABLE", ..] | ["SET", "CURRENT" | "SCHEMA", ..]
            );
            let Some(at) = embedded.or(bare).or(is_bare_ddl.then_some(0)) else {
                sql.push('\n');
                continue;
            };
            start = at;
            is_program |= embedded.is_some();
        }
        let end = upper[start..]
            .find(END_EXEC)
            .or(upper[start..].find("ENDEXEC"))
            .or_else(|| {
                upper[start..]
                    .trim_end_matches([' ', '\n', RUN_ON])
                    .strip_suffix(';')
                    .map(str::len)
            });
        is_inside = end.is_none();
        match end {
            Some(length) => sql += &format!("{};\n", &line[start..start + length]),
            None => sql += &line[start..],
        }
    }
    is_program.then_some(sql)
}

/// Where the SQL starts, unless the words are in a literal or a comment.
fn after_exec_sql(line: &str) -> Option<usize> {
    let is_code = |before: &str| {
        let is_open = |quote| before.matches(quote).count() % 2 == 1;
        !is_open('\'')
            && !is_open('"')
            && !before.contains("*>")
            && before.rfind("/*") <= before.rfind("*/")
    };
    let mut found = line
        .match_indices("SQL")
        .map(|(at, word)| (&line[..at], at + word.len()));
    let (_, end) = found.find(|&(before, end)| {
        before.trim_end().ends_with("EXEC")
            && is_code(before)
            && !line[end..].starts_with(|c: char| c.is_alphanumeric() || c == '-')
    })?;
    Some(end)
}

/// Whether this starts with DECLARE, a name and TABLE.
fn is_declaration(text: &str) -> bool {
    let is_blank = |c: char| c.is_whitespace() || c == RUN_ON || c == '(' || c == '.';
    let mut words = text.split(is_blank).filter(|word| !word.is_empty());
    words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("DECLARE"))
        && words
            .take(4)
            .skip(1)
            .any(|word| word.eq_ignore_ascii_case("TABLE"))
}

/// DCLGEN ends each declaration with a comment that counts its columns.
pub fn require_all_columns(text: &str, declared: &[Definition]) -> Result<(), InputError> {
    if declared.is_empty() {
        return Ok(());
    }
    let mut declared = declared.iter().peekable();
    for (source, line) in text.lines().zip(1..) {
        let source = source.to_ascii_uppercase();
        let Some((_, rest)) =
            source.split_once("NUMBER OF COLUMNS DESCRIBED BY THIS DECLARATION IS")
        else {
            continue;
        };
        let stated = rest
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|digits| digits.parse::<usize>().ok());
        let table = std::iter::from_fn(|| declared.next_if(|table| table.line < line)).last();
        if let Some((table, stated)) = table
            .zip(stated)
            .filter(|(table, stated)| table.columns.len() < *stated)
        {
            return Err(InputError::at(
                line,
                format!(
                    "this says that {} has {stated} columns, but its DECLARE has {}: run DCLGEN \
                     again, or import the catalog's RECLENGTH",
                    table.name,
                    table.columns.len()
                ),
            ));
        }
    }
    Ok(())
}

/// COBOL marks one in column 7.
fn is_comment(line: &str) -> bool {
    let is_cobols = line
        .get(..7)
        .is_some_and(|start| start == "      *" || start == "      /");
    is_cobols || line.trim_start().starts_with("--")
}
