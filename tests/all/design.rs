//! The layers of the source.

use std::path::{Path, PathBuf};

use crate::support::in_repository;

/// From the bottom up. A module may use only those in earlier rows.
const ROWS: [&str; 9] = [
    "quantity",
    "text",
    "scenario",
    "staging compare load",
    "plan",
    "report",
    "store import export",
    "tui",
    "cli",
];
/// The rows up to this one touch no file, clock or terminal.
const LAST_PURE: &str = "report";

fn row_of(module: &str) -> usize {
    ROWS.iter()
        .position(|row| row.split(' ').any(|name| name == module))
        .unwrap_or_else(|| panic!("no row has `{module}`"))
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    path.read_dir().map_or(vec![path.into()], |entries| {
        entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect()
    })
}

#[test]
fn a_module_imports_only_from_the_rows_below_its_own() {
    let root = in_repository("src");
    for file in files_under(&root) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let source = std::fs::read_to_string(&file).unwrap();
        let module = path.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        for used in source
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphabetic()).next().unwrap())
        {
            assert!(
                used == module || row_of(used) < row_of(module),
                "{path:?} imports {used}"
            );
        }
        let up_to_the_root = "super::".repeat(path.iter().filter(|part| *part != "mod").count());
        assert!(
            !source.contains(&up_to_the_root),
            "{path:?} reaches the root without `crate::`"
        );

        let outside = [
            "std::fs",
            "std::io",
            "std::time",
            "std::env",
            "crossterm",
            "ratatui",
            "println!",
        ];
        assert!(
            row_of(module) > row_of(LAST_PURE) || !outside.iter().any(|name| source.contains(name)),
            "{path:?}"
        );
        assert!(
            module == "store" || !source.contains("serde_yaml"),
            "{path:?} uses serde_yaml"
        );
    }
}
