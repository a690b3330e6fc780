//! The scenario's text as CL parameters, refused where IBM i wouldn't take it or it could break
//! out.

use super::layout::LONGEST_WORD;
use crate::scenario::{Compare, Key, Owner, Problem};

/// An unquoted name of a library or an object.
fn is_name(text: &str) -> bool {
    let may_start = |c: char| c.is_ascii_alphabetic() || "$#@".contains(c);
    let may_follow = |c: char| may_start(c) || c.is_ascii_digit() || "_.".contains(c);
    text.len() <= 10 && text.starts_with(may_start) && text.chars().all(may_follow)
}

fn refusal(key: Key, text: &str) -> Problem {
    Owner::Compare.at(key).problem(format!(
        "IBM i wouldn't accept `{text}`: a name has up to 10 letters, digits and _ . $ # @, and \
         starts with a letter or $ # @"
    ))
}

fn given(text: Option<&String>) -> Option<&str> {
    text.map(|text| text.trim()).filter(|text| !text.is_empty())
}

pub fn library(section: &Compare) -> Result<Option<String>, Problem> {
    match given(section.library.as_ref()) {
        Some(name) if !is_name(name) => Err(refusal(Compare::LIBRARY, name)),
        name => Ok(name.map(str::to_uppercase)),
    }
}

pub fn job_description(section: &Compare) -> Result<Option<String>, Problem> {
    let Some(text) = given(section.job_description.as_ref()) else {
        return Ok(None);
    };
    let upper = text.to_uppercase();
    let (library, name) = upper.split_once('/').unwrap_or(("*LIBL", &upper));
    let is_library = is_name(library) || ["*LIBL", "*CURLIB"].contains(&library);
    if text.is_ascii() && is_name(name) && is_library {
        Ok(Some(upper))
    } else {
        Err(refusal(Compare::JOB_DESCRIPTION, text))
    }
}

pub fn data_group(section: &Compare) -> Result<String, Problem> {
    let place = Owner::Compare.at(Compare::DATA_GROUP);
    let words = section.data_group.iter().flat_map(|group| group.split(' '));
    let names: Vec<&str> = words.filter(|name| !name.is_empty()).collect();
    // A special value, such as *ALL, starts with a star.
    let is_wrong = |name: &&&str| !is_name(name.strip_prefix('*').unwrap_or(name));
    match (names.len(), names.iter().find(is_wrong)) {
        (0, _) => Err(place.problem(
            "`data_group` is missing: give its name and its two systems, such as APP SYSA SYSB",
        )),
        (_, Some(name)) => Err(refusal(Compare::DATA_GROUP, name)),
        (1..=3, None) => Ok(names.join(" ")),
        _ => Err(place
            .problem("DGDFN takes three names: the data group's, and those of its two systems")),
    }
}

/// Splits the parameters where a line may break, and refuses what could end the command or start a
/// comment.
pub fn extra_parameters(section: &Compare) -> Result<Vec<String>, Problem> {
    let place = Owner::Compare.at(Compare::EXTRA_PARAMETERS);
    let refuse = |why| Err(place.problem(format!("this would break the CL command: {why}")));
    let text = section.extra_parameters.trim();
    if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return refuse("it must be one line of printable ASCII");
    }
    if text.contains("/*") || text.contains("*/") || text.ends_with(['+', '-']) {
        return refuse("it holds a comment mark, or ends with a continuation mark");
    }
    let mut depth = 0;
    let mut quoted = false;
    let mut escapes = false;
    let words = text.split(|c| {
        quoted ^= c == '\'';
        if !quoted {
            depth += i32::from(c == '(') - i32::from(c == ')');
        }
        escapes |= depth < 0;
        c == ' ' && !quoted
    });
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(String::from));
    if escapes || quoted || depth != 0 {
        return refuse("its parentheses or apostrophes don't pair up");
    }
    if words.iter().any(|word| word.len() > LONGEST_WORD) {
        return refuse("one of its words is too long for a line of 80 columns");
    }
    Ok(words)
}

/// Gives what the entries' names start with.
pub fn entry_prefix(section: &Compare) -> Result<String, Problem> {
    let prefix = section.entry_prefix.trim().to_uppercase();
    if prefix.len() <= 5 && is_name(&prefix) && !prefix.contains(['$', '#', '@', '.']) {
        return Ok(prefix);
    }
    Err(Owner::Compare.at(Compare::ENTRY_PREFIX).problem(
        "an entry's name has at most 10 characters, so give up to 5 letters and digits, with a letter first",
    ))
}
