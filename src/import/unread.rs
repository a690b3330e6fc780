//! A file that no source reads. It stops the import if it may hold workload, and is otherwise
//! passed over.

use std::rc::Rc;

use foldhash::HashMap;

use super::error::{ImportError, Origin};
use super::files::FileType;
use super::lines::{Meter, SetAside};
use super::source::{Head, Lines, Reading};
use super::sources::{change_sheet, peak_sheet, row_log, subscription_sheet, table_sheet};
use crate::quantity::Count;
use crate::scenario::{EVERY_TABLE, Name, Scenario};
use crate::text::{first_few, join};

const MAX_NAMED: usize = 6;

#[derive(Default)]
pub struct Unread {
    /// Why the import can't go on. Each file is tried, so that one message can list them all.
    pub stops: Vec<ImportError>,
    pub passed_over: Vec<Rc<str>>,
    /// The files that stop it only if they name a part of the site, each with its cause.
    suspects: Vec<(Origin, String, FileType, SetAside)>,
}

impl Unread {
    pub fn add(&mut self, lines: Lines, file_type: FileType, reading: &Reading) {
        let head = Head::new(&lines);
        let sheets = [
            change_sheet::columns,
            subscription_sheet::columns,
            peak_sheet::columns,
        ];
        let sheets = sheets.map(|columns| columns()).into_iter();
        let nearest = sheets.chain([row_log::columns(reading), table_sheet::columns()]);
        let nearest = nearest.max_by_key(|columns| head.nearness(columns));
        let cause = head.not_found(&nearest.unwrap_or_default());
        let origin = Origin::new(&lines.name, cause.line);
        match file_type {
            FileType::Data => self.stops.push(origin.error(cause.message)),
            FileType::Sql if head.is_binary() => self.stops.push(origin.error(cause.message)),
            FileType::Text | FileType::Markup => {
                self.suspects
                    .push((origin, cause.message, file_type, lines.set_aside()));
            }
            _ => self.passed_over.push(origin.file),
        }
    }

    /// Once the site's names are known, this fails with every file that stops the import, or else
    /// says what was passed over.
    pub fn settle(
        &mut self,
        site: &Scenario,
        can_skip: bool,
    ) -> Result<Option<String>, ImportError> {
        let names = SiteNames::new(site);
        for (origin, cause, file_type, lines) in self.suspects.drain(..) {
            let lines = lines.open(&Meter::default()).into_iter();
            let mut lines = lines.flat_map(Lines::pieces).map_while(Result::ok);
            match lines.find_map(|line| names.first_in(&line, file_type == FileType::Text)) {
                Some(name) => self
                    .stops
                    .push(origin.error(format!("it names {name}, but {cause}"))),
                None => self.passed_over.push(origin.file),
            }
        }
        if !self.stops.is_empty() {
            let advice =
                "\nCorrect each file, or pass over one that holds no workload with --skip NAME.";
            return Err(ImportError(
                join(&self.stops, "\n") + if can_skip { advice } else { "" },
            ));
        }
        let files = match self.passed_over.len() {
            0 => return Ok(None),
            1..=MAX_NAMED => first_few(&self.passed_over, MAX_NAMED),
            count => Count::from(count).of("other file"),
        };
        Ok(Some(format!("Passed over {files}.")))
    }
}

/// The site's names, under the last word of each, and whether each is a table's.
struct SiteNames<'a>(HashMap<String, Vec<(&'a Name, bool)>>);

fn words_in(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_#$@".contains(c));
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

impl<'a> SiteNames<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let subscriptions = scenario.subscriptions.iter().map(|row| (&row.name, false));
        let subscriptions = subscriptions.filter(|(name, _)| name.as_str() != EVERY_TABLE);
        let tables = scenario.tables.iter().map(|table| (&table.name, true));
        let mut names: HashMap<String, Vec<_>> = HashMap::default();
        for (name, is_table) in subscriptions.chain(tables) {
            let last = words_in(name.as_str()).pop().unwrap_or_default();
            names.entry(last).or_default().push((name, is_table));
        }
        Self(names)
    }

    /// A table's bare name may be an ordinary word, so it counts only in its own letter case, and on
    /// a line with a figure.
    fn first_in(&self, line: &str, do_tables_count: bool) -> Option<&'a Name> {
        let words = words_in(line);
        let has_a_figure = line.contains(|c: char| c.is_ascii_digit());
        (0..words.len()).find_map(|at| {
            let is_named = |&&(name, is_table): &&(&Name, bool)| {
                let bare = name.as_str().rsplit(['.', '/']).next().unwrap_or_default();
                let is_whole = words[..=at].ends_with(&words_in(name.as_str()));
                let is_bare = is_table && has_a_figure && line.contains(bare);
                (do_tables_count || !is_table) && (is_whole || is_bare)
            };
            Some(self.0.get(&words[at])?.iter().find(is_named)?.0)
        })
    }
}
