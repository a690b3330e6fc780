//! What an import tells the user besides its changes. Each thing is said once.

use std::sync::Arc;

use super::error::Origin;
use crate::quantity::Count;
use crate::scenario::Name;
use crate::text::{cut, first_few};

#[derive(Default)]
pub struct Remarks {
    pub skipped: Vec<(Origin, String)>,
    pub asides: Vec<(Origin, String)>,
    pub ignored_columns: Vec<String>,
    /// What the files show beyond the units that a person has confirmed. The summary starts with this.
    pub beyond_confirmed: Vec<String>,
    /// Each sentence, with the files that gave it.
    sentences: Vec<(String, Vec<Arc<str>>)>,
}

impl Remarks {
    pub fn ignore_column(&mut self, title: String) {
        if !self.ignored_columns.contains(&title) {
            self.ignored_columns.push(title);
        }
    }

    /// Adds a sentence that is about no one file.
    pub fn say(&mut self, sentence: String) {
        self.sentences.push((sentence, vec![]));
    }

    pub fn say_beyond_confirmed(&mut self, confirmed: &Name, excess: &str, added: &Name) {
        self.beyond_confirmed.push(format!(
            "{confirmed} is confirmed, but the files show more than it holds: {excess}. It is \
         unchanged, and the unit {added} has what they show."
        ));
    }

    pub fn say_if_any(&mut self, sentence: Option<String>) {
        self.sentences
            .extend(sentence.map(|sentence| (sentence, vec![])));
    }

    pub fn say_of_file(&mut self, file: Arc<str>, sentence: String) {
        match self
            .sentences
            .iter_mut()
            .find(|(said, _)| *said == sentence)
        {
            _ if file.is_empty() => self.say(sentence),
            Some((_, files)) => files.push(file),
            None => self.sentences.push((sentence, vec![file])),
        }
    }

    /// Lists what was skipped, with the data before the text around it.
    pub fn skipped_items(&self, is_one_file: bool) -> Vec<String> {
        let item = |(origin, what): &(Origin, String)| match is_one_file {
            true => format!("line {} ({})", origin.line, cut(what, 300)),
            false => format!("{origin} ({})", cut(what, 100)),
        };
        self.skipped.iter().chain(&self.asides).map(item).collect()
    }

    pub fn sentences(&self, is_one_file: bool) -> Vec<String> {
        let with_files = |(sentence, files): &(String, Vec<Arc<str>>)| match files.len() {
            _ if is_one_file => sentence.clone(),
            0 => sentence.clone(),
            1 | 2 => format!("{}: {sentence}", first_few(files, 2)),
            count => format!("In {}: {sentence}", Count::from(count).of("file")),
        };
        self.sentences.iter().map(with_files).collect()
    }
}
