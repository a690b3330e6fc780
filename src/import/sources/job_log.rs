//! The job log of Db2's master address space, as SDSF saves it. We read only the message DSNJ031I,
//! which says how many log records a transaction has written so far.

use std::collections::{BTreeMap, VecDeque};

use jiff::civil::{Date, Time};

use crate::import::source::{Emit, Fact, Head, InputError, Lines, Reading, Source};
use crate::quantity::LogTime;
use crate::staging::{Coverage, LongTransaction, Who};

const MESSAGE_ID: &str = "DSNJ031I";
/// A console may wrap a message anywhere, so we match its words with the spaces taken out.
const LABELS: &str = "CORRELATIONNAME= CONNECTIONID= LUWID= PLANNAME= AUTHID= ENDUSERID= \
    TRANSACTIONNAME= WORKSTATIONNAME=";
/// Other messages may come between a message's lines, but not more than this.
const MOST_LINES: u64 = 60;

pub struct JobLog;

impl Source for JobLog {
    fn recognises(&self, head: &Head, _: &Reading) -> bool {
        let is_db2s =
            || head.text.contains("DSN") && head.text.lines().any(|line| day_in(line).is_some());
        (head.text.contains(MESSAGE_ID) && head.text.contains("UNCOMMITTED")) || is_db2s()
    }

    fn read(&self, lines: Lines, _: &Reading, emit: Emit) -> Result<(), InputError> {
        let mut reader = Reader::default();
        for numbered in lines.numbered() {
            let (text, line) = numbered?;
            reader.take(&text, line);
            while let Some(message) = reader
                .open
                .pop_front_if(|open| open.line + MOST_LINES < line)
            {
                reader.finish(message)?;
            }
        }
        while let Some(message) = reader.open.pop_front() {
            reader.finish(message)?;
        }
        reader.emit(emit)
    }
}

/// Reads the date in `---- WEDNESDAY, 07 MAY 2008 ----`.
fn day_in(line: &str) -> Option<Date> {
    let (_, after_weekday) = line.split_once("---- ")?.1.split_once("DAY,")?;
    let words = Vec::from_iter(after_weekday.split_whitespace().take(3));
    Date::strptime("%d %b %Y", words.join(" ")).ok()
}

/// Whether a word is a message's id, such as DSNR035I or $HASP373, or the id of a job.
fn is_an_id(word: &str) -> bool {
    let letters = word.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let start = letters.trim_end_matches(|c: char| c.is_ascii_digit());
    letters.len() >= start.len() + 3
        && start.starts_with(|c: char| c.is_ascii_uppercase() || c == '$')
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
    /// Times count from the midnight before the log's first line, until the date of that is known.
    now: Option<LogTime>,
    /// The first and the last time of each started task. A file may join the logs of several runs
    /// of Db2, and says nothing of the time between them.
    runs: BTreeMap<String, (LogTime, LogTime)>,
    first_midnight: Option<LogTime>,
    open: VecDeque<Message>,
    /// Whether the line above was part of the newest message.
    is_in_message: bool,
    transactions: Vec<LongTransaction>,
    /// Each thread's latest transaction.
    latest: BTreeMap<(Who, String), usize>,
    thresholds: BTreeMap<String, u64>,
}

impl Reader {
    fn take(&mut self, text: &str, line: u64) {
        // The first column may hold carriage control.
        let body = text
            .strip_prefix(['0', '1', '-', '+'])
            .filter(|rest| rest.starts_with(' '));
        let mut words = VecDeque::from_iter(body.unwrap_or(text).split_whitespace());
        if words
            .front()
            .is_some_and(|word| self.read_time(word, day_in(text)))
        {
            words.pop_front();
            let id = words.pop_front_if(|word| is_an_id(word) && !word.contains(MESSAGE_ID));
            let task = id.filter(|id| id.starts_with('S')).unwrap_or_default();
            let now = self.now.unwrap_or_default();
            self.runs.entry(task.to_owned()).or_insert((now, now)).1 = now;
        }
        let is_number = |word: &&str| word.len() == 3 && word.parse::<u16>().is_ok();
        if let Some(at) = words.iter().position(|word| word.ends_with(MESSAGE_ID)) {
            let number = words.pop_back_if(|word| is_number(word)).map(str::to_owned);
            let prefix = words.get(at + 1).filter(|word| !word.starts_with("DSNJ"));
            let subsystem =
                prefix.map_or("", |word| word.trim_matches(|c: char| !c.is_alphanumeric()));
            self.is_in_message = true;
            self.open.push_back(Message {
                line,
                time: self.now.unwrap_or_default(),
                number,
                subsystem: subsystem.to_owned(),
                text: words.into_iter().collect(),
            });
        } else if let Some(first) = words.front().copied() {
            let own = |open: &&mut Message| open.number.as_deref() == Some(first);
            self.is_in_message &= !is_an_id(first) || words.len() == 1;
            if let Some(message) = self.open.iter_mut().rfind(own) {
                message.text.extend(words.into_iter().skip(1));
            } else if let Some(message) = self.open.back_mut().filter(|_| self.is_in_message)
                && !(message.number.is_some() && is_number(&first))
            {
                message.text.extend(words);
            }
        }
    }

    /// Reads a time such as 18.08.23, and says whether the word was one.
    fn read_time(&mut self, word: &str, day: Option<Date>) -> bool {
        let digits = word
            .get(word.len().saturating_sub(8)..)
            .filter(|_| word.len() <= 9);
        let Some(time) =
            digits.and_then(|text| Time::strptime("%H.%M.%S", text.replace(':', ".")).ok())
        else {
            return false;
        };
        let before = self.now.unwrap_or_default();
        let since_midnight = time.duration_since(Time::midnight()).as_secs() * LogTime::SECOND;
        let mut now = before.midnight().0 + since_midnight;
        if now < before.0 - LogTime::DAY / 2 {
            now += LogTime::DAY;
        }
        if let Some(midnight) = day.and_then(|day| LogTime::from_civil(day.into())) {
            let first = LogTime(midnight.0 - (now - since_midnight));
            now = midnight.0 - self.first_midnight.get_or_insert(first).0 + since_midnight;
        }
        self.now = Some(LogTime(now));
        true
    }

    /// A count that doesn't rise starts a new transaction of that thread.
    fn finish(&mut self, message: Message) -> Result<(), InputError> {
        let text = message.text.as_str();
        let Some((_, rest)) = text.split_once("UNCOMMITTED") else {
            return Ok(());
        };
        let count = rest
            .split_once("WRITTEN")
            .and_then(|(_, rest)| rest.split_once("LOGRECORDS"));
        let count = count.and_then(|(digits, _)| digits.replace(',', "").parse::<u64>().ok());
        let no_count = "this DSNJ031I has no count of log records: was the message cut short?";
        let log_records = count
            .filter(|&count| count > 0)
            .ok_or(InputError::at(message.line, no_count))?;
        let value = |label: &str, longest: usize| {
            let rest = text.split_once(label).map_or("", |(_, rest)| rest);
            let end = LABELS
                .split_whitespace()
                .filter_map(|next| rest.find(next))
                .min();
            String::from_iter(rest[..end.unwrap_or(rest.len())].chars().take(longest))
        };
        let threshold = self
            .thresholds
            .entry(message.subsystem.clone())
            .or_insert(log_records);
        *threshold = log_records.min(*threshold);
        let (plan, job) = (value("PLANNAME=", 8), value("CORRELATIONNAME=", 12));
        let (who, luwid) = (
            Who {
                plan,
                job,
                subsystem: message.subsystem,
            },
            value("LUWID=", 60),
        );
        let thread = (who.clone(), luwid.clone());
        match self
            .latest
            .get(&thread)
            .map(|&at| &mut self.transactions[at])
        {
            Some(long) if long.log_records < log_records => {
                (long.log_records, long.last_time) = (log_records, message.time);
            }
            _ => {
                self.latest.insert(thread, self.transactions.len());
                let (first_time, last_time) = (message.time, message.time);
                self.transactions.push(LongTransaction {
                    who,
                    luwid,
                    first_time,
                    last_time,
                    log_records,
                    threshold: 0,
                });
            }
        }
        Ok(())
    }

    fn emit(self, emit: Emit) -> Result<(), InputError> {
        let last = self.now.unwrap_or_default();
        let mut midnight = self.first_midnight;
        if midnight.is_none() {
            let remark = "The job log has no line with its date, so we take it to end today.";
            emit(0, Fact::Remark(remark.into()));
            let today = LogTime::from_civil(crate::clock::today().map_err(InputError::new)?.into());
            midnight = today.map(|today| LogTime(today.0 - last.midnight().0));
        }
        let dated = |time: LogTime| LogTime(time.0.saturating_add(midnight.unwrap_or_default().0));
        if self.transactions.is_empty() {
            let remark =
                "The job log has no DSNJ031I, so it bounds nothing. Ask whether URLGWTH is set.";
            emit(0, Fact::Remark(remark.into()));
        }
        for mut long in self.transactions {
            (long.first_time, long.last_time) = (dated(long.first_time), dated(long.last_time));
            long.threshold = self.thresholds[&long.who.subsystem];
            emit(0, Fact::LongTransaction(long));
        }
        // With no date, the log is known to cover only its own last moment.
        let has_a_date = self.first_midnight.is_some();
        for (subsystem, threshold) in self.thresholds {
            for &(from, to) in self.runs.values() {
                let coverage = Coverage {
                    subsystem: subsystem.clone(),
                    from: dated(if has_a_date { from } else { last }),
                    to: dated(to),
                    threshold,
                };
                emit(0, Fact::Coverage(coverage));
            }
        }
        Ok(())
    }
}
