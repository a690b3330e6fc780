//! `import tables` and `import changes`, from sheets and listings.

use crate::support::read;
use rust_xlsxwriter::Workbook;
use stageplan::import::CATALOG_QUERY;
use stageplan::scenario::{Scenario, Table, TableId};

use crate::support::{Folder, assert_has, resaved, scenario, shipped};

const CATALOG: &str = "CREATOR,NAME,TYPE,RECLENGTH,CARDF\nSALES,ORDERS,T,1200,4.0E6\n\
    SALES,RECENT,V,0,-1\nSALES,NEW,T,80,-1.0E0\n";

fn catalog_tables() -> Scenario {
    scenario(
        "tables: [{name: SALES.ORDERS, record_length: 1200, records: 4000000}, {name: \
         SALES.NEW, record_length: 80}]",
    )
}

/// A workbook whose second sheet holds the rows, starting at C3.
pub fn workbook(rows: &str) -> Vec<u8> {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Cover").unwrap();
    let sheet = book.add_worksheet();
    for (line, row) in rows.lines().zip(2..) {
        for (cell, column) in line.split(',').zip(2..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_sheet_as_people_save_it_equals_a_clean_one() {
    let typed = [
        CATALOG.into(),
        CATALOG.replace(',', "\t"),
        CATALOG.replace(',', " ;  ").replace("4.0E6", "4 000 000"),
        CATALOG
            .replace("4.0E6", "\"4,000,000\"")
            .replace("CREATOR,NAME", " creator , Name")
            .replace(",V,", ",v,"),
        format!(
            "Tables, as of May\n\n{}\n,,,,\n3 record(s) selected.\n",
            CATALOG.replace('\n', "\n\n")
        ),
        "Table,Record length \
         (bytes),Records\nSALES.ORDERS,1_200,4000000\nSALES.NEW,80.0,\nTotal,1280,4000000\n"
            .into(),
    ];
    let files = typed
        .map(String::into_bytes)
        .into_iter()
        .chain(resaved(CATALOG))
        .chain([workbook(CATALOG)]);
    for (at, file) in files.enumerate() {
        assert_eq!(
            Folder::new().import_tables("tables", file).unwrap().0,
            catalog_tables(),
            "file {at}"
        );
    }
}

#[test]
fn ibm_i_members_count_their_deleted_records() {
    let sheet = "SYSTEM_TABLE_SCHEMA,SYSTEM_TABLE_NAME,SYSTEM_TABLE_MEMBER,ROW_LENGTH,NUMBER_ROWS,\
                 NUMBER_DELETED_ROWS\nLIB,ORD,ORD,90,100,7\nLIB,ORD,Y2025,90,50,0\n";
    let tables = "tables: [{name: LIB/ORD, record_length: 90, records: 107}, {name: LIB/ORD(Y2025), \
         record_length: 90, records: 50}]";
    assert_eq!(
        Folder::new().import_tables("i.csv", sheet).unwrap().0,
        scenario(tables)
    );
}

#[test]
fn an_import_keeps_comments_and_other_values_and_twice_equals_once() {
    let folder = Folder::with(&shipped("worked-example"));
    folder.write(
        "t.csv",
        "name,type,record_length\nTABLE_1,T,1300\nextra,T,50\nalias,A,0\n",
    );
    let account = folder.ok("import tables t.csv --into s.yaml");
    assert_has(
        &account,
        &[
            "Added 1 table: extra",
            "table_1 (record_length 1,200 -> 1,300)",
            "line 4 (alias, an alias)",
        ],
    );
    let expected = shipped("worked-example").replace("1200 ", "1300 ").replace(
        "growth_per_day: 5000\n",
        "growth_per_day: 5000\n  - name: extra\n    record_length: 50\n",
    );
    assert_eq!(folder.read("s.yaml"), expected);
    assert_has(
        &folder.ok("import tables t.csv --into s.yaml"),
        &["Added nothing", "Changed nothing"],
    );
    assert_eq!(folder.read("s.yaml"), expected);
}

#[test]
fn an_accent_matches_however_it_is_encoded() {
    let folder = Folder::with("tables: [{name: CAFÉ, record_length: 1}]");
    folder.write("t.csv", "name,record_length\ncafe\u{301},2\n");
    folder.ok("import tables t.csv --into s.yaml");
    assert_eq!(
        folder.read("s.yaml"),
        "version: 3\ntables: [{name: CAFÉ, record_length: 2}]"
    );
}

#[test]
fn a_failed_import_gives_its_reason_and_changes_nothing() {
    let changes = |rows: &str| {
        format!("unit,concurrency,table,inserts,updates,deletes\nNEW,1,table_1,1,1,1\n{rows}")
    };
    let folder = Folder::with(&shipped("worked-example"));
    for (kind, sheet, message) in [
        (
            "tables",
            "NAME,AVGROWLEN\nA,10\n".into(),
            "AVGROWLEN is an average, compressed length",
        ),
        (
            "tables",
            "name,record_length\nA,10\nB,1,200\n".into(),
            "line 3: this row has more cells",
        ),
        (
            "tables",
            "name;record_length\nA;10\n\nB;1.200\n".into(),
            "line 4: record_length",
        ),
        (
            "tables",
            "name,record_length\nA,10\na,20\n".into(),
            "also on line 2",
        ),
        (
            "tables",
            "name,record_length\n\"A,10\nB,20\n".into(),
            "never closes",
        ),
        (
            "tables",
            "name,records\nA,10\n".into(),
            "needs a record length",
        ),
        ("tables", "one,two\n1,2\n".into(), "no header row"),
        ("tables", String::new(), "empty"),
        (
            "tables",
            "name,Record length (KB)\nA,2\n".into(),
            "`Record length (KB)` is scaled",
        ),
        (
            "tables",
            "name,records,Max record length\ntable_1,1,9000\n".into(),
            "meant as `record_length`?",
        ),
        (
            "changes",
            changes("").replace("inserts", "Inserts (in thousands)"),
            "is scaled",
        ),
        (
            "changes",
            changes("").replace("inserts", "Inserts ['000s]"),
            "is scaled",
        ),
        (
            "changes",
            changes("").replace("updates", "udpates"),
            "is the column `udpates` meant as `updates`?",
        ),
        (
            "changes",
            changes("").replace("deletes", "Rows deleted"),
            "meant as `deletes`?",
        ),
        (
            "changes",
            changes("").replace("concurrency", "Max concurrency"),
            "meant as `concurrency`?",
        ),
        (
            "changes",
            changes("Nightly batch\n,,table_2,1,,\n"),
            "line 4: name this row's unit: line 3 may be",
        ),
        (
            "changes",
            changes(",,x,1,,\n,,y,1,,\n"),
            "no record length is known for x, y",
        ),
        (
            "changes",
            changes("NEW,2,table_2,1,,\n"),
            "on line 2, with another concurrency",
        ),
        ("changes", changes(",,TABLE_1,1,,\n"), "on line 2 too"),
        (
            "changes",
            changes("OTHER,,table_1,1,,\n"),
            "needs a concurrency",
        ),
        (
            "changes",
            changes(",,table_2,9000000000000000000,,\n"),
            "can't be imported",
        ),
    ] {
        folder.write("bad.csv", sheet);
        assert_has(
            &folder.refused(&format!("import {kind} bad.csv --into s.yaml")),
            &["bad.csv", message],
        );
        assert_eq!(folder.read("s.yaml"), shipped("worked-example"));
    }
    folder.refused("import tables bad.csv --into new.yaml");
    assert!(!folder.path("new.yaml").exists());
}

#[test]
fn a_listing_is_read_whole_or_not_at_all() {
    let rows = [
        "COUNT:2:END",
        "ROW:T:1200:4000000:SALES.ORDERS:END",
        "ROW:T:80:-1:SALES.NEW:END",
    ];
    let import = |rows: &[&str]| {
        let lines = rows
            .iter()
            .map(|row| format!("1PAGE 1\n---------+---------+\n  1_| SPLAN:{row}     |\n"));
        Folder::new().import_tables(
            "spufi.txt",
            format!("{CATALOG_QUERY}{}", lines.collect::<String>()),
        )
    };
    assert_eq!(import(&rows).unwrap().0, catalog_tables());
    assert_has(
        &import(&rows[..2]).unwrap_err(),
        &["cut short, at 1 of 2 tables"],
    );
    assert_has(
        &import(&rows[1..]).unwrap_err(),
        &["cut short, before its row count"],
    );
    assert_has(
        &import(&[rows[0], &rows[1][..25], rows[2]]).unwrap_err(),
        &["this line was cut short"],
    );
    assert_eq!(Folder::new().ok("query"), CATALOG_QUERY);
    assert!(CATALOG_QUERY.lines().all(|line| line.len() <= 72));
}

#[test]
fn changes_may_leave_a_units_name_blank_under_its_first_row() {
    let sheet = "Unit,Concurrency,Table,Inserts,Updates,Deletes\nUR_1,50,table_1,100,100,\nUR_2,100,TABLE_2,-,1 \
         000,0\nUR_3,25,table_1,200,200,200\n,,table_2,200,200,200\n";
    for file in resaved(sheet).into_iter().chain([workbook(sheet)]) {
        let folder = Folder::with(
            "tables: [{name: table_1, record_length: 1200}, {name: table_2, record_length: 2100}]",
        );
        folder.write("changes", file);
        folder.ok("import changes changes --into s.yaml");
        assert_eq!(
            folder.json("export s.yaml")["staging"]["total_change_volume"],
            575_400_000
        );
    }
}

#[test]
fn remarks_between_changes_and_absent_columns_are_reported() {
    let folder =
        Folder::with("tables: [{name: A, record_length: 20}, {name: B, record_length: 20}]");
    folder.write(
        "c.csv",
        "unit,concurrency,table,Inserts (max rows),date\nU,1,A,1\n# also\n,,B,2\nBatch \
         jobs\nV,10,A,4\n,,B,8\n",
    );
    let account = folder.ok("import changes c.csv --into s.yaml");
    assert_has(
        &account,
        &[
            "line 3 (# also), line 5 (Batch jobs)",
            "no `updates` column",
            "no `deletes` column",
        ],
    );
    assert_eq!(
        folder.json("export s.yaml")["staging"]["total_change_volume"],
        300 * (1 + 2) + 10 * 300 * (4 + 8)
    );
}

#[test]
fn our_own_csv_comes_back_in_unchanged() {
    for yaml in [shipped("order-system"), crate::exports::awkward_names()] {
        let folder = Folder::with(&yaml);
        folder.ok("export s.yaml -o out.csv");
        folder.ok("import changes out.csv --into s.yaml");
        assert_eq!(folder.read("s.yaml"), yaml);
        folder.ok("import changes out.csv --into new.yaml");
        assert_eq!(
            scenario(&folder.read("new.yaml")).units_of_recovery,
            scenario(&yaml).units_of_recovery
        );
    }
}

#[test]
fn a_record_length_of_32k_is_32_768() {
    let typed = scenario("tables: [{name: A, record_length: 32K}]");
    assert_eq!(typed.tables[0].record_length.0, 32_768);
    assert_eq!(
        Folder::new()
            .import_tables("t.csv", "name,record_length\nA,32 kb\n")
            .unwrap()
            .0,
        typed
    );
    let mut doubled = typed.clone();
    doubled
        .type_into(&[TableId(0).at(Table::RECORD_LENGTH)], "=2*16K")
        .unwrap();
    assert_eq!(doubled, typed);
}

#[test]
fn titles_and_unread_columns_are_reported() {
    let sheet = "Estate in May\nname,record_length,Team,Pages\nA,10,x,3\n";
    for file in [sheet.into(), workbook(sheet)] {
        let (_, account) = Folder::new().import_tables("t", file).unwrap();
        assert_has(
            &account,
            &[
                "(above the header: Estate in May)",
                "Ignored 2 columns: Team, Pages.",
            ],
        );
    }
}

#[test]
fn a_count_in_doubt_is_refused_however_the_sheet_is_saved() {
    let head = "unit,concurrency,table,inserts,updates,deletes";
    let folder =
        Folder::with("tables: [{name: A, record_length: 20}, {name: B, record_length: 20}]");
    for (sheet, message) in [
        (
            format!("{head}\nU,1,A,1,0,0\n〃,1,B,1,0,0\n"),
            "line 3: unit: `〃` looks like a ditto mark",
        ),
        (
            format!("{head}\nU,1,A,1,0,0\n\",1,B,1,0,0\n\",1,A,9,0,0\n"),
            "line 3: a double quote opens here",
        ),
        (
            format!("{head}\nU,1,A,5,000,0\n"),
            "if `5,000` is one number",
        ),
        (
            format!("{head},Notes\nU,1,A,1,200,0,7\n"),
            "if `1,200` is one number",
        ),
        (
            format!("Rows (x1000)\n{head}\nU,1,A,5,0,0\n"),
            "line 1: `Rows (x1000)` says",
        ),
        (format!("{head} (10^3)\nU,1,A,5,0,0\n"), "is scaled"),
        (format!("{head} [mean]\nU,1,A,5,0,0\n"), "isn't a maximum"),
        (
            format!("{head},Peak concurrency\nU,1,A,5,0,0,40\n"),
            "`Peak concurrency` is larger than `concurrency`",
        ),
    ] {
        for file in resaved(&sheet) {
            folder.write("c.csv", file);
            assert_has(
                &folder.refused("import changes c.csv --into s.yaml"),
                &[message],
            );
        }
    }
    for harmless in [
        format!("Top 1,000 jobs of 2 million, in May\n{head}\nU,1,A,1,200,300\n"),
        format!(
            "{head},Avg inserts,Last updated,Note\nU,1,A,9,0,0,2,2026-01-02,\"two, short\nlines\"\n"
        ),
    ] {
        folder.write("c.csv", harmless);
        folder.ok("import changes c.csv --into s.yaml");
    }
}

#[test]
fn a_quote_in_a_log_cannot_swallow_rows() {
    let folder = Folder::with("tables: [{name: A, record_length: 20}]");
    let start = "ur,op,table,note\n1,I,A,\n1,I,A,\"5 inch\n";
    for rest in ["1,I,A,\n", "1,I,A,\"\n1,commit,,\n"] {
        for file in resaved(&format!("{start}{rest}")) {
            folder.write("t.csv", file);
            assert_has(
                &folder.refused("replay s.yaml t.csv"),
                &["line 3: a double quote opens here"],
            );
        }
    }
    folder.write("t.csv", format!("{start}a, b, c, d\"\n1,commit,,\n"));
    assert_eq!(folder.json("replay s.yaml t.csv")["largest"][0]["rows"], 2);
}

#[test]
fn any_selects_listing_is_read_whole_or_not_at_all() {
    let rule = "---------+---------+---------+---------+";
    let heading = format!("{rule}\nCREATOR   NAME        RECLENGTH       CARDF\n{rule}");
    let spufi = format!(
        "{rule}\nSELECT CREATOR, NAME, RECLENGTH, CARDF FROM \
         SYSIBM.SYSTABLES;\n{heading}\nSALES     ORDERS           1200  \
         +0.4000E+07\n{heading}\nSALES     NEW                80  -0.1000E+01\nDSNE610I NUMBER \
         OF ROWS DISPLAYED IS 2\n"
    );
    let dsntep2 = [
        "1PAGE 1\n     +------+\n     | CREATOR | NAME |\n   1_| SALES | ORDERS |\n   2_| SALES \
         | NEW |",
        "1PAGE 1.1\n     | RECLENGTH | CARDF |\n   1_| 1200 | 4.0E+06 |\n   2_| 80 | -1.0E+00 |",
        "0SUCCESSFUL RETRIEVAL OF 2 ROW(S)\n",
    ]
    .join("\n");
    for listing in [spufi, dsntep2] {
        for file in resaved(&listing) {
            assert_eq!(
                Folder::new().import_tables("l.txt", file).unwrap().0,
                catalog_tables()
            );
        }
        let refusal = |text: String| Folder::new().import_tables("l.txt", text).unwrap_err();
        assert_has(
            &refusal(listing.replace(" 2 ROW", " 3 ROW").replace("IS 2", "IS 3")),
            &["counts 3 rows, and has 2"],
        );
        assert_has(
            &refusal(listing.trim_end().rsplit_once('\n').unwrap().0.into()),
            &["cut short"],
        );
    }
}

#[test]
fn each_catalogs_names_keep_their_own_meaning() {
    let query = Folder::new().ok("query --system ibm-i");
    let selected = query
        .split_once("SELECT")
        .unwrap()
        .1
        .split_once("FROM")
        .unwrap()
        .0;
    let headings = selected
        .replace("F.", "")
        .replace("M.", "")
        .replace('\n', "");
    for (sheet, tables) in [
        (
            format!("{headings}\nLIB,F,M,90,5,2\n"),
            "{name: LIB/F(M), record_length: 90, records: 7}",
        ),
        (
            "NAME,CREATOR,DBNAME,TYPE,RECLENGTH,SYS_MNAME,CARD,DELETED\nF,QPGMR,LIB,P,90,M,5,2\n"
                .into(),
            "{name: LIB/F(M), record_length: 90, records: 7}",
        ),
        (
            "OWNER,CREATOR,DBNAME,NAME,TYPE,RECLENGTH\nADM,S,DB,T,T,9\nADM,S,DB,XT,P,99\n".into(),
            "{name: S.T, record_length: 9}",
        ),
        (
            "name,owner,record_length\nT,Payroll,9\n".into(),
            "{name: T, record_length: 9}",
        ),
    ] {
        assert_eq!(
            Folder::new().import_tables("t.csv", sheet).unwrap().0,
            scenario(&format!("tables: [{tables}]"))
        );
    }
}

#[test]
fn an_old_workbook_is_told_what_to_become() {
    let refusal = Folder::new()
        .import_tables("t.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
        .unwrap_err();
    assert_has(&refusal, &["save it as .xlsx or CSV"]);
}

#[test]
fn what_has_gone_is_listed_and_only_prune_removes_it() {
    let folder = Folder::with(&shipped("worked-example"));
    folder.write(
        "c.csv",
        "unit,concurrency,table,inserts,updates,deletes\nUR_3,1,table_1,1,0,0\n",
    );
    let gone = "3 items: UR_1, UR_2, UR_3's change to table_2.";
    assert_has(
        &folder.ok("import changes c.csv --into s.yaml --prune --dry-run"),
        &["nothing was saved", "Removed", gone],
    );
    assert_eq!(folder.read("s.yaml"), shipped("worked-example"));
    assert_has(
        &folder.ok("import changes c.csv --into s.yaml"),
        &["Kept", gone],
    );
    assert_eq!(scenario(&folder.read("s.yaml")).units_of_recovery.len(), 3);
    folder.ok("import changes c.csv --into s.yaml --prune");
    assert_eq!(
        folder.json("export s.yaml")["staging"]["total_change_volume"],
        1480
    );

    folder.write(
        "t.sql",
        "CREATE TABLE X (A INT); CREATE TABLE TABLE_1 LIKE ELSEWHERE",
    );
    assert_has(
        &folder.ok("import tables t.sql --into s.yaml --prune"),
        &["Removed", "1 item: table_2."],
    );
    assert_eq!(scenario(&folder.read("s.yaml")).tables.len(), 2);
}

#[test]
fn a_blank_record_length_is_kept_and_reported() {
    let folder = Folder::with("tables: [{name: A, record_length: 9}]");
    folder.write("blank.csv", "name,record_length,records\nA,,5\n");
    folder.write("counts.csv", "name,records\nA,6\n");
    let account = |file| folder.ok(&format!("import tables {file} --into s.yaml"));
    assert_has(&account("blank.csv"), &["is blank", "A (line 2)"]);
    assert!(!account("counts.csv").contains("is blank"));
    assert_has(&folder.read("s.yaml"), &["record_length: 9"]);
}

#[test]
fn a_sheet_of_averages_is_told_that_maxima_are_needed() {
    let folder = Folder::with(&read("tests/data/cases/base.yaml"));
    let sheet = |title: &str, heading: &str| {
        folder.write(
            "in.csv",
            format!("{title}\nunit,concurrency,table,{heading}\nU,1,SALES.LINES,9,9\n"),
        );
        "import changes in.csv --into s.yaml --dry-run"
    };
    for heading in [
        "AvgInserts,AvgUpdates",
        "ins_avg,upd_avg",
        "inserts,Mean updates per UR",
        "Typical deletes,x",
        "Inserts (avg),updates",
    ] {
        assert_has(&folder.refused(sheet("", heading)), &["isn't a maximum"]);
    }
    assert_has(
        &folder.refused(sheet("Daily averages", "inserts,updates")),
        &["isn't a maximum"],
    );
    folder.ok(sheet("Maxima and not averages", "inserts,avg inserts"));
}
