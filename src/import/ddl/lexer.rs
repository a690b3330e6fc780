//! Splits SQL into tokens, without its comments.

use compact_str::CompactString;

use super::cards::{Deck, RUN_ON, is_break};
use super::tokens::{Token, TokenKind};
use crate::import::error::InputError;

pub const END_EXEC: &str = "END-EXEC";

/// A word may have run on from one card to the next.
fn in_capitals(word: &str) -> CompactString {
    let is_in_capitals = |byte| matches!(byte, b'!'..=b'`');
    if word.bytes().all(is_in_capitals) {
        return word.into();
    }
    let mut capitals = word.to_uppercase();
    capitals.retain(|c| c != RUN_ON);
    capitals.into()
}

pub struct Lexer<'a> {
    rest: &'a str,
    line: u64,
    terminator: char,
    is_after_a_word: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(deck: &'a Deck) -> Self {
        Self {
            rest: &deck.text,
            line: deck.first_line,
            terminator: ';',
            is_after_a_word: false,
        }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += taken.bytes().filter(|&byte| is_break(byte.into())).count() as u64;
        taken
    }

    pub fn token(&mut self, is_first: bool) -> Result<Option<Token>, InputError> {
        // A label's colon follows it at once.
        let is_label = self.rest.starts_with(':') && self.is_after_a_word;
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
            ('\'', _) => (TokenKind::Text, self.quoted(first)?.into()),
            ('"', _) => (TokenKind::Quoted, self.quoted(first)?.into()),
            // A program's variable, whose name may be made of keywords: :WS-CREATE-DATE.
            (':', _) if self.rest[1..].starts_with(char::is_alphabetic) && !is_label => {
                let name = self.rest[1..]
                    .trim_start_matches(|c: char| c.is_alphanumeric() || "-_".contains(c));
                (
                    TokenKind::Variable,
                    self.advance(self.rest.len() - name.len()).into(),
                )
            }
            _ if self
                .rest
                .get(..END_EXEC.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(END_EXEC)) =>
            {
                let length =
                    END_EXEC.len() + usize::from(self.rest[END_EXEC.len()..].starts_with('.'));
                (TokenKind::End, self.advance(length).into())
            }
            (_, 0) => {
                let kind = if first == ';' || first == self.terminator {
                    TokenKind::End
                } else {
                    TokenKind::Word
                };
                (kind, self.advance(first.len_utf8()).into())
            }
            (_, length) => (TokenKind::Word, in_capitals(self.advance(length))),
        };
        self.is_after_a_word = text.ends_with(char::is_alphanumeric);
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

    /// Skips a bracketed comment, in which others may nest.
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
