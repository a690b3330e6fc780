//! The inputs in tests/data/cases, each held to its row of expected.csv.

use crate::support::{Folder, in_repository, read, resaved, scenario};

#[test]
fn every_case_has_its_one_outcome() {
    let base = read("tests/data/cases/base.yaml");
    let expected = read("tests/data/cases/expected.csv");
    let mut wrong = Vec::new();
    for row in expected.lines().skip(1) {
        let [file, kind, right, named, flags] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        assert!(
            right.is_empty() != named.is_empty(),
            "{file} must have one outcome"
        );
        let bytes = std::fs::read(in_repository(&format!("tests/data/cases/{file}"))).unwrap();
        let others = str::from_utf8(&bytes).map(resaved).unwrap_or_default();
        for saved in others.into_iter().chain([bytes]) {
            let folder = Folder::with(&base);
            folder.write(file, saved);
            let ran = folder.run(&match kind {
                "replay" => format!("replay s.yaml {file} --format json {flags}"),
                _ => format!("import {kind} {file} --into s.yaml {flags}"),
            });
            let holds = if ran.code == 0 {
                let is_right = |figure| match kind {
                    "replay" => has_key(&ran.out, figure),
                    _ => has_figure(&folder, figure),
                };
                !right.is_empty() && right.split(' ').all(is_right)
            } else {
                let cause = ran.err.replacen(file, "", 1);
                ran.code == 2 && names(&cause, named) && folder.read("s.yaml") == base
            };
            if !holds {
                wrong.push(format!("{file}: {}{}", ran.out, ran.err));
            }
        }
    }
    wrong.dedup();
    assert!(expected.lines().count() > 40);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// `a & b` needs both, `a|b` either, and `!a` must not be said.
fn names(message: &str, wanted: &str) -> bool {
    let is_said = |words: &str| {
        let words = words.replace("the line", ", line ").to_lowercase();
        message.to_lowercase().contains(&words)
    };
    let holds = |part: &str| match part.strip_prefix('!') {
        Some(unwanted) => !is_said(unwanted),
        None => part.split('|').any(is_said),
    };
    !wanted.is_empty() && wanted.split(" & ").all(holds)
}

fn has_key(json: &str, figure: &str) -> bool {
    let (key, value) = figure.split_once('=').unwrap();
    let json: serde_json::Value = serde_json::from_str(json).unwrap();
    json[key].to_string().replace("true", "1") == value
}

fn has_figure(folder: &Folder, figure: &str) -> bool {
    let (name, value) = figure.split_once('=').unwrap();
    let value: Option<u64> = value.parse().ok();
    if name == "total" {
        return folder.json("export s.yaml")["staging"]["total_change_volume"].as_u64() == value;
    }
    let tables = scenario(&folder.read("s.yaml")).tables;
    let table = tables.iter().find(|table| table.name.as_str() == name);
    table.map(|table| table.record_length.0) == value
}
