//! Damaged files and random keys: an answer or a message, and never a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use stageplan::export::FORMATS;
use stageplan::import::{self, Imported, InputKind};
use stageplan::plan::{Plan, evaluate};
use stageplan::scenario::Scenario;
use stageplan::store::Document;

use crate::support::import_file;
use crate::support::random::seeded;
use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, exported, read, scenario, shipped};
use crate::workbooks;
use std::cell::Cell;

const SPLINTERS: [&str; 24] = [
    "\n",
    " ",
    ",",
    ":",
    "- ",
    "\"",
    "'",
    "(",
    ")",
    "[",
    "{",
    "*",
    "&a ",
    "#",
    "/*",
    ";",
    "\t",
    "\r",
    "é",
    "\u{feff}",
    "0",
    "99999999999",
    "9223372036854775807",
    "",
];

/// One of the texts, with a few stretches replaced or repeated.
fn damaged(texts: Vec<String>) -> impl Strategy<Value = Vec<u8>> {
    let blows = prop::collection::vec(
        (
            any::<Index>(),
            0..6usize,
            prop::option::weighted(0.8, select(&SPLINTERS[..])),
        ),
        1..4,
    );
    (select(texts), blows).prop_map(|(text, blows)| {
        let mut bytes = text.into_bytes();
        for (at, length, splinter) in blows {
            let at = at.index(bytes.len());
            let stretch = at..bytes.len().min(at + length);
            let new = splinter.map_or_else(|| bytes[stretch.clone()].repeat(2), Vec::from);
            bytes.splice(stretch, new);
        }
        bytes
    })
}

fn scenarios() -> Vec<String> {
    let files = [
        "tests/data/released/0.1-every-key.yaml",
        "tests/data/odd-layout.yaml",
    ]
    .map(read);
    ["worked-example", "order-system", "parallel-load"]
        .map(shipped)
        .into_iter()
        .chain(files)
        .collect()
}

fn inputs() -> Vec<String> {
    let listing = "SPLAN:COUNT:1:END\n 1_| SPLAN:ROW:T:80:5:S.A:END |\n";
    let catalog = "CREATOR,NAME,TYPE,RECLENGTH,CARDF\nS,A,T,100,4.0E6\nS,\"B, b\",V,0,-1\n";
    let changes = "unit;concurrency;table;inserts;updates;deletes\nU;2;A;1;2;3\n;;B;4;5;6\n";
    let altered = "CREATE TABLE T (A DEC(9,2), B CLOB(1M) INLINE LENGTH 9);\nALTER TABLE T ADD C \
         TIMESTAMP(3);";
    let texts = [
        listing,
        catalog,
        changes,
        altered,
        crate::logs::commands::SMALL_TRACE,
    ]
    .map(String::from);
    texts
        .into_iter()
        .chain([read("tests/data/sample.jcl")])
        .collect()
}

/// A sound archive around a workbook whose sheet is damaged.
fn damaged_workbook() -> impl Strategy<Value = Vec<u8>> {
    let book = workbooks::laid_out();
    damaged(vec![workbooks::first_sheet(&book)])
        .prop_map(move |sheet| workbooks::with_first_sheet(&book, &sheet))
}

/// Every format that is about the size has the keyword, and only a script may be refused.
fn assert_exported_or_refused(plan: &Plan, format: &str) {
    let is_script = matches!(format, "cl" | "oss");
    match (exported(plan, format), &plan.staging) {
        (Ok(bytes), Some(staging)) if !is_script => {
            let keyword = match format {
                "config" => &staging.answer,
                _ => &staging.keyword,
            };
            assert_has(&String::from_utf8(bytes).unwrap(), &[&keyword.to_string()]);
        }
        (Ok(bytes), _) => assert!(bytes.ends_with(b"\n")),
        (Err(error), staging) => {
            let lacks_a_size = format == "config" && staging.is_none();
            assert!(
                is_script || lacks_a_size || plan.require_complete().is_err(),
                "{error}"
            );
        }
    }
}

fn import_all(
    file: &std::path::Path,
    into: &Scenario,
) -> [Result<Imported, import::ImportError>; 3] {
    let trace = import_file(&[InputKind::Log], file, into);
    [
        import_file(&[InputKind::Tables], file, into),
        import_file(&[InputKind::Changes], file, into),
        trace,
    ]
}

/// A refusal must name the file and say why. Refusing everything would be no answer either, so a
/// good share of the damaged inputs must still be read.
#[test]
fn a_damaged_import_is_refused_with_a_reason_or_gives_the_same_twice() {
    let start = scenario("tables: [{name: A, record_length: 1}, {name: B, record_length: 2}]");
    let tried = Cell::new(0);
    let accepted = Cell::new(0);
    let damaged = prop_oneof![3 => damaged(inputs()), 1 => damaged_workbook()];
    proptest!(seeded(400), |(bytes in damaged)| {
        let folder = Folder::new();
        let file = folder.write("input", bytes);
        let results = import_all(&file, &start);
        tried.set(tried.get() + 1);
        accepted.set(accepted.get() + u32::from(results.iter().any(Result::is_ok)));
        for (kind, result) in results.into_iter().enumerate() {
            match result {
                Ok(Imported { scenario: once, .. }) => {
                    let twice = import_all(&file, &once)[kind].clone().unwrap().scenario;
                    prop_assert_eq!(&twice, &once);
                    prop_assert!(evaluate(&once).err().is_none_or(|why| why.message.contains("overflow")));
                }
                Err(refusal) => {
                    let text = refusal.to_string();
                    let reason = text.split_once("input").map(|(_, rest)| rest.split_whitespace().count());
                    prop_assert!(reason >= Some(4), "{text}");
                    prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
                }
            }
        }
    });
    println!("{accepted:?} of {tried:?} were accepted");
    assert!(
        accepted.get() * 10 >= tried.get(),
        "{accepted:?} of {tried:?}"
    );
}

fn a_key_and_perhaps_a_size() -> impl Strategy<Value = (&'static str, Option<(u16, u16)>)> {
    let key = select(Vec::from_iter(KEYS.split_whitespace()));
    (key, prop::option::weighted(0.1, (0..170u16, 0..50u16)))
}

/// Every key but those that save, open or quit.
const KEYS: &str = "Enter Enter Enter Esc Tab Tab BackTab Up Down Down Left Right Right Home End PageDown \
     Backspace Space Delete Shift+Down Shift+Right Ctrl+k Ctrl+v Ctrl+z Ctrl+y [ ] ] < > Ctrl+n Ctrl+n \
Ctrl+u Ctrl+g Ctrl+w Ctrl+t Ctrl+x Ctrl+End F3 F4 F5 F7 F8 F9 m y / A 0 1 2 9 9 . * = + 表";

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_scenario_is_exported_or_refused_by_line(bytes in damaged(scenarios())) {
        let folder = Folder::new();
        match Document::open(&folder.write("s.yaml", bytes)).and_then(|document| document.plan()) {
            Ok(plan) => {
                for format in FORMATS.iter().filter(|format| format.name != "xlsx") {
                    assert_exported_or_refused(&plan, format.name);
                }
            }
            Err(error) => prop_assert!(error.to_string().contains("s.yaml:"), "{error}"),
        }
    }

}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_keys_at_random_sizes_can_all_be_undone(
        yaml in select(scenarios()),
        steps in prop::collection::vec(a_key_and_perhaps_a_size(), 1..120),
    ) {
        let folder = Folder::with(&yaml);
        let mut screen = Screen::open(&folder.path("s.yaml"));
        for &(key, size) in &steps {
            if let Some((width, height)) = size {
                screen.resize(width, height);
            }
            screen.press(key).buffer();
        }
        screen
            .resize(80, 24)
            .press("Esc Esc")
            .press(&"Ctrl+z ".repeat(steps.len()));
        prop_assert_eq!(screen.app.scenario(), &scenario(&yaml));
    }
}
