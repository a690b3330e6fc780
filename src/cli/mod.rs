//! The command line. Results go to standard output, and messages and progress to standard error.

mod arguments;
mod check;
mod common;
mod diff;
mod edit;
mod export;
mod fit;
mod import;
mod manual;
mod replay;
mod schedule;
mod what_if;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use common::{Exit, tell};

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
        Some(Command::Manual(command)) => command.run(Arguments::command()),
    };
    let exit = outcome.unwrap_or_else(|error| {
        tell(&format!("error: {error}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
