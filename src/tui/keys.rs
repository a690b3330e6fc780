//! The one key table. The footer and the list of commands come from it.
//!
//! A letter starts an entry in the cell, as in a spreadsheet. The three that are commands too run only
//! where their tab's footer lists them, and never on a cell that takes words.

use std::fmt;

use crossterm::event::KeyCode::{
    BackTab, Delete, Down, End, Enter, Esc, F, Home, Insert, Left, PageDown, PageUp, Right, Tab, Up,
};

use super::chord::{Chord, alt, ctrl, ctrl_key, key, letter, shift};
use super::grid::Motion;
use super::ids::{PaneId, TabId};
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
    Show(TabId),
    Zoom,
    /// Goes to one of the Size tab's pages, or back from it.
    Page(PaneId),
    /// Goes to the cell that answers the first question.
    Question,
    /// Steps the simulator on by a night, or back.
    Night(Motion),
    Weeks,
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
    command(&[ctrl('n'), key(Insert)], Action::Add, "add", "add rows"),
    command(&[ctrl('u')], Action::Duplicate, "duplicate", "duplicate the row"),
    command(&[key(Delete)], Action::Clear, "clear", "clear cells; on names, delete the rows"),
    command(&[ctrl('k')], Action::DeleteRows, "delete", "delete the selected rows"),
    command(&[letter(' ')], Action::Toggle, "switch", "switch a cell that has two values"),
    command(&[], Action::Copy, "copy", "copy the selected cells"),
    command(&[ctrl('c')], Action::CopyOrQuit, "copy", "copy a range; with none, quit"),
    command(&[ctrl('v')], Action::Paste, "paste", "paste what was copied here"),
    command(&[ctrl('d')], Action::FillDown, "fill", "fill a range down from its first row"),
    command(&[ctrl('z')], Action::Undo, "undo", "undo"),
    command(&[ctrl('y'), ctrl('r')], Action::Redo, "redo", "redo"),
    command(&[ctrl('g')], Action::Question, "answer", "answer the first question"),
    command(&[], Action::Baseline, "baseline", "make these figures the baseline"),
    command(&[ctrl('x')], Action::Review, "diff", "review the difference since opening"),
    command(&[key(F(9))], Action::Page(PaneId::Peaks), "peaks", "edit the peaks"),
    command(&[key(F(8))], Action::Page(PaneId::Options), "options", "edit the options and the request"),
    command(&[], Action::Page(PaneId::Averages), "estimate", "edit the practical estimate"),
    command(&[key(F(7))], Action::Fit, "fit", "fit the workload to a budget"),
    command(&[ctrl('a')], Action::Apply, "apply", "apply the what-if"),
    command(&[key(F(10))], Action::Launch, "new unit", "add a unit to the what-if only"),
    command(&[letter('t')], Action::Replay, "replay", "replay a log"),
    command(&[letter('g')], Action::GoToPeak, "peak", "go to the log's peak"),
    command(&[], Action::AddSection(Owner::Compare), "", "add a compare schedule"),
    command(&[], Action::AddSection(Owner::Load), "", "add a load"),
    command(&[key(F(5))], Action::Schedule, "schedule", "schedule: assign the compare bins"),
    command(&[ctrl('w')], Action::Weeks, "weeks", "make a compare cycle of several weeks"),
    command(&[letter('>')], Action::Night(Motion::Right), "next night", "play the compare's next night"),
    command(&[letter('<')], Action::Night(Motion::Left), "", "go back a night in the compare"),
    command(&[], Action::Preset, "preset", "choose a preset compare schedule"),
    command(&[key(F(6))], Action::Import, "import", "import a file or a folder"),
    command(&[ctrl('e')], Action::Export, "export", "export a report or a script"),
    command(&[ctrl('s')], Action::Save, "save", "save"),
    command(&[key(F(12))], Action::SaveAs, "save as", "save as"),
    command(&[ctrl('o')], Action::Open, "open", "open a scenario"),
    command(&[], Action::New, "new", "start a new, empty scenario"),
    command(&[letter('/'), ctrl('f')], Action::Find, "find", "find"),
    command(&[key(F(3))], Action::FindNext, "next", "find the next"),
    command(&[ctrl('t')], Action::Sort, "sort", "sort the view by this column"),
    command(&[key(F(4))], Action::Zoom, "zoom", "zoom the pane to the window, or back"),
    command(&[key(Tab)], Action::NextPane, "pane", "go to the next pane"),
    command(&[key(BackTab)], Action::PreviousPane, "pane", "go to the previous pane"),
    command(&[letter(']')], Action::NextTab, "tab", "show the next tab"),
    command(&[letter('[')], Action::PreviousTab, "tab", "show the previous tab"),
    command(&[alt('1')], Action::Show(TabId::Workload), "", "show the Workload tab"),
    command(&[alt('2')], Action::Show(TabId::Size), "", "show the Size tab"),
    command(&[alt('3')], Action::Show(TabId::WhatIfs), "", "show the What-ifs tab"),
    command(&[alt('4')], Action::Show(TabId::Log), "", "show the Log tab"),
    command(&[alt('5')], Action::Show(TabId::Compare), "", "show the Compare tab"),
    command(&[alt('6')], Action::Show(TabId::Load), "", "show the Load tab"),
    command(&[key(Up)], Action::Move(Motion::Up), "", "move up"),
    command(&[key(Down)], Action::Move(Motion::Down), "", "move down"),
    command(&[key(Left)], Action::Move(Motion::Left), "", "move left"),
    command(&[key(Right)], Action::Move(Motion::Right), "", "move right"),
    command(&[key(PageUp)], Action::Move(Motion::PageUp), "", "move up a page"),
    command(&[key(PageDown)], Action::Move(Motion::PageDown), "", "move down a page"),
    command(&[key(Home)], Action::Move(Motion::RowStart), "", "go to the start of the row"),
    command(&[key(End)], Action::Move(Motion::RowEnd), "", "go to the end of the row"),
    command(&[ctrl_key(Home)], Action::Move(Motion::First), "", "go to the first row"),
    command(&[ctrl_key(End)], Action::Move(Motion::Last), "", "go to the last row"),
    command(&[shift(Up)], Action::Extend(Motion::Up), "", "select a range upwards"),
    command(&[shift(Down)], Action::Extend(Motion::Down), "", "select a range downwards"),
    command(&[shift(Left)], Action::Extend(Motion::Left), "", "select a range to the left"),
    command(&[shift(Right)], Action::Extend(Motion::Right), "", "select a range to the right"),
    command(&[shift(Home)], Action::Extend(Motion::First), "", "select up to the first row"),
    command(&[shift(End)], Action::Extend(Motion::Last), "", "select down to the last row"),
    command(&[key(Esc)], Action::Back, "back", "cancel, stop a long job, or go back"),
    command(&[], Action::Mouse, "mouse", "switch the mouse off or on"),
    command(&[ctrl('l')], Action::Redraw, "redraw", "redraw everything"),
    command(&[], Action::Suspend, "", "suspend: go to the shell until fg"),
    command(&[letter('?'), ctrl('p')], Action::Commands, "commands", "search these commands"),
    command(&[key(F(1))], Action::Guide, "help", "help with typing"),
    command(&[ctrl('q'), letter('q')], Action::Quit, "quit", "quit"),
];

pub fn action(chord: Chord) -> Option<Action> {
    let command = COMMANDS
        .iter()
        .find(|command| command.keys.contains(&chord))?;
    Some(command.action)
}

/// Gives as many hints as fit in `width` columns, and then help and quit. A pane's own come first.
pub fn footer(
    own: &[(&'static str, &'static str)],
    actions: &[Action],
    width: usize,
) -> Vec<(String, &'static str)> {
    let hint = |action: &Action| {
        let command = COMMANDS.iter().find(|command| command.action == *action)?;
        Some((command.keys.first()?.to_string(), command.word))
    };
    let mut hints = Vec::from_iter(own.iter().map(|&(key, word)| (key.to_owned(), word)));
    let all = actions.iter().chain(&[Action::Commands, Action::Quit]);
    hints.extend(all.filter_map(hint));
    let columns = |(key, word): &(String, &str)| key.len() + word.len() + 3;
    let is_too_wide =
        |hints: &[(String, &str)]| hints.iter().map(columns).sum::<usize>() > width + 1;
    while hints.len() > own.len() + 2 && is_too_wide(&hints) {
        hints.remove(hints.len() - 3);
    }
    while is_too_wide(&hints) {
        hints.pop();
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
