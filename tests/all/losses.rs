//! Real processes that race, die or run out of room, and lose nothing.

use std::process::{Command, Stdio};

use crate::support::{Folder, PROGRAM, assert_has, scenario};

#[test]
fn of_several_imports_at_once_each_is_kept_or_refused() {
    for _ in 0..10 {
        let folder = Folder::with("tables: []\n");
        let start = |at: usize| {
            let sheet = folder.write(
                &format!("{at}.csv"),
                format!("name,record_length\nT{at},1\n"),
            );
            let mut command = Command::new(PROGRAM);
            command
                .args(["import", "tables"])
                .arg(sheet)
                .arg("--into")
                .arg(folder.path("s.yaml"));
            command
                .stdout(Stdio::null())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap()
        };
        let imports: Vec<_> = (0..6).map(start).collect();
        let mut kept = 0;
        for import in imports {
            let ended = import.wait_with_output().unwrap();
            if ended.status.success() {
                kept += 1;
            } else {
                assert_has(
                    &String::from_utf8_lossy(&ended.stderr),
                    &["changed on disk"],
                );
            }
        }
        assert_eq!(scenario(&folder.read("s.yaml")).tables.len(), kept);
    }
}

/// A limit on the size of files fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn a_workbook_with_no_room_is_an_error_and_leaves_nothing() {
    let tables: String = (0..3000)
        .map(|at| format!("- {{name: T{at}, record_length: 9}}\n"))
        .collect();
    let folder = Folder::with(&format!(
        "tables:\n{tables}units_of_recovery: [{{name: U, concurrency: 1, changes: [{{table: T1, \
         inserts: 1}}]}}]"
    ));
    for blocks in [1, 8] {
        let ran = folder.shell(&format!(
            "trap '' XFSZ; ulimit -f {blocks}; '{PROGRAM}' export s.yaml -o out.xlsx"
        ));
        assert_eq!((ran.code, ran.err.lines().count()), (2, 1), "{}", ran.err);
        assert_has(&ran.err, &["can't be written"]);
        assert_eq!(folder.shell("ls -A").out, "s.yaml\n");
    }
}
