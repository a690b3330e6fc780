//! The manual's commands run, and nothing that is generated is stale.

use std::fmt::Write;
use std::fs;

use ratatui::style::{Color, Modifier};
use serde_json::Value;
use stageplan::store::Document;

use crate::support::screen::COLOURED;
use crate::support::screen::Screen;
use crate::support::{files_in, in_repository, plan, read};

const GENERATED: &str = "<!-- generated -->\n";

#[track_caller]
fn assert_current(path: &str, wanted: &str) {
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(in_repository(path), wanted).unwrap();
    }
    assert!(
        read(path) == wanted,
        "{path} is stale: run INSTA_UPDATE=always cargo test"
    );
}

#[track_caller]
fn assert_page_ends_with(path: &str, ending: &str) {
    assert_current(
        path,
        &[
            read(path).split_once(GENERATED).unwrap().0,
            GENERATED,
            ending,
        ]
        .concat(),
    );
}

fn pages() -> impl Iterator<Item = (std::path::PathBuf, String)> {
    let paths = files_in("docs")
        .into_iter()
        .chain([in_repository("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
}

#[cfg(unix)]
#[test]
fn the_manuals_commands_print_what_it_says() {
    for (path, page) in pages() {
        let folder = crate::support::Folder::new();
        let mut output = String::new();
        for shared in ["scenarios", "tests"] {
            std::os::unix::fs::symlink(in_repository(shared), folder.path(shared)).unwrap();
        }
        for (language, block) in blocks(&page) {
            if language == "sh" && !block.starts_with("cargo ") {
                let ran = folder.shell(block);
                assert_eq!(ran.code, 0, "{path:?}: {block}{}", ran.err);
                output = ran.out;
            } else if language == "text" {
                crate::support::assert_has(&output, &Vec::from_iter(block.lines()));
            }
        }
    }
}

#[test]
fn the_manuals_scenarios_load_and_its_links_lead_somewhere() {
    for (path, page) in pages() {
        for (_, yaml) in blocks(&page).filter(|(language, _)| *language == "yaml") {
            assert!(plan(yaml).require_complete().is_ok());
        }
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                path.with_file_name(link).exists(),
                "{path:?} links to {link}"
            );
        }
    }
}

#[test]
fn the_schema_is_current() {
    assert_current(
        "assets/scenario.schema.json",
        &stageplan::store::json_schema(),
    );
}

fn key_lists(title: &str, path: &str, object: &Value) -> String {
    let mut list = format!("\n### {title}\n\n");
    let mut inner = String::new();
    for (key, schema) in object["properties"].as_object().unwrap() {
        let required = object["required"].as_array().unwrap();
        let default = match &schema["default"] {
            _ if required.contains(&key.as_str().into()) => " (required)".into(),
            Value::Null => String::new(),
            value => format!(" (`{}`)", value.to_string().trim_matches('"')),
        };
        let meaning = schema["description"].as_str().unwrap().replace('*', "\\*");
        writeln!(list, "- `{key}`{default}: {meaning}").unwrap();
        let record = schema.get("items").unwrap_or(schema);
        // A log's columns have their table in logs.md.
        if record.get("properties").is_some() && key != "columns" {
            inner += &key_lists(&format!("`{path}{key}`"), &format!("{path}{key}."), record);
        }
    }
    list + &inner
}

#[test]
fn the_scenario_reference_is_current() {
    let schema = serde_json::from_str(&stageplan::store::json_schema()).unwrap();
    assert_page_ends_with("docs/scenario.md", &key_lists("The top level", "", &schema));
}

#[test]
fn the_screenshot_is_current() {
    const CELL: (usize, usize) = (9, 18);
    const PAPER: &str = "#1b1e24";
    let mut screen = Screen::of(Document::worked_example().unwrap(), COLOURED);
    let buffer = screen.resize(110, 32).press("> >").buffer();
    let width = 110 * CELL.0;
    let height = 32 * CELL.1;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-8 -8 {} {}' font-size='15' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace'>\n<rect x='-8' y='-8' \
         width='100%' height='100%' fill='{PAPER}'/>\n",
        width + 16,
        height + 16
    );
    for (line, y) in buffer.content.chunks(110).zip((0..).step_by(CELL.1)) {
        let mut x = 0;
        for run in line.chunk_by(|one, next| one.style() == next.style()) {
            let text = String::from_iter(run.iter().map(|cell| cell.symbol()));
            let length = run.len() * CELL.0;
            let mut ink = match run[0].fg {
                Color::Red => "#f47067",
                Color::Green => "#7bd88f",
                Color::Yellow => "#e5c07b",
                Color::Cyan => "#61c6d9",
                Color::LightBlue => "#6cb6ff",
                Color::LightCyan => "#96e6f0",
                Color::LightRed => "#ff938a",
                Color::Magenta => "#d2a8ff",
                _ if run[0].modifier.contains(Modifier::DIM) => "#8b93a1",
                _ => "#dde1e8",
            };
            if run[0].modifier.contains(Modifier::REVERSED) {
                writeln!(
                    svg,
                    "<rect x='{x}' y='{y}' width='{length}' height='{}' fill='{ink}'/>",
                    CELL.1
                )
                .unwrap();
                ink = PAPER;
            }
            if !text.trim().is_empty() {
                let bold = if run[0].modifier.contains(Modifier::BOLD) {
                    " font-weight='bold'"
                } else {
                    ""
                };
                let text = maud::html!((text.replace(' ', "\u{a0}"))).into_string();
                let y = y + 14;
                writeln!(
                    svg,
                    "<text x='{x}' y='{y}' textLength='{length}' fill='{ink}'{bold}>{text}</text>"
                )
                .unwrap();
            }
            x += length;
        }
    }
    assert_current("assets/screenshot.svg", &(svg + "</svg>\n"));
}
