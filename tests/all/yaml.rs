//! The YAML file is the DBA's too: its merge keys, its mistakes and its comments.

use stageplan::scenario::{Change, Rows, Scenario, UnitId, UnitOfRecovery};
use stageplan::store::{Document, OnConflict};

use crate::support::{Folder, assert_has, scenario};

const MERGED: &str = "\
version: 3
tables: [{name: T, record_length: 720}]
units_of_recovery:
  - &job
    name: A
    concurrency: 2
    waiting: 3
    changes: [{table: T, updates: 5}]
  - <<: *job   # as A
    name: B
";

/// Saves after each edit in turn. Gives the text and the message of the last save.
fn saved(text: &str, edits: &[&dyn Fn(&mut Scenario)]) -> (String, String) {
    let folder = Folder::with(text);
    let path = folder.path("s.yaml");
    let mut document = Document::open(&path).unwrap();
    let mut draft = document.saved().clone();
    let mut message = String::new();
    for edit in edits {
        edit(&mut draft);
        message = document
            .save(&draft, &path, OnConflict::Refuse)
            .unwrap()
            .to_string();
        assert_eq!(scenario(&folder.read("s.yaml")), draft);
    }
    (folder.read("s.yaml"), message)
}

#[test]
fn a_merge_key_gives_the_keys_that_a_row_leaves_out() {
    let units = scenario(MERGED).units_of_recovery;
    assert_eq!((units[1].name.as_str(), units[1].concurrency.0), ("B", 2));
    assert_eq!(units[1].changes, units[0].changes);
}

#[test]
fn a_merge_key_stays_until_its_anchor_changes_what_it_gives() {
    let set = |unit, key, text| {
        move |draft: &mut Scenario| draft.set(UnitId(unit).at(key), text).unwrap()
    };
    let (text, message) = saved(
        MERGED,
        &[
            &set(1, UnitOfRecovery::WAITING, ""),
            &set(0, UnitOfRecovery::NAME, "Z"),
        ],
    );
    assert_eq!(
        text,
        MERGED.replace("name: A", "name: Z") + "    waiting: null\n"
    );
    assert_eq!(message, "");

    let (text, message) = saved(MERGED, &[&set(0, UnitOfRecovery::CONCURRENCY, "9")]);
    assert_has(
        &text,
        &["<<: {concurrency: 2, waiting: 3, changes:", "# as A"],
    );
    assert_has(&message, &["cut *job from its anchor"]);
}

#[test]
fn every_mistake_is_reported_at_its_own_line() {
    let folder = Folder::with(
        "tables:
  - {name: T, record_length: long}
  - {name: t, record_length: 5}
units_of_recovery:
  - name: U
    concurency: 1
    changes:
      - table: NOPE
        updates:
",
    );
    let message = folder.refused("check s.yaml");
    let places = message
        .lines()
        .filter_map(|line| line.split("s.yaml:").nth(1)?.split(':').next());
    assert_eq!(
        Vec::from_iter(places),
        ["2", "3", "6", "8", "9"],
        "{message}"
    );
    assert_has(&message, &["updates: there is no value"]);
}

const COMMENTED: [&str; 2] = [
    "\
version: 3
tables:
  # about A
  - {name: A, record_length: 1} # beside A
  # about B
  - name: B # beside B
    record_length: 2
    # under B
  - {name: C, record_length: 3} # beside C
",
    "\
version: 3
tables: [
  # about A
  {name: A, record_length: 1}, # beside A
  # about B
  {name: B, record_length: 2}, # beside B
  {name: C, record_length: 3} # beside C
  ]
",
];

#[test]
fn a_deleted_row_takes_its_own_comments_and_no_others() {
    for text in COMMENTED {
        for (row, name) in ["A", "B", "C"].into_iter().enumerate() {
            let (left, _) = saved(text, &[&|draft| draft.delete_rows(Rows::Tables, &[row])]);
            let is_its_own = |line: &&str| line.ends_with(name);
            let comments = |text: &str| {
                Vec::from_iter(
                    text.lines()
                        .filter_map(|line| Some(line.split_once('#')?.1.to_owned())),
                )
            };
            let others = Vec::from_iter(text.lines().filter(|line| !is_its_own(line))).join("\n");
            assert_eq!(comments(&left), comments(&others), "{left}");
        }
    }
}

#[test]
fn deleting_saving_undoing_and_saving_gives_the_file_back() {
    for text in COMMENTED {
        let delete = |draft: &mut Scenario| draft.delete_rows(Rows::Tables, &[1]);
        assert_eq!(
            saved(text, &[&delete, &|draft| *draft = scenario(text)]).0,
            text
        );

        let edited = text.replace("length: 3", "length: 4");
        assert_eq!(
            saved(text, &[&delete, &|draft| *draft = scenario(&edited)]).0,
            edited
        );
    }
}

#[test]
fn a_count_may_have_k_or_m() {
    for (typed, count) in [
        ("150k", 150_000),
        ("1.5M", 1_500_000),
        ("2 m", 2_000_000),
        ("=2*1.5k", 3000),
    ] {
        let mut draft = scenario(MERGED);
        draft
            .type_into(&[Rows::Changes(UnitId(0)).at(0, Change::UPDATES)], typed)
            .unwrap();
        assert_eq!(draft[UnitId(0)].changes[0].updates.0, count, "{typed}");
    }
}
