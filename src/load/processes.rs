//! The processes of a load, and the OSS command that starts each.

use std::borrow::Cow;

use serde::Serialize;

use crate::quantity::Count;
use crate::scenario::{Load, LoadMode, Name, SourceLayout};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Initial,
    Downstream,
    Import,
    Worker,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Process {
    pub role: Role,
    pub cpu: Option<Count>,
    /// A shell command, without the `&` that puts it in the background.
    pub command: String,
}

/// Quotes text so that the shell passes it on as one word, unchanged.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./=:,+@%".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''")).into()
    }
}

/// A process name is a letter and at most four more letters or digits, so from 100 on the stem
/// shrinks.
fn process_name(stem: &str, number: usize) -> String {
    format!("{}{number}", if number < 100 { stem } else { &stem[..1] })
}

pub(super) fn key_ranges(load: &Load) -> Vec<String> {
    let keys = load.partitions.iter().map(|own| &own.first_key);
    let line = |(key, number)| format!("\"{key}\" ${}", process_name("dbl", number));
    keys.zip(1..).map(line).collect()
}

pub(super) fn processes(load: &Load, table: &Name) -> Vec<Process> {
    let mut processes = Vec::new();
    let mut start = |role, cpu, command| processes.push(Process { role, cpu, command });
    let rows = load.transaction_rows.0;
    let mut workers_started = 0;
    for (source, number) in load.sources.iter().zip(1..) {
        let format = match source.layout {
            Some(SourceLayout::Fixed) => {
                format!("(recform=fb<recsize={}>)", load.input_record_length.0)
            }
            // Only an OSS file may have TEXT. A Guardian EDIT file is read as lines without it.
            Some(SourceLayout::Text) if !source.is_guardian() => "(text)".into(),
            // The file system blocks a structured file, for which RECFORM=FB isn't allowed.
            _ => String::new(),
        };
        let input = shell_word(&format!("-I={}{format}", source.file)).into_owned();
        let (name, errors) = match number {
            1 => ("dbl0".to_owned(), "err0".to_owned()),
            _ => (process_name("src", number), format!("errs{number}")),
        };
        if load.mode == LoadMode::Load {
            let command = format!(r#"run dbl0 -E={errors} {input} "-O=kr(keyrange)" -S=100000"#);
            start(Role::Initial, None, command);
            continue;
        }
        let command =
            format!(r"run -name=/G/{name} dbl0 -E={errors} {input} -O=\$RECEIVE -S=100000");
        start(Role::Initial, None, command);
        for _ in 0..load.workers.unwrap_or_default().0 {
            workers_started += 1;
            let command = format!(r"run dbl1 -E=err{workers_started} -I=\${name} -X=ciu -T={rows}");
            start(Role::Worker, None, command);
        }
    }
    if load.mode == LoadMode::Load {
        let last_part = table.as_str().rsplit(['.', '/']).next().unwrap_or_default();
        let usual = format!("{last_part}.fmt");
        let format_file = load.format_file.clone().unwrap_or(usual);
        let table = shell_word(table.as_str());
        let format_file = shell_word(&format_file);
        let no_fast_load = if load.is_fast() {
            String::new()
        } else {
            format!(" -T {rows}")
        };
        let input = format!(
            r#""-I=\$RECEIVE(recform=fb<recsize={}>)""#,
            load.input_record_length.0
        );
        for (partition, number) in load.partitions.iter().zip(1..) {
            let name = process_name("dbl", number);
            let cpu = partition.cpu;
            let run = cpu.map_or("run".to_owned(), |cpu| format!("run -cpu={cpu}"));
            let command =
                format!(r"{run} -name=/G/{name} dbl1 -E=err{number} {input} -X=c -O=\$RECEIVE");
            start(Role::Downstream, cpu, command);
            let run = cpu.map_or(String::new(), |_| run + " ");
            let command =
                format!(r"{run}import {table} -ip \${name} -u {format_file}{no_fast_load}");
            start(Role::Import, cpu, command);
        }
    }
    processes
}
