//! The command line. Results go to standard output, and messages and progress to standard error.

mod check;
mod common;
mod diff;
mod edit;
mod export;
mod fit;
mod import;
mod manual;
mod outage;
mod replay;
mod schedule;
mod what_if;

use std::process::ExitCode;

use clap::Subcommand;
use clap::{CommandFactory, Parser};
use common::{Exit, tell};

use crate::import::ImportError;
use crate::load::shell_word;
use crate::text::join;

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => edit::run(arguments.edit),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Fit(command)) => command.run(),
        Some(Command::WhatIf(command)) => command.run(),
        Some(Command::Diff(command)) => command.run(),
        Some(Command::Schedule(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Outage(command)) => command.run(),
        Some(Command::Manual(command)) => command.run(Arguments::command()),
    };
    let exit = outcome.unwrap_or_else(|error| {
        let message = match error.downcast_ref::<ImportError>() {
            Some(error) => error.with_command(&command_as_typed()),
            None => error.to_string(),
        };
        tell(&format!("error: {message}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn command_as_typed() -> String {
    let arguments = std::env::args_os().skip(1);
    let words = arguments.map(|word| shell_word(&word.to_string_lossy()).to_string());
    format!("stageplan {}", join(words, " "))
}

const EXIT_CODES: &str =
    "Exit codes: 0 success; 1 check found an error, or nothing fits; 2 bad input or usage.";

/// Plans capacity for database replication: the staging space of IBM's CDC for Db2 for z/OS, MIMIX
/// compare schedules, and DataLoader/MX loads.
#[derive(Debug, Parser)]
#[command(name = "stageplan", version, args_conflicts_with_subcommands = true, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(flatten)]
    edit: edit::Edit,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Write a report, the keyword, the compare jobs or the load script
    Export(export::Export),
    /// List the findings; exit 1 if any is an error
    Check(check::Check),
    /// Say what would make the workload fit a budget; exit 1 if nothing would
    Fit(fit::Fit),
    /// Show the what-ifs beside the base, or apply one
    WhatIf(what_if::WhatIfs),
    /// Show which inputs differ between two scenarios, and what that does to the size
    Diff(diff::Diff),
    /// Assign compare bins to the runs' windows
    Schedule(schedule::Schedule),
    /// Bring in a site's files: tables, subscriptions, peaks and logs
    #[command(subcommand)]
    Import(import::Import),
    /// Run a log through the staging rules, and show its real peak and what caused it
    Replay(replay::Replay),
    /// Say what size to restart a subscription with, after it has stopped at its cap
    Outage(outage::Outage),
    #[command(flatten)]
    Manual(manual::Manual),
}
