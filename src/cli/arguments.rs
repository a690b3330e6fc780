//! The commands and their arguments: a public contract.

use clap::{Parser, Subcommand};

use super::{check, diff, edit, export, fit, import, manual, replay, schedule};

const EXIT_CODES: &str =
    "Exit codes: 0 success; 1 check found an error, or nothing fits; 2 bad input or usage.";

/// Plans capacity for database replication: the staging space of IBM's CDC for Db2 for z/OS, MIMIX
/// compare schedules, and DataLoader/MX loads.
#[derive(Debug, Parser)]
#[command(name = "stageplan", version, args_conflicts_with_subcommands = true, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(flatten)]
    pub(super) edit: edit::Edit,
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Write a report, the keyword, the compare jobs or the load script
    Export(export::Export),
    /// List the findings; exit 1 if any is an error
    Check(check::Check),
    /// Say what would make the workload fit a budget; exit 1 if nothing would
    Fit(fit::Fit),
    /// Show the what-ifs beside the base, or apply one
    WhatIf(super::what_if::WhatIfs),
    /// Show which inputs differ between two scenarios, and what that does to the size
    Diff(diff::Diff),
    /// Assign compare bins to the runs' windows
    Schedule(schedule::Schedule),
    /// Bring in a site's files: tables, subscriptions, peaks and logs
    #[command(subcommand)]
    Import(import::Import),
    /// Run a log through the staging rules, and show its real peak and what caused it
    Replay(replay::Replay),
    #[command(flatten)]
    Manual(manual::Manual),
}
