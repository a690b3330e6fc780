//! What the screen looks like, at every size and in every theme.

use ratatui::style::{Color, Modifier};
use stageplan::store::Document;
use stageplan::tui::Theme;

use crate::support::screen::COLOURED;
use crate::support::screen::Screen;
use crate::support::{Folder, in_repository, read, shipped};

fn as_opened(name: &str) -> Screen {
    let path = in_repository(&format!("scenarios/{name}.yaml"));
    Screen::of(Document::open(&path).unwrap(), COLOURED)
}

#[test]
fn each_tab_looks_as_it_should() {
    for (width, height) in [(80, 24), (140, 40)] {
        let mut screens = String::new();
        for (name, keys) in [
            ("worked-example", ""),
            ("bank", "]"),
            ("bank", "] ]"),
            ("bank", "F8"),
            ("order-system", "Tab Tab Tab Right Right"),
            ("order-system", "["),
            ("missed-records", ""),
            ("parallel-load", ""),
            ("parallel-load", "Down Space"),
            ("worked-example", "Ctrl+p e m p t y Enter"),
        ] {
            screens += &format!(
                "{}\n",
                as_opened(name).resize(width, height).press(keys).text()
            );
        }
        insta::assert_snapshot!(format!("{width}x{height}"), screens);
    }
}

#[test]
fn two_hundred_partitions_stay_readable() {
    let folder = Folder::with(&crate::load::with_200_partitions());
    Screen::open(&folder.path("s.yaml")).shows(&[
        "200 downstream",
        "200 imports",
        "bottleneck",
        "more",
    ]);
}

#[test]
fn an_empty_member_has_no_map() {
    let mut screen = Screen::shipped("missed-records");
    screen
        .resize(140, 40)
        .tab("Workload")
        .press("Tab Right Right")
        .type_in("0\t0\n")
        .shows(&["It has no records"]);
}

#[test]
fn the_plain_theme_is_ascii_without_colour_and_still_shows_the_selection() {
    let folder = Folder::with(&read("tests/data/released/0.1-every-key.yaml"));
    let mut screen = Screen::of(
        Document::open(&folder.path("s.yaml")).unwrap(),
        Theme {
            ascii: true,
            colour: false,
        },
    );
    for keys in ["", "]", "]", "]", "]", "]", "Down Space", "Ctrl+e"] {
        let buffer = screen.press(keys).buffer();
        assert!(screen.text().is_ascii(), "{}", screen.shows(&["> "]).text());
        assert!(
            buffer
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        assert!(
            buffer
                .content
                .iter()
                .any(|cell| cell.modifier.contains(Modifier::REVERSED))
        );
    }
}

#[test]
fn no_window_clips_a_number_into_another() {
    let mut screen = Screen::shipped("order-system");
    screen.resize(0, 0).buffer();
    screen.resize(40, 10).shows(&["60 x 16"]);
    for tab in ["Alt+1", "Alt+2"] {
        for width in 60..150 {
            let text = screen.resize(width, 30).press(tab).shows(&["3500M"]).text();
            for number in text
                .split(|c: char| !c.is_ascii_digit() && c != ',')
                .map(|run| run.trim_end_matches(','))
            {
                let is_part = |whole: &&str| {
                    *whole != number && (whole.starts_with(number) || whole.ends_with(number))
                };
                let wholes = [
                    "2,872,418,000",
                    "2,872,347,200",
                    "3,159,581,920",
                    "2,770,000,000",
                    "328,100,000",
                ];
                assert!(
                    number.len() < 5 || !wholes.iter().any(is_part),
                    "{number} in\n{text}"
                );
            }
        }
    }
}

#[test]
fn wide_characters_align_and_are_edited_whole() {
    let mut screen = Screen::example();
    screen
        .press("Enter")
        .type_in("注文e\u{301}")
        .press("Backspace Enter");
    assert_eq!(
        screen.app.scenario().units_of_recovery[0].name.as_str(),
        "注文"
    );
    screen.shows(&[">■  注文           50 ", " ■  UR_2          100 "]);
}

#[test]
fn a_db2_scenario_fits_80_by_24_and_says_nothing_of_compares() {
    let yaml = shipped("order-system");
    let folder = Folder::with(yaml.split("# Five 2-hour").next().unwrap());
    let mut screen = Screen::open(&folder.path("s.yaml"));
    screen.shows(&[
        "NEW_ORDER",
        "PURGE",
        "2,770,000,000",
        "FINANCE.PAYM",
        "(3500M,10)",
        "Units of recovery",
    ]);
    let text = screen.text();
    let about_compares = text
        .lines()
        .filter(|line| line.to_lowercase().contains("compare"));
    assert_eq!(about_compares.count(), 0);
    screen
        .press("Alt+5")
        .shows(&["nothing for that tab"])
        .press("?")
        .answer("add a compare")
        .shows(&["[Compare]"]);
    screen
        .press("Ctrl+z")
        .shows(&["[Workload]"])
        .lacks("Compare ");
}

#[test]
fn the_side_pane_has_the_figures_of_the_table_in_its_title() {
    let mut screen = Screen::example();
    screen.shows(&["table_1 with *CALC", "4,000,000 records"]);
    screen
        .press("Tab Tab Down")
        .shows(&["table_2 with *CALC", "1,500,000 records"]);
}

#[test]
fn a_scenario_opens_on_its_only_planner_and_the_top_line_gives_that_answer() {
    Screen::shipped("parallel-load")
        .shows(&["[Load]", "at best, limited by"])
        .lacks("No size yet");
    let mut screen = Screen::open(&in_repository("tests/data/cases/runs-overlap.yaml"));
    screen
        .resize(140, 40)
        .shows(&["[Compare]", "Longest run 41 h 41 min", "!!! 21:00-14:40+2"]);
    screen
        .press("Tab Right Right Right")
        .type_in("22:00-04:00\n");
    let run = &screen.app.scenario().compare.as_ref().unwrap().runs[0];
    assert_eq!(
        (
            run.start.unwrap().to_string(),
            run.window_minutes.unwrap().0
        ),
        ("22:00".into(), 360)
    );
    screen.shows(&["The Mon window is overrun already"]);
}

#[test]
fn every_tab_of_the_site_has_the_advice_and_no_empty_pane() {
    let folder = Folder::new();
    folder.copy_folder("scenarios/site", "site");
    let mut screen = Screen::open_folder(&folder.path("site"));
    screen.wait_for_the_job();
    let is_rule = |line: &str| line.starts_with(['╭', '├', '╰']);
    for (width, height) in [(80, 24), (120, 36), (200, 50)] {
        for keys in [
            "Alt+1", "Tab", "Alt+2", "F9", "F8", "Esc", "Alt+3", "Alt+4", "Tab", "Tab", "g",
        ] {
            let text = screen.resize(width, height).press(keys).text();
            let lines = Vec::from_iter(text.lines());
            assert!(lines[1].contains("Raise to"), "{text}");
            assert_eq!(text.matches("Raise to").count(), 1, "{text}");
            assert!(lines[1].contains("(22G,10)"), "{text}");
            for pair in lines.windows(2) {
                assert!(!(is_rule(pair[0]) && is_rule(pair[1])), "{text}");
            }
        }
        let text = screen.shows(&["passed the cap of 4G"]).text();
        let line_of = |part| text.lines().position(|line| line.contains(part)).unwrap();
        let chart = line_of("━ cap 4G") + 1 - line_of("Replayed peak: ");
        assert!(2 * chart >= usize::from(height), "{text}");
    }
}
