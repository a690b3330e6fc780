//! A saved copy of the engine's configuration member, of which we read one keyword.

use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::scenario::{Configured, Scalar};
use crate::staging::{KEYWORD, Keyword};
use crate::text::join;

pub struct ConfigurationMember;

/// Gives the lines that aren't comments, with their numbers. Columns 73 to 80 may hold sequence
/// numbers.
fn statements(text: &str) -> impl Iterator<Item = (String, u64)> + Clone {
    let lines = text
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.starts_with('*'));
    lines.map(|(line, number)| {
        let is_numbered =
            line.len() == 80 && line.get(76..).is_some_and(|end| end.parse::<u16>().is_ok());
        let width = if is_numbered { 72 } else { line.len() };
        (line.chars().take(width).collect(), number)
    })
}

/// Gives what follows the keyword, if the line sets it and doesn't merely speak of it.
fn after_keyword(line: &str) -> Option<&str> {
    let at = line.to_ascii_uppercase().find(KEYWORD)?;
    let mut before = line[..at]
        .split([' ', '\t'])
        .filter(|word| !word.is_empty());
    let is_a_statement = |word: &str| {
        let is_capital = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
        word.contains('=') || word.chars().all(is_capital) || word.eq_ignore_ascii_case("DB2")
    };
    let is_set = before.next().is_none_or(is_a_statement) && before.all(|word| word.contains('='));
    line[at + KEYWORD.len()..]
        .trim_start()
        .strip_prefix('=')
        .filter(|_| is_set)
}

impl Source for ConfigurationMember {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        statements(&head.text).any(|(line, _)| after_keyword(&line).is_some())
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let text = lines.into_text()?;
        let mut statements = statements(&text);
        while let Some((line, number)) = statements.next() {
            let Some(rest) = after_keyword(&line) else {
                continue;
            };
            // The second value may be on the next line.
            let next = statements.clone().next().unwrap_or_default().0;
            let both = format!("{rest} {next}");
            let value = match both.trim_start().split_once(')') {
                Some((inside, _)) if inside.starts_with('(') => {
                    format!("({})", join(inside[1..].split(',').map(str::trim), ","))
                }
                _ => both
                    .split([',', ' '])
                    .find(|word| !word.is_empty())
                    .unwrap_or_default()
                    .into(),
            };
            let value = value.replace("(,", &format!("({},", Keyword::DEFAULT.size));
            let configured =
                Configured::parse(&value).map_err(|why| InputError::at(number, why))?;
            emit(number, Fact::Configured(configured));
        }
        Ok(())
    }
}
