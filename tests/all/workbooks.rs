//! A workbook is imported as a spreadsheet shows it.

use std::io::{self, Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet, XlsxError};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Folder, assert_has, scenario};

const TABLES: &str = "tables: [{name: A, record_length: 1}, {name: B, record_length: 2}]\n";
const HEADER: [&str; 7] = [
    "unit",
    "concurrency",
    "table",
    "inserts",
    "updates",
    "deletes",
    "average_percent",
];
const FIRST_SHEET: &str = "xl/worksheets/sheet1.xml";

type Written<'a> = Result<&'a mut Worksheet, XlsxError>;

/// One change in row 2, and whatever `alter` writes.
fn changes(alter: impl FnOnce(&mut Worksheet) -> Written) -> Workbook {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, HEADER).unwrap();
    alter(
        sheet
            .write_row(1, 0, ["U", "2", "A", "1", "1", "1"])
            .unwrap(),
    )
    .unwrap();
    book
}

/// Merged cells, a subtotal, a percentage, calculated formulas and a dated footnote.
pub fn laid_out() -> Vec<u8> {
    let plain = Format::new();
    let percent = Format::new().set_num_format_index(9);
    let mut book = changes(|sheet| {
        sheet
            .merge_range(1, 0, 3, 0, "U", &plain)?
            .merge_range(1, 3, 2, 3, "", &plain)?
            .write(1, 3, 100)?;
        sheet.write(
            1,
            4,
            Formula::new("=1.1*100").set_result("110.00000000000001"),
        )?;
        sheet.write_with_format(1, 6, 0.07, &percent)?;
        sheet
            .write(2, 2, "B")?
            .merge_range(2, 4, 2, 5, "", &plain)?
            .write(2, 4, 5)?;
        sheet
            .write_row(3, 2, ["Subtotal", "200"])?
            .write(1, 7, Formula::new("=UNREAD()"))?;
        sheet.merge_range(4, 0, 4, 5, "Counts are maxima", &plain)?;
        sheet.write_with_format(
            5,
            0,
            ExcelDateTime::from_ymd(2025, 5, 1)?,
            &Format::new().set_num_format_index(14),
        )
    });
    book.save_to_buffer().unwrap()
}

pub fn first_sheet(book: &[u8]) -> String {
    io::read_to_string(
        ZipArchive::new(Cursor::new(book))
            .unwrap()
            .by_name(FIRST_SHEET)
            .unwrap(),
    )
    .unwrap()
}

pub fn with_first_sheet(book: &[u8], xml: &[u8]) -> Vec<u8> {
    let mut parts = ZipArchive::new(Cursor::new(book)).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(vec![]));
    let replaced = parts.index_for_name(FIRST_SHEET);
    for at in (0..parts.len()).filter(|&at| Some(at) != replaced) {
        copy.raw_copy_file(parts.by_index(at).unwrap()).unwrap();
    }
    copy.start_file(FIRST_SHEET, SimpleFileOptions::default())
        .unwrap();
    copy.write_all(xml).unwrap();
    copy.finish().unwrap().into_inner()
}

fn folder_with(book: Vec<u8>) -> Folder {
    let folder = Folder::with(TABLES);
    folder.write("c.xlsx", book);
    folder
}

#[test]
fn merged_cells_percentages_and_formulas_count_as_they_are_shown() {
    let folder = folder_with(laid_out());
    assert_has(
        &folder.ok("import changes c.xlsx --into s.yaml"),
        &["line 4 (a total)", "line 6 (2025-05-01 00:00:00.000)"],
    );
    let units = "units_of_recovery: [{name: U, concurrency: 2, average_percent: 7, changes: [{table: A, \
         inserts: 100, updates: 110, deletes: 1}, {table: B, inserts: 100, updates: 5, deletes: \
         5}]}]";
    assert_eq!(
        scenario(&folder.read("s.yaml")),
        scenario(&format!("{TABLES}{units}"))
    );
}

#[test]
fn a_percent_sign_that_is_only_a_label_scales_nothing() {
    for (format, stored) in [("0.0%", 0.5), ("0\"%\"", 50.0), ("0\\%", 50.0)] {
        let mut book = changes(|sheet| {
            sheet.write_with_format(1, 6, stored, &Format::new().set_num_format(format))
        });
        let folder = folder_with(book.save_to_buffer().unwrap());
        folder.ok("import changes c.xlsx --into s.yaml");
        assert_has(&folder.read("s.yaml"), &["average_percent: 50\n"]);
    }
}

#[test]
fn a_merged_schema_names_each_of_its_tables() {
    let mut book = Workbook::new();
    let sheet = book
        .add_worksheet()
        .write_row(0, 0, ["CREATOR", "NAME", "RECLENGTH"])
        .unwrap();
    sheet.merge_range(1, 0, 2, 0, "S", &Format::new()).unwrap();
    sheet
        .write_row_matrix(1, 1, [["A", "1"], ["B", "2"]])
        .unwrap();
    let imported = Folder::new()
        .import_tables("t.xlsx", book.save_to_buffer().unwrap())
        .unwrap()
        .0;
    assert_eq!(
        imported,
        scenario("tables: [{name: S.A, record_length: 1}, {name: S.B, record_length: 2}]")
    );
}

#[test]
fn every_sheet_is_read_and_the_larger_figure_stands() {
    let mut book = changes(|old| Ok(old.set_hidden(true)));
    let current = book.add_worksheet().set_active(true);
    current
        .write_row(0, 0, HEADER)
        .unwrap()
        .write_row(1, 0, ["U", "2", "A", "9000"])
        .unwrap();
    let folder = folder_with(book.save_to_buffer().unwrap());
    assert_has(
        &folder.ok("import changes c.xlsx --into s.yaml"),
        &["sheet Sheet1", "sheet Sheet2"],
    );
    assert_has(&folder.read("s.yaml"), &["inserts: 9000"]);
}

#[test]
fn a_cell_with_no_name_or_figure_is_refused() {
    let date = ExcelDateTime::from_ymd(2025, 3, 1).unwrap();
    let as_date = Format::new().set_num_format_index(14);
    let saved = |mut book: Workbook| book.save_to_buffer().unwrap();
    let stored_as = |result| {
        saved(changes(|sheet| {
            sheet
                .set_formula_result_default(result)
                .write_formula(1, 3, "=10*100")
        }))
    };
    let calculated = stored_as("1000");
    let unstored = with_first_sheet(
        &calculated,
        first_sheet(&calculated)
            .replace("<v>1000</v>", "")
            .as_bytes(),
    );
    let no_result = "line 2: inserts: the cell holds a formula with no result: recalculate";
    for (book, message) in [
        (unstored, no_result),
        (stored_as("0"), no_result),
        (stored_as(""), no_result),
        (stored_as("#REF!"), "inserts: the cell holds #REF!"),
        (
            saved(changes(|sheet| {
                sheet.write_with_format(1, 0, &date, &as_date)
            })),
            "unit: the cell holds a date",
        ),
    ] {
        let folder = folder_with(book);
        assert_has(
            &folder.refused("import changes c.xlsx --into s.yaml"),
            &[message],
        );
        assert_eq!(folder.read("s.yaml"), TABLES);
    }
}

#[test]
fn a_sheet_that_holds_no_cells_is_passed_over() {
    use std::io::{Cursor, Write};
    let plain = crate::sheets::workbook("name,record_length\nA,5");
    let relationship =
        r#"<Relationship Id="m" Type="x/worksheet" Target="m.xml"/></Relationships>"#;
    for (id, part) in [
        ("", ""),
        ("m", "<macrosheet><sheetPr/></macrosheet>"),
        ("m", "<worksheet/>"),
    ] {
        let mut old = zip::ZipArchive::new(Cursor::new(&plain)).unwrap();
        let mut new = zip::ZipWriter::new(Cursor::new(vec![]));
        let mut parts = vec![("xl/m.xml".to_owned(), part.to_owned())];
        for at in 0..old.len() {
            let file = old.by_index(at).unwrap();
            parts.push((
                file.name().unwrap().to_string(),
                std::io::read_to_string(file).unwrap(),
            ));
        }
        for (name, xml) in parts {
            let xml = xml.replace(
                "<sheets>",
                &format!(r#"<sheets><sheet name="M" r:id="{id}"/>"#),
            );
            new.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            new.write_all(xml.replace("</Relationships>", relationship).as_bytes())
                .unwrap();
        }
        let folder = Folder::new();
        folder.write("in.xlsx", new.finish().unwrap().into_inner());
        assert_has(
            &folder.ok("import tables in.xlsx --into s.yaml"),
            &["Added 1 table: A"],
        );
    }
}
