//! Where the statements of DDL start and end, in scripts, programs and jobs.

use crate::support::{Folder, assert_has, scenario};

fn lengths_in(ddl: &str) -> Result<String, String> {
    let folder = Folder::with("tables: []");
    folder.write("in", ddl);
    let ran = folder.run("import tables in --into s.yaml");
    let tables = scenario(&folder.read("s.yaml")).tables;
    let lengths = tables
        .iter()
        .map(|table| format!("{}={}", table.name, table.record_length));
    if ran.code == 0 {
        Ok(Vec::from_iter(lengths).join(" "))
    } else {
        Err(ran.err)
    }
}

#[test]
fn a_statement_ends_at_any_terminator_or_at_the_next_whatever_that_is() {
    let others = [
        "UPDATE S.A SET D = DATE('2026-01-05')",
        "INSERT INTO S.A VALUES (1)",
        "DELETE FROM S.A WHERE D < CURRENT DATE",
        "SELECT CAST(N AS CHAR(9)) TIME FROM S.A",
        "COMMIT",
        "CALL P(DATE('2026-01-05'))",
        "DROP VIEW S.DATE",
        "BEGIN\n DECLARE V INT;\n DECLARE W CHAR(3);\nL1:LOOP SET V = 1; END LOOP;\nEND",
        "DECLARE GLOBAL TEMPORARY TABLE T (N INT) ON COMMIT DROP TABLE",
        "GRANT SELECT, UPDATE ON S.A TO PUBLIC",
    ];
    for end in [";", "", "@", " @", "\n@", "#", "!", "$ -- done", "\n/"] {
        for other in others {
            let statements = [
                "CREATE TABLE S.A (N# INT NOT NULL)",
                other,
                "CREATE TABLE S.B LIKE S.A",
                other,
                "CREATE TABLE S.C (N INT) IN DB.TS",
                "ALTER TABLE S.B ADD D DATE NOT NULL",
                other,
                "DROP TABLE S.C",
            ];
            let ddl = statements
                .map(|statement| format!("{statement}{end}\n"))
                .concat();
            assert_eq!(lengths_in(&ddl), Ok("S.A=12 S.B=16".into()), "{ddl}");
        }
    }
}

#[test]
fn a_program_or_a_job_gives_all_its_tables_and_nothing_else() {
    let embedded = "EXEC SQL DECLARE S.A TABLE (N INT NOT NULL) END-EXEC.\n";
    for (ddl, lengths) in [
        ("DECLARE S.B TABLE (N INT);".to_owned(), "S.B=13"),
        (
            format!("declare S.B\n table (N int);\n{embedded}"),
            "S.B=13 S.A=12",
        ),
        (
            format!("{embedded}EXEC\n SQL DECLARE B TABLE (N INT) END-EXEC."),
            "S.A=12 B=13",
        ),
        (
            format!("{embedded}CREATE TABLE S.B (N INT);"),
            "S.A=12 S.B=13",
        ),
        (
            format!("DISPLAY \"EXEC SQL FAILED\"\n/* EXEC SQL it's */\n{embedded}"),
            "S.A=12",
        ),
        (
            format!("{embedded}EXEC SQL FETCH C INTO :CREATE, :WS-RENAME-TO END-EXEC"),
            "S.A=12",
        ),
        (
            "EXEC SQL DECLARE LATER TABLE (N INT) END-EXEC".into(),
            "LATER=13",
        ),
        (
            "CREATE TABLE TABLE1 (N INT); RENAME TABLE1 TO T#".into(),
            "T#=13",
        ),
        (
            "CREATE TABLE A (N INT);\nLOAD DATA INTO TABLE A (N POSITION(1) INTEGER)".into(),
            "A=13",
        ),
        (
            "CREATE TABLE A (N INT);\nALTER TABLE A ADD FOREIGN KEY (N) REFERENCES B ON\nDELETE \
            CASCADE ADD\nCALL DATE"
                .into(),
            "A=18",
        ),
    ] {
        assert_eq!(lengths_in(&ddl), Ok(lengths.into()), "{ddl}");
    }
    let counted = |count| {
        format!("{embedded}/* THE NUMBER OF COLUMNS DESCRIBED BY THIS DECLARATION IS {count} */\n")
    };
    assert_eq!(lengths_in(&counted(1)), Ok("S.A=12".into()));
    assert_has(
        &lengths_in(&(counted(1) + &counted(2))).unwrap_err(),
        &["line 4", "2 columns"],
    );
}
