//! stageplan. Data flows one way, and a module imports only from the rows below its own:
//!
//! ```text
//! cli                        arguments, a file for each command, exit codes
//! tui                        the screen: key -> action -> update -> draw
//! store   import   export    scenario files | sheets, DDL and logs   | reports and scripts
//! clock                      today's date
//! report                     the words and charts that screens and exports share
//! plan                       every figure and finding of a scenario, as data
//! staging compare  load      the three planners
//! scenario                   the data, its validation, and what a user does to it
//! text                       users' text, made safe to show
//! quantity                   exact numbers
//! ```

use std::process::ExitCode;

fn main() -> color_eyre::Result<ExitCode> {
    let (report_panic, report_error) = color_eyre::config::HookBuilder::default().into_hooks();
    report_error.install()?;
    std::panic::set_hook(Box::new(move |panic| {
        stageplan::tui::restore_terminal();
        eprintln!("{}", report_panic.panic_report(panic));
    }));
    Ok(stageplan::cli::run())
}
