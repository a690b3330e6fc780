//! The shape of the source: its layers, the imports between its files, and their length.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;

use crate::support::in_repository;

/// From the bottom up. A module may use only those in earlier rows.
const ROWS: [&str; 10] = [
    "quantity",
    "text",
    "scenario",
    "staging compare load",
    "plan",
    "report",
    "clock",
    "store import export",
    "tui",
    "cli",
];
/// The rows up to this one touch no file, clock or terminal.
const LAST_PURE: &str = "report";
const OUTSIDE: [&str; 10] = [
    "std::fs",
    "std::io",
    "std::time",
    "std::env",
    "std::process",
    "std::thread",
    "jiff::Zoned",
    "crossterm",
    "ratatui",
    "println",
];

type ModulePath = Vec<String>;

/// One file, without its tests.
#[derive(Default)]
struct Source {
    lines: usize,
    /// Each name that a `use` brings in, and its path.
    imports: BTreeMap<String, ModulePath>,
    /// Every path in its code.
    mentions: Vec<ModulePath>,
}

impl Source {
    fn import(&mut self, mut prefix: ModulePath, tree: &syn::UseTree) {
        let (name, item) = match tree {
            syn::UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.import(prefix, &path.tree);
            }
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.import(prefix.clone(), item);
                }
                return;
            }
            syn::UseTree::Glob(_) => panic!("a glob hides what is imported"),
            syn::UseTree::Name(name) => (&name.ident, &name.ident),
            syn::UseTree::Rename(rename) => (&rename.rename, &rename.ident),
        };
        if item != "self" {
            prefix.push(item.to_string());
        }
        let name = if name == "self" {
            prefix.last().unwrap().clone()
        } else {
            name.to_string()
        };
        self.imports.insert(name, prefix);
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let before = self.imports.clone();
        self.import(vec![], &item.tree);
        // A private import is used, if only by a macro. A re-export may not be.
        if matches!(item.vis, syn::Visibility::Inherited) {
            let new = self
                .imports
                .keys()
                .filter(|name| !before.contains_key(*name));
            self.mentions.extend(new.map(|name| vec![name.clone()]));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.push(
            path.segments
                .iter()
                .map(|part| part.ident.to_string())
                .collect(),
        );
        syn::visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

struct Sources(BTreeMap<ModulePath, Source>);

impl Sources {
    fn read() -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.add(&in_repository("src"), &[]);
        sources
    }

    fn add(&mut self, folder: &Path, module: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let mut module = module.to_vec();
            if name != "mod" {
                module.push(name.to_owned());
            }
            if path.is_dir() {
                self.add(&path, &module);
            } else if module != ["lib"] && module != ["main"] {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.split("#[cfg(test)]").next().unwrap();
                let mut source = Source {
                    lines: code.lines().count(),
                    ..Source::default()
                };
                source.visit_file(&syn::parse_file(code).unwrap());
                self.0.insert(module, source);
            }
        }
    }

    /// The file that defines what `path` names in the file `from`, through any re-exports.
    fn home_of(&self, from: &[String], path: &[String]) -> ModulePath {
        let Some((first, rest)) = path.split_first() else {
            return from.to_vec();
        };
        let child = [from, std::slice::from_ref(first)].concat();
        let import = self
            .0
            .get(from)
            .and_then(|source| source.imports.get(first));
        match (first.as_str(), import) {
            ("crate", _) => self.home_of(&[], rest),
            ("super", _) => self.home_of(&from[..from.len() - 1], rest),
            _ if self.0.contains_key(&child) => self.home_of(&child, rest),
            (_, Some(import)) if import[0] != *first => {
                self.home_of(from, &[import, rest].concat())
            }
            _ => from.to_vec(),
        }
    }

    fn used_by(&self, module: &ModulePath) -> BTreeSet<ModulePath> {
        let source = &self.0[module];
        // A lone name that isn't imported is a variable, even if a file has that name too.
        let is_item = |path: &&ModulePath| path.len() > 1 || source.imports.contains_key(&path[0]);
        let homes = source
            .mentions
            .iter()
            .filter(is_item)
            .map(|path| self.home_of(module, path));
        homes
            .filter(|home| home != module && !home.is_empty())
            .collect()
    }
}

fn row_of(module: &str) -> usize {
    let row = ROWS
        .iter()
        .position(|row| row.split(' ').any(|name| name == module));
    row.unwrap_or_else(|| panic!("no row has `{module}`"))
}

#[test]
fn a_module_imports_only_from_the_rows_below_its_own() {
    let sources = Sources::read();
    assert!(sources.0.len() > 100);
    for module in sources.0.keys() {
        for used in sources.used_by(module) {
            assert!(
                used[0] == module[0] || row_of(&used[0]) < row_of(&module[0]),
                "{module:?} imports {used:?}"
            );
        }
    }
}

#[test]
fn the_lower_rows_touch_no_file_clock_or_terminal() {
    for (module, source) in &Sources::read().0 {
        for path in source.imports.values().chain(&source.mentions) {
            let path = path.join("::");
            let is_outside = OUTSIDE.iter().any(|outside| path.starts_with(outside));
            assert!(
                !is_outside || row_of(&module[0]) > row_of(LAST_PURE),
                "{module:?} uses {path}"
            );
            assert!(
                !path.starts_with("granit_parser") || module[0] == "store",
                "{module:?} uses {path}"
            );
        }
    }
}

#[test]
fn no_file_is_over_400_lines_before_its_tests() {
    let sources = Sources::read();
    let long: Vec<_> = sources
        .0
        .iter()
        .filter(|(_, source)| source.lines > 400)
        .map(|(module, _)| module)
        .collect();
    assert!(long.is_empty(), "{long:?}");
}

/// A file may use the `mod.rs` above it, and that one the files in its folder.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = Sources::read();
    let mut left = BTreeMap::new();
    for module in sources.0.keys() {
        let mut used = sources.used_by(module);
        used.retain(|other| !module.starts_with(other) && !other.starts_with(module));
        left.insert(module, used);
    }
    while let Some((&module, _)) = left.iter().find(|(_, used)| used.is_empty()) {
        left.remove(module);
        for used in left.values_mut() {
            used.remove(module);
        }
    }
    assert!(
        left.is_empty(),
        "these are in a circle, or lead to one: {:?}",
        left.keys()
    );
}
