//! Knows the files that stageplan writes, which an import passes over.

use super::lines::Lines;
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
        let mut heads = inputs
            .iter()
            .map(|lines| String::from_utf8_lossy(&lines.head));
        if inputs.first()?.cell_faults.is_some() {
            let is_report = |text: &str| text.contains("This sheet is as exported");
            return heads.any(|text| is_report(&text)).then_some(Self::Workbook);
        }
        let text = heads.next()?;
        let first_line = text.lines().next().unwrap_or_default();
        let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
        let json_keys = ["\"staging\":", "\"findings\":", "_bytes\":"];
        // Any of these may be wrapped at a space.
        let version = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        let mut after_our_name = text.split("stageplan").skip(1);
        let is_signed =
            has_any(&["rom stageplan"]) || after_our_name.any(|rest| version(rest.trim_start()));
        let tables = format!("{}:", Scenario::TABLES);
        if text.lines().any(|line| line.starts_with(&tables)) {
            Some(Self::Scenario)
        } else {
            let is_json = first_line == "{" && has_any(&json_keys);
            let is_csv = first_line.starts_with("section,") && first_line.contains(",item,");
            // A site may have pasted our keyword into its own member, with our comments.
            let lines = text
                .lines()
                .filter(|line| !line.starts_with('*') && !line.trim().is_empty());
            let is_pasted = text
                .lines()
                .any(|line| line.starts_with("* From stageplan"))
                && lines.count() > 1;
            (is_json || is_csv || (is_signed && !is_pasted)).then_some(Self::Export)
        }
    }
}
