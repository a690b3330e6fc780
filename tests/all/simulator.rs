//! The compare's simulator, as a person drives it.

use crate::support::screen::Screen;
use crate::support::{scenario, shipped};

#[test]
fn the_vendors_example_is_taught_at_a_glance() {
    let mut screen = Screen::shipped("missed-records");
    screen.shows(&[
        "1,500 records, 500 new since Mon",
        "101-150 moved into Mon's bins",
        "!!!",
    ]);
    screen
        .press("Left")
        .shows(&["1,000 records", "ADVSUBSET(10 *NONE 1 1)"])
        .lacks("!!!");
}

#[test]
fn one_key_switches_between_none_and_an_interleave() {
    let mut screen = Screen::shipped("missed-records");
    screen
        .press("Space")
        .shows(&["with *CALC", "0 missed"])
        .lacks("!!!");
    screen.press("Space").shows(&["with *NONE", "!!!"]);
    assert_eq!(screen.app.scenario(), &scenario(&shipped("missed-records")));
}

#[test]
fn a_typed_record_shows_its_bins_and_its_fate() {
    let mut screen = Screen::shipped("missed-records");
    screen
        .type_in(120)
        .shows(&["bin 2", "bin 1", "Record 120 is never read"]);
    screen
        .press("Esc")
        .type_in(200)
        .shows(&["Record 200 is read on Tue, in bin 2."]);
}

#[test]
fn a_missed_night_is_caught_up_and_the_standing_schedule_stays() {
    let mut screen = Screen::shipped("order-system");
    screen.resize(140, 40).tab("Compare").press("F5");
    let standing = screen.app.scenario().clone();
    screen.press("Right Right m").wait_for_the_job();
    screen.shows(&["Wed, 3 of 7, missed", "To catch up"]);
    assert_eq!(screen.app.scenario(), &standing);
    screen.press("m").lacks("To catch up");
}

#[test]
fn the_main_screen_plays_the_cycle_and_edits_tonights_bins() {
    let mut screen = Screen::example();
    screen
        .press("> >")
        .shows(&["Wed, 3 of 7", "ADVSUBSET(100 *CALC 21 30)"]);
    screen.press("BackTab Right Right").answer(25);
    screen.shows(&["ADVSUBSET(100 *CALC 21 25)", "No run has bins 26-30"]);
}
