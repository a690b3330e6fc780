//! Finds where each statement ends: at a terminator or, where that is missing or is a mark that the
//! file doesn't announce, at the first words of the next.

use std::sync::LazyLock;
use std::sync::mpsc::sync_channel;
use std::{mem, thread};

use foldhash::HashSet;

use super::cards::{Deck, is_break};
use super::lexer::Lexer;
use super::tokens::{Token, TokenKind, Tokens};
use crate::import::error::InputError;

/// No table has this many, so a longer statement is some other kind, and the rest of it isn't kept.
const MAX_TOKENS: usize = 200_000;
/// What scripts use in place of a semicolon.
const MARKS: &str = "@#$!%?/~^|\\";

/// These words start a statement even inside brackets left open. `*` stands for any word.
const STARTS: &str = "\
    CREATE, GRANT, ALTER TABLE, DROP TABLE, RENAME TABLE, RENAME * TO, RENAME * . * TO, \
    COMMENT ON, LABEL ON, SET CURRENT, SET SCHEMA, DROP DATABASE, DROP TABLESPACE";
/// These words may also be names or clauses, so they start a statement only outside brackets.
const OTHER_STARTS: &str = "\
    INSERT INTO, DELETE FROM, MERGE INTO, UPDATE, SELECT, TRUNCATE, LOCK TABLE, COMMIT, ROLLBACK, \
    CALL, CONNECT, REVOKE, BEGIN, DECLARE, EXEC SQL, ALTER TABLESPACE, ALTER INDEX, \
    ALTER SEQUENCE, DROP VIEW, DROP INDEX, DROP ALIAS, DROP SYNONYM, DROP SEQUENCE, DROP TRIGGER, \
    DROP PROCEDURE, DROP FUNCTION";
/// The words with which those phrases end. No other token can show that a statement has started.
static LAST_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let phrases = STARTS.split(", ").chain(OTHER_STARTS.split(", "));
    phrases
        .filter_map(|phrase| phrase.rsplit(' ').next())
        .collect()
});

/// No statement ends with one of these, so what follows is more of it.
const UNFINISHED: &str =
    ", . ( ON AS WITH ROW ADD ALTER DROP COLUMN TABLE TO LIKE IN CONSTRAINT REFERENCES SQL";

/// A second thread finds the statements, while this one runs them.
pub fn for_each_statement(
    deck: &Deck,
    mut run: impl FnMut(Tokens) -> Result<(), InputError>,
) -> Result<(), InputError> {
    const STATEMENTS_AHEAD: usize = 32;
    thread::scope(|scope| {
        let (sender, statements) = sync_channel(STATEMENTS_AHEAD);
        let find_all = move || {
            let send = |statement| sender.send(Ok(statement)).map_err(InputError::unreadable);
            if let Err(error) = find_statements(deck, send) {
                _ = sender.send(Err(error));
            }
        };
        let finder = thread::Builder::new().spawn_scoped(scope, find_all);
        finder.map_err(InputError::unreadable)?;
        for statement in statements {
            run(Tokens::new(&statement?))?;
        }
        Ok(())
    })
}

fn find_statements(
    deck: &Deck,
    take: impl Fn(Vec<Token>) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let marks = terminators_in(&deck.text);
    let finish = |statement: Vec<Token>| match statement[..] {
        [] => Ok(()),
        _ => take(statement),
    };
    let mut lexer = Lexer::new(deck);
    let mut statement: Vec<Token> = Vec::new();
    let mut depth = 0;
    while let Some(token) = lexer.token(statement.is_empty())? {
        if token.kind == TokenKind::End {
            finish(mem::take(&mut statement))?;
            depth = 0;
            continue;
        }
        // The last few are enough to find the next statement.
        if statement.len() == MAX_TOKENS {
            statement.remove(MAX_TOKENS - 8);
        }
        depth += i64::from(token.is("(")) - i64::from(token.is(")"));
        statement.push(token);
        if let Some(start) = start_of_next(&statement, depth, &marks) {
            let next = statement.split_off(start);
            finish(without_mark(mem::replace(&mut statement, next), &marks))?;
            depth = 0;
        }
    }
    finish(without_mark(statement, &marks))
}

/// A name may end with # or $, so a mark counts only if some line ends with it where no name could.
fn terminators_in(text: &str) -> Vec<char> {
    let mut marks = vec!['@'];
    for line in text
        .split(is_break)
        .filter_map(|line| line.split("--").next())
    {
        let mut backwards = line.trim_end().chars().rev();
        if let Some(mark) = backwards
            .next()
            .filter(|&mark| MARKS.contains(mark) && !marks.contains(&mark))
            && backwards
                .next()
                .is_none_or(|before| before == ')' || before.is_whitespace())
        {
            marks.push(mark);
        }
    }
    marks
}

fn without_mark(mut statement: Vec<Token>, marks: &[char]) -> Vec<Token> {
    if let Some(last) = statement
        .last_mut()
        .filter(|last| last.kind == TokenKind::Word && last.text.ends_with(marks))
    {
        last.text.pop();
        statement.pop_if(|last| last.text.is_empty());
    }
    statement
}

/// Where the next statement starts, if the last of these tokens shows that.
fn start_of_next(tokens: &[Token], depth: i64, marks: &[char]) -> Option<usize> {
    let last = tokens.last()?.text.trim_end_matches(marks);
    if !LAST_WORDS.contains(last) {
        return None;
    }
    let start_of = |phrase: &str| {
        if !phrase.ends_with(last) {
            return None;
        }
        let start = tokens
            .len()
            .checked_sub(phrase.split(' ').count())
            .filter(|&start| start > 0)?;
        let fits = |(word, token): (&str, &Token)| match word {
            "*" => !token.is("COLUMN"),
            _ => token.kind == TokenKind::Word && token.text.trim_end_matches(marks) == word,
        };
        phrase
            .split(' ')
            .zip(&tokens[start..])
            .all(fits)
            .then_some(start)
    };
    let is_after = |start: usize, words: &str| tokens[start - 1].is_one_of(words);
    if let Some(start) = STARTS.split(", ").find_map(start_of) {
        let is_a_name = (is_after(start, ".") && tokens[start - 1].line == tokens[start].line)
            || (last == "GRANT" && is_after(start, ", ( WITH"));
        let is_on_commit = start > 1 && is_after(start, "COMMIT") && is_after(start - 1, "ON");
        return (!is_a_name && !is_on_commit).then_some(start);
    }
    OTHER_STARTS
        .split(", ")
        .find_map(start_of)
        .filter(|&start| depth == 0 && !is_after(start, UNFINISHED))
}
