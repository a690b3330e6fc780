//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{Folder, PROGRAM, scenario, shipped, shipped_with};

/// Only so that a broken program fails the test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(60);
const TYPE_500: &str = "\r500";

fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn spawn(
    folder: &Folder,
    command: &[&str],
) -> (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>) {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::from_argv(command.iter().map(Into::into).collect());
    command.cwd(folder.path(""));
    command.env("STAGEPLAN_STATE_DIR", folder.path("state"));
    command.env("TERM", "xterm");
    (pair.master, pair.slave.spawn_command(command).unwrap())
}

fn wait_until_edits_are_kept(folder: &Folder) {
    let is_kept = |entry: std::fs::DirEntry| entry.path().join("edits.yaml").exists();
    eventually("a recovery file", || {
        folder
            .path("state")
            .read_dir()
            .is_ok_and(|entries| entries.flatten().any(is_kept))
    });
}

struct Editor {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
}

impl Editor {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        Self::run(folder, &[&[PROGRAM], arguments].concat())
    }

    fn run(folder: &Folder, command: &[&str]) -> Self {
        let (terminal, child) = spawn(folder, command);
        let (sender, output) = channel();
        let mut reader = terminal.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let mut editor = Self {
            child,
            keys: terminal.take_writer().unwrap(),
            output,
            screen: vt100::Parser::default(),
        };
        editor.expect("Workload");
        editor
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn expect(&mut self, text: &str) -> &mut Self {
        while !self.screen.screen().contents().contains(text) {
            let bytes = self.output.recv_timeout(PATIENCE);
            self.screen.process(&bytes.unwrap_or_else(|_| {
                panic!("no `{text}` in:\n{}", self.screen.screen().contents())
            }));
        }
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    /// Waits for the end, and says whether the terminal was given back as it was.
    fn leaves_the_terminal_clean(&mut self) -> bool {
        eventually("the program to end", || {
            self.child.try_wait().unwrap().is_some()
        });
        for bytes in self.output.iter() {
            self.screen.process(&bytes);
        }
        let screen = self.screen.screen();
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !(screen.alternate_screen()
            || screen.hide_cursor()
            || screen.bracketed_paste()
            || has_mouse)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

fn assert_500_is_recovered(folder: &Folder) {
    assert_eq!(folder.read("s.yaml"), shipped("worked-example"));
    let mut editor = Editor::start(folder, &["s.yaml"]);
    editor
        .expect("Recover unsaved edits?")
        .send("y")
        .expect("775,200,000")
        .send("q\x13");
    assert!(editor.leaves_the_terminal_clean());
    assert_eq!(
        folder.read("s.yaml"),
        shipped_with("worked-example", &[("concurrency: 50", "concurrency: 500")])
    );
    assert_eq!(folder.path("state").read_dir().unwrap().count(), 0);
}

#[test]
fn the_worked_example_opens_and_a_paste_runs_no_command() {
    let folder = Folder::new();
    let mut editor = Editor::start(&folder, &[]);
    editor
        .expect("575,400,000")
        .expect("MAXSUBSCRSTAGESIZE=(600M,10)");
    editor
        .send("\x1b[H\x1b[200~ddq\x1b[201~")
        .expect("Changes in ddq")
        .send("\x1a\x11");
    assert!(editor.leaves_the_terminal_clean());
    assert!(editor.child.wait().unwrap().success());
}

#[test]
fn a_typed_number_shows_at_once_saves_alone_and_exports_the_same() {
    let folder = Folder::with(&shipped("worked-example"));
    let mut editor = Editor::start(&folder, &["s.yaml"]);
    editor
        .send(TYPE_500)
        .expect("775,200,000")
        .expect("(800M,10)")
        .send("\r\x13")
        .expect("Saved");
    assert_eq!(
        folder.read("s.yaml"),
        shipped_with("worked-example", &[("concurrency: 50", "concurrency: 500")])
    );
    assert_eq!(
        folder.json("export s.yaml")["staging"]["total_change_volume"],
        775_200_000
    );
}

#[test]
fn edits_outlive_a_signal() {
    for signal in ["TERM", "HUP", "KILL"] {
        let folder = Folder::with(&shipped("worked-example"));
        let mut editor = Editor::start(&folder, &["s.yaml"]);
        editor.send(TYPE_500).send("\r").expect("s.yaml *");
        wait_until_edits_are_kept(&folder);
        assert_eq!(
            editor.signal(signal).leaves_the_terminal_clean(),
            signal != "KILL"
        );
        assert_500_is_recovered(&folder);
    }
}

/// Its changes leave out their zeros, which the recovery file spells out.
#[test]
fn edits_to_280_000_changes_outlive_a_kill() {
    let tables: String = (0..280)
        .map(|at| format!("- {{name: T{at}, record_length: 9}}\n"))
        .collect();
    let changes: String = (0..280)
        .map(|at| format!("{{table: T{at}, inserts: 1}},"))
        .collect();
    let units: String = (0..1000)
        .map(|at| format!("- {{name: U{at}, concurrency: 1, changes: [{changes}]}}\n"))
        .collect();
    let folder = Folder::with(&format!("tables:\n{tables}units_of_recovery:\n{units}"));
    let mut editor = Editor::start(&folder, &["s.yaml"]);
    editor.send("4321\r").expect("s.yaml *");
    wait_until_edits_are_kept(&folder);
    editor.signal("KILL").leaves_the_terminal_clean();
    Editor::start(&folder, &["s.yaml"])
        .expect("Recover unsaved edits?")
        .send("y")
        .expect("s.yaml *")
        .expect("4,321");
}

#[test]
fn a_closed_terminal_ends_the_program_and_loses_nothing() {
    // The second never hears of it, because the shell is the one that gets the SIGHUP.
    for command in [
        &[PROGRAM, "s.yaml"][..],
        &["sh", "-c", "trap '' HUP; \"$0\" s.yaml; true", PROGRAM],
    ] {
        let folder = Folder::with(&shipped("worked-example"));
        let (terminal, mut child) = spawn(&folder, command);
        let mut keys = terminal.take_writer().unwrap();
        let mut output = terminal.try_clone_reader().unwrap();
        output.read_exact(&mut [0; 100]).unwrap();
        keys.write_all(format!("{TYPE_500}\r").as_bytes()).unwrap();
        wait_until_edits_are_kept(&folder);
        drop((terminal, output, keys));
        eventually("the program to end", || child.try_wait().unwrap().is_some());
        assert_500_is_recovered(&folder);
    }
}

#[test]
fn a_table_is_typed_into_a_new_file_and_saved() {
    let folder = Folder::new();
    let mut editor = Editor::start(&folder, &["new.yaml"]);
    editor
        .send("\tBANK.LOAN\t1400\r")
        .expect("table_2")
        .send("\x1b")
        .expect("Ctrl+Q quit");
    editor.send("\x13").expect("Saved");
    assert_eq!(
        scenario(&folder.read("new.yaml")),
        scenario("tables: [{name: BANK.LOAN, record_length: 1400}]")
    );
    editor.send("\x1b2").expect("Findings");
}

#[test]
fn ctrl_l_redraws_everything() {
    let mut editor = Editor::start(&Folder::new(), &[]);
    editor
        .expect("Ctrl+Q quit")
        .screen
        .process(b"\x1b[2J\x1b[9;9Hstray");
    editor
        .send("\x0c")
        .expect("575,400,000")
        .expect("Ctrl+Q quit");
    assert!(!editor.screen.screen().contents().contains("stray"));
}

#[test]
fn a_stop_gives_the_terminal_back_until_the_program_goes_on() {
    let folder = Folder::new();
    let mut editor = Editor::start(&folder, &[]);
    editor.expect("Ctrl+Q quit").signal("TSTP");
    while editor.screen.screen().alternate_screen() {
        editor
            .screen
            .process(&editor.output.recv_timeout(PATIENCE).unwrap());
    }
    let state = format!("ps -o stat= -p {}", editor.child.process_id().unwrap());
    eventually("the program to stop", || {
        folder.shell(&state).out.contains('T')
    });
    editor
        .signal("CONT")
        .expect("575,400,000")
        .send(TYPE_500)
        .expect("775,200,000");
    assert!(editor.screen.screen().alternate_screen());
}

#[test]
fn a_long_burst_of_keys_is_taken_to_its_end() {
    let folder = Folder::with(&shipped("worked-example"));
    let mut editor = Editor::start(&folder, &["s.yaml"]);
    editor
        .send(&format!("{}\x13", "+1\r\x1b[A".repeat(600)))
        .expect("Saved");
    assert_eq!(
        scenario(&folder.read("s.yaml")).units_of_recovery[0]
            .concurrency
            .0,
        650
    );
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn edits_are_recovered_where_the_file_system_has_no_locks() {
    let folder = Folder::with(&shipped("worked-example"));
    folder.write(
        "no-locks.c",
        "#include <errno.h>\nint flock(int file, int how) { errno = ENOLCK; return -1; }",
    );
    assert_eq!(
        folder
            .shell("cc -shared -fPIC no-locks.c -o no-locks.so")
            .code,
        0
    );
    let start = || {
        Editor::run(
            &folder,
            &["env", "LD_PRELOAD=./no-locks.so", PROGRAM, "s.yaml"],
        )
    };
    let mut editor = start();
    editor.send(TYPE_500).send("\r");
    wait_until_edits_are_kept(&folder);
    editor.signal("KILL");
    let mut editor = start();
    editor
        .expect("Recover unsaved edits?")
        .send("y")
        .expect("775,200,000")
        .send("q\x13");
    assert!(editor.leaves_the_terminal_clean());
    assert!(folder.read("s.yaml").contains("concurrency: 500"));
    assert_eq!(folder.path("state").read_dir().unwrap().count(), 0);
}
