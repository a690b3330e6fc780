//! Reads the terminal's events, and lets no part of an escape sequence through as text.
//!
//! PuTTY sends Alt with an arrow as Esc and then the arrow's own sequence. crossterm takes the two
//! escapes for one Esc, and the rest for typed characters. A slow link can split a sequence likewise.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode};

/// Nobody types Esc and another key within this time.
const WITHIN_A_SEQUENCE: Duration = Duration::from_millis(20);

/// Waits for the next events.
pub fn read() -> io::Result<Vec<Event>> {
    let first = event::read()?;
    let mut next = || match event::poll(WITHIN_A_SEQUENCE) {
        Ok(true) => event::read().ok(),
        _ => None,
    };
    Ok(without_sequence(first, &mut next))
}

fn character(event: &Event) -> Option<char> {
    event.as_key_press_event()?.code.as_char()
}

/// `next` gives an event only if one follows at once.
fn without_sequence(first: Event, next: &mut dyn FnMut() -> Option<Event>) -> Vec<Event> {
    if first
        .as_key_press_event()
        .is_none_or(|key| key.code != KeyCode::Esc)
    {
        return vec![first];
    }
    let Some(second) = next() else {
        return vec![first];
    };
    match character(&second) {
        Some('[') => {
            let is_final =
                |event: &Event| character(event).is_none_or(|c| ('@'..='~').contains(&c));
            match std::iter::from_fn(next).find(is_final) {
                Some(last) => Vec::from_iter(key_ending_in(&last)),
                None => vec![first, second],
            }
        }
        Some('O') => match next() {
            Some(last) if key_ending_in(&last).is_some() => Vec::from_iter(key_ending_in(&last)),
            Some(last) if matches!(character(&last), Some('P'..='S')) => vec![],
            last => [first, second].into_iter().chain(last).collect(),
        },
        _ => [vec![first], without_sequence(second, next)].concat(),
    }
}

/// Gives the key whose sequence ends in this character, if it is one that moves.
fn key_ending_in(last: &Event) -> Option<Event> {
    let code = match character(last)? {
        'A' => KeyCode::Up,
        'B' => KeyCode::Down,
        'C' => KeyCode::Right,
        'D' => KeyCode::Left,
        'H' => KeyCode::Home,
        'F' => KeyCode::End,
        _ => return None,
    };
    Some(Event::Key(code.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rest_of_a_sequence_is_never_text() {
        use KeyCode::{Char, Down, Esc, Right, Up};
        let cases: [(&str, &str, &[KeyCode]); 7] = [
            ("Esc alone", "", &[Esc]),
            ("Alt and Down", "[B", &[Down]),
            ("Alt and Up, in application mode", "OA", &[Up]),
            ("with modifiers", "[1;5C", &[Right]),
            ("Alt and Delete", "[3~", &[]),
            ("Alt and F1", "OP", &[]),
            ("Esc and a digit", "7", &[Esc, Char('7')]),
        ];
        for (case, after_escape, expected) in cases {
            let key = |code: KeyCode| Event::Key(code.into());
            let mut rest = after_escape.chars().map(|c| key(Char(c)));
            let events = without_sequence(key(Esc), &mut || rest.next());
            assert_eq!(
                events,
                Vec::from_iter(expected.iter().copied().map(key)),
                "{case}"
            );
        }
    }
}
