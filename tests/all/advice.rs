//! A request can be carried out as it is written, and no page gives two pieces of advice.

use crate::support::screen::Screen;
use crate::support::{Folder, assert_has, codes, plan, sample_site, unwrapped};

/// Two subscriptions each need 1,000 bytes for each of the rows.
fn site(rows: u64, options: &str) -> String {
    format!(
        "tables: [{{name: T, record_length: 720}}]
units_of_recovery: [{{name: U, concurrency: 1, waiting: 0, changes: [{{table: T, inserts: {rows}}}]}}]
subscriptions: [{{name: ONE, tables: [T]}}, {{name: TWO, tables: [T]}}]
staging:
  headroom_percent: 0
  {options}
"
    )
}

fn editing(yaml: &str) -> Screen {
    Screen::open(&Folder::with(yaml).path("s.yaml"))
}

fn request(yaml: &str) -> String {
    unwrapped(&Folder::with(yaml).ok("export s.yaml --brief"))
}

#[test]
fn stg64limit_follows_the_cap_that_will_be_in_force() {
    for (rows, limit) in [(1000, 16), (9_000_000, 18)] {
        let yaml = site(rows, "configured: 8G");
        let export = Folder::with(&yaml).json("export s.yaml");
        assert_eq!(
            export["staging"]["stg64limit_bytes"],
            limit * 1_000_000_000u64
        );
        assert_has(&request(&yaml), &[&format!("STG64LIMIT needs {limit}G")]);
    }
}

#[test]
fn the_request_shows_both_values_and_any_change_of_groups() {
    assert_has(
        &request(&site(1000, "configured: (8G,100)")),
        &["No change needed", "stays at (8G,100)"],
    );
    let fewer = "configured: (8G,100)\n  completed_groups: 5";
    assert_has(
        &request(&site(9_000_000, fewer)),
        &["from (8G,100), to (9G,5)", "groups, from 100 to 5"],
    );
    let page = request(&site(1000, fewer));
    assert_has(
        &page,
        &["Lower the completed groups", "from (8G,100), to (8G,5)"],
    );
    assert!(!page.contains("No change"));
}

#[test]
fn the_way_back_is_spelt_as_the_keyword_takes_it() {
    for (given, spelt) in [
        ("7500M", "7500M"),
        ("2097152K", "2097152K"),
        ("1000G", "1000G"),
        ("1.5G", "1500M"),
        ("1T", "1000G"),
        ("2GiB", "2147483648"),
    ] {
        let page = request(&site(2_000_000_000, &format!("configured: {given}")));
        assert_has(
            &page,
            &[
                &format!("Restore the JCL and both members, with a size of {spelt},"),
                "save CHCDBMxx",
                "restart the CDC address space",
                "LOB and XML",
            ],
        );
    }
}

#[test]
fn a_mark_far_above_the_cap_is_never_answered_with_that_cap() {
    let yaml = site(1000, "").replace("name: ONE,", "name: ONE, observed_peak: 5G,");
    assert!(codes(&plan(&yaml)).contains(&"cap-unknown"));
    let page = request(&yaml);
    assert_has(
        &page,
        &[
            "(2G,10) is not in force",
            "unless its size is already larger",
            "Restore the JCL and both members, and restart",
        ],
    );
    assert!(!codes(&plan(&format!("{yaml}  configured: 8G"))).contains(&"cap-unknown"));
}

#[test]
fn the_sample_site_agrees_with_its_cap_and_names_each_peaks_source() {
    let folder = sample_site();
    folder.ok("import all site --into s.yaml");
    assert!(!folder.run("check s.yaml").out.contains("warning"));
    let page = unwrapped(&folder.ok("export s.yaml --brief"));
    assert_has(
        &page,
        &[
            "from (4G,10), to (22G,10)",
            "A replayed log has already passed it",
            "4.56 GB replayed",
        ],
    );
}

#[test]
fn our_own_keyword_is_not_near_the_cap() {
    assert!(!codes(&plan(&site(8_900_000, "configured: (9G,10)"))).contains(&"near-cap"));
    assert!(codes(&plan(&site(8_900_000, "configured: 9200M"))).contains(&"near-cap"));
}

#[test]
fn an_export_replaces_an_earlier_one_but_no_input() {
    let folder = Folder::with(&crate::support::shipped("worked-example"));
    for (name, text) in [
        ("marks.csv", "subscription,date,peak\nALL,2026-01-05,1G\n"),
        ("other.txt", "tables: []\n"),
        ("flow.yaml", "{tables: []}\n"),
        ("member.cfg", "MAXSUBSCRSTAGESIZE=(4G,10)\n"),
    ] {
        folder.write(name, text);
        assert_has(
            &folder.refused(&format!("export s.yaml --format text -o {name}")),
            &[name, "is kept"],
        );
        assert_eq!(folder.read(name), text);
    }
    for format in [
        "csv", "json", "xlsx", "config", "cl", "html", "markdown", "text", "csv",
    ] {
        folder.ok(&format!("export s.yaml --format {format} -o out.csv"));
    }
}

#[test]
fn thousands_of_units_fit_a_workbook() {
    let unit = |number| {
        format!(
            "  - {{name: A_LONG_NAME_OF_A_UNIT_{number}, concurrency: 1, changes: [{{table: T, inserts: 1}}]}}\n"
        )
    };
    let units = String::from_iter((0..2500).map(unit));
    let yaml = format!("tables: [{{name: T, record_length: 720}}]\nunits_of_recovery:\n{units}");
    let bytes = crate::support::exported(&plan(&yaml), "xlsx").unwrap();
    let mut book: calamine::Xlsx<_> = calamine::Reader::new(std::io::Cursor::new(bytes)).unwrap();
    let spaces = calamine::Reader::worksheet_range(&mut book, "Subscriptions").unwrap();
    assert_eq!(spaces[(1, 2)].to_string(), "2500000");
    for sheet in calamine::Reader::sheet_names(&book) {
        // Excel refuses a workbook that has a formula of over 8,192 characters.
        let formulas = calamine::Reader::worksheet_formula(&mut book, &sheet).unwrap();
        assert!(formulas.cells().all(|(_, _, formula)| formula.len() < 8192));
    }
}

#[test]
fn diff_counts_the_moves_that_are_too_small_to_matter() {
    let folder = Folder::with(&site(1_000_000, ""));
    folder.write("new.yaml", site(1_000_100, ""));
    let text = folder.ok("diff s.yaml new.yaml");
    assert!(
        text.contains("--all shows 4 small moves.") && !text.contains("inserts"),
        "{text}"
    );
    assert_has(
        &folder.ok("diff s.yaml new.yaml --all"),
        &["inserts", "ONE"],
    );
    folder.write("new.yaml", site(1_100_000, ""));
    assert!(!folder.ok("diff s.yaml new.yaml").contains("small move"));
}

#[test]
fn the_headline_and_the_request_follow_a_replay_that_passed_the_cap() {
    let mut screen = editing(&site(1000, ""));
    let folder = Folder::with(&site(1000, ""));
    let log = folder.write("log.csv", "ur,op,table,rows\n1,I,T,4000000\n1,C,,\n");
    screen
        .shows(&["(1M,10) is enough"])
        .press("Alt+4")
        .answer(log.to_str().unwrap())
        .wait_for_the_job();
    screen
        .shows(&["Raise to (5G,10). The replayed log needs 4.00 GB"])
        .lacks("is enough")
        .lacks("(1M,10)");
    screen
        .tab("Workload")
        .shows(&["For the log, raise to MAXSUBSCRSTAGESIZE=(5G,10)"])
        .lacks("is enough");
    let page = folder.ok("export s.yaml --brief --trace log.csv");
    assert!(
        page.contains("Unproven") && !page.contains("No change"),
        "{page}"
    );
}

#[test]
fn a_new_warning_comes_before_an_old_error() {
    let mut screen = editing(&site(1000, "").replace("tables: [T]}]", "tables: [T, NONE]}]"));
    screen
        .shows(&["error: `NONE`"])
        .press("Right Right Right Right")
        .answer("10");
    screen.shows(&["warning (+1): This size assumes a program change"]);
}

#[test]
fn enter_on_a_list_adds_to_it() {
    let mut screen =
        editing(&site(1000, "").replace("720}]", "720}, {name: V, record_length: 1}]"));
    screen.press("] Right Right Right Right Enter").answer("V");
    assert_eq!(
        screen.app.scenario().subscriptions[0].tables.to_string(),
        "T, V"
    );
}

#[test]
fn the_main_grids_show_the_remedy_and_the_estimate_has_its_own_page() {
    let mut screen = Screen::shipped("worked-example");
    screen
        .resize(200, 50)
        .shows(&["Commit every", "ChangeVolume"])
        .lacks("Average %")
        .lacks("Filtered %");
    screen
        .command("practical estimate")
        .press("Right")
        .answer("50")
        .shows(&["Average %", "Filtered %", "Practical estimate"]);
    assert_eq!(
        screen.app.scenario().units_of_recovery[0]
            .average_percent
            .to_string(),
        "50"
    );
}

#[test]
fn the_export_menu_starts_with_the_request_and_lacks_absent_planners() {
    let mut screen = editing(&site(1000, ""));
    screen
        .press("Ctrl+e")
        .lacks("load script")
        .lacks("compare jobs")
        .press("Enter")
        .shows(&["request.html"]);
}

#[test]
fn with_no_configured_nothing_speaks_of_a_current_cap_and_ibms_figure_is_everywhere() {
    let folder = Folder::with(&crate::support::shipped("worked-example"));
    folder.write("t.csv", "name,record_length\ntable_1,1200\n");
    for command in [
        "check s.yaml",
        "diff s.yaml s.yaml",
        "what-if s.yaml",
        "fit s.yaml --budget 500M",
        "outage s.yaml ALL",
        "import all t.csv --into s.yaml",
        "export s.yaml --brief",
        "export s.yaml --format config",
    ] {
        let text = unwrapped(&folder.ok(command).replace("\n*", "\n"));
        assert_has(&text, &["575,400,000", "gives (600M,10)"]);
        assert!(
            !text.contains("current cap") && !text.contains("ALL needs"),
            "{text}"
        );
    }
    assert_has(
        &folder.ok("check s.yaml"),
        &["(600M,10) is enough. IBM's default of 2G already covers it."],
    );
    let staging = &folder.json("export s.yaml")["staging"];
    assert_eq!(staging["formula_keyword"], "MAXSUBSCRSTAGESIZE=(600M,10)");
}

#[test]
fn pasting_the_config_export_never_lowers_a_configured_cap() {
    for (options, values) in [
        ("configured: 85G", "(85G,10)"),
        ("configured: 1G", "(1500M,10)"),
        ("", "(1500M,10)"),
    ] {
        let config = Folder::with(&site(1_500_000, options)).ok("export s.yaml --format config");
        assert!(
            config.ends_with(&format!("\nMAXSUBSCRSTAGESIZE={values}\n")),
            "{config}"
        );
    }
}
