//! The one key table. The footer, the help page and the manual all come from it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::grid::Motion;
use super::session::Direction;
use super::view::Tab;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Motion),
    NextPane,
    PreviousPane,
    Show(Tab),
    Enter,
    Toggle,
    Add,
    Duplicate,
    Rename,
    Delete,
    Travel(Direction),
    Find,
    FindNext,
    Sort,
    Fit,
    Review,
    Replay,
    Schedule,
    Preset,
    Import,
    Export,
    Save,
    SaveAs,
    Open,
    New,
    Mouse,
    Back,
    Help,
    Quit,
}

/// The keys, the action, what the help says, and the footer's word with the tabs that show it.
struct Binding(
    &'static [&'static str],
    Action,
    &'static str,
    Option<(&'static str, &'static [Tab])>,
);

const ALL: &[Tab] = &Tab::ALL;
const SIZING: &[Tab] = &[Tab::Workload, Tab::Subscriptions];

/// A narrow footer drops words from the end of this order, but never the last two.
const KEYS: &[Binding] = &[
    Binding(
        &["Enter"],
        Action::Enter,
        "edit a cell, explain a figure, or go to a finding's cause",
        Some(("edit", ALL)),
    ),
    Binding(
        &["a", "Insert"],
        Action::Add,
        "add a row, or the compare or load section",
        Some(("add", ALL)),
    ),
    Binding(
        &["b"],
        Action::Schedule,
        "schedule: deal the compare bins to the windows",
        Some(("schedule", &[Tab::Compare])),
    ),
    Binding(
        &["u", "Ctrl+Z"],
        Action::Travel(Direction::Undo),
        "undo",
        Some(("undo", ALL)),
    ),
    Binding(
        &["f"],
        Action::Fit,
        "fit the workload to a budget",
        Some(("fit", SIZING)),
    ),
    Binding(&["x"], Action::Export, "export", Some(("export", ALL))),
    Binding(&["Ctrl+S"], Action::Save, "save", Some(("save", ALL))),
    Binding(
        &["t"],
        Action::Replay,
        "replay a trace",
        Some(("replay", &[Tab::Subscriptions])),
    ),
    Binding(
        &["p"],
        Action::Preset,
        "choose a preset compare schedule",
        Some(("preset", &[Tab::Compare])),
    ),
    Binding(
        &["d", "Delete"],
        Action::Delete,
        "delete the row, or clear the setting",
        Some(("delete", ALL)),
    ),
    Binding(&["/"], Action::Find, "find", Some(("find", ALL))),
    Binding(
        &["v"],
        Action::Review,
        "review the difference from the file as opened",
        Some(("diff", SIZING)),
    ),
    Binding(
        &["i"],
        Action::Import,
        "import tables, changes or a trace",
        Some(("import", &[Tab::Workload])),
    ),
    Binding(
        &["Tab"],
        Action::NextPane,
        "go to the next pane",
        Some(("pane", ALL)),
    ),
    Binding(
        &["Shift+Tab"],
        Action::PreviousPane,
        "go to the previous pane",
        None,
    ),
    Binding(
        &["Ctrl+R", "U", "Ctrl+Y"],
        Action::Travel(Direction::Redo),
        "redo",
        None,
    ),
    Binding(&["c"], Action::Duplicate, "duplicate the row", None),
    Binding(
        &["r", "F2"],
        Action::Rename,
        "rename the row; a table is renamed everywhere",
        None,
    ),
    Binding(
        &["Space"],
        Action::Toggle,
        "switch true and false, *CALC and *NONE, or the load's mode",
        None,
    ),
    Binding(&["n"], Action::FindNext, "find the next", None),
    Binding(
        &["s"],
        Action::Sort,
        "sort the view by this column: down, up, then off",
        None,
    ),
    Binding(&["S"], Action::SaveAs, "save as", None),
    Binding(&["o", "Ctrl+O"], Action::Open, "open a scenario", None),
    Binding(&["Ctrl+N"], Action::New, "start an empty scenario", None),
    Binding(
        &["m"],
        Action::Mouse,
        "switch the mouse off, to select text, or on",
        None,
    ),
    Binding(
        &["Esc"],
        Action::Back,
        "cancel, stop reading a trace, or leave the replay",
        None,
    ),
    Binding(&["Up", "k"], Action::Move(Motion::Up), "move up", None),
    Binding(
        &["Down", "j"],
        Action::Move(Motion::Down),
        "move down",
        None,
    ),
    Binding(
        &["Left", "h"],
        Action::Move(Motion::Left),
        "move left",
        None,
    ),
    Binding(
        &["Right", "l"],
        Action::Move(Motion::Right),
        "move right, to more columns where the title shows >",
        None,
    ),
    Binding(
        &["PageUp"],
        Action::Move(Motion::PageUp),
        "move up a page",
        None,
    ),
    Binding(
        &["PageDown"],
        Action::Move(Motion::PageDown),
        "move down a page",
        None,
    ),
    Binding(
        &["Home", "g"],
        Action::Move(Motion::First),
        "go to the first row",
        None,
    ),
    Binding(
        &["End", "G"],
        Action::Move(Motion::Last),
        "go to the last row",
        None,
    ),
    Binding(
        &["1"],
        Action::Show(Tab::Workload),
        "show the Workload tab",
        None,
    ),
    Binding(
        &["2"],
        Action::Show(Tab::Subscriptions),
        "show the Subscriptions tab",
        None,
    ),
    Binding(
        &["3"],
        Action::Show(Tab::Compare),
        "show the Compare tab",
        None,
    ),
    Binding(&["4"], Action::Show(Tab::Load), "show the Load tab", None),
    Binding(
        &["?", "F1"],
        Action::Help,
        "list the keys",
        Some(("help", ALL)),
    ),
    Binding(&["q", "Ctrl+C"], Action::Quit, "quit", Some(("quit", ALL))),
];

/// A key in words, the same on every system.
fn name(key: KeyEvent) -> String {
    // Windows reports AltGr as Ctrl+Alt.
    let has_ctrl =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        KeyCode::Char(c) if has_ctrl => format!("Ctrl+{}", c.to_ascii_uppercase()),
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(c) => c.into(),
        KeyCode::F(number) => format!("F{number}"),
        KeyCode::BackTab => "Shift+Tab".into(),
        other => format!("{other:?}"),
    }
}

pub fn action(key: KeyEvent) -> Option<Action> {
    let name = name(key);
    KEYS.iter()
        .find(|Binding(keys, ..)| keys.contains(&name.as_str()))
        .map(|binding| binding.1)
}

/// The keys and words that fit in `width` columns.
pub fn footer(tab: Tab, width: usize) -> Vec<(&'static str, &'static str)> {
    let shown = |Binding(keys, _, _, footer): &Binding| {
        Some((keys[0], footer.filter(|(_, on)| on.contains(&tab))?.0))
    };
    let mut hints: Vec<_> = KEYS.iter().filter_map(shown).collect();
    while hints.len() > 2
        && hints
            .iter()
            .map(|(key, word)| key.len() + word.len() + 3)
            .sum::<usize>()
            > width + 1
    {
        hints.remove(hints.len() - 3);
    }
    hints
}

pub fn help_lines() -> Vec<String> {
    KEYS.iter()
        .map(|Binding(keys, _, help, _)| format!("{:<16} {help}", keys.join(" ")))
        .collect()
}
