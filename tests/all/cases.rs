//! The inputs in tests/data/cases, each held to its row of expected.csv.

use crate::support::{Folder, read, resaved, scenario};

#[test]
fn every_case_gives_its_right_result_or_names_its_fault() {
    let base = read("tests/data/cases/base.yaml");
    let expected = read("tests/data/cases/expected.csv");
    let mut wrong = Vec::new();
    for row in expected.lines().skip(1) {
        let [file, kind, right, named] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let text = read(&format!("tests/data/cases/{file}"));
        for saved in resaved(&text).into_iter().chain([text.into()]) {
            let folder = Folder::with(&base);
            folder.write(file, saved);
            let ran = folder.run(&format!("import {kind} {file} --into s.yaml"));
            let holds = if ran.code == 0 {
                !right.is_empty() && right.split(' ').all(|figure| has_figure(&folder, figure))
            } else {
                let cause = ran.err.replacen(file, "", 1);
                let names_it =
                    !named.is_empty() && cause.contains(&named.replace("the line", ", line "));
                ran.code == 2 && names_it && folder.read("s.yaml") == base
            };
            if !holds {
                wrong.push(format!("{file}: {}{}", ran.out, ran.err));
            }
        }
    }
    wrong.dedup();
    assert_eq!(expected.lines().count(), 37);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn has_figure(folder: &Folder, figure: &str) -> bool {
    let (name, value) = figure.split_once('=').unwrap();
    let value: u64 = value.parse().unwrap();
    if name == "total" {
        return folder.json("export s.yaml")["staging"]["total_change_volume"] == value;
    }
    let tables = scenario(&folder.read("s.yaml")).tables;
    tables
        .iter()
        .any(|table| table.name.as_str() == name && table.record_length.0 == value)
}
