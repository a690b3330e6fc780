//! One rectangular CSV. Its `change` rows are the inputs, which `import changes` reads back. Every
//! other row is one figure: a `name` within its section, an `item`, its `value`, and a `note`.

use std::io;

use super::input::{ExportError, ExportInput};
use crate::compare::Coverage;
use crate::plan::Plan;
use crate::report::{Cell, Figures, explain, given_inputs};
use crate::scenario::{Change, Key, Record, Table, UnitOfRecovery};
use crate::staging::StagingPlan;
use crate::text::guard_cell;

const CHANGE_COLUMNS: [&str; 10] = [
    "unit",
    UnitOfRecovery::CONCURRENCY.name(),
    Change::TABLE.name(),
    Table::RECORD_LENGTH.name(),
    Change::INSERTS.name(),
    Change::UPDATES.name(),
    Change::DELETES.name(),
    "bytes",
    "change_volume",
    "total_bytes",
];
const FIGURE_COLUMNS: [&str; 4] = ["name", "item", "value", "note"];
const UNIT_KEYS: [Key; 4] = [
    UnitOfRecovery::COMMIT_EVERY,
    UnitOfRecovery::SPLITTABLE,
    UnitOfRecovery::CONFIRMED,
    UnitOfRecovery::AVERAGE_PERCENT,
];
/// This follows the figure's columns, since scripts find those by position.
const LAST_KEY: Key = UnitOfRecovery::WAITING;

/// The rows so far, and the section and the name that the next figures belong to.
#[derive(Default)]
struct Sheet {
    rows: Vec<Vec<Cell>>,
    section: Cell,
    name: Cell,
}

impl Sheet {
    fn about(&mut self, section: &str, name: impl Into<Cell>) -> &mut Self {
        self.section = Cell::text(section);
        self.name = name.into();
        self
    }

    fn noted(&mut self, item: &str, value: Cell, note: &str) {
        let mut row = vec![self.section.clone()];
        row.resize(1 + CHANGE_COLUMNS.len() + UNIT_KEYS.len(), Cell::Blank);
        row.extend([
            self.name.clone(),
            Cell::text(item),
            value,
            Cell::text(note),
            Cell::Blank,
        ]);
        self.rows.push(row);
    }

    fn item(&mut self, item: &str, value: impl Into<Cell>) {
        self.noted(item, value.into(), "");
    }

    fn figures(&mut self, Figures(figures): Figures) {
        for figure in figures {
            self.noted(&figure.label, figure.value, &figure.how);
        }
    }

    fn inputs(&mut self, record: &dyn Record) {
        given_inputs(record).for_each(|(key, value)| self.item(key, value));
    }

    fn coverage(&mut self, coverage: Coverage) {
        self.item("covered_records", coverage.covered);
        self.item("missed_records", coverage.missed);
    }
}

pub(super) fn write(out: &mut dyn io::Write, input: &ExportInput) -> Result<(), ExportError> {
    let plan = &*input.plan;
    let mut sheet = Sheet::default();
    if let Some(sized) = &plan.staging {
        changes(&mut sheet, plan, sized);
        staging(&mut sheet, plan, sized);
    }
    jobs(&mut sheet, plan);
    for finding in &plan.findings {
        let message = Cell::text(&finding.message);
        sheet.about("finding", Cell::text(finding.level()));
        sheet.noted(finding.code.name, message, &finding.advice);
    }
    sheet.about("assumption", Cell::Blank);
    for assumption in explain::assumptions(plan) {
        sheet.noted("", Cell::Blank, &assumption);
    }

    let keys = UNIT_KEYS.map(Key::name);
    let last = [LAST_KEY.name()];
    let titles = [
        &["section"][..],
        &CHANGE_COLUMNS,
        &keys,
        &FIGURE_COLUMNS,
        &last,
    ];
    let mut writer = csv::Writer::from_writer(vec![]);
    writer.write_record(titles.concat())?;
    for row in sheet.rows {
        writer.write_record(row.iter().map(|cell| match cell {
            Cell::Whole(number) => number.to_string(),
            Cell::Text(text) | Cell::Measure(text, _) => guard_cell(text).into(),
            other => other.shown().into(),
        }))?;
    }
    Ok(out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)?)
}

fn changes(sheet: &mut Sheet, plan: &Plan, staging: &StagingPlan) {
    for (at, unit) in plan.scenario.units() {
        let before = [
            Cell::text("change"),
            (&unit.name).into(),
            unit.concurrency.into(),
        ];
        let input = |key| Cell::from((unit as &dyn Record).value(key).map(Cell::input));
        let figures = [
            staging.units[at].volumes.change_volume,
            staging.unit_totals[at],
        ];
        let mut after = Vec::from(figures.map(Cell::from));
        after.extend(UNIT_KEYS.map(input));
        after.extend(FIGURE_COLUMNS.map(|_| Cell::Blank));
        after.push(input(LAST_KEY));
        let changes = plan.terms(staging, at).map(|(change, table, bytes)| {
            let is_known = plan.links.unknown_table(change).is_none();
            let length = is_known.then_some(plan.scenario[table].record_length);
            let [inserts, updates, deletes] =
                [change.inserts, change.updates, change.deletes].map(Cell::from);
            let table = Cell::from(&change.table);
            [
                table,
                length.into(),
                inserts,
                updates,
                deletes,
                bytes.into(),
            ]
        });
        for change in changes.chain(unit.changes.is_empty().then(Default::default)) {
            sheet.rows.push([&before[..], &change, &after].concat());
        }
    }
}

fn staging(sheet: &mut Sheet, plan: &Plan, staging: &StagingPlan) {
    sheet.about("staging", Cell::Blank);
    sheet.item("Action", plan.action().map(Cell::text));
    sheet.item("Keyword", Cell::text(staging.keyword));
    sheet.item("Advised keyword", Cell::text(staging.answer));
    sheet.figures(explain::staging::recommendation(plan, staging));
    sheet.inputs(&plan.scenario.staging.in_full());
    sheet.about("estimate", Cell::Blank);
    sheet.figures(explain::staging::estimate(plan, staging));
    for (at, space) in staging.spaces.iter_enumerated() {
        let patterns = plan.scenario.subscription(at).map(|own| &own.tables);
        sheet.about("subscription", &plan.membership.names[at]);
        sheet.item("tables", patterns.map_or(Cell::text("*"), Cell::text));
        sheet.figures(explain::staging::space(plan, space));
    }
}

fn jobs(sheet: &mut Sheet, plan: &Plan) {
    if let Some((section, compare)) = plan.compare_section() {
        sheet.about("compare", Cell::Blank);
        sheet.coverage(compare.outcome.coverage);
        sheet.inputs(section);
        for (number, (given, run)) in (1..).zip(section.runs.iter().zip(&compare.runs)) {
            sheet.about("run", Cell::Whole(number)).inputs(given);
            sheet.item("records", run.reading.records);
            sheet.item("bytes", run.reading.bytes);
            sheet.item("repositions", run.reading.repositions);
            sheet.item(
                "seconds",
                run.time.map(|time| Cell::measure(time.seconds())),
            );
        }
        for (member, &covered) in compare.cycle.members.iter().zip(&compare.members) {
            let table = &plan.scenario[member.table];
            sheet.about("member", &table.name);
            sheet.item("records", table.records);
            sheet.item("growth_per_day", table.growth_per_day);
            sheet.coverage(covered);
        }
    }
    if let Some((section, load)) = plan.load_section() {
        sheet.about("load", Cell::Blank);
        sheet.figures(explain::load::figures(section, load));
        sheet.inputs(section);
        sheet
            .about("load", Cell::text("rates"))
            .inputs(&section.rates);
        for (number, process) in (1..).zip(&load.processes) {
            sheet.about("process", Cell::Whole(number));
            sheet.item("command", Cell::text(&process.command));
        }
    }
}
