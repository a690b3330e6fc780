//! Bad scenarios and their messages, and the limits on every input.

use std::io::{Cursor, Write};

use crate::support::{Folder, assert_has, files_in};

#[test]
fn each_bad_scenario_has_its_message() {
    let mut messages = String::new();
    for path in files_in("tests/data/bad") {
        let folder = Folder::new();
        let name = path.file_name().unwrap().to_str().unwrap();
        folder.copy(&format!("tests/data/bad/{name}"));
        messages += &format!("{}\n", folder.refused(&format!("export {name}")));
    }
    insta::assert_snapshot!(messages);
}

fn zip_of_zeros(mebibytes: usize) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(vec![]));
    archive
        .start_file(
            "xl/sharedStrings.xml",
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    for _ in 0..mebibytes {
        archive.write_all(&vec![0; 1 << 20]).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_limit_is_refused_by_name() {
    let rows = "{name: A, record_length: 1}, ".repeat(10_000);
    let aliases = format!(
        "tables: &t [{rows}]\nunits_of_recovery: [{}]",
        "*t, ".repeat(10_000)
    );
    let lines = |count, line: fn(u32) -> String| String::from_iter((0..count).map(line));
    let open = lines(500_001, |ur| format!("{ur},I,A\n"));
    let units = lines(2501, |at| {
        format!("- {{name: U{at}, concurrency: 1, changes: [{{table: A, inserts: 1}}]}}\n")
    });
    let subscriptions = lines(2000, |at| format!("- {{name: S{at}, tables: [A]}}\n"));
    let folder = Folder::with("tables: [{name: A, record_length: 1}]");
    let cases: [(&str, Vec<u8>, &str); 9] = [
        (
            "export big",
            "#".repeat((16 << 20) + 1).into(),
            "limit of 16 MiB",
        ),
        (
            "export big",
            format!("tables: {}", "[".repeat(100_000)).into(),
            "limit of 16 levels",
        ),
        (
            "export big",
            aliases.into(),
            "aliases expand past the limit",
        ),
        (
            "export big",
            format!("tables:\n{}", "- 1\n".repeat(2_500_000)).into(),
            "limit of 2,500,000 keys and values",
        ),
        (
            "import tables big --into s.yaml",
            format!("CREATE TABLE T (A INT);{}", "\n".repeat(32 << 20)).into(),
            "limit of 32 MiB",
        ),
        (
            "import tables big --into s.yaml",
            zip_of_zeros(65),
            "limit of 64 MiB",
        ),
        (
            "replay s.yaml big",
            format!("ur,op,table\n{}", "1".repeat(5 << 20)).into(),
            "limit of 1 MiB",
        ),
        (
            "replay s.yaml big",
            format!("ur,op,table\n{open}").into(),
            "limit of 500,000 open",
        ),
        (
            "check big",
            format!(
                "tables: [{{name: A, record_length: 1}}]\nunits_of_recovery:\n\
    {units}subscriptions:\n{subscriptions}"
            )
            .into(),
            "limit of 5,000,000 pairs",
        ),
    ];
    for (command, file, message) in cases {
        folder.write("big", file);
        let refusal = folder.refused(command);
        assert_has(&refusal, &[message]);
        assert!(refusal.len() < 1000, "{message}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let name = r#""A\e[2J\a\x9b\u202e""#;
    let yaml = format!(
        "name: {name}\ntables: [{{name: {name}, record_length: 9, records: \
         9}}]\nunits_of_recovery: [{{name: {name}, concurrency: 9, changes: [{{table: {name}, \
         inserts: 9}}]}}]\nsubscriptions: [{{name: {name}, tables: [{name}, \
         \"B\\e\"]}}]\ncompare: {{subsets: 1, runs: [{{day: 1}}]}}\n"
    );
    let folder = Folder::with(&yaml);
    folder.write("empty.yaml", "tables: []");
    folder.write("bad.yaml", "tables: []\n\u{1b}[2J: \u{7}");
    folder.write("t.csv", "name,record_length\nB\u{1b}[2J,5\n");
    folder.write(
        "trace.csv",
        "ur,op,table,plan\n1,insert,B\u{1b}[2J,P\u{7}\n",
    );
    let formats = ["text", "markdown", "json", "csv", "html", "config"]
        .map(|to| format!("export s.yaml --format {to}"));
    let others = "check s.yaml; fit s.yaml --budget 5000; diff empty.yaml s.yaml; export bad.yaml; \
        replay s.yaml trace.csv; import tables t.csv --into s.yaml; replay s.yaml trace.csv";
    let mut shown: Vec<String> = (formats.iter().map(String::as_str).chain(others.split("; ")))
        .map(|command| folder.run(command))
        .map(|ran| ran.out + &ran.err)
        .collect();
    let mut screen = crate::support::screen::Screen::open(&folder.path("s.yaml"));
    shown
        .extend(["", "]", "]", "]", "]", "]", "Alt+1 Enter"].map(|keys| screen.press(keys).text()));
    for text in shown {
        assert!(
            !text.is_empty() && !text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{text:?}"
        );
    }
}
