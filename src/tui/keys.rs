//! The one key table. The footer and the list of commands come from it.
//!
//! A name typed by mistake must cost nothing. So no plain letter writes a file, deletes or undoes,
//! and digits and capitals start an entry in the cell.

use std::fmt;

use crossterm::event::KeyCode::{
    BackTab, Delete, Down, End, Enter, Esc, F, Home, Insert, Left, PageDown, PageUp, Right, Tab, Up,
};

use super::chord::{Chord, alt, ctrl, key, letter, shift};
use super::grid::Motion;
use crate::scenario::Owner;
use crate::text::join;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Motion),
    Extend(Motion),
    NextPane,
    PreviousPane,
    NextTab,
    PreviousTab,
    /// The tab at this position.
    Show(usize),
    Zoom,
    /// Goes to the pane of this name on the Size tab, or back from it.
    Page(&'static str),
    AddSection(Owner),
    Enter,
    Toggle,
    Add,
    Duplicate,
    Clear,
    DeleteRows,
    Copy,
    CopyOrQuit,
    Paste,
    FillDown,
    Undo,
    Redo,
    Baseline,
    Find,
    FindNext,
    Sort,
    Fit,
    Apply,
    Launch,
    GoToPeak,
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
    Redraw,
    Suspend,
    Back,
    Commands,
    Guide,
    Quit,
}

pub struct Command {
    pub keys: &'static [Chord],
    pub action: Action,
    /// The footer shows this word beside the key.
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

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command(&[key(Enter), key(F(2))], Action::Enter, "edit", "edit a cell, or follow a result"),
    command(&[letter('a'), key(Insert)], Action::Add, "add", "add rows"),
    command(&[letter('c')], Action::Duplicate, "duplicate", "duplicate the row"),
    command(&[key(Delete)], Action::Clear, "clear", "clear cells; on names, delete the rows"),
    command(&[ctrl('k')], Action::DeleteRows, "delete", "delete the selected rows"),
    command(&[letter(' ')], Action::Toggle, "switch", "switch a cell that has two values"),
    command(&[letter('y')], Action::Copy, "copy", "copy the selected cells"),
    command(&[ctrl('c')], Action::CopyOrQuit, "copy", "copy a range; with none, quit"),
    command(&[ctrl('v')], Action::Paste, "paste", "paste what was copied here"),
    command(&[ctrl('d')], Action::FillDown, "fill", "fill a range down from its first row"),
    command(&[ctrl('z')], Action::Undo, "undo", "undo"),
    command(&[ctrl('y'), ctrl('r')], Action::Redo, "redo", "redo"),
    command(&[letter('r')], Action::Baseline, "baseline", "make these figures the baseline"),
    command(&[letter('v')], Action::Review, "diff", "review the difference since opening"),
    command(&[letter('e')], Action::Page("peaks"), "peaks", "edit the peaks"),
    command(&[letter('o')], Action::Page("options"), "options", "edit the options and the request"),
    command(&[letter('x')], Action::Page("averages"), "estimate", "edit the practical estimate"),
    command(&[letter('f')], Action::Fit, "fit", "fit the workload to a budget"),
    command(&[letter('w')], Action::Apply, "apply", "apply the what-if"),
    command(&[letter('u')], Action::Launch, "new unit", "add a unit to the what-if only"),
    command(&[letter('t')], Action::Replay, "replay", "replay a log"),
    command(&[letter('g')], Action::GoToPeak, "peak", "go to the log's peak"),
    command(&[], Action::AddSection(Owner::Compare), "", "add a compare schedule"),
    command(&[], Action::AddSection(Owner::Load), "", "add a load"),
    command(&[letter('b')], Action::Schedule, "schedule", "schedule: assign the compare bins"),
    command(&[letter('p')], Action::Preset, "preset", "choose a preset compare schedule"),
    command(&[letter('i')], Action::Import, "import", "import a file or a folder"),
    command(&[ctrl('e')], Action::Export, "export", "export a report or a script"),
    command(&[ctrl('s')], Action::Save, "save", "save"),
    command(&[key(F(12))], Action::SaveAs, "save as", "save as"),
    command(&[ctrl('o')], Action::Open, "open", "open a scenario"),
    command(&[ctrl('n')], Action::New, "new", "start a new, empty scenario"),
    command(&[letter('/'), ctrl('f')], Action::Find, "find", "find"),
    command(&[letter('n')], Action::FindNext, "next", "find the next"),
    command(&[letter('s')], Action::Sort, "sort", "sort the view by this column"),
    command(&[letter('z')], Action::Zoom, "zoom", "zoom the pane to the window, or back"),
    command(&[key(Tab)], Action::NextPane, "pane", "go to the next pane"),
    command(&[key(BackTab)], Action::PreviousPane, "pane", "go to the previous pane"),
    command(&[letter(']')], Action::NextTab, "tab", "show the next tab"),
    command(&[letter('[')], Action::PreviousTab, "tab", "show the previous tab"),
    command(&[alt('1')], Action::Show(0), "", "show the Workload tab"),
    command(&[alt('2')], Action::Show(1), "", "show the Size tab"),
    command(&[alt('3')], Action::Show(2), "", "show the What-ifs tab"),
    command(&[alt('4')], Action::Show(3), "", "show the Log tab"),
    command(&[alt('5')], Action::Show(4), "", "show the Compare tab"),
    command(&[alt('6')], Action::Show(5), "", "show the Load tab"),
    command(&[key(Up), letter('k')], Action::Move(Motion::Up), "", "move up"),
    command(&[key(Down), letter('j')], Action::Move(Motion::Down), "", "move down"),
    command(&[key(Left), letter('h')], Action::Move(Motion::Left), "", "move left"),
    command(&[key(Right), letter('l')], Action::Move(Motion::Right), "", "move right"),
    command(&[key(PageUp)], Action::Move(Motion::PageUp), "", "move up a page"),
    command(&[key(PageDown)], Action::Move(Motion::PageDown), "", "move down a page"),
    command(&[key(Home)], Action::Move(Motion::First), "", "go to the first row"),
    command(&[key(End)], Action::Move(Motion::Last), "", "go to the last row"),
    command(&[shift(Up)], Action::Extend(Motion::Up), "", "select a range upwards"),
    command(&[shift(Down)], Action::Extend(Motion::Down), "", "select a range downwards"),
    command(&[shift(Left)], Action::Extend(Motion::Left), "", "select a range to the left"),
    command(&[shift(Right)], Action::Extend(Motion::Right), "", "select a range to the right"),
    command(&[shift(Home)], Action::Extend(Motion::First), "", "select up to the first row"),
    command(&[shift(End)], Action::Extend(Motion::Last), "", "select down to the last row"),
    command(&[key(Esc)], Action::Back, "back", "cancel, stop a long job, or go back"),
    command(&[letter('m')], Action::Mouse, "mouse", "switch the mouse off or on"),
    command(&[ctrl('l')], Action::Redraw, "redraw", "redraw everything"),
    command(&[], Action::Suspend, "", "suspend: go to the shell until fg"),
    command(&[letter('?'), ctrl('p')], Action::Commands, "commands", "search these commands"),
    command(&[key(F(1))], Action::Guide, "help", "help with typing"),
    command(&[letter('q'), ctrl('q')], Action::Quit, "quit", "quit"),
];

pub fn action(chord: Chord) -> Option<Action> {
    let command = COMMANDS
        .iter()
        .find(|command| command.keys.contains(&chord))?;
    Some(command.action)
}

/// Gives the key and the word of as many actions as fit in `width` columns, and then help and quit.
pub fn footer(actions: &[Action], width: usize) -> Vec<(String, &'static str)> {
    let hint = |action: &Action| {
        let command = COMMANDS.iter().find(|command| command.action == *action)?;
        Some((command.keys.first()?.to_string(), command.word))
    };
    let all = actions.iter().chain(&[Action::Commands, Action::Quit]);
    let mut hints = Vec::from_iter(all.filter_map(hint));
    let columns = |(key, word): &(String, &str)| key.len() + word.len() + 3;
    while hints.len() > 2 && hints.iter().map(columns).sum::<usize>() > width + 1 {
        hints.remove(hints.len() - 3);
    }
    hints
}

/// Shows the keys, and then what they do.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:<14} {}", join(self.keys, " "), self.help)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_commands() {
        for command in COMMANDS {
            for &chord in command.keys {
                assert_eq!(action(chord), Some(command.action), "{chord}");
            }
        }
    }
}
