//! Takes SQL out of a COBOL or PL/I program, such as a DCLGEN copybook.

use super::cards::{RUN_ON, is_break};

/// The SQL between each EXEC SQL and its end, on its own lines, with the host language left out.
/// `None` if this is no program.
pub fn embedded_sql(deck: &str) -> Option<String> {
    let mut sql = String::new();
    let mut is_program = false;
    let mut is_inside = false;
    for line in deck.split_inclusive(is_break) {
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
            let Some(at) = upper
                .find("SQL")
                .filter(|&at| upper[..at].trim_end().ends_with("EXEC"))
            else {
                sql.push('\n');
                continue;
            };
            start = at + "SQL".len();
            is_program = true;
        }
        let end = upper[start..].find("END-EXEC").or_else(|| {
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

/// COBOL marks one in column 7.
fn is_comment(line: &str) -> bool {
    let is_cobols = line
        .get(..7)
        .is_some_and(|start| start == "      *" || start == "      /");
    is_cobols || line.trim_start().starts_with("--")
}
