//! From a key to the drawn frame, and from the command to the first one.

use std::io::Read;

use std::path::Path;

use crate::editor::Editor;
use crate::estate::{self, SCALES};
use crossterm::event::Event;
use divan::Bencher;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

/// Some keys to time, and those that lead up to them.
struct Work {
    name: &'static str,
    before: &'static str,
    timed: &'static str,
}

const fn work(name: &'static str, before: &'static str, timed: &'static str) -> Work {
    Work {
        name,
        before,
        timed,
    }
}

impl std::fmt::Display for Work {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

const A_DIGIT: &str = "5 Backspace";

/// Each of their keys is timed by itself.
const EDITS: &[Work] = &[
    work("concurrency", "Enter 7", A_DIGIT),
    work("inserts", "Tab Right Enter 7", A_DIGIT),
    work("a change's table", "Tab Enter 7", "5 Backspace x Backspace"),
    work("record length", "Tab Tab Right Enter 7", A_DIGIT),
    work("table name", "Tab Tab Enter 7", A_DIGIT),
    work("pattern", "Alt+2 Right Right Right Right Enter 7", A_DIGIT),
    work("headroom", "F8 Enter 7", A_DIGIT),
    work("compare rate", "Alt+5 Tab Tab Enter 7", A_DIGIT),
    work("delete the first unit, undo", "Home", "Delete Ctrl+z"),
    work(
        "delete the first table, undo",
        "Tab Tab Delete y",
        "Ctrl+z Ctrl+y",
    ),
    work("simulator: a night", "", "> > > < < <"),
    work(
        "simulator: a night under *NONE",
        "Alt+5 Space",
        "Right Right Left Left",
    ),
    work("simulator: another member", "Alt+5", "Down"),
    work("simulator: the interleave", "Alt+5", "Space"),
    work("simulator: a record", "Alt+5 1 2 3 4", A_DIGIT),
    work("simulator: a missed night", "Alt+5 Right", "m"),
];

/// Edits to the estate with ten what-ifs.
const PLANNING: &[Work] = &[
    work("concurrency", "Enter 7", A_DIGIT),
    work("record length", "Tab Tab Right Enter 7", A_DIGIT),
    work("a what-if's step", "Alt+3 Tab Right Right 7", A_DIGIT),
    work(
        "undo, beside the what-ifs",
        "7 Enter Alt+3",
        "Ctrl+z Ctrl+y",
    ),
];

/// All their keys are timed together.
const ACTIONS: &[Work] = &[
    work("show the Size tab", "", "Alt+2"),
    work("show the What-ifs tab", "", "Alt+3"),
    work("show the Compare tab", "", "Alt+5"),
    work("sort the tables", "Tab Tab Right", "Ctrl+t"),
    work("find nothing", "Tab Tab / Z Z", "Enter"),
    work("add a table", "Tab Tab", "Ctrl+n"),
    work("duplicate a unit", "", "Ctrl+u"),
    work("copy every table", "Tab Tab Shift+End", "Ctrl+c"),
    work(
        "fill every record length",
        "Tab Tab Right Shift+End",
        "Ctrl+d",
    ),
    work(
        "double every record length",
        "Tab Tab Right Shift+End *",
        "2",
    ),
    work("undo that", "Tab Tab Right Shift+End * 2 Enter", "Ctrl+z"),
    work("review that", "Tab Tab Right Shift+End * 2 Enter", "Ctrl+x"),
    work("delete every table", "Tab Tab Shift+End Ctrl+k", "y"),
    work("delete every unit", "Shift+End", "Ctrl+k"),
    work("apply a what-if", "Alt+3 Down", "Ctrl+a"),
    work("start fitting", "F7 1 G", "Enter"),
    work("start scheduling", "", "F5"),
];

fn time_each_key(bencher: Bencher, file: &Path, work: &Work) {
    let mut editor = Editor::open(file);
    editor.press(work.before);
    editor.wait();
    let mut keys = work.timed.split_whitespace().cycle();
    bencher.bench_local(|| editor.press(keys.next().unwrap()));
}

#[divan::bench(consts = SCALES, args = EDITS, sample_count = 40)]
fn keystroke<const SCALE: usize>(bencher: Bencher, work: &Work) {
    time_each_key(bencher, &estate::file(SCALE), work);
}

#[divan::bench(consts = SCALES, args = PLANNING, sample_count = 40)]
fn keystroke_with_what_ifs<const SCALE: usize>(bencher: Bencher, work: &Work) {
    time_each_key(bencher, &estate::with_what_ifs(SCALE), work);
}

#[divan::bench(args = EDITS, sample_count = 40)]
fn keystroke_with_500_patterns(bencher: Bencher, work: &Work) {
    time_each_key(bencher, &estate::with_500_patterns(), work);
}

#[divan::bench(consts = SCALES, args = ACTIONS, sample_count = 3, sample_size = 1)]
fn action<const SCALE: usize>(bencher: Bencher, work: &Work) {
    let file = estate::with_what_ifs(SCALE);
    let ready = || {
        let mut editor = Editor::open(&file);
        editor.press(work.before);
        editor.wait();
        editor
    };
    bencher
        .with_inputs(ready)
        .bench_local_refs(|editor| editor.press(work.timed));
}

/// They go at the end of the list.
#[divan::bench(args = SCALES, sample_count = 5)]
fn paste_tables(bencher: Bencher, scale: usize) {
    let count = 10_000 / scale;
    let block: String = (0..count)
        .map(|at| format!("NEW.T{at}\t{}\n", 50 + at))
        .collect();
    let file = estate::file(scale);
    let ready = || {
        let mut editor = Editor::open(&file);
        editor.press("Tab Tab Ctrl+End");
        editor
    };
    bencher.with_inputs(ready).bench_local_refs(|editor| {
        editor.send(Event::Paste(block.clone()));
        assert_eq!(editor.app.scenario().tables.len(), 2 * count - 1);
    });
}

#[divan::bench(args = SCALES, sample_count = 5)]
fn paste_changes(bencher: Bencher, scale: usize) {
    let count = 10_000 / scale;
    let block: String = (0..count)
        .map(|at| format!("{}\t1\t2\t3\n", estate::table(at)))
        .collect();
    let file = estate::file(scale);
    let ready = || {
        let mut editor = Editor::open(&file);
        editor.press("Tab");
        editor
    };
    bencher.with_inputs(ready).bench_local_refs(|editor| {
        editor.send(Event::Paste(block.clone()));
        assert_eq!(
            editor.app.scenario().units_of_recovery[0].changes.len(),
            count
        );
    });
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
