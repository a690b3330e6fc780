//! Evidence that shows only the least that is needed never says "keep".

use crate::support::{Folder, assert_has};

const SITE: &str =
    "tables: [{name: A, record_length: 720}]\nsubscriptions: [{name: S, tables: ['*']}]\n";
const WHOLE: &str =
    "ur,op,table,rows,time\n1,I,A,100,2026-10-01 10:00\n1,commit,,,2026-10-01 10:05\n";

/// The action, and whether `check` fails with `lower-bound`.
fn verdict(folder: &Folder) -> (String, bool) {
    let check = folder.run("check s.yaml");
    let action = folder.json("export s.yaml")["staging"]["action"]
        .as_str()
        .unwrap()
        .to_owned();
    (
        action,
        check.code == 1 && check.out.contains("error lower-bound"),
    )
}

fn import(folder: &Folder, text: &str) {
    folder.write("in.csv", text);
    folder.ok("import all in.csv --into s.yaml --skip-unknown-tables");
}

#[test]
fn a_log_that_is_not_whole_leaves_the_cap_unproven_until_a_whole_one_comes() {
    for (log, reason) in [
        (
            "CCID,ENTTYP,OBJECT,TIMSTAMP\n7,PT,A,2026-01-01-01.00.00\n".to_owned(),
            "audit-records",
        ),
        (
            format!("{WHOLE}2,I,A,1,2026-10-01 09:00\n2,commit,,,2026-10-01 09:00\n"),
            "times-go-back",
        ),
        (format!("{WHOLE}2,I,B,1,\n2,commit,,,\n"), "skipped-table"),
        (format!("{WHOLE}2,I,A,10,\n"), "cut-transaction"),
        (
            WHOLE.replace("1,commit", "9,commit,,,\n1,commit"),
            "cut-transaction",
        ),
    ] {
        let folder = Folder::with(SITE);
        import(&folder, &log);
        assert_has(&folder.read("s.yaml"), &[&format!("lower_bound: {reason}")]);
        assert_eq!(verdict(&folder), ("unproven".into(), true), "{log}");
        for format in ["text", "config"] {
            let page = folder
                .ok(&format!("export s.yaml --format {format}"))
                .to_lowercase();
            assert!(
                page.contains("unproven") && !page.contains("no change"),
                "{page}"
            );
        }
        import(&folder, WHOLE);
        assert_eq!(verdict(&folder), ("keep".into(), false), "{log}");
    }
}

#[test]
fn a_small_transaction_that_is_open_at_the_end_is_ordinary() {
    let folder = Folder::with(SITE);
    import(&folder, &format!("{WHOLE}2,I,A,9,\n"));
    assert_eq!(verdict(&folder), ("keep".into(), false));
}

#[test]
fn a_mark_at_the_cap_counts_twice_and_marks_need_no_units() {
    for (mark, required, is_at_cap) in [
        ("1959999999", 1_959_999_999u64, false),
        ("1960000000", 4_000_000_000, true),
        ("2G", 4_000_000_000, true),
        ("2200000000", 4_000_000_000, false),
    ] {
        let folder = Folder::with(SITE);
        import(
            &folder,
            &format!("subscription,date,peak\nS,2026-09-30,{mark}\n"),
        );
        assert_eq!(
            folder.json("export s.yaml")["staging"]["required_bytes"],
            required
        );
        assert_eq!(verdict(&folder).1, is_at_cap, "{mark}");
        assert_eq!(
            folder
                .ok("export s.yaml --brief")
                .contains("already reached the cap"),
            is_at_cap
        );
        folder.ok("export s.yaml -o s.xlsx");
    }
}

#[test]
fn a_mark_at_the_old_cap_is_remembered_until_a_later_one_comes() {
    let folder = Folder::with(SITE);
    let marks = "subscription,date,peak\nS,2026-09-30,2G\n";
    import(&folder, marks);
    folder.write(
        "s.yaml",
        folder.read("s.yaml") + "staging: {configured: 5G}\n",
    );
    import(&folder, marks);
    assert_eq!(verdict(&folder), ("unproven".into(), true));
    import(&folder, "subscription,date,peak\nS,2026-10-31,3G\n");
    assert_eq!(verdict(&folder), ("keep".into(), false));
}
