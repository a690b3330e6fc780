//! CL's comments and commands, in lines of 80 columns.

use crate::export::text::ascii;
use crate::scenario::{Place, Problem};
use crate::text::wrap;

const WIDTH: usize = 80;

const INDENT: &str = "    ";

/// The most that fits between an indent and a closing parenthesis with ` +`.
pub const LONGEST_WORD: usize = WIDTH - INDENT.len() - 3;

pub fn comment(text: &str, source: Place) -> Result<String, Problem> {
    if text.contains("*/") {
        return Err(source.problem("this text holds `*/`, which would end a CL comment"));
    }
    let inside = WIDTH - "/*  */".len();
    let lines = wrap(&ascii(text), inside, ["", "  "]).into_iter();
    Ok(lines
        .map(|line| format!("/* {line:inside$} */\n"))
        .collect())
}

/// A trailing ` +` continues a line.
pub fn command(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() + " ".len() + " +".len() <= WIDTH => {
                *line += &format!(" {word}")
            }
            Some(_) => lines.push(format!("{INDENT}{word}")),
            None => lines.push(word.clone()),
        }
    }
    lines.join(" +\n") + "\n"
}
