//! Takes SQL out of JCL, and off 80-column cards.

use std::borrow::Cow;

/// Stands for the end of a card that is full to column 72, where a word may run on into the next.
pub const RUN_ON: char = '\u{1}';

/// The data between two JCL statements.
pub struct Deck {
    pub first_line: u64,
    pub text: String,
}

pub fn is_break(c: char) -> bool {
    c == '\n' || c == RUN_ON
}

/// The first 72 columns, and the sequence number that follows them.
fn numbered(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_end();
    let (data, number) = line.split_at(line.char_indices().nth(72)?.0);
    let digits = number.trim_start();
    let is_number = number.len() <= 8
        && digits.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && digits
            .bytes()
            .rev()
            .take(4)
            .all(|byte| byte.is_ascii_digit());
    is_number.then_some((data, digits))
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.contains(|c: char| c > ' '))
}

/// A number of eight characters speaks for itself. A shorter one could be the end of a long line,
/// so it counts only after a space, or if most lines have one.
fn has_short_numbers(text: &str) -> bool {
    let with_number = filled_lines(text).filter_map(numbered).count();
    with_number >= 2 && with_number * 2 > filled_lines(text).count()
}

/// Drops a printer's carriage control, and blanks the sequence numbers that start lines.
fn without_margin(text: &str) -> Cow<'_, str> {
    let digits = |line: &str| line.bytes().take_while(u8::is_ascii_digit).count();
    let number_width = filled_lines(text).map(digits).min().unwrap_or(0).min(8);
    let has_control = filled_lines(text).all(|line| line.starts_with([' ', '0', '1', '-', '+']))
        && filled_lines(text).any(|line| line.starts_with(['0', '1']));
    let (width, filler) = match (number_width, has_control) {
        (4.., _) => (number_width, " ".repeat(number_width)),
        (_, true) => (1, String::new()),
        (_, false) => return text.into(),
    };
    text.lines()
        .map(|line| format!("{filler}{}\n", line.get(width..).unwrap_or_default()))
        .collect()
}

pub fn decks(text: &str) -> Vec<Deck> {
    let text = &without_margin(text);
    let has_short_numbers = has_short_numbers(text);
    let is_jcl = text.lines().any(|line| line.starts_with("//"));
    let mut decks = Vec::new();
    let mut deck = Deck {
        first_line: 1,
        text: String::new(),
    };
    for (line, number) in text.lines().zip(1..) {
        let card = numbered(line)
            .filter(|(data, number)| {
                has_short_numbers || number.len() == 8 || (data.ends_with(' ') && number.len() >= 4)
            })
            .map(|(data, _)| data);
        let data = card.unwrap_or(line);
        // In JCL, /* ends the data or starts a JES2 statement. With a space and more after it, it
        // is a comment in SQL.
        let ends_data = data.strip_prefix("/*").is_some_and(|rest| {
            is_jcl
                && !rest.contains("*/")
                && (rest.trim().is_empty() || rest.starts_with(char::is_alphabetic))
        });
        if data.starts_with("//*") {
            deck.text.push('\n');
        } else if ends_data || data.starts_with("//") {
            let full = std::mem::replace(
                &mut deck,
                Deck {
                    first_line: number + 1,
                    text: String::new(),
                },
            );
            if !full.text.is_empty() {
                decks.push(full);
            }
        } else {
            deck.text.extend(data.split(RUN_ON));
            deck.text.push(if card.is_some() { RUN_ON } else { '\n' });
        }
    }
    decks.push(deck);
    decks
}
