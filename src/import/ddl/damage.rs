//! Signs that SQL which we would pass over defines a table or its columns.

use super::column::{BEFORE_TYPE_WORDS, DataType, DistinctTypes, column_in};
use super::tokens::{TokenKind, Tokens};
use crate::import::error::InputError;
use crate::text::cut;

pub fn require_paired_brackets(mut sql: Tokens) -> Result<(), InputError> {
    while sql.peek().is_some() {
        if sql.starts_with_any(")") {
            return Err(sql.error("a parenthesis closes here that never opened"));
        }
        if sql.list()?.is_empty() {
            sql.step();
        }
    }
    Ok(())
}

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
    let mut is_a_name = false;
    for mut rest in sql.tails() {
        let (Some(verb), Some(noun)) = (rest.peek(), rest.step().and(rest.peek())) else {
            continue;
        };
        if std::mem::replace(&mut is_a_name, verb.is(".") || verb.is("DECLARE")) {
            continue;
        }
        if !noun.resembles("TABLE") || (rest.step().is_some() && rest.starts_with_any("SET, TO, ."))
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
        let word = rest
            .step()
            .filter(|word| word.kind == TokenKind::Word && !word.is_one_of(BEFORE_TYPE_WORDS));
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

/// The words of a table's options, none of which but EDITPROC bears on its length.
const OPTION_WORDS: &str = "\
    IN DATABASE ACCELERATOR PARTITION PARTITIONING BY RANGE SIZE EVERY K M G ENDING AT INCLUSIVE \
    VALUES ORGANIZE ORGANIZATION HASH SPACE UNIQUE EDITPROC VALIDPROC WITH WITHOUT ROW ATTRIBUTES \
    AUDIT NONE CHANGES ALL OBID DATA CAPTURE RESTRICT ON DROP CCSID ASCII EBCDIC UNICODE NOT \
    VOLATILE CARDINALITY LOGGED COMPRESS YES NO FIXEDLENGTH HUFFMAN APPEND DSSIZE BUFFERPOOL \
    MEMBER CLUSTER TRACKMOD PAGENUM RELATIVE ABSOLUTE KEY LABEL LIKE INCLUDING EXCLUDING IDENTITY \
    COLUMN DEFAULTS DEFAULT SET NULL ROTATE FIRST LAST TO RESET PRIMARY FOREIGN CHECK CONSTRAINT \
    CLONE ACTIVATE DEACTIVATE ACCESS CONTROL RESTART GENERATED ALWAYS ADD EXTRA XML TYPE \
    MODIFIERS ( .";
/// The words after which comes a name of the user's own.
const BEFORE_NAMES: &str = "\
    IN DATABASE ACCELERATOR EDITPROC VALIDPROC BUFFERPOOL LABEL LIKE KEY CHECK CONSTRAINT UNIQUE \
    DEFAULT .";

/// The first word among a table's options that we don't know.
pub fn unknown_option(mut options: Tokens) -> Option<String> {
    let mut is_a_name = false;
    while let Some(word) = options.step() {
        let is_known =
            word.is_one_of(OPTION_WORDS) || word.text.starts_with(|c: char| c.is_ascii_digit());
        if !is_known && !is_a_name {
            return Some(cut(&word.text, 40));
        }
        is_a_name = word.is_one_of(BEFORE_NAMES);
    }
    None
}
