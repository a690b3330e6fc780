//! From a key to the drawn frame, and from the command to the first one.

use std::io::Read;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use divan::Bencher;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use stageplan::tui::{App, Theme};

use crate::estate;

/// The keys that lead up to each edit, and those that are timed. > is Right, < is Backspace,
/// # is Delete, ( is undo and ) is redo.
const EDITS: [(&str, &str, &str); 10] = [
    ("concurrency", ">\n7", "5<"),
    ("inserts", "\t>\n7", "5<"),
    ("a change's table", "\t\n7", "5<x<"),
    ("record length", "\t\t>\n7", "5<"),
    ("table name", "\t\t\n7", "5<"),
    ("pattern", "]>\n7", "5<"),
    ("headroom", "]\t\n7", "5<"),
    ("compare rate", "[[\t\n7", "5<"),
    ("delete the first unit, undo", "", "#("),
    ("delete the first table, undo", "\t\t#y", "()"),
];

#[divan::bench(args = EDITS.map(|(name, ..)| name), sample_count = 40)]
fn keystroke(bencher: Bencher, edit: &str) {
    let (document, plan) = estate::open(1);
    let mut app = App::new(
        document,
        plan,
        Theme {
            ascii: false,
            colour: true,
        },
        true,
    );
    let mut terminal = Terminal::new(TestBackend::new(140, 40)).unwrap();
    app.update(Event::Resize(140, 40));
    let mut press = |key| {
        let code = match key {
            '>' => KeyCode::Right,
            '\t' => KeyCode::Tab,
            '\n' => KeyCode::Enter,
            '<' => KeyCode::Backspace,
            '#' => KeyCode::Delete,
            '(' => KeyCode::Char('z'),
            ')' => KeyCode::Char('y'),
            other => KeyCode::Char(other),
        };
        let modifiers = if "()".contains(key) {
            KeyModifiers::CONTROL
        } else {
            KeyModifiers::NONE
        };
        app.update(Event::Key(KeyEvent::new(code, modifiers)));
        terminal.draw(|frame| app.draw(frame)).unwrap();
    };
    let (_, before, timed) = EDITS.into_iter().find(|(name, ..)| *name == edit).unwrap();
    before.chars().for_each(&mut press);
    let mut keys = timed.chars().cycle();
    bencher.bench_local(|| keys.next().map(&mut press));
}

#[divan::bench(sample_count = 30)]
fn first_frame() {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_stageplan"));
    command.env("STAGEPLAN_STATE_DIR", env!("CARGO_TARGET_TMPDIR"));
    let mut child = pty.slave.spawn_command(command).unwrap();
    let mut output = pty.master.try_clone_reader().unwrap();
    let mut seen = Vec::new();
    let mut chunk = [0; 8192];
    while !String::from_utf8_lossy(&seen).contains("(600M,10)") {
        let length = output.read(&mut chunk).unwrap();
        seen.extend(&chunk[..length]);
    }
    std::thread::spawn(move || child.kill().and_then(|()| child.wait()));
}
