//! Knows IBM i's DDL and DDS, whose columns have other sizes than those of z/OS.

use super::tokens::Tokens;
use crate::import::error::InputError;

const OWN_PHRASES: &str = "\
    CREATE OR REPLACE TABLE, FOR COLUMN, FOR SYSTEM NAME, RCDFMT, ALLOCATE (";
/// The only ones that a column can name on z/OS.
const UNICODE_CCSIDS: [u32; 2] = [1200, 1208];

fn refusal(line: u64, sign: &str) -> InputError {
    InputError::at(
        line,
        format!(
            "{sign} shows that this is for IBM i, where columns have other sizes: import the \
             result of `stageplan query --system ibm-i` instead"
        ),
    )
}

/// A record format in DDS has R in column 17, and its name in column 19.
pub fn refuse_dds(text: &str) -> Result<(), InputError> {
    let is_format = |line: &str| {
        line.get(5..18)
            .is_some_and(|middle| middle.eq_ignore_ascii_case("A          R "))
    };
    match text.lines().zip(1..).find(|(source, _)| is_format(source)) {
        Some((_, line)) => Err(refusal(line, "a record format in DDS")),
        None => Ok(()),
    }
}

/// IBM i's Generate SQL names its dialect in a comment.
pub fn refuse_generated(text: &str) -> Result<(), InputError> {
    for (source, line) in text.lines().take(100).map(str::to_lowercase).zip(1..) {
        let names = ["for i", "i5/os", "iseries", "as/400"];
        if source.contains("standards option") && names.iter().any(|name| source.contains(name)) {
            return Err(refusal(line, "this comment"));
        }
    }
    Ok(())
}

pub fn refuse_statement(sql: Tokens) -> Result<(), InputError> {
    let mut declared = sql;
    let is_declaration =
        declared.eat("DECLARE") && declared.name().is_ok() && declared.starts_with_any("TABLE, /");
    if !is_declaration && !sql.starts_with_any("CREATE TABLE, CREATE OR REPLACE TABLE, ALTER TABLE")
    {
        return Ok(());
    }
    let mut named = sql;
    if (named.eat("CREATE TABLE") || named.eat("ALTER TABLE"))
        && named.name().is_ok()
        && named.eat("/")
    {
        return Err(refusal(sql.line(), "a name with a slash"));
    }
    let own_phrases = Vec::from_iter(OWN_PHRASES.split(", "));
    for mut rest in sql.tails() {
        let line = rest.line();
        if let Some(phrase) = own_phrases.iter().find(|own| rest.eat(own)) {
            return Err(refusal(line, phrase.trim_end_matches(" (")));
        }
        if rest.eat("CCSID")
            && rest
                .number()
                .is_some_and(|ccsid| !UNICODE_CCSIDS.contains(&ccsid))
        {
            return Err(refusal(line, "a column's own CCSID"));
        }
    }
    Ok(())
}
