//! The one key table. The footer, the help page and the manual all come from it.

use crossterm::event::{KeyCode, KeyEvent};

use super::chord::Chord;
use super::grid::Motion;
use crate::text::join;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Motion),
    NextPane,
    PreviousPane,
    /// The tab at this position.
    Show(usize),
    Enter,
    Toggle,
    Add,
    Duplicate,
    Rename,
    Delete,
    Undo,
    Redo,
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

pub struct Command {
    pub keys: &'static [Chord],
    pub action: Action,
    /// For the footer.
    pub word: &'static str,
    pub help: &'static str,
}

const fn command(
    keys: &'static [Chord],
    action: Action,
    word: &'static str,
    help: &'static str,
) -> Command {
    Command {
        keys,
        action,
        word,
        help,
    }
}

const COMMANDS: &[Command] = &[
    command(
        &[Chord::key(KeyCode::Enter)],
        Action::Enter,
        "edit",
        "edit a cell, explain a figure, or go to a finding's cause",
    ),
    command(
        &[Chord::letter('a'), Chord::key(KeyCode::Insert)],
        Action::Add,
        "add",
        "add a row, or the compare or load section",
    ),
    command(
        &[Chord::letter('b')],
        Action::Schedule,
        "schedule",
        "schedule: deal the compare bins to the windows",
    ),
    command(
        &[Chord::letter('u'), Chord::ctrl('z')],
        Action::Undo,
        "undo",
        "undo",
    ),
    command(
        &[Chord::letter('f')],
        Action::Fit,
        "fit",
        "fit the workload to a budget",
    ),
    command(&[Chord::letter('x')], Action::Export, "export", "export"),
    command(&[Chord::ctrl('s')], Action::Save, "save", "save"),
    command(
        &[Chord::letter('t')],
        Action::Replay,
        "replay",
        "replay a trace",
    ),
    command(
        &[Chord::letter('p')],
        Action::Preset,
        "preset",
        "choose a preset compare schedule",
    ),
    command(
        &[Chord::letter('d'), Chord::key(KeyCode::Delete)],
        Action::Delete,
        "delete",
        "delete the row, or clear the setting",
    ),
    command(&[Chord::letter('/')], Action::Find, "find", "find"),
    command(
        &[Chord::letter('v')],
        Action::Review,
        "diff",
        "review the difference from the file as opened",
    ),
    command(
        &[Chord::letter('i')],
        Action::Import,
        "import",
        "import tables, changes or a trace",
    ),
    command(
        &[Chord::key(KeyCode::Tab)],
        Action::NextPane,
        "pane",
        "go to the next pane",
    ),
    command(
        &[Chord::key(KeyCode::BackTab)],
        Action::PreviousPane,
        "",
        "go to the previous pane",
    ),
    command(
        &[Chord::ctrl('r'), Chord::letter('U'), Chord::ctrl('y')],
        Action::Redo,
        "",
        "redo",
    ),
    command(
        &[Chord::letter('c')],
        Action::Duplicate,
        "",
        "duplicate the row",
    ),
    command(
        &[Chord::letter('r'), Chord::key(KeyCode::F(2))],
        Action::Rename,
        "",
        "rename the row; a table is renamed everywhere",
    ),
    command(
        &[Chord::letter(' ')],
        Action::Toggle,
        "",
        "switch true and false, *CALC and *NONE, or the load's mode",
    ),
    command(&[Chord::letter('n')], Action::FindNext, "", "find the next"),
    command(
        &[Chord::letter('s')],
        Action::Sort,
        "",
        "sort the view by this column: down, up, then off",
    ),
    command(&[Chord::letter('S')], Action::SaveAs, "", "save as"),
    command(
        &[Chord::letter('o'), Chord::ctrl('o')],
        Action::Open,
        "",
        "open a scenario",
    ),
    command(
        &[Chord::ctrl('n')],
        Action::New,
        "",
        "start an empty scenario",
    ),
    command(
        &[Chord::letter('m')],
        Action::Mouse,
        "",
        "switch the mouse off, to select text, or on",
    ),
    command(
        &[Chord::key(KeyCode::Esc)],
        Action::Back,
        "",
        "cancel, stop reading a trace, or leave the replay",
    ),
    command(
        &[Chord::key(KeyCode::Up), Chord::letter('k')],
        Action::Move(Motion::Up),
        "",
        "move up",
    ),
    command(
        &[Chord::key(KeyCode::Down), Chord::letter('j')],
        Action::Move(Motion::Down),
        "",
        "move down",
    ),
    command(
        &[Chord::key(KeyCode::Left), Chord::letter('h')],
        Action::Move(Motion::Left),
        "",
        "move left",
    ),
    command(
        &[Chord::key(KeyCode::Right), Chord::letter('l')],
        Action::Move(Motion::Right),
        "",
        "move right, to more columns where the title shows >",
    ),
    command(
        &[Chord::key(KeyCode::PageUp)],
        Action::Move(Motion::PageUp),
        "",
        "move up a page",
    ),
    command(
        &[Chord::key(KeyCode::PageDown)],
        Action::Move(Motion::PageDown),
        "",
        "move down a page",
    ),
    command(
        &[Chord::key(KeyCode::Home), Chord::letter('g')],
        Action::Move(Motion::First),
        "",
        "go to the first row",
    ),
    command(
        &[Chord::key(KeyCode::End), Chord::letter('G')],
        Action::Move(Motion::Last),
        "",
        "go to the last row",
    ),
    command(
        &[Chord::letter('1')],
        Action::Show(0),
        "",
        "show the Workload tab",
    ),
    command(
        &[Chord::letter('2')],
        Action::Show(1),
        "",
        "show the Subscriptions tab",
    ),
    command(
        &[Chord::letter('3')],
        Action::Show(2),
        "",
        "show the Compare tab",
    ),
    command(
        &[Chord::letter('4')],
        Action::Show(3),
        "",
        "show the Load tab",
    ),
    command(
        &[Chord::letter('?'), Chord::key(KeyCode::F(1))],
        Action::Help,
        "help",
        "list the keys",
    ),
    command(
        &[Chord::letter('q'), Chord::ctrl('c')],
        Action::Quit,
        "quit",
        "quit",
    ),
];

pub fn action(key: KeyEvent) -> Option<Action> {
    let chord = Chord::from(key);
    let command = COMMANDS
        .iter()
        .find(|command| command.keys.contains(&chord))?;
    Some(command.action)
}

/// A key, and a word for what it does.
pub struct Hint {
    pub key: String,
    pub word: String,
}

impl Hint {
    pub fn new(key: impl ToString, word: impl ToString) -> Self {
        Self {
            key: key.to_string(),
            word: word.to_string(),
        }
    }

    fn of(action: Action) -> Option<Self> {
        let command = COMMANDS.iter().find(|command| command.action == action)?;
        Some(Self::new(command.keys.first()?, command.word))
    }

    fn width(&self) -> usize {
        self.key.len() + self.word.len() + 3
    }
}

/// As many of the actions as fit in `width` columns, and then help and quit.
pub fn footer(actions: &[Action], width: usize) -> Vec<Hint> {
    let last: Vec<Hint> = [Action::Help, Action::Quit]
        .into_iter()
        .filter_map(Hint::of)
        .collect();
    let mut used: usize = last.iter().map(Hint::width).sum();
    let mut hints = Vec::new();
    for hint in actions.iter().copied().filter_map(Hint::of) {
        used += hint.width();
        if used > width + 1 {
            break;
        }
        hints.push(hint);
    }
    hints.extend(last);
    hints
}

pub fn help_lines() -> Vec<String> {
    let line = |command: &Command| format!("{:<16} {}", join(command.keys, " "), command.help);
    COMMANDS.iter().map(line).collect()
}
