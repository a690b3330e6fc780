//! The job log of Db2's master address space, in JES2's layout or in SYSLOG's. We read only the
//! message DSNJ031I, which says how many log records a transaction has written so far.

use lazy_regex::{regex, regex_captures, regex_is_match};

use super::console::Console;
use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::quantity::{Count, LogTime};
use crate::staging::{self, Warning, Who};

/// Other messages may come between a message's lines, but not more than this.
const MOST_LINES: u64 = 60;

pub struct JobLog;

struct Message {
    line: u64,
    time: LogTime,
    /// The number that ends its first line and starts each of the others.
    number: Option<String>,
    /// A console may wrap a message anywhere, so its text is kept without the spaces.
    text: String,
}

impl Source for JobLog {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        let mut has_begun = false;
        head.any_line(|line| {
            let line = line.replace('\0', "");
            // A sentence that merely speaks of the message has small letters after its id.
            has_begun |= regex_is_match!(r"DSNJ031I(?:(?:\s+[^\sa-z]+){4}\s|\s[^a-z]*$)", &line);
            has_begun && line.contains("UNCOMMITTED")
        })
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let mut console = Console::default();
        let mut messages = messages_in(lines, &mut console)?;
        messages.retain(|message| message.text.contains("UNCOMMITTED"));
        if messages.is_empty() {
            let remark = "The job log has no DSNJ031I. Ask whether URLGWTH is set.";
            emit(0, Fact::Remark(remark.into()));
        } else if console.first_midnight.is_none() {
            let remark = "The job log has no line with its date, so we take it to end today.";
            emit(0, Fact::Remark(remark.into()));
        }
        let today = crate::clock::today().map_err(InputError::new)?;
        let today = LogTime::from_civil(today.into()).unwrap_or_default();
        let to_end_today = LogTime(today.0 - console.now.midnight().0);
        let first_midnight = console.first_midnight.unwrap_or(to_end_today);
        let dated = |time: LogTime| LogTime(first_midnight.0.saturating_add(time.0));
        let warning = |message: Message| message.warning(dated(message.time));
        let log = staging::JobLog {
            warnings: messages
                .into_iter()
                .map(warning)
                .collect::<Result<_, _>>()?,
            last_time: dated(console.now),
        };
        emit(0, Fact::JobLog(log));
        Ok(())
    }
}

/// Joins the lines of each DSNJ031I. A line with no number belongs to the message above it.
fn messages_in(lines: Lines, console: &mut Console) -> Result<Vec<Message>, InputError> {
    let mut messages: Vec<Message> = Vec::new();
    let mut is_in_message = false;
    let is_a_number = |word: &str| regex_is_match!(r"^\d{3}$", word);
    for numbered in lines.numbered() {
        let (text, line) = numbered?;
        // A copy from the spool may have NULs in it, which stand for nothing.
        let text = console.text_of(&text.replace('\0', ""));
        let mut words = Vec::from_iter(text.split_whitespace());
        if words.iter().any(|word| word.ends_with("DSNJ031I")) {
            is_in_message = true;
            messages.push(Message {
                line,
                time: console.now,
                number: words.pop_if(|word| is_a_number(word)).map(str::to_owned),
                text: words.concat(),
            });
        } else if let [first, rest @ ..] = &words[..] {
            // Another message starts with its id, such as DSNR035I or $HASP373.
            is_in_message &= rest.is_empty() || !regex_is_match!(r"^[A-Z$].*\d{3}[A-Z]*$", first);
            let is_open = |message: &&mut Message| message.line + MOST_LINES >= line;
            let has_its_number = |message: &&mut Message| message.number.as_deref() == Some(first);
            if let Some(message) = messages
                .iter_mut()
                .rev()
                .take_while(is_open)
                .find(has_its_number)
            {
                message.text += &rest.concat();
            } else if let Some(message) = messages.last_mut().filter(is_open)
                && is_in_message
                && !(message.number.is_some() && is_a_number(first))
            {
                message.text += &words.concat();
            }
        }
    }
    Ok(messages)
}

impl Message {
    fn warning(&self, time: LogTime) -> Result<Warning, InputError> {
        let no_count = "this DSNJ031I has no count of log records: was the message cut short?";
        let count = regex_captures!(r"WRITTEN([\d,]+)LOGRECORDS", &self.text);
        let count =
            count.and_then(|(_, digits)| Count::parse(digits).ok().filter(|count| count.0 > 0));
        let subsystem = regex_captures!(r"DSNJ031I\W*(.*?)\W*(?:DSNJW|WARNING)", &self.text);
        Ok(Warning {
            log_records: count.ok_or(InputError::at(self.line, no_count))?.0,
            time,
            who: Who {
                plan: self.value("PLANNAME=", 8),
                job: self.value("CORRELATIONNAME=", 12),
                luwid: self.value("LUWID=", 60),
                subsystem: subsystem.unwrap_or_default().1.into(),
            },
        })
    }

    /// Gives what stands between a label and the next one, up to Db2's own limit on its length.
    fn value(&self, label: &str, longest: usize) -> String {
        let any_label = regex!(
            "(?:CORRELATION|PLAN|TRANSACTION|WORKSTATION)NAME=|(?:CONNECTION|LUW|AUTH|ENDUSER)ID="
        );
        let (_, rest) = self.text.split_once(label).unwrap_or_default();
        let value = any_label.split(rest).next().unwrap_or_default();
        value.chars().take(longest).collect()
    }
}
