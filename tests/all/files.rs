//! Loading and saving scenarios, and the edits in between.

use std::fs;

use proptest::prelude::*;
use stageplan::plan::evaluate;
use stageplan::scenario::{Change, Rows, Scenario, StagingOptions, Table, UnitId, UnitOfRecovery};
use stageplan::store::{Document, OnConflict, SaveError, Saved, parse, patch, render};

use crate::support::random::{attempts, seeded};
use crate::support::{
    Folder, assert_has, files_in, read, resaved, scenario, shipped, shipped_with,
};

fn with_500(document: &Document) -> Scenario {
    let mut edited = document.saved().clone();
    edited
        .set(Rows::Units.at(0, UnitOfRecovery::CONCURRENCY), "500")
        .unwrap();
    edited
}

fn save_500(path: &std::path::Path) -> Result<Saved, SaveError> {
    let mut document = Document::open(path).unwrap();
    document.save(&with_500(&document), path, OnConflict::Refuse)
}

#[test]
fn every_shipped_scenario_loads_and_is_complete() {
    let files = files_in("scenarios");
    assert_eq!(files.len(), 5);
    for file in files.iter() {
        assert_eq!(
            Document::open(file)
                .unwrap()
                .plan()
                .unwrap()
                .require_complete(),
            Ok(())
        )
    }
}

/// These files never change. A release that adds a key adds a file.
#[test]
fn every_released_scenario_opens_whole() {
    for file in files_in("tests/data/released") {
        let document = Document::open(&file).unwrap();
        assert_eq!(document.plan().unwrap().require_complete(), Ok(()));
        insta::assert_snapshot!(
            file.file_stem().unwrap().to_str().unwrap(),
            render(document.saved())
        );
    }
}

#[test]
fn a_file_of_exactly_16_mib_opens_and_is_saved_no_larger() {
    let text = "name: A\nversion: 3\ntables: []\n#";
    let folder = Folder::with(&(text.to_owned() + &" ".repeat((16 << 20) - text.len())));
    let path = folder.path("s.yaml");
    let mut document = Document::open(&path).unwrap();
    let mut save_as = |name: &str| {
        let named = scenario(&format!("name: {name}\ntables: []"));
        document.save(&named, &path, OnConflict::Refuse)
    };
    assert!(save_as("B").is_ok());
    assert!(matches!(save_as("LONGER"), Err(SaveError::TooLarge(_))));
    assert!(folder.read("s.yaml").starts_with("name: B\n"));
}

#[test]
fn a_save_changes_only_the_number_however_the_file_was_saved() {
    let text = shipped("worked-example");
    let folder = Folder::new();
    let expected = text.replace("concurrency: 50 ", "concurrency: 500 ");
    for (before, after) in resaved(&text)
        .into_iter()
        .zip(resaved(&expected))
        .chain([(text.clone().into(), expected.clone().into())])
    {
        let path = folder.write("s.yaml", before);
        assert_eq!(Document::open(&path).unwrap().saved(), &scenario(&text));
        assert_eq!(save_500(&path).unwrap(), Saved::InPlace);
        assert_eq!(fs::read(&path).unwrap(), after);
    }
}

#[test]
fn a_scenario_as_people_type_it_equals_a_clean_one() {
    let folder = Folder::with(&shipped("worked-example"));
    let clean = folder.json("export s.yaml");
    let typed = [
        ("record_length: 1200", "record_length: 1,200"),
        ("record_length: 2100", "record_length: 2 100"),
        ("updates: 1000", "updates: \"1,000\""),
        ("records: 4000000", "records: 4_000_000"),
        ("concurrency: 25", "concurrency: 25.0"),
        ("{table: table_2", "{table: TABLE_2"),
        ("day: mon", "day: Monday"),
        ("interleave: calc", "interleave: \"*CALC\""),
        ("\"22:00\"", "22:00"),
    ];
    folder.write("s.yaml", shipped_with("worked-example", &typed));
    assert_eq!(folder.json("export s.yaml"), clean);
}

#[test]
fn names_that_look_like_other_things_stay_names() {
    let scenario = scenario(
        "tables: [{name: NO, record_length: 1}, {name: 1E5, record_length: 1}, {name: 007, \
         record_length: 1}]",
    );
    assert_eq!(
        scenario
            .tables
            .iter()
            .map(|table| table.name.as_str())
            .collect::<Vec<_>>(),
        ["NO", "1E5", "007"]
    );
    assert_has(&render(&scenario), &["\"NO\"", "\"1E5\"", "\"007\""]);
}

#[test]
fn the_second_of_two_editors_is_told_of_the_first() {
    let folder = Folder::with(&shipped("worked-example"));
    let path = folder.path("s.yaml");
    let mut second = Document::open(&path).unwrap();
    save_500(&path).unwrap();
    let own = Scenario {
        name: Some("mine".into()),
        ..second.saved().clone()
    };
    assert!(matches!(
        second.save(&own, &path, OnConflict::Refuse),
        Err(SaveError::ChangedOnDisk)
    ));
    assert_has(&folder.read("s.yaml"), &["concurrency: 500"]);
    second.save(&own, &path, OnConflict::Overwrite).unwrap();
    assert_eq!(scenario(&folder.read("s.yaml")), own);
}

#[test]
fn a_layout_that_defeats_the_patcher_is_kept_whole_in_a_backup() {
    let text = shipped_with(
        "worked-example",
        &[(
            "concurrency: 50",
            "? concurrency # which is: this\n    : 50",
        )],
    );
    let folder = Folder::with(&text);
    folder.write("s.yaml.bak", "an older backup");
    let saved = save_500(&folder.path("s.yaml")).unwrap();
    assert_eq!(
        saved,
        Saved::Afresh {
            backup: folder.path("s.yaml.2.bak")
        }
    );
    assert_has(&saved.to_string(), &["couldn't be kept", "s.yaml.2.bak"]);
    assert_eq!(folder.read("s.yaml.2.bak"), text);
    assert_eq!(folder.read("s.yaml.bak"), "an older backup");
    assert_has(&folder.read("s.yaml"), &["concurrency: 500"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    use crate::support::unscheduled;

    fn set_mode(path: &std::path::Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn a_link_and_the_files_permissions_survive_a_save() {
        let folder = Folder::with(&shipped("worked-example"));
        set_mode(&folder.path("s.yaml"), 0o640);
        symlink("s.yaml", folder.path("link.yaml")).unwrap();
        save_500(&folder.path("link.yaml")).unwrap();
        assert!(folder.path("link.yaml").is_symlink());
        assert_eq!(
            folder.path("s.yaml").metadata().unwrap().mode() & 0o777,
            0o640
        );
        assert_has(&folder.read("s.yaml"), &["concurrency: 500"]);
        assert_has(
            &folder.refused("export s.yaml --format text -o link.yaml"),
            &["the scenario itself"],
        );
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_file_whole() {
        let folder = Folder::with(&unscheduled());
        let ran = folder.shell("trap '' XFSZ; ulimit -f 1; stageplan schedule s.yaml --write");
        assert_eq!(ran.code, 2);
        assert_has(&ran.err, &["s.yaml can't be saved"]);
        assert_eq!(
            (folder.read("s.yaml"), folder.shell("ls -A").out),
            (unscheduled(), "s.yaml\n".into())
        );
    }

    #[test]
    fn a_read_only_folder_gets_a_message() {
        const NOBODY: u32 = 65_534;
        let folder = Folder::with(&unscheduled());
        // Root may write anywhere, so then a copy of the program runs as nobody.
        folder.shell("cp \"$(command -v stageplan)\" .; chmod a+rw s.yaml; chmod 555 . stageplan");
        let mut command = Command::new(folder.path("stageplan"));
        if folder.path("s.yaml").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        let ran = folder.execute(command.args(["schedule", "s.yaml", "--write"]));
        set_mode(&folder.path("."), 0o700);
        assert_has(&ran.err, &["s.yaml can't be saved", "denied"]);
        assert_eq!((ran.code, folder.read("s.yaml")), (2, unscheduled()));
    }
}

fn texts() -> impl Strategy<Value = String> {
    let mut texts: Vec<String> = files_in("scenarios")
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    texts.extend([
        read("tests/data/odd-layout.yaml"),
        read("tests/data/released/0.1-every-key.yaml"),
        "tables: []".into(),
    ]);
    texts.push(shipped("bank"));
    texts.push(shipped("order-system").replace('\n', "\r\n"));
    prop::sample::select(texts)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_cached_plan_equals_a_fresh_one(
        text in texts(),
        attempts in attempts(),
    ) {
        let mut plan = evaluate(&scenario(&text)).unwrap();
        for attempt in attempts {
            let Some(edited) = attempt.on(&plan.scenario) else {
                continue;
            };
            let next = plan.after(edited.clone()).unwrap();
            prop_assert_eq!(&next, &evaluate(&edited).unwrap());
            prop_assert_eq!(&next.after(plan.scenario.clone()).unwrap(), &plan);
            for finding in &next.findings {
                let record = next.scenario.record(finding.place.owner);
                prop_assert!(
                    record
                        .and_then(|record| record.field(finding.place.key))
                        .is_some(),
                    "{finding}"
                );
            }
            plan = next;
        }
    }

    #[test]
    fn save_then_load_is_the_identity_and_keeps_the_layout(
        mut text in texts(),
        attempts in attempts(),
        batch in 1..9usize,
    ) {
        let heading = text
            .lines()
            .next()
            .filter(|line| line.starts_with('#'))
            .unwrap_or_default()
            .to_owned();
        for attempts in attempts.chunks(batch) {
            let old = scenario(&text);
            let new = attempts.iter().fold(old.clone(), |scenario, attempt| {
                attempt.on(&scenario).unwrap_or(scenario)
            });
            prop_assert_eq!(&parse(&render(&new)).unwrap(), &new);
            let patched = patch(&text, &new);
            prop_assert!(
                patched.is_some(),
                "{text}\n-- can't become --\n{}",
                render(&new)
            );
            text = patched.unwrap();
            prop_assert_eq!(scenario(&text), new);
            prop_assert!(text.starts_with(&heading));
        }
    }
}

#[test]
fn comments_stay_with_their_rows() {
    let text = read("tests/data/odd-layout.yaml");
    let old = scenario(&text);
    let mut new = scenario(&text);
    new.set(Rows::Tables.at(0, Table::NAME), "renamed").unwrap();
    new.follow_renames(&old);
    new.add_row(Rows::Tables, 1, None).unwrap();
    new.delete_rows(Rows::Units, &[1]);
    new.set(Rows::Units.at(0, UnitOfRecovery::COMMIT_EVERY), "5")
        .unwrap();
    new.set(Rows::Changes(UnitId(0)).at(0, Change::DELETES), "9")
        .unwrap();
    new.set(
        stageplan::scenario::Owner::Staging.at(StagingOptions::CONFIGURED),
        "1.5G",
    )
    .unwrap();
    insta::assert_snapshot!(patch(&text, &new).unwrap());
}

/// Saving the second text's scenario over the first text must give the second.
#[track_caller]
fn assert_patches(before: &str, after: &str) {
    assert_eq!(patch(before, &scenario(after)).unwrap(), after);
}

#[test]
fn a_row_keeps_its_comment_when_the_rows_round_it_change() {
    let table = |name: &str, length: u32, comment: &str| {
        format!("  - {{name: {name}, record_length: {length}}}{comment}\n")
    };
    let tables = |rows: &[String]| format!("tables:\n{}", rows.concat());
    let before = tables(&[
        table("A", 1, " # a"),
        table("B", 2, " # b"),
        table("C", 3, " # c"),
    ]);
    let by_name = [
        table("NEW", 7, ""),
        table("A", 8, " # a"),
        table("B", 9, " # b"),
    ];
    assert_patches(&before, &tables(&by_name));
    let by_figures = [table("RENAMED", 2, " # b"), table("C", 3, " # c")];
    assert_patches(&before, &tables(&by_figures));
}

#[test]
fn a_section_and_a_list_in_brackets_keep_their_comments() {
    let section = "tables: []\nstaging:\n  # Agreed in May.\n  headroom_percent: 10 # or more\n";
    assert_patches(section, &section.replace("10", "20"));
    assert_patches(
        "tables: [{name: A, record_length: 1} # a, b\n  , {name: B, record_length: 2}]\n",
        "tables: [\n  {name: B, record_length: 2}]\n",
    );
}

#[test]
fn an_alias_is_written_out_when_its_anchor_goes() {
    assert_patches(
        "tables:\n  - {name: A, record_length: &n 5}\n  - {name: B, record_length: *n} # b\n",
        "tables:\n  - {name: B, record_length: 5} # b\n",
    );
}

#[test]
fn a_control_character_is_saved_as_its_escape() {
    let named = scenario("name: \"A\\e[2J\"\ntables: []");
    assert_has(&render(&named), &["\"A\\u001b[2J\""]);
}
