//! The keyword in force: its two values, and the member that it is read from.

use crate::support::{Folder, assert_has, resaved, scenario};

const WORK: &str = "tables: [{name: T, record_length: 720}]
units_of_recovery: [{name: U, concurrency: 1, changes: [{table: T, inserts: 1000}]}]
";

#[test]
fn the_groups_in_force_are_the_default_of_completed_groups() {
    for (options, keyword) in [
        ("configured: 4G", "(11M,10)"),
        ("configured: (4G,100)", "(110M,100)"),
        ("configured: (4g, 100)\n  completed_groups: 5", "(6M,5)"),
    ] {
        let folder = Folder::with(&format!(
            "{WORK}staging:\n  cover_backlog: true\n  {options}\n"
        ));
        let staging = &folder.json("export s.yaml")["staging"];
        assert_eq!(staging["keyword"], format!("MAXSUBSCRSTAGESIZE={keyword}"));
        assert_eq!(staging["cap_bytes"], 4_000_000_000u64);
    }
}

fn configured_by(member: impl AsRef<[u8]>) -> Option<String> {
    let folder = Folder::with(&format!("{WORK}staging: {{headroom_percent: 5}}\n"));
    folder.write("in/CHCDBM65", member);
    folder.write("in/tables.csv", "name,record_length\nT,720\n");
    folder.ok("export s.yaml -o in/keyword.cfg");
    folder.ok("export s.yaml --format config -o in/keyword");
    folder.ok("import all in --into s.yaml");
    let configured = scenario(&folder.read("s.yaml")).staging.configured;
    configured.map(|values| values.to_string())
}

#[test]
fn a_saved_member_gives_the_keyword_and_our_own_export_never_does() {
    let numbered = format!(
        "{:72}00000200\n{:72}00000300\n",
        "  MAXSUBSCRSTAGESIZE=(4G,", "  100),"
    );
    for (member, values) in [
        (
            "* MAXSUBSCRSTAGESIZE=(1G,5)\nDB2 SSID=DB2P,\n  MAXSUBSCRSTAGESIZE=(4G,100),\n  X=1\n",
            Some("(4G,100)"),
        ),
        (
            "DB2 SSID=DB2P,maxsubscrstagesize=4000m,X=(1,2)\n",
            Some("4G"),
        ),
        (
            "* From stageplan, for s.yaml.\nDB2 SSID=DB2P,\nMAXSUBSCRSTAGESIZE=(,20)\n",
            Some("(2G,20)"),
        ),
        (&numbered, Some("(4G,100)")),
        ("db2 maxsubscrstagesize=( 4g , 100 )\n", Some("(4G,100)")),
        ("We could try MAXSUBSCRSTAGESIZE=(9G,10) next week.\n", None),
    ] {
        for saved in resaved(member) {
            assert_eq!(configured_by(saved).as_deref(), values, "{member}");
        }
    }
}

#[test]
fn two_members_that_differ_are_refused() {
    let folder = Folder::with(WORK);
    folder.write("in/new", "MAXSUBSCRSTAGESIZE=(8G,10)\n");
    folder.write("in/old", "MAXSUBSCRSTAGESIZE=(4G,10)\n");
    assert_has(
        &folder.refused("import all in --into s.yaml"),
        &["in/new", "in/old"],
    );
}
