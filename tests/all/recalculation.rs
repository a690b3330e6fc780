//! A spreadsheet engine works the workbook's formulas out, and gets the plan's figures.

use std::fs;
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use ironcalc::base::Model;
use ironcalc::base::cell::CellValue;
use stageplan::plan::Plan;
use stageplan::scenario::{
    Change, Owner, Rows, StagingOptions, Table, TableId, UnitId, UnitOfRecovery,
};

use crate::support::{exported, files_in, plan};

fn workbook(plan: &Plan) -> Vec<u8> {
    exported(plan, "xlsx").unwrap()
}

fn open(workbook: &[u8]) -> Model<'static> {
    let book = ironcalc::import::load_from_xlsx_bytes(workbook, "book", "en", "UTC").unwrap();
    Model::from_workbook(book, "en").unwrap()
}

fn sheet_number(model: &Model, name: &str) -> u32 {
    let names = model.workbook.get_worksheet_names();
    names.iter().position(|known| known == name).unwrap() as u32
}

/// Recalculates the model, and holds each formula to the result that `workbook` stores for it.
fn assert_gives(model: &mut Model, workbook: &[u8]) {
    model.evaluate();
    let mut book = Xlsx::new(Cursor::new(workbook)).unwrap();
    let mut count = 0;
    for (name, results) in book.worksheets() {
        let formulas = book.worksheet_formula(&name).unwrap();
        let (top, left) = formulas.start().unwrap_or_default();
        for (row, column, formula) in formulas.used_cells() {
            let row = top + row as u32;
            let column = left + column as u32;
            let stored = match results.get_value((row, column)).unwrap() {
                Data::Float(number) => CellValue::Number(*number),
                other => CellValue::String(other.to_string()),
            };
            let sheet = sheet_number(model, &name);
            let worked_out =
                model.get_cell_value_by_index(sheet, row as i32 + 1, column as i32 + 1);
            assert_eq!(worked_out, Ok(stored), "{name}, row {}: {formula}", row + 1);
            count += 1;
        }
    }
    assert!(count > 15);
}

fn plans() -> Vec<Plan> {
    let files = [files_in("scenarios"), files_in("tests/data/released")].concat();
    let plans = files
        .iter()
        .map(|file| plan(&fs::read_to_string(file).unwrap()));
    plans.filter(|plan| plan.staging.is_some()).collect()
}

#[test]
fn every_formula_gives_the_plans_figure() {
    let unknown = ["", "commit_every: 4,"].map(|commits| {
        let changes =
            "changes: [{inserts: 10}, {table: 'B.X, A.X', updates: 2}, {table: A.Y, deletes: 1}]";
        crate::support::plan(&crate::unknown_tables::with_change(&format!(
            "{commits} {changes}"
        )))
    });
    for plan in plans().into_iter().chain(unknown) {
        assert_gives(&mut open(&workbook(&plan)), &workbook(&plan));
    }
}

#[test]
fn the_formulas_follow_a_changed_input() {
    let first_change = Rows::Changes(UnitId(0));
    // The workbook keeps the table that stood in for an unknown one when it was exported.
    let knows_its_tables = |plan: &Plan| {
        let mut units = plan.scenario.units();
        units.all(|(id, _)| !plan.workload().unit_inputs(id).has_unknown_tables())
    };
    for plan in plans().into_iter().filter(knows_its_tables) {
        for (sheet, row, column, place, value) in [
            (
                "Summary",
                8,
                2,
                Owner::Staging.at(StagingOptions::HEADROOM_PERCENT),
                "37.5",
            ),
            (
                "Summary",
                9,
                2,
                Owner::Staging.at(StagingOptions::COMPLETED_GROUPS),
                "3",
            ),
            (
                "Summary",
                10,
                2,
                Owner::Staging.at(StagingOptions::COVER_BACKLOG),
                "true",
            ),
            (
                "Units",
                2,
                2,
                UnitId(0).at(UnitOfRecovery::CONCURRENCY),
                "77777",
            ),
            (
                "Changes",
                2,
                4,
                first_change.at(0, Change::UPDATES),
                "12345",
            ),
            ("Units", 2, 7, UnitId(0).at(UnitOfRecovery::WAITING), "1"),
            ("Tables", 2, 2, TableId(0).at(Table::RECORD_LENGTH), "3000"),
        ] {
            let mut model = open(&workbook(&plan));
            let sheet = sheet_number(&model, sheet);
            model
                .set_user_input(sheet, row, column, value.replace("true", "1"))
                .unwrap();
            let mut draft = plan.scenario.clone();
            draft.set(place, value).unwrap();
            let changed = plan.after(draft).unwrap();
            model.evaluate();
            let staging = changed.staging.unwrap();
            let summary = |row| model.get_cell_value_by_index(0, row, 2).unwrap();
            assert_eq!(
                summary(2),
                CellValue::String(staging.keyword.to_string()),
                "{place}"
            );
            let figures = [staging.total_change_volume, staging.required];
            assert_eq!(
                [3, 4].map(summary),
                figures.map(|bytes| CellValue::Number(bytes.0 as f64)),
                "{place}"
            );
        }
    }
}
