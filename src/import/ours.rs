//! Knows the files that stageplan writes, which an import passes over and an export may replace.

use std::path::Path;

use super::files::open;
use super::lines::Lines;
use crate::report::signature;
use crate::scenario::Scenario;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ours {
    Scenario,
    Export,
    Workbook,
}

impl Ours {
    /// `inputs` are the sheets of a workbook, or the one text of any other file.
    pub(super) fn recognise(inputs: &[Lines]) -> Option<Self> {
        inputs
            .iter()
            .find_map(|lines| Self::in_text(&String::from_utf8_lossy(&lines.head)))
    }

    fn in_text(text: &str) -> Option<Self> {
        let tables = format!("{}:", Scenario::TABLES);
        for line in text.lines().map(str::trim_end) {
            match line {
                signature::WORKBOOK => return Some(Self::Workbook),
                signature::KEYWORD if has_one_statement(text) => return Some(Self::Export),
                _ if signature::OF_WHOLE_FILES.contains(&line) => return Some(Self::Export),
                _ if line.starts_with(&tables) => return Some(Self::Scenario),
                _ => {}
            }
        }
        None
    }
}

fn has_one_statement(text: &str) -> bool {
    let is_a_statement = |line: &&str| !line.starts_with('*') && !line.trim().is_empty();
    text.lines().filter(is_a_statement).count() == 1
}

/// Lets an export replace only an empty file, or an earlier export of ours.
pub fn require_replaceable(path: &Path) -> Result<(), String> {
    if !path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0)
    {
        return Ok(());
    }
    let what = match Ours::recognise(&open(path).unwrap_or_default()) {
        Some(Ours::Export | Ours::Workbook) => return Ok(()),
        Some(Ours::Scenario) => "is a scenario",
        None => "is not an export of ours",
    };
    let name = path.display();
    Err(format!(
        "{name} {what}, so it is kept: export to another file, or delete that one first"
    ))
}
