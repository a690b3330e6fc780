//! A file of an earlier version opens, and is saved as version 3.

use stageplan::store::{Document, OnConflict, Saved};

use crate::support::{Folder, assert_has, files_in, read, scenario};

/// Saves the text with a new title, and gives what is then in the file.
fn saved_again(text: &str) -> String {
    let folder = Folder::with(text);
    let path = folder.path("s.yaml");
    let mut document = Document::open(&path).unwrap();
    let mut edited = document.saved().clone();
    edited.name = Some("New".into());
    assert_eq!(
        document.save(&edited, &path, OnConflict::Refuse).unwrap(),
        Saved::InPlace
    );
    let reopened = Document::open(&path).unwrap();
    assert!(*reopened.saved() == edited && reopened.migration_notice().is_none());
    folder.read("s.yaml")
}

#[test]
fn no_released_file_gets_a_smaller_size_and_each_saves_as_version_3() {
    let required_by_its_release = [
        24_537_950,
        1_625_847_000,
        4_000_000,
        46_553_242_100,
        0,
        3_159_581_920,
        0,
        20_821_521_999,
        575_400_000,
        79_393_529_018,
        1_667_900_000,
        46_200_000,
        41_598_170_999,
    ];
    let files = files_in("tests/data/released");
    assert_eq!(files.len(), required_by_its_release.len());
    for (file, before) in files.iter().zip(required_by_its_release) {
        assert!(
            Document::open(file).unwrap().plan().unwrap().required().0 >= before,
            "{file:?}"
        );
        assert_has(
            &saved_again(&std::fs::read_to_string(file).unwrap()),
            &["version: 3\n"],
        );
    }
}

#[test]
fn the_sample_site_says_what_it_sets_aside_and_a_new_import_lowers_it() {
    let old = read("tests/data/released/sample-site.yaml");
    let folder = crate::support::sample_site();
    folder.write("s.yaml", &old);
    let notice = folder.run("check s.yaml").err;
    assert_eq!(notice.lines().count(), 1);
    assert_has(
        &notice,
        &[
            "target_lag_minutes: 60",
            "the hours of",
            "13 periods",
            "import your logs again",
        ],
    );
    let migrated = scenario(&old);
    assert!(migrated.units().all(|(_, unit)| unit.waiting.is_none()));
    let required = || {
        folder.json("export s.yaml")["staging"]["required_bytes"]
            .as_u64()
            .unwrap()
    };
    let large = required();
    folder.ok("import all site --replace --into s.yaml");
    assert!(required() < large * 2 / 3);
    assert_has(
        &folder.read("s.yaml"),
        &["# target_lag_minutes: 60", "We assume that the target"],
    );
}

#[test]
fn the_keys_go_from_any_layout() {
    let unit = "name: U, concurrency: 1, repeats: false";
    for (text, repeats) in [
        (format!("{{tables: [], staging: {{target_lag_minutes: 5}}, units_of_recovery: [{{{unit}}}]}}"), false),
        (format!("tables: []\r\nunits_of_recovery: [{{hours: '01:00-02:00, 03:00-04:00', {unit}, \
            in_log: {{plan: U}}}}]\r\nstaging:\r\n  target_lag_minutes: 5"), true),
        (format!("version: '1'\ntables: []\nunits_of_recovery: [{{{unit}, in_log: {{plan: U}}, \
            hours: 01:00-02:00}}]\nstaging: {{target_lag_minutes: none}}"), false),
        ("tables: []\nunits_of_recovery:\n- hours: 01:00-02:00 # why\n  name: U\n  concurrency: 1\n".into(), true),
    ] {
        assert_eq!(scenario(&saved_again(&text)).units_of_recovery[0].waiting.is_none(), repeats, "{text}");
    }
}

#[test]
fn a_later_version_refuses_a_key_that_has_gone() {
    for (text, message) in [
        (
            "version: 2\ntables: []\nstaging: {target_lag_minutes: 5}",
            "has no `target_lag_minutes`",
        ),
        (
            "version: 3\ntables: []\nperiods: []",
            "version 3 has no `periods`",
        ),
        (
            "version: 3\ntables: []\nunits_of_recovery: [{name: U, concurrency: 1, repeats: false}]",
            "write `waiting: 0`",
        ),
    ] {
        assert_has(
            &Folder::with(text).refused("check s.yaml"),
            &["s.yaml:3:", message],
        );
    }
}

#[test]
fn the_periods_stay_as_a_comment_and_a_job_that_never_repeats_never_waits() {
    let saved = saved_again(&read("tests/data/released/0.4-bank.yaml"));
    assert_has(
        &saved,
        &[
            "\n# periods:\n#   - {name: DAY, units: [\"CICS*\", DDF]}\n",
            "    waiting: 0\n",
        ],
    );
    let in_braces = saved_again("{tables: [], periods: [{name: P, units: []}]}");
    assert_has(&in_braces, &["\n# periods: [{name: P, units: []}]\n"]);
    let unit =
        "units_of_recovery:\n- name: U\n  concurrency: 1\n  waiting: 4\n  repeats: no # why\n";
    assert_has(
        &saved_again(&format!("tables: []\n{unit}")),
        &["concurrency: 1\n  waiting: 0 # why\n"],
    );
}

#[test]
fn a_replayed_peak_becomes_history_if_it_was_no_floor() {
    let sources = |text: &str| {
        let peaks = scenario(&saved_again(text)).subscriptions[0].peaks.clone();
        Vec::from_iter(peaks.iter().map(|peak| peak.source.to_string()))
    };
    let text = read("tests/data/released/0.4-edited-peaks.yaml");
    assert_eq!(sources(&text), ["import", "import", "replay"]);
    // Without the backlog, those peaks were what held the size up.
    assert_eq!(
        sources(&text.replace("cover_backlog: true", "cover_backlog: false")),
        ["replay"; 3]
    );
}
