//! Takes SQL out of JCL, and off 80-column cards.

/// Stands for the end of a card that is full to column 72, where a word may run on into the next.
pub const RUN_ON: char = '\u{1}';

/// The data between two JCL statements.
pub struct Deck {
    pub first_line: u64,
    pub text: String,
}

/// The first 72 columns, if a sequence number follows them.
fn before_sequence_number(line: &str) -> Option<&str> {
    let (data, number) = line
        .trim_end()
        .split_at(line.trim_end().char_indices().nth(72)?.0);
    let is_number = number.len() == 8
        && number.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && number.bytes().skip(4).all(|byte| byte.is_ascii_digit());
    is_number.then_some(data)
}

pub fn decks(text: &str) -> Vec<Deck> {
    let is_jcl = text.lines().any(|line| line.starts_with("//"));
    let mut decks = Vec::new();
    let mut deck = Deck {
        first_line: 1,
        text: String::new(),
    };
    for (line, number) in text.lines().zip(1..) {
        let card = before_sequence_number(line);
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
            deck.text.extend(data.chars().filter(|&c| c != RUN_ON));
            deck.text.push(if card.is_some() { RUN_ON } else { '\n' });
        }
    }
    decks.push(deck);
    decks
}
