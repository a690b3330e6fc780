//! The public contract: commands, exit codes and JSON keys.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::unscheduled;
use crate::support::{Folder, assert_has, read, shipped, unwrapped};

fn key_paths(value: &Value, path: &str, paths: &mut BTreeSet<String>) {
    match value {
        Value::Object(keys) => keys
            .iter()
            .for_each(|(key, value)| key_paths(value, &format!("{path} {key}"), paths)),
        Value::Array(items) => items.iter().for_each(|item| key_paths(item, path, paths)),
        _ => _ = paths.insert(path.to_owned()),
    }
}

/// Keys may be added to this snapshot, and never removed.
#[test]
fn the_released_json_keys_remain() {
    let every_key = read("tests/data/released/0.1-every-key.yaml");
    let folder = Folder::with(&every_key.replace("splittable: false", "splittable: true"));
    folder.write("missed.yaml", shipped("missed-records"));
    folder.write(
        "t.csv",
        "ur,op,table,plan\n1,insert,SALES.ORDERS,P\n1,insert,X,P\n",
    );
    folder.write("bank.yaml", shipped("bank"));
    let mut paths = BTreeSet::new();
    for command in [
        "export s.yaml",
        "export missed.yaml",
        "check s.yaml",
        "export bank.yaml",
        "what-if bank.yaml",
        "fit s.yaml --budget 5M",
        "fit s.yaml --budget 3M",
        "diff missed.yaml s.yaml",
        "replay s.yaml t.csv --skip-unknown-tables",
    ] {
        let output =
            serde_json::from_str(&folder.run(&format!("{command} --format json")).out).unwrap();
        key_paths(&output, command.split(' ').next().unwrap(), &mut paths);
    }
    let manual = read("docs/json.md");
    for path in &paths {
        let key = path.rsplit(' ').next().unwrap();
        let is_explained =
            manual.contains(&format!("`{key}`")) || manual.contains(&format!(".{key}`"));
        assert!(is_explained, "{path} is not in docs/json.md");
    }
    insta::assert_snapshot!(Vec::from_iter(paths).join("\n"));
}

#[test]
fn a_missing_section_is_null() {
    let export = Folder::with("tables: []").json("export s.yaml");
    assert_eq!(
        ["staging", "compare", "load"].map(|key| export.get(key)),
        [Some(&Value::Null); 3]
    );
}

#[test]
fn check_fails_on_an_error_and_export_does_not() {
    let folder = Folder::with(&shipped("missed-records"));
    let check = folder.run("check s.yaml");
    assert_eq!(check.code, 1);
    assert_has(&check.out, &["error records-missed"]);
    assert_has(&folder.ok("export s.yaml"), &["101-150"]);
    assert_has(
        &Folder::with(&shipped("order-system")).ok("check s.yaml"),
        &["note near-cap"],
    );
}

#[test]
fn fit_writes_only_when_asked_and_diff_shows_what_it_did() {
    let folder = Folder::with(&shipped("order-system"));
    folder.write("old.yaml", shipped("order-system"));
    assert_eq!(folder.json("fit s.yaml --budget 4G")["fits_already"], true);
    assert_has(
        &folder.ok("fit s.yaml --budget 1G"),
        &["commit PURGE every 100,000 rows"],
    );
    let nothing = folder.run("fit s.yaml --budget 1M --write");
    assert_eq!(nothing.code, 1);
    assert_has(&nothing.out, &["NEW_ORDER"]);
    assert_eq!(folder.read("s.yaml"), shipped("order-system"));

    folder.ok("fit s.yaml --budget 1G --write");
    assert_eq!(
        folder
            .read("s.yaml")
            .replace("    commit_every: 104708\n", ""),
        shipped("order-system")
    );
    let diff = folder.json("diff old.yaml s.yaml");
    assert_eq!(diff["new_keyword"], "MAXSUBSCRSTAGESIZE=(1G,10)");
    let purge = &diff["units"][0];
    assert_eq!(
        [&purge["name"], &purge["new_total_bytes"]],
        [&json!("PURGE"), &json!(104_708 * 700)]
    );
    assert_has(
        &folder.ok("diff old.yaml s.yaml"),
        &["commit_every", "104,708"],
    );
    assert_has(
        &folder.ok("export s.yaml --format config"),
        &["* warning assumes-commit-change"],
    );
}

#[test]
fn schedule_writes_only_when_asked() {
    let folder = Folder::with(&unscheduled());
    assert_has(&folder.ok("schedule s.yaml"), &["0 missed"]);
    assert_eq!(folder.read("s.yaml"), unscheduled());
    folder.ok("schedule s.yaml --write");
    assert_eq!(folder.json("export s.yaml")["compare"]["missed_records"], 0);
}

#[test]
fn the_extension_picks_the_format_and_the_scenario_is_never_overwritten() {
    let folder = Folder::with(&shipped("worked-example"));
    folder.ok("export s.yaml -o report.MD");
    assert_eq!(
        folder.read("report.MD"),
        folder.ok("export s.yaml --format markdown")
    );
    assert_has(
        &folder.refused("export s.yaml -o report.xyz"),
        &["give --format"],
    );
    assert_has(
        &folder.refused("export s.yaml --format text -o ./s.yaml"),
        &["the scenario itself"],
    );
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("s.yaml", folder.path("link.txt")).unwrap();
        assert_has(
            &folder.refused("export s.yaml -o link.txt"),
            &["the scenario itself"],
        );
    }
    assert_eq!(folder.read("s.yaml"), shipped("worked-example"));
}

#[test]
fn bad_usage_exits_2_with_its_reason() {
    let folder = Folder::with("tables: []");
    for (command, message) in [
        ("", "stageplan export"),
        ("export missing.yaml", "missing.yaml"),
        ("export s.yaml --format pdf", "possible values"),
        ("export s.yaml --format config", "units of recovery"),
        ("export s.yaml --format cl", "compare"),
        ("export s.yaml --format oss", "load"),
        ("fit s.yaml --budget lots", "lots"),
        ("schedule s.yaml", "compare"),
    ] {
        assert_has(&folder.refused(command), &[message]);
    }
}

#[test]
fn the_built_in_pages_print() {
    let folder = Folder::new();
    assert_eq!(
        folder.ok("--version"),
        format!("stageplan {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert_has(
        &folder.ok("man"),
        &[".TH stageplan", "stageplan import log", "\\-\\-budget"],
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(
            &folder.ok(&format!("completions {shell}")),
            &["replay", "budget"],
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut export = std::process::Command::new(crate::support::PROGRAM);
    let ran = Folder::with(&shipped("order-system"))
        .execute(export.args(["export", "s.yaml"]).stdout(writer));
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
}

#[test]
fn fit_warns_when_only_very_frequent_commits_fit() {
    let folder = Folder::with(
        "tables: [{name: T, record_length: 720}]\n\
         units_of_recovery: [{name: U, concurrency: 1, changes: [{table: T, inserts: 9000}]}]",
    );
    let advice = |budget| unwrapped(&folder.ok(&format!("fit s.yaml --budget {budget}")));
    assert_has(&advice("1089K"), &["every 99 rows", "slow a program badly"]);
    assert_has(&advice("1100K"), &["every 100 rows"]);
    assert!(!advice("1100K").contains("badly"));
}

#[test]
fn check_goes_on_past_a_bad_file_and_gives_the_worst_exit_code() {
    let folder = Folder::with(&shipped("bank"));
    folder.write("a.yaml", shipped("worked-example"));
    folder.write("empty.yaml", "tables: []");
    folder.write("bad.yaml", "tabels: []");
    assert_eq!(folder.run("check a.yaml empty.yaml").code, 0);
    assert_eq!(folder.run("check s.yaml a.yaml").code, 1);
    let ran = folder.run("check bad.yaml s.yaml a.yaml empty.yaml");
    assert_eq!(ran.code, 2);
    assert_has(&ran.err, &["did you mean `tables`?"]);
    assert_has(
        &ran.out,
        &[
            "can't be read",
            "STG64LIMIT is at least 8800M",
            "no-workload",
        ],
    );
    let answer = folder.json("check a.yaml empty.yaml");
    assert_eq!(
        answer["scenarios"][0]["keyword"],
        "MAXSUBSCRSTAGESIZE=(600M,10)"
    );
    assert_eq!(answer["scenarios"][1]["findings"][0]["code"], "no-workload");
}
