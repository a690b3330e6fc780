//! Signs that SQL which we would pass over defines a table or its columns.

use super::column::{BEFORE_TYPE_WORDS, DataType, DistinctTypes, column_in};
use super::tokens::{TokenKind, Tokens};
use crate::import::error::InputError;
use crate::text::cut;

pub fn require_no_column(sql: Tokens, distinct: &DistinctTypes) -> Result<(), InputError> {
    match column_in(sql, distinct) {
        Some(word) => Err(InputError::at(
            word.line,
            format!(
                "`{}` seems to be a column, where none can stand: look for a stray bracket or a \
                 misspelt word before it",
                word.text
            ),
        )),
        None => Ok(()),
    }
}

/// Refuses a misspelt CREATE TABLE, ALTER TABLE or RENAME TABLE, wherever it stands.
pub fn require_no_misspelling(sql: Tokens) -> Result<(), InputError> {
    for mut rest in sql.tails() {
        let (Some(verb), Some(noun)) = (rest.step(), rest.peek()) else {
            continue;
        };
        if !noun.resembles("TABLE")
            || (verb.is("ALTER") && rest.step().is_some() && rest.starts_with_any(&["SET"]))
        {
            continue;
        }
        let meant = ["CREATE", "ALTER", "RENAME"]
            .into_iter()
            .find(|word| verb.resembles(word));
        if let Some(meant) = meant.filter(|meant| !(verb.is(meant) && noun.is("TABLE"))) {
            return Err(InputError::at(
                verb.line,
                format!("is `{} {}` meant as {meant} TABLE?", verb.text, noun.text),
            ));
        }
    }
    Ok(())
}

/// Refuses a statement that we don't know, if it has a column anywhere in it, or quotes one.
pub fn require_harmless(sql: Tokens, distinct: &DistinctTypes) -> Result<(), InputError> {
    let renames = sql.peek().is_some_and(|first| first.resembles("RENAME"));
    let has_a_column = sql.tails().any(|mut rest| {
        let word = rest.step().filter(|word| {
            word.kind == TokenKind::Word && !BEFORE_TYPE_WORDS.iter().any(|before| word.is(before))
        });
        word.is_some() && DataType::read(&mut rest, distinct).is_ok()
    });
    if renames || has_a_column {
        return Err(sql.error(format!(
            "`{}` starts no statement that we know, and this one may define columns: correct \
             it, or make it a comment",
            opening(sql)
        )));
    }
    Ok(())
}

/// A statement's first words.
pub fn opening(sql: Tokens) -> String {
    let words: Vec<&str> = sql
        .tails()
        .take(2)
        .filter_map(|rest| Some(rest.peek()?.text.as_str()))
        .collect();
    cut(&words.join(" "), 40)
}

/// Gives the true cause of an error in a statement that a template has yet to fill in.
pub fn blame_placeholder(sql: Tokens, error: InputError) -> InputError {
    let mut tokens = sql.tails().filter_map(Tokens::peek);
    match tokens.find(|token| token.kind == TokenKind::Word && token.text.contains(['{', '}'])) {
        Some(token) => InputError::at(
            token.line,
            format!(
                "`{}` is part of a template's placeholder: fill the template in first ({})",
                token.text, error.message
            ),
        ),
        None => error,
    }
}
