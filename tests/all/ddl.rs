//! Record lengths from DDL.

use crate::support::{Folder, assert_has, read, resaved};

/// Each table's name and record length, and the import's summary.
fn import(ddl: impl AsRef<[u8]>) -> Result<(Vec<(String, u64)>, String), String> {
    let (scenario, account) = Folder::new().import_tables("schema.sql", ddl)?;
    Ok((
        scenario
            .tables
            .iter()
            .map(|table| (table.name.to_string(), table.record_length.0))
            .collect(),
        account,
    ))
}

#[track_caller]
fn length(ddl: &str) -> u64 {
    import(ddl).unwrap().0.last().unwrap().1
}

#[test]
fn ibms_sample_tables_come_out_of_their_jcl() {
    let jcl = read("tests/data/sample.jcl");
    let unnumbered: String = jcl
        .lines()
        .map(|card| format!("{}\n", card[..72].trim_end()))
        .collect();
    for text in resaved(&jcl)
        .into_iter()
        .chain([jcl.into(), unnumbered.into()])
    {
        let (tables, account) = import(text).unwrap();
        // DEPT: 8 + 66 + 2 nullable. EMP: 8 + 10 for the EDITPROC + 79 + 10 nullable.
        assert_eq!(
            tables,
            [("SAMPLE.DEPT".into(), 76), ("<OWNER>.EMP".into(), 107)]
        );
        assert_has(
            &account,
            &["Added 2 tables", "(SAMPLE.VDEPT, a view or an alias)"],
        );
    }
}

#[test]
fn each_type_has_its_size() {
    let sizes = "SMALLINT=2; INT=4; BIGINT=8; REAL=4; FLOAT(21)=4; FLOAT(22)=8; FLOAT=8; DOUBLE \
         PRECISION=8; DEC=3; NUMERIC(31,2)=16; DECIMAL(8)=5; DECFLOAT(16)=9; DECFLOAT=17; \
         DATE=4; TIME=3; TIMESTAMP=10; TIMESTAMP(0)=7; TIMESTAMP(9) WITH TIME ZONE=14; TIMESTAMP \
         WITHOUT TIME ZONE=10; CHAR=1; CHARACTER(9) FOR BIT DATA=9; BINARY(7)=7; CHAR \
         VARYING(20)=22; VARBINARY(20)=22; GRAPHIC(5)=10; VARGRAPHIC(5)=12; ROWID GENERATED \
         ALWAYS=19; XML=22; CLOB(1M)=25; BLOB(2 G) INLINE LENGTH 100=125; DBCLOB(1K) INLINE \
         LENGTH 100=225; DATE DEFAULT CURRENT DATE=4; VARCHAR(20 OCTETS)=22; GRAPHIC(5 \
         CODEUNITS16)=10";
    for (kind, bytes) in sizes.split("; ").map(|pair| pair.split_once('=').unwrap()) {
        let bytes: u64 = bytes.parse().unwrap();
        assert_eq!(
            length(&format!("CREATE TABLE T (C {kind} NOT NULL)")),
            8 + bytes,
            "{kind}"
        );
        assert_eq!(
            length(&format!("create table t (c {});", kind.to_lowercase())),
            9 + bytes,
            "{kind}"
        );
    }
}

#[test]
fn hidden_columns_count_once_and_lob_contents_are_mentioned() {
    let (tables, account) = import("CREATE TABLE T (A CLOB, B BLOB, C XML, D XML)").unwrap();
    assert_eq!(tables[0].1, 8 + 2 * 7 + 19 + 2 * 15 + 8);
    assert_has(
        &account,
        &["LOB and XML contents aren't counted in the record length of T."],
    );
    assert_eq!(
        length("CREATE TABLE T (A CLOB NOT NULL, R ROWID NOT NULL)"),
        8 + 6 + 19
    );
}

#[test]
fn later_statements_change_the_length() {
    let after = |more: &str| {
        length(&format!(
            "CREATE TABLE S.T (A INT NOT NULL, B CHAR(10) NOT NULL);\n{more}"
        ))
    };
    assert_eq!(after("ALTER TABLE S.T ADD COLUMN C DATE;"), 22 + 5);
    assert_eq!(
        after("ALTER TABLE s.t ADD C DATE ADD D TIME NOT NULL WITH DEFAULT;"),
        22 + 5 + 3
    );
    assert_eq!(
        after("ALTER TABLE S.T ADD CONSTRAINT K CHECK (A IS NOT NULL) DATA CAPTURE CHANGES;"),
        22
    );
    assert_eq!(
        after("ALTER TABLE S.T ALTER COLUMN B SET DATA TYPE VARCHAR(50);"),
        22 + 42
    );
    assert_eq!(after("ALTER TABLE S.T DROP COLUMN B RESTRICT;"), 12);
    assert_eq!(after("CREATE TABLE S.COPY LIKE S.T;"), 22);
    assert_eq!(
        after("CREATE TYPE MONEY AS DECIMAL(9,2); CREATE TABLE U (M MONEY NOT NULL);"),
        13
    );
}

#[test]
fn quoted_names_and_other_terminators_are_understood() {
    let ddl = "--#SET TERMINATOR @\nCREATE TABLE \"My S\".\"a;\"\"b\" (\"NOT NULL\" INT, \"PRIMARY\" \
         CHAR(2) DEFAULT ';)')@";
    assert_eq!(import(ddl).unwrap().0, [("My S.a;\"b".into(), 8 + 5 + 3)]);
}

#[test]
fn what_cannot_be_known_is_never_guessed() {
    for (ddl, message) in [
        (
            "CREATE TABLE T (\nA INT,\nB MONEY)",
            "line 3: unknown type MONEY",
        ),
        (
            "CREATE TABLE \"\" (A INT)",
            "line 1: this table has no name",
        ),
        ("CREATE TABLE T (A VARCHAR)", "VARCHAR needs its length"),
        (
            "CREATE TABLE T (A VARCHAR(10 CODEUNITS32))",
            "a number with no unit",
        ),
        ("CREATE TABLE T (A VARCHAR(4K))", "a number with no unit"),
        ("CREATE TABLE T (A CHAR(&LEN))", "CHAR needs its length"),
        (
            "CREATE TABLE T (A INT\nB CHAR(9))",
            "line 2: a comma seems to be missing before column B",
        ),
        ("CREATE TABLE T (A INT,\nB CHAR(9)", "never closes"),
        ("ALTER TABLE T ADD C INT", "no file has its CREATE TABLE"),
    ] {
        assert_has(&import(ddl).unwrap_err(), &[message]);
    }
}

#[test]
fn the_layout_of_a_mainframes_file_changes_nothing() {
    let lines = [
        "CREATE TABLE S.T (A INT NOT NULL,",
        " B CHAR",
        " (200) NOT NULL)",
        "-- wider",
        "ALTER TABLE S.T ADD C DATE;",
    ];
    let laid_out = |card: &dyn Fn(usize, &str) -> String| -> String {
        lines
            .iter()
            .enumerate()
            .map(|(at, line)| card(at + 1, line))
            .collect()
    };
    for ddl in [
        laid_out(&|at, line| format!("{line:72}{at:04}\n")),
        laid_out(&|at, line| format!("{line:72}{:>8}\n", at * 100)),
        laid_out(&|at, line| format!("{at:06} {line}\n")),
        laid_out(&|at, line| format!("{}{line:72}{at:08}\n", ["0", "1", " ", "-", " ", "+"][at])),
        laid_out(&|_, line| format!("{line}\u{85}")),
        laid_out(&|_, line| format!("{line}\n")).replace("CREATE", "# It's new\nCREATE"),
    ] {
        for file in resaved(&ddl) {
            assert_eq!(import(file).unwrap().0, [("S.T".into(), 217)], "{ddl}");
        }
    }
    let unended = "CREATE TABLE T (A INT)\nALTER TABLE T ADD B CHAR(9)\nCOMMENT ON TABLE T IS 'x'\nRENAME \
         T TO U";
    assert_eq!(
        import(unended.replace("RENAME", "RENAME TABLE")).unwrap().0,
        [("U".into(), 23)]
    );
}

#[test]
fn dclgen_is_read_in_cobol_and_in_pl_i() {
    let cobol = "000100* DCLGEN TABLE(S.T), the owner's copy\n000200     EXEC SQL DECLARE S.T \
         TABLE\n000300     ( A CHAR(6) NOT NULL,\n000400* B was here\n000500       C \
         DATE\n000600     ) END-EXEC.\n000700 01  DCLT. 10 A PIC X(6).\n";
    let pl_i = " /* DCLGEN TABLE(S.T) */\n EXEC SQL DECLARE S.T TABLE\n ( A CHAR(6) NOT NULL,\n C \
         DATE\n ) ;\n DCL 1 DCLT, 5 A CHAR(6), 5 C CHAR(10);\n";
    for file in [cobol, pl_i].into_iter().flat_map(resaved) {
        let (tables, account) = import(file).unwrap();
        assert_eq!(tables, [("S.T".into(), 19)]);
        assert_has(&account, &["Skipped nothing", "a length may be short"]);
    }
}

#[test]
fn an_archive_table_grows_with_its_table_until_they_part() {
    let ddl = "CREATE TABLE T (A CHAR(2) NOT NULL); CREATE TABLE R LIKE T; ALTER TABLE T ENABLE ARCHIVE USE R;
        ALTER TABLE T ADD B CHAR(9) ALTER A SET DATA TYPE CHAR(12); ALTER TABLE R ADD B CHAR(9);
        ALTER TABLE T DISABLE ARCHIVE; ALTER TABLE T ADD C DATE; CREATE TABLE GONE (A INT); DROP TABLE GONE;";
    let (tables, account) = import(ddl).unwrap();
    assert_eq!(tables, [("T".into(), 35), ("R".into(), 30)]);
    assert_has(
        &account,
        &["line 3 (GONE of line 3, which is dropped here)"],
    );
    assert_eq!(
        length("CREATE TABLE T (S NOT NULL GENERATED ALWAYS AS ROW BEGIN)"),
        21
    );
    assert_eq!(
        length("CREATE TABLE T (A CHAR(90)); DROP DATABASE D; CREATE TABLE T (A CHAR(9))"),
        18
    );
}

#[test]
fn what_may_hide_a_length_is_refused_and_the_rest_is_reported() {
    let after = |more: &str| import(format!("CREATE TABLE S.T (A CLOB, B CHAR(2));\n{more}"));
    for (more, message) in [
        (
            "ALTER TABLE S.T AD C CHAR(9)",
            "line 2: `C` seems to be a column",
        ),
        (
            "ALTER TABLE S.T ALTER B SET DAT TYPE CHAR(9)",
            "seems to be a column",
        ),
        (
            "ALTER TABLE S.T ALTER A SET INLINE LENGHT 90",
            "meant as SET INLINE LENGTH?",
        ),
        (
            "ALTER TABLE S.T ADD C CHAR VARYNG(90)",
            "`VARYNG` may change the length",
        ),
        (
            "ALTER TABLE S.T ADD C CHAR 90",
            "`90` may change the length",
        ),
        (
            "COMMIT\nALTR TABLE S.T ADD C DATE",
            "line 3: is `ALTR TABLE` meant as ALTER TABLE?",
        ),
        ("C CHAR(90));", "line 2: `C CHAR` starts no statement"),
        ("CREATE TABLE U (A INT, {{ audit }})", "placeholder"),
        ("CREATE TABLE U (A CHAR(2) CCSID 37)", "IBM i"),
        (
            "ALTER TABLE LIB/T ADD C DATE",
            "stageplan query --system ibm-i",
        ),
    ] {
        assert_has(&after(more).unwrap_err(), &[message]);
    }
    assert_eq!(
        after("ALTER TABLE T ADD C CHAR(90)").unwrap().0,
        after("ALTER TABLE S.T ADD C CHAR(90)").unwrap().0
    );
    let (_, account) =
        after("GRANT ALL ON S.T TO PUBLIC;\nFROB IT;\nALTER TABLE S.T ADD C INT SHINY").unwrap();
    assert_has(
        &account,
        &[
            "Skipped 2 items",
            "line 3 (`FROB IT`",
            "line 4 (only the word SHINY in column C)",
            "LOB_INLINE_LENGTH",
        ],
    );
}
