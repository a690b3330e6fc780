//! Splits SQL into statements of tokens, without its comments.

use super::cards::{Deck, RUN_ON, is_break};
use super::tokens::{Token, TokenKind, Tokens};
use crate::import::error::InputError;
use crate::import::ledger::{Fate, Ledger};

/// No table has this many, so a longer statement is some other kind, and the rest of it isn't kept.
const MAX_TOKENS: usize = 200_000;

struct Lexer<'a> {
    rest: &'a str,
    line: u64,
    terminator: char,
}

/// Hands over each statement, and enters what became of it.
pub fn for_each_statement(
    deck: &Deck,
    ledger: &mut Ledger,
    mut run: impl FnMut(Tokens) -> Result<Fate, InputError>,
) -> Result<(), InputError> {
    let mut lexer = Lexer {
        rest: &deck.text,
        line: deck.first_line,
        terminator: ';',
    };
    let mut finish = |statement: &[Token]| {
        let Some(first) = statement.first() else {
            return Ok(());
        };
        run(Tokens::new(statement)).map(|fate| ledger.enter(first.line, fate))
    };
    let mut statement: Vec<Token> = Vec::new();
    while let Some(token) = lexer.token(statement.is_empty())? {
        if token.kind == TokenKind::End {
            finish(&statement)?;
            statement.clear();
            continue;
        }
        // The last few are enough to find the next statement.
        if statement.len() == MAX_TOKENS {
            statement.remove(MAX_TOKENS - 8);
        }
        statement.push(token);
        // A column may be named GRANT.
        let is_column = match &statement[..] {
            [.., before, last] if last.is("GRANT") => {
                [",", "(", "WITH"].iter().any(|word| before.is(word))
            }
            _ => false,
        };
        if let Some(length) = fresh_start(&statement).filter(|_| !is_column) {
            let next = statement.split_off(statement.len() - length);
            finish(&std::mem::replace(&mut statement, next))?;
        }
    }
    finish(&statement)
}

/// How many of these last tokens start a statement. Where a terminator is missing or unknown, the
/// next statement is still found by its first words.
fn fresh_start(tokens: &[Token]) -> Option<usize> {
    const STARTS: [&[&str]; 11] = [
        &["CREATE"],
        &["GRANT"],
        &["ALTER", "TABLE"],
        &["DROP", "TABLE"],
        &["RENAME", "TABLE"],
        &["COMMENT", "ON"],
        &["LABEL", "ON"],
        &["SET", "CURRENT"],
        &["SET", "SCHEMA"],
        &["DROP", "DATABASE"],
        &["DROP", "TABLESPACE"],
    ];
    let ends_with = |words: &[&str]| {
        tokens.len() > words.len()
            && tokens
                .iter()
                .rev()
                .zip(words.iter().rev())
                .all(|(token, word)| token.is(word))
    };
    let renames = |length: usize| {
        let tail = &tokens[tokens.len().saturating_sub(length)..];
        tokens.len() > length
            && tail[0].is("RENAME")
            && !tail[1].is("COLUMN")
            && tail[length - 1].is("TO")
    };
    let start = STARTS.iter().find(|words| ends_with(words));
    start
        .map(|words| words.len())
        .or_else(|| [3, 5].into_iter().find(|&length| renames(length)))
}

impl<'a> Lexer<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += taken.matches(is_break).count() as u64;
        taken
    }

    fn token(&mut self, is_first: bool) -> Result<Option<Token>, InputError> {
        self.skip_blanks()?;
        // A name may start with #, but no statement does: there it is a shell's comment.
        while is_first && self.rest.starts_with('#') && self.terminator != '#' {
            self.advance(self.rest.find(is_break).unwrap_or(self.rest.len()));
            self.skip_blanks()?;
        }
        let (line, Some(first)) = (self.line, self.rest.chars().next()) else {
            return Ok(None);
        };
        let (kind, text) = match (first, self.word_length()) {
            ('\'', _) => (TokenKind::Text, self.quoted(first)?),
            ('"', _) => (TokenKind::Quoted, self.quoted(first)?),
            (_, 0) => {
                let kind = if first == ';' || first == self.terminator {
                    TokenKind::End
                } else {
                    TokenKind::Word
                };
                (kind, self.advance(first.len_utf8()).to_owned())
            }
            (_, length) => (
                TokenKind::Word,
                self.advance(length).replace(RUN_ON, "").to_uppercase(),
            ),
        };
        Ok(Some(Token { kind, text, line }))
    }

    /// A word may hold the placeholders that a site fills in later: <DB>, &DB, ${DB}, %DB%, !!.
    fn word_length(&self) -> usize {
        let is_part = |c: char| {
            (c.is_alphanumeric() || "_$#@&%!?{}\u{1}\u{fffd}".contains(c)) && c != self.terminator
        };
        let mut rest = self.rest.trim_start_matches(is_part);
        while let Some(after) = rest.strip_prefix('<').and_then(|inside| {
            let after = inside.trim_start_matches(|c| is_part(c) || c == '-');
            after
                .strip_prefix('>')
                .filter(|_| after.len() < inside.len())
        }) {
            rest = after.trim_start_matches(is_part);
        }
        self.rest.len() - rest.len()
    }

    fn quoted(&mut self, quote: char) -> Result<String, InputError> {
        let line = self.line;
        let mut pieces = Vec::new();
        while self.rest.starts_with(quote) {
            let unclosed =
                || InputError::at(line, format!("a {quote} opens here and never closes"));
            let piece = self.advance(self.rest[1..].find(quote).ok_or_else(unclosed)? + 2);
            pieces.push(&piece[1..piece.len() - 1]);
        }
        let text = pieces.join(&quote.to_string());
        // With one quote too many, what was meant as text is outside the quotes, and the SQL
        // inside.
        let has_a_statement = text.split(is_break).skip(1).any(|line| {
            ["CREATE TABLE", "ALTER TABLE", "RENAME "]
                .iter()
                .any(|start| line.trim_start().to_uppercase().starts_with(start))
        });
        if has_a_statement
            || (text.contains(is_break) && self.rest.starts_with(char::is_alphanumeric))
        {
            return Err(InputError::at(
                line,
                format!(
                    "a stray {quote} here takes in the SQL down to line {}",
                    self.line
                ),
            ));
        }
        Ok(text.replace(RUN_ON, "").trim_end().to_owned())
    }

    fn skip_blanks(&mut self) -> Result<(), InputError> {
        loop {
            let blanks = self.rest.len()
                - self
                    .rest
                    .trim_start_matches(|c: char| c.is_whitespace() || c < ' ')
                    .len();
            self.advance(blanks);
            if self.rest.starts_with("--") {
                let comment = self
                    .advance(self.rest.find(is_break).unwrap_or(self.rest.len()))
                    .to_uppercase();
                if comment.contains("\u{fffd}ALTER") || comment.contains("\u{fffd}CREATE") {
                    return Err(InputError::at(
                        self.line,
                        "this line's end isn't UTF-8 or UTF-16 text: save the file as UTF-8",
                    ));
                }
                if let ["--#SET", "TERMINATOR", mark] =
                    comment.split_whitespace().collect::<Vec<_>>()[..]
                {
                    self.terminator = mark.chars().next().unwrap_or(';');
                }
            } else if self.rest.starts_with("/*") {
                self.skip_bracketed()?;
            } else {
                return Ok(());
            }
        }
    }

    /// Such comments nest.
    fn skip_bracketed(&mut self) -> Result<(), InputError> {
        let bytes = self.rest.as_bytes();
        let mut at = 2;
        let mut depth = 1;
        while depth > 0 {
            (at, depth) = match bytes.get(at..at + 2) {
                None => {
                    return Err(InputError::at(
                        self.line,
                        "a /* comment opens here and never closes",
                    ));
                }
                Some(b"/*") => (at + 2, depth + 1),
                Some(b"*/") => (at + 2, depth - 1),
                Some(_) => (at + 1, depth),
            };
        }
        self.advance(at);
        Ok(())
    }
}
