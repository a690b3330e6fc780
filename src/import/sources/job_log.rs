//! The job log of Db2's master address space, in JES2's layout or in SYSLOG's. We read only the
//! message DSNJ031I, which says how many log records a transaction has written so far.

use std::collections::VecDeque;

use super::console::{Console, is_an_id};
use crate::import::jobs::Jobs;
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::quantity::LogTime;
use crate::staging::{self, Warning, Who};

const MESSAGE_ID: &str = "DSNJ031I";

/// A console may wrap a message anywhere, so we match its words with the spaces taken out.
const LABELS: [&str; 8] = [
    "CORRELATIONNAME=",
    "CONNECTIONID=",
    "LUWID=",
    "PLANNAME=",
    "AUTHID=",
    "ENDUSERID=",
    "TRANSACTIONNAME=",
    "WORKSTATIONNAME=",
];

/// Other messages may come between a message's lines, but not more than this.
const MOST_LINES: u64 = 60;

pub struct JobLog;

/// A copy from the spool may have NULs in it, which stand for nothing.
fn without_nuls(line: &str) -> String {
    line.replace('\0', "")
}

/// A sentence that merely speaks of the message has small letters after its id.
fn starts_a_message(line: &str) -> bool {
    let after_id = line.split_once(MESSAGE_ID).map(|(_, rest)| rest);
    after_id.is_some_and(|rest| {
        rest.starts_with(char::is_whitespace)
            && !rest
                .split_whitespace()
                .take(4)
                .any(|word| word.contains(char::is_lowercase))
    })
}

impl Source for JobLog {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        let mut has_begun = false;
        head.any_line(|line| {
            let line = without_nuls(line);
            has_begun |= starts_a_message(&line);
            has_begun && line.contains("UNCOMMITTED")
        })
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let mut reader = Reader::default();
        for numbered in lines.numbered() {
            let (text, line) = numbered?;
            reader.take(&without_nuls(&text), line);
            reader.finish_those_before(line.saturating_sub(MOST_LINES))?;
        }
        reader.finish_those_before(u64::MAX)?;
        let Reader {
            console,
            mut warnings,
            ..
        } = reader;
        if warnings.is_empty() {
            let remark = "The job log has no DSNJ031I. Ask whether URLGWTH is set.";
            emit(0, Fact::Remark(remark.into()));
        } else if !console.has_a_date() {
            let remark = "The job log has no line with its date, so we take it to end today.";
            emit(0, Fact::Remark(remark.into()));
        }
        let first_midnight = console.first_midnight().map_err(InputError::new)?;
        let dated = |time: LogTime| LogTime(first_midnight.0.saturating_add(time.0));
        let mut jobs = Jobs::default();
        for warning in &mut warnings {
            warning.time = dated(warning.time);
            jobs.add_warning(warning).map_err(InputError::new)?;
        }
        let last_time = dated(console.now);
        emit(0, Fact::Jobs(jobs));
        emit(
            0,
            Fact::JobLog(staging::JobLog {
                warnings,
                last_time,
            }),
        );
        Ok(())
    }
}

struct Message {
    line: u64,
    time: LogTime,
    /// The number that ends its first line and starts each of the others.
    number: Option<String>,
    subsystem: String,
    text: String,
}

#[derive(Default)]
struct Reader {
    console: Console,
    open: VecDeque<Message>,
    /// Whether the line above was part of the newest message.
    is_in_message: bool,
    warnings: Vec<Warning>,
}

fn is_a_message_number(word: &str) -> bool {
    word.len() == 3 && word.parse::<u16>().is_ok()
}

impl Reader {
    fn take(&mut self, text: &str, line: u64) {
        let mut words = self.console.words_of(text);
        if let Some(at) = words.iter().position(|word| word.ends_with(MESSAGE_ID)) {
            let number = words.pop_if(|word| is_a_message_number(word));
            let prefix = words.get(at + 1).filter(|word| !word.starts_with("DSNJ"));
            let subsystem =
                prefix.map_or("", |word| word.trim_matches(|c: char| !c.is_alphanumeric()));
            self.is_in_message = true;
            self.open.push_back(Message {
                line,
                time: self.console.now,
                number: number.map(str::to_owned),
                subsystem: subsystem.to_owned(),
                text: words.concat(),
            });
        } else if let [first, rest @ ..] = &words[..] {
            let has_its_number = |open: &&mut Message| open.number.as_deref() == Some(first);
            self.is_in_message &= !is_an_id(first) || rest.is_empty();
            if let Some(message) = self.open.iter_mut().rfind(has_its_number) {
                message.text += &rest.concat();
            } else if let Some(message) = self.open.back_mut().filter(|_| self.is_in_message)
                && !(message.number.is_some() && is_a_message_number(first))
            {
                message.text += &words.concat();
            }
        }
    }

    fn finish_those_before(&mut self, line: u64) -> Result<(), InputError> {
        while let Some(message) = self.open.pop_front_if(|open| open.line < line) {
            if message.text.contains("UNCOMMITTED") {
                self.warnings.push(message.warning()?);
            }
        }
        Ok(())
    }
}

impl Message {
    fn warning(&self) -> Result<Warning, InputError> {
        let no_count = "this DSNJ031I has no count of log records: was the message cut short?";
        Ok(Warning {
            log_records: self
                .log_records()
                .ok_or(InputError::at(self.line, no_count))?,
            time: self.time,
            who: Who {
                plan: self.value("PLANNAME=", 8),
                job: self.value("CORRELATIONNAME=", 12),
                luwid: self.value("LUWID=", 60),
                subsystem: self.subsystem.clone(),
            },
        })
    }

    fn log_records(&self) -> Option<u64> {
        let (_, after_verb) = self.text.split_once("WRITTEN")?;
        let (digits, _) = after_verb.split_once("LOGRECORDS")?;
        digits
            .replace(',', "")
            .parse()
            .ok()
            .filter(|&count| count > 0)
    }

    /// Gives what stands between a label and the next one, up to Db2's own limit on its length.
    fn value(&self, label: &str, longest: usize) -> String {
        let rest = self.text.split_once(label).map_or("", |(_, rest)| rest);
        let end = LABELS.iter().filter_map(|next| rest.find(next)).min();
        rest[..end.unwrap_or(rest.len())]
            .chars()
            .take(longest)
            .collect()
    }
}
