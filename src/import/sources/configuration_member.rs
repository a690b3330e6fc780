//! A saved copy of the engine's configuration member, of which we read one keyword.

use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::scenario::{Configured, Scalar};
use crate::staging::{KEYWORD, Keyword};
use crate::text::join;

pub struct ConfigurationMember;

impl Source for ConfigurationMember {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        head.text.to_ascii_uppercase().contains(KEYWORD) && !settings(&head.text).is_empty()
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        for (line, value) in settings(&lines.into_text()?) {
            let unreadable = |why| InputError::at(line, format!("{KEYWORD} can't be read: {why}"));
            emit(
                line,
                Fact::Configured(Configured::parse(&value).map_err(unreadable)?),
            );
        }
        Ok(())
    }
}

/// Gives a line without its columns 73 to 80. A longer line is no card, and is kept whole.
fn without_sequence_number(line: &str) -> &str {
    let end = line.char_indices().nth(72).map(|(at, _)| at);
    match end {
        Some(end) if line.trim_end().chars().count() <= 80 => &line[..end],
        _ => line,
    }
}

/// Gives the text without its comments and its sequence numbers. Each line keeps its place.
fn statements(text: &str) -> String {
    let mut kept = String::new();
    let mut is_in_comment = false;
    for line in text.lines() {
        let mut rest = without_sequence_number(line);
        if rest.starts_with('*') && !is_in_comment {
            rest = "";
        }
        while !rest.is_empty() {
            let mark = if is_in_comment { "*/" } else { "/*" };
            let split = rest.split_once(mark);
            let (before, after) = split.unwrap_or((rest, ""));
            if !is_in_comment {
                kept.extend([before, " "]);
            }
            is_in_comment ^= split.is_some();
            rest = after;
        }
        // A comment may also be closed in the columns that were dropped.
        is_in_comment &= !line.trim_end().ends_with("*/");
        kept.push('\n');
    }
    kept
}

/// Gives the line and the value of each place where the keyword is set.
fn settings(text: &str) -> Vec<(u64, String)> {
    let statements = statements(text);
    let capitals = statements.to_ascii_uppercase();
    let mut settings = Vec::new();
    for (at, _) in capitals.match_indices(KEYWORD) {
        let before = &statements[..at];
        let line_so_far = before.rsplit('\n').next().unwrap_or_default();
        let after = statements[at + KEYWORD.len()..].trim_start();
        if after.starts_with(['=', '(']) && !is_prose(line_so_far) {
            let line = 1 + before.matches('\n').count() as u64;
            settings.push((line, value_in(after.trim_start_matches('=').trim_start())));
        }
    }
    settings
}

/// A statement has only its own name, in capitals, and other keywords with their values. A note
/// that speaks of the keyword has ordinary words before it.
fn is_prose(start_of_line: &str) -> bool {
    let name_and_keyword = start_of_line.split('=').next().unwrap_or_default();
    let mut words = Vec::from_iter(
        name_and_keyword
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty()),
    );
    if start_of_line.contains('=') {
        words.pop();
    }
    let is_a_name = |word: &&str| {
        let is_in_a_name = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
        word.chars().all(is_in_a_name) || word.eq_ignore_ascii_case("DB2")
    };
    !words.iter().all(is_a_name)
}

/// Takes a size, or two values in brackets, from the start of some text.
fn value_in(text: &str) -> String {
    let Some((inside, _)) = text.strip_prefix('(').and_then(|rest| rest.split_once(')')) else {
        let mut words = text.split(|c: char| c == ',' || c.is_whitespace());
        return words.next().unwrap_or_default().to_owned();
    };
    let values = join(inside.split(',').map(str::trim), ",");
    match values.starts_with(',') {
        true => format!("({}{values})", Keyword::DEFAULT.size),
        false => format!("({values})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keyword_is_found_in_statements_alone() {
        let numbered = format!("{:72}00010000\n 10)", " MAXSUBSCRSTAGESIZE=(4G,");
        for (case, text, values) in [
            ("alone", "MAXSUBSCRSTAGESIZE=4G", "4G"),
            (
                "in small letters",
                "db2 ssid=db2p, maxsubscrstagesize=(4g,10)",
                "(4g,10)",
            ),
            (
                "with spaces",
                "DB2 SSID = DB2P, MAXSUBSCRSTAGESIZE = ( 4G , 10 )",
                "(4G,10)",
            ),
            ("after a comma", "  ,MAXSUBSCRSTAGESIZE=(,5)", "(2G,5)"),
            ("with sequence numbers", &numbered, "(4G,10)"),
            (
                "with a comment inside",
                "MAXSUBSCRSTAGESIZE=(4G, /* cap */\n 10)",
                "(4G,10)",
            ),
            ("in a starred comment", "* MAXSUBSCRSTAGESIZE=60G", ""),
            (
                "in a long comment",
                "/* old:\n MAXSUBSCRSTAGESIZE=60G\n*/ MAXSUBSCRSTAGESIZE=4G",
                "4G",
            ),
            (
                "in a comment that never ends",
                "/* MAXSUBSCRSTAGESIZE=60G",
                "",
            ),
            ("in a note", "We should try MAXSUBSCRSTAGESIZE=60G", ""),
        ] {
            let found = settings(text).into_iter().map(|(_, value)| value);
            assert_eq!(join(found, " "), values, "{case}");
        }
    }
}
