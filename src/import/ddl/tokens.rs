//! A cursor over one statement's tokens.

use compact_str::CompactString;

use crate::import::error::InputError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, a plain name or a number, in upper case, or one mark of punctuation.
    Word,
    /// A name in double quotes.
    Quoted,
    /// A constant in single quotes.
    Text,
    /// A variable of the program that the SQL stands in.
    Variable,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub text: CompactString,
    pub line: u64,
}

impl Token {
    /// Whether it is this word, or a slip of the fingers away.
    pub fn resembles(&self, word: &str) -> bool {
        // One slip leaves the first letter or the last as it was.
        let own = self.text.as_bytes();
        let shares_an_end =
            own.first() == word.as_bytes().first() || own.last() == word.as_bytes().last();
        self.kind == TokenKind::Word
            && shares_an_end
            && own.len().abs_diff(word.len()) <= 1
            && strsim::osa_distance(&self.text, word) <= 1
    }

    /// `words` has a space between each two.
    pub fn is_one_of(&self, words: &str) -> bool {
        words.contains(self.text.as_str()) && words.split(' ').any(|word| self.is(word))
    }

    pub fn is(&self, word: &str) -> bool {
        self.kind == TokenKind::Word && self.text == word
    }
}

#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    rest: &'a [Token],
    /// The line of the token last taken.
    line: u64,
}

impl<'a> Tokens<'a> {
    pub fn new(rest: &'a [Token]) -> Self {
        Self {
            rest,
            line: rest.first().map_or(1, |token| token.line),
        }
    }

    pub fn to_vec(self) -> Vec<Token> {
        self.rest.to_vec()
    }

    pub fn peek(self) -> Option<&'a Token> {
        self.rest.first()
    }

    pub fn line(self) -> u64 {
        self.peek().map_or(self.line, |token| token.line)
    }

    pub fn error(self, message: impl std::fmt::Display) -> InputError {
        InputError::at(self.line(), message)
    }

    fn take(&mut self, count: usize) -> Self {
        let (taken, rest) = self.rest.split_at(count);
        let start = Self {
            rest: taken,
            line: self.line(),
        };
        self.rest = rest;
        self.line = taken.last().map_or(self.line, |token| token.line);
        start
    }

    fn next_word(self) -> &'a str {
        self.peek().map_or("", |next| &next.text)
    }

    /// Takes these words, if they come next.
    #[inline]
    pub fn eat(&mut self, phrase: &str) -> bool {
        // Most phrases are ruled out by their first letter, with no need to split them.
        let first_letter = self.peek().and_then(|token| token.text.bytes().next());
        let is_next = first_letter == phrase.bytes().next()
            && phrase.starts_with(self.next_word())
            && phrase
                .split(' ')
                .enumerate()
                .all(|(at, word)| self.rest.get(at).is_some_and(|t| t.is(word)));
        if is_next {
            self.take(phrase.split(' ').count());
        }
        is_next
    }

    /// The tokens from each one on, inside parentheses too.
    pub fn tails(self) -> impl Iterator<Item = Self> {
        (0..self.rest.len()).map(move |at| Self::new(&self.rest[at..]))
    }

    /// Here and below, `phrases` has a comma and a space between each two.
    pub fn starts_with_any(mut self, phrases: &str) -> bool {
        self.eat_any(phrases)
    }

    pub fn eat_any(&mut self, phrases: &str) -> bool {
        // Most lists lack the next word, which is quicker to see than to split them.
        phrases.contains(self.next_word()) && phrases.split(", ").any(|phrase| self.eat(phrase))
    }

    /// Takes one token, or a whole group in parentheses.
    pub fn step(&mut self) -> Option<&'a Token> {
        let first = self.peek()?;
        let length = if first.is("(") {
            self.group_length().unwrap_or(self.rest.len())
        } else {
            1
        };
        self.take(length);
        Some(first)
    }

    fn group_length(self) -> Option<usize> {
        let mut depth = 0;
        let closes = |token: &Token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth == 0
        };
        self.rest.iter().position(closes).map(|last| last + 1)
    }

    /// What follows these words, wherever they stand outside parentheses.
    pub fn after(mut self, phrase: &str) -> Option<Self> {
        while !self.eat(phrase) {
            self.step()?;
        }
        Some(self)
    }

    /// Takes everything before the first of these words that stands outside parentheses.
    pub fn until(&mut self, phrases: &str) -> Self {
        let mut ahead = *self;
        while !ahead.starts_with_any(phrases) && ahead.step().is_some() {}
        self.take(self.rest.len() - ahead.rest.len())
    }

    /// Takes the next token, and all that follows it before one of these words.
    pub fn clause(&mut self, phrases: &str) -> Self {
        let mut ahead = *self;
        ahead.step();
        ahead.until(phrases);
        self.take(self.rest.len() - ahead.rest.len())
    }

    /// Takes one item of a list.
    fn item(&mut self) -> Self {
        let mut ahead = *self;
        while ahead.peek().is_some_and(|next| !next.is(",")) {
            ahead.step();
        }
        self.take(self.rest.len() - ahead.rest.len())
    }

    /// Takes a list in parentheses, if one comes next, and gives its items.
    pub fn list(&mut self) -> Result<Vec<Self>, InputError> {
        if !self.peek().is_some_and(|next| next.is("(")) {
            return Ok(vec![]);
        }
        let length = self
            .group_length()
            .ok_or_else(|| self.error("a parenthesis opens here and never closes"))?;
        let mut inside = Self::new(&self.take(length).rest[1..length - 1]);
        let mut items = vec![inside.item()];
        while inside.eat(",") {
            items.push(inside.item());
        }
        Ok(items)
    }

    pub fn number(&mut self) -> Option<u32> {
        let word = self.peek().filter(|token| token.kind == TokenKind::Word)?;
        let number = word.text.parse().ok()?;
        self.take(1);
        Some(number)
    }

    /// Takes a name with its qualifiers. A JCL symbol ends with a point of its own, as in
    /// `&SCHEMA..ORDERS`.
    pub fn name(&mut self) -> Result<String, InputError> {
        let is_name = |token: &&Token| token.kind != TokenKind::Text && !token.is_one_of("( ) , .");
        let mut parts = Vec::new();
        loop {
            let part = self.peek().filter(is_name);
            let part = part.ok_or_else(|| self.error("a name is missing"))?;
            parts.push(part.text.as_str());
            self.take(1);
            if !self.eat(". .") && !self.eat(".") {
                return Ok(parts.join("."));
            }
        }
    }
}
