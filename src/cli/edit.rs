//! The bare command, which opens the editor.

use std::env;
use std::io::{IsTerminal, stdin, stdout};
use std::path::PathBuf;

use color_eyre::eyre::{Result, ensure};

use super::common::Exit;
use crate::store::Document;
use crate::tui::{self, Theme};

#[derive(Debug, clap::Args)]
pub struct Edit {
    /// The scenario to edit, or a folder of a site's files to import; without one, IBM's worked example
    scenario: Option<PathBuf>,
    /// Draw with ASCII characters only, as in a locale that isn't UTF-8
    #[arg(long)]
    ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    no_mouse: bool,
}

pub fn run(edit: Edit) -> Result<Exit> {
    let folder = edit.scenario.as_deref().filter(|path| path.is_dir());
    let document = match (folder, &edit.scenario) {
        (Some(folder), _) => Document::open_or_new_site(&folder.join("stageplan.yaml")),
        (None, Some(file)) => Document::open_or_new(file),
        (None, None) => Document::worked_example(),
    }?;
    let plan = document.plan()?;
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "the editor needs a terminal. For a report, use `stageplan export SCENARIO`; `--help` \
         lists the commands"
    );
    let theme = Theme {
        ascii: edit.ascii || !is_locale_utf8(),
        colour: variable("NO_COLOR").is_none(),
    };
    let mut app = tui::App::new(document, plan, theme, !edit.no_mouse);
    if let Some(folder) = folder {
        app.open_folder(folder);
    }
    tui::run(app)?;
    Ok(Exit::Success)
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// With no locale set, Unix means C, and Windows has no such variables.
fn is_locale_utf8() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable);
    locale.map_or(cfg!(windows), |locale| {
        locale.to_lowercase().replace('-', "").contains("utf8")
    })
}
