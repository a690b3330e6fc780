//! Every format shows the same figures, and keeps names as text.

use std::fs;
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use stageplan::quantity::Count;
use stageplan::text::join;

use crate::support::{
    Folder, assert_has, exported, files_in, plan, shipped, shipped_with, unwrapped,
};

const AWKWARD: [&str; 5] = [
    "=1+1",
    "<script>alert(1)</script>",
    "a|b *c* [d](e)",
    "say \"hi\", it's",
    "two\nlines",
];

pub fn awkward_names() -> String {
    let rows = |row: fn(String) -> String| AWKWARD.map(|name| row(format!("{name:?}"))).concat();
    let tables = rows(|name| format!("- {{name: {name}, record_length: 100, records: 50}}\n"));
    let units = rows(|name| {
        format!("- {{name: {name}, concurrency: 2, changes: [{{table: {name}, inserts: 3}}]}}\n")
    });
    format!("name: \"</title>\\nEND=1\"\ntables:\n{tables}units_of_recovery:\n{units}")
}

fn text(yaml: &str, format: &str) -> String {
    String::from_utf8(exported(&plan(yaml), format).unwrap()).unwrap()
}

/// The values of every sheet, and the formulas.
fn workbook(yaml: &str) -> (Vec<Data>, Vec<String>) {
    let mut book = Xlsx::new(Cursor::new(exported(&plan(yaml), "xlsx").unwrap())).unwrap();
    let mut values = vec![];
    let mut formulas = vec![];
    for name in book.sheet_names() {
        values.extend(
            book.worksheet_range(&name)
                .unwrap()
                .used_cells()
                .map(|(_, _, cell)| cell.clone()),
        );
        formulas.extend(
            book.worksheet_formula(&name)
                .unwrap()
                .used_cells()
                .map(|(_, _, cell)| cell.clone()),
        );
    }
    (values, formulas)
}

/// Each row of each sheet, as a line.
fn workbook_lines(yaml: &str) -> String {
    let mut book = Xlsx::new(Cursor::new(exported(&plan(yaml), "xlsx").unwrap())).unwrap();
    let mut lines = String::new();
    for (_, sheet) in book.worksheets() {
        for row in sheet.rows() {
            lines += &format!("{}\n", join(row, " "));
        }
    }
    lines
}

/// Each figure of the JSON, with a word that must stand on the same line as it.
fn labelled_figures(json: &serde_json::Value) -> Vec<(String, u64)> {
    let mut figures = vec![];
    for (label, pointer) in [
        ("TotalChangeVolume", "/staging/total_change_volume"),
        ("Required bytes", "/staging/required_bytes"),
        ("Recommended bytes", "/staging/recommended_bytes"),
        ("overed", "/compare/covered_records"),
        ("missed", "/compare/missed_records"),
        ("Records a message, in", "/load/input_records_per_message"),
        ("Records a message, out", "/load/output_records_per_message"),
        ("Bytes used, out", "/load/output_block_bytes"),
    ] {
        figures.extend(
            json.pointer(pointer)
                .map(|figure| (label.into(), figure.as_u64().unwrap())),
        );
    }
    for (list, keys) in [
        ("/staging/units", "change_volume total_bytes"),
        (
            "/staging/subscriptions",
            "total_change_volume retained_bytes backlog_bytes required_bytes",
        ),
        ("/compare/tables", "covered_records missed_records"),
        ("/compare/runs", "records bytes repositions"),
    ] {
        for row in json
            .pointer(list)
            .into_iter()
            .flat_map(|rows| rows.as_array().unwrap())
        {
            let name = row["name"].as_str().unwrap_or_default();
            figures.extend(
                keys.split(' ')
                    .map(|key| (name.into(), row[key].as_u64().unwrap())),
            );
        }
    }
    figures
}

fn shows(line: &str, figure: u64) -> bool {
    let grouped = line.split(|c: char| !c.is_ascii_digit() && c != ',');
    let mut numbers = grouped
        .map(|run| run.trim_matches(','))
        .chain(line.split(|c: char| !c.is_ascii_digit()));
    numbers.any(|number| number == figure.to_string() || number == Count(figure).to_string())
}

#[test]
fn every_format_shows_each_figure_beside_its_name() {
    for file in [files_in("scenarios"), files_in("tests/data/released")].concat() {
        let yaml = fs::read_to_string(file).unwrap();
        let json: serde_json::Value = serde_json::from_str(&text(&yaml, "json")).unwrap();
        let findings = json["findings"].as_array().unwrap().iter();
        let codes = findings.map(|finding| finding["code"].as_str().unwrap());
        let words: Vec<&str> = codes.chain(json["staging"]["keyword"].as_str()).collect();
        let pages = ["text", "markdown", "html", "csv"].map(|format| text(&yaml, format));
        for page in pages.iter().chain([&workbook_lines(&yaml)]) {
            assert_has(page, &words);
            for (label, figure) in labelled_figures(&json) {
                let is_shown = page
                    .lines()
                    .any(|line| shows(line, figure) && line.replace("\\#", "#").contains(&label));
                assert!(is_shown, "{label} {figure} in {page}");
            }
        }
    }
}

#[test]
fn the_worked_examples_exports_read_as_they_should() {
    for (name, format) in [("text", "text"), ("config", "config"), ("cl", "cl")] {
        insta::assert_snapshot!(name, text(&shipped("worked-example"), format));
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let yaml = awkward_names();
    let html = text(&yaml, "html");
    assert_has(
        &html,
        &[
            "&lt;script&gt;alert(1)&lt;/script&gt;",
            "&lt;/title&gt;",
            "<svg",
        ],
    );
    assert!(
        ["<script", "src=", "url(", "@import", "<link"]
            .iter()
            .all(|active| !html.contains(active))
    );

    let markdown = text(&yaml, "markdown");
    assert_has(&markdown, &[r"a\|b \*c\* \[d\]"]);
    assert!(!markdown.contains("<script>") && !markdown.contains("two\nlines"));

    let csv = text(&yaml, "csv");
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    assert!(
        rows.iter()
            .flatten()
            .all(|cell| !cell.starts_with(['=', '+', '-', '@']))
    );
    assert_eq!([&rows[0][1], &rows[4][1]], ["'=1+1", "two\nlines"]);

    let (values, formulas) = workbook(&yaml);
    assert!(
        AWKWARD
            .iter()
            .all(|name| values.contains(&Data::String((*name).into())))
    );
    assert!(
        formulas.len() > 15
            && formulas
                .iter()
                .all(|formula| !formula.contains("1+1") && !formula.contains("<script"))
    );

    let config = text(&yaml, "config");
    assert!(config.lines().all(|line| line.len() <= 71));
    assert_eq!(
        Vec::from_iter(config.lines().filter(|line| !line.starts_with('*'))),
        ["MAXSUBSCRSTAGESIZE=(1M,10)"]
    );
}

#[test]
fn a_schedule_by_day_number_gets_plain_commands() {
    let runs = "[{day: 1, first: '*FIRST', last: 5}, {day: 3}, {day: 15, first: 6, last: '*LAST'}]";
    let cl = text(
        &format!("tables: []\ncompare: {{data_group: A B C, subsets: 10, runs: {runs}}}"),
        "cl",
    );
    assert_eq!(
        (
            cl.matches("\nCMPFILDTA DGDFN(A B C)").count(),
            cl.matches("ADDJOBSCDE JOB").count()
        ),
        (2, 0)
    );
    assert_has(
        &cl,
        &["/* Day 1:", "/* Day 15:", "ADVSUBSET(10 *CALC 6 10)"],
    );
    assert!(cl.lines().all(|line| line.len() <= 80));
}

#[test]
fn cl_refuses_what_is_missing_or_would_break_out() {
    for (from, to, message) in [
        ("  data_group: APP SYSA SYSB\n", "", "data_group"),
        (", start: \"08:00\"", "", "start"),
        ("APP SYSA SYSB", "APP) DLTLIB LIB(X", "data_group"),
        (
            "subsets: 100",
            "subsets: 100\n  extra_parameters: A(1)) JOBQ(X",
            "extra_parameters",
        ),
        (
            "subsets: 100",
            "subsets: 100\n  extra_parameters: \"A(1) /* x\"",
            "extra_parameters",
        ),
        (
            "subsets: 100",
            "subsets: 100\n  extra_parameters: \"A(1)\\nDLTLIB X\"",
            "extra_parameters",
        ),
        ("name: IBM's worked example", "name: a */ DLTLIB X", "name"),
    ] {
        let refusal = exported(&plan(&shipped_with("worked-example", &[(from, to)])), "cl")
            .map(String::from_utf8);
        assert_has(&refusal.unwrap_err().to_string(), &[message]);
    }
}

#[test]
fn the_order_systems_cl_names_its_library_and_removes_what_it_adds() {
    let folder = Folder::with(&shipped("order-system"));
    folder.ok("schedule s.yaml --write");
    let cl = folder.ok("export s.yaml --format cl");
    let counts = [
        "CMD(MIMIX/CMPFILDTA",
        "JOBD(MIMIX/MXAUDIT)",
        "\nRMVJOBSCDE",
        "\nMONMSG",
    ]
    .map(|part| cl.matches(part).count());
    assert_eq!(counts, [7, 7, 14, 14]);
    for added in cl
        .lines()
        .filter_map(|line| line.strip_prefix("ADDJOBSCDE "))
    {
        let removal = format!(
            "RMVJOBSCDE {} ENTRYNBR(*ALL)",
            added.split(' ').next().unwrap()
        );
        assert!(cl.find(&removal).unwrap() < cl.find(added).unwrap());
    }
    let scheduled = folder.read("s.yaml");
    for (from, to) in [
        ("library: MIMIX", "library: 7MIMIX"),
        ("library: MIMIX", "library: MIMIX_TOO_LONG"),
        ("library: MIMIX", "library: A) DLTLIB(B"),
        ("MIMIX/MXAUDIT", "A/B/C"),
        ("MIMIX/MXAUDIT", "MIMIX/STRAßE"),
        ("ORDERS SYSA", "1ORDERS SYSA"),
    ] {
        folder.write("s.yaml", scheduled.replace(from, to));
        assert_has(
            &unwrapped(&folder.refused("export s.yaml --format cl")),
            &["IBM i wouldn't accept"],
        );
    }
}

#[test]
fn commands_in_markdown_stand_in_a_fence_that_no_name_can_close() {
    let yaml = crate::support::read("tests/data/cases/markdown-script.yaml").replace("x()", "```");
    let page = text(&yaml, "markdown");
    let parts = Vec::from_iter(page.split("\n````\n"));
    assert_eq!(
        Vec::from_iter(parts.iter().map(|part| part.contains("<script>"))),
        [false, true, false]
    );
}

#[test]
fn a_prefix_keeps_two_data_groups_entries_apart() {
    let with = |prefix: &str| {
        Folder::with(&shipped_with(
            "worked-example",
            &[(
                "compare:\n",
                &format!("compare:\n  entry_prefix: {prefix}\n"),
            )],
        ))
    };
    let cl = with("dg2").ok("export s.yaml --format cl");
    assert_has(&cl, &["RMVJOBSCDE JOB(DG2MON)", "ADDJOBSCDE JOB(DG2MON)"]);
    assert!(!cl.contains("CMPMON"), "{cl}");
    for bad in ["TOOLONG", "2A", "'A) X'"] {
        assert_has(
            &with(bad).refused("export s.yaml --format cl"),
            &["up to 5 letters"],
        );
    }
}
