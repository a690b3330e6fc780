//! One rectangular CSV. Its `change` rows are the inputs, which `import changes` reads back. Every
//! other row is one figure: a `name` within its section, an `item`, its `value`, and a `note`.

use std::io;

use super::input::{ExportError, ExportInput};
use crate::plan::Plan;
use crate::report::{Cell, Figure, explain};
use crate::scenario::{Change, Key, Record, Table, UnitOfRecovery};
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
    UnitOfRecovery::REPEATS,
    UnitOfRecovery::AVERAGE_PERCENT,
];
/// These follow the figure's columns, since scripts find those by position.
const LAST_UNIT_KEYS: [Key; 1] = [UnitOfRecovery::WAITING];

struct CsvWriter(csv::Writer<Vec<u8>>);

impl CsvWriter {
    fn row<'a>(
        &mut self,
        section: &str,
        cells: impl IntoIterator<Item = &'a Cell>,
    ) -> csv::Result<()> {
        self.0.write_field(section)?;
        for cell in cells {
            match cell {
                Cell::Blank => self.0.write_field(""),
                Cell::Whole(number) => self.0.write_field(number.to_string()),
                Cell::Size(_) | Cell::Movement(_) | Cell::Share(_) => {
                    self.0.write_field(cell.shown().as_bytes())
                }
                Cell::Text(text) | Cell::Measure(text) => {
                    self.0.write_field(guard_cell(text).as_bytes())
                }
            }?;
        }
        self.0.write_record(None::<&[u8]>)
    }

    fn figure(
        &mut self,
        section: &str,
        name: &Cell,
        item: &str,
        value: Cell,
        note: &str,
    ) -> csv::Result<()> {
        let blanks = std::iter::repeat_n(&Cell::Blank, CHANGE_COLUMNS.len() + UNIT_KEYS.len());
        self.row(
            section,
            blanks
                .chain([name, &Cell::text(item), &value, &Cell::text(note)])
                .chain([&Cell::Blank; LAST_UNIT_KEYS.len()]),
        )
    }

    fn figures(&mut self, section: &str, name: &Cell, figures: Vec<Figure>) -> csv::Result<()> {
        for figure in figures {
            self.figure(section, name, &figure.label, figure.value, &figure.how)?;
        }
        Ok(())
    }

    fn items<const N: usize>(
        &mut self,
        section: &str,
        name: &Cell,
        items: [(&str, Cell); N],
    ) -> csv::Result<()> {
        for (item, value) in items {
            self.figure(section, name, item, value, "")?;
        }
        Ok(())
    }

    fn inputs(&mut self, section: &str, name: &Cell, record: &dyn Record) -> csv::Result<()> {
        let given = record
            .fields()
            .iter()
            .filter_map(|field| Some((field.key.name(), Cell::input(record.value(field.key)?))));
        for item in given.filter(|(_, cell)| *cell != Cell::Blank) {
            self.items(section, name, [item])?;
        }
        Ok(())
    }
}

pub(super) fn write(out: &mut dyn io::Write, input: &ExportInput) -> Result<(), ExportError> {
    Ok(out.write_all(&render(&input.plan)?)?)
}

fn render(plan: &Plan) -> csv::Result<Vec<u8>> {
    let mut sheet = CsvWriter(csv::Writer::from_writer(vec![]));
    sheet.0.write_record(
        [
            &["section"][..],
            &CHANGE_COLUMNS,
            &UNIT_KEYS.map(Key::name),
            &FIGURE_COLUMNS,
            &LAST_UNIT_KEYS.map(Key::name),
        ]
        .concat(),
    )?;
    staging(&mut sheet, plan)?;
    jobs(&mut sheet, plan)?;
    for finding in &plan.findings {
        let level = Cell::text(finding.level());
        let message = Cell::text(&finding.message);
        sheet.figure(
            "finding",
            &level,
            finding.code.name,
            message,
            &finding.advice,
        )?;
    }
    for assumption in explain::assumptions(plan) {
        sheet.figure("assumption", &Cell::Blank, "", Cell::Blank, &assumption)?;
    }
    sheet
        .0
        .into_inner()
        .map_err(|error| error.into_error().into())
}

fn staging(sheet: &mut CsvWriter, plan: &Plan) -> csv::Result<()> {
    let Some(staging) = &plan.staging else {
        return Ok(());
    };
    for (at, unit) in plan.scenario.units() {
        let volume = &staging.units[at];
        let before = [(&unit.name).into(), unit.concurrency.into()];
        let results = [
            volume.volumes.change_volume.into(),
            staging.unit_totals[at].into(),
        ];
        let record: &dyn Record = unit;
        let input = |key| Cell::from(record.value(key).map(Cell::input));
        let (options, last) = (UNIT_KEYS.map(input), LAST_UNIT_KEYS.map(input));
        let changes = unit
            .changes
            .iter()
            .zip(plan.links.tables_of(at))
            .zip(&*volume.terms)
            .map(|((change, &table), &bytes)| {
                let table = &plan.scenario[table];
                let [inserts, updates, deletes] =
                    [change.inserts, change.updates, change.deletes].map(Cell::from);
                [
                    (&change.table).into(),
                    Some(table.record_length)
                        .filter(|_| plan.links.unknown_table(change).is_none())
                        .into(),
                    inserts,
                    updates,
                    deletes,
                    bytes.into(),
                ]
            });
        for change in changes.chain(unit.changes.is_empty().then(Default::default)) {
            sheet.row(
                "change",
                before
                    .iter()
                    .chain(&change)
                    .chain(&results)
                    .chain(&options)
                    .chain([&Cell::Blank; FIGURE_COLUMNS.len()])
                    .chain(&last),
            )?;
        }
    }
    sheet.items(
        "staging",
        &Cell::Blank,
        [
            ("Action", plan.action().map(Cell::text).into()),
            ("Keyword", Cell::text(staging.keyword)),
        ],
    )?;
    sheet.figures(
        "staging",
        &Cell::Blank,
        explain::staging::recommendation(plan, staging),
    )?;
    sheet.inputs("staging", &Cell::Blank, &plan.scenario.staging.in_full())?;
    for period in plan.scenario.periods.iter() {
        sheet.items(
            "period",
            &(&period.name).into(),
            [("units", Cell::text(&period.units))],
        )?;
    }
    sheet.figures(
        "estimate",
        &Cell::Blank,
        explain::staging::estimate(plan, staging),
    )?;
    for (at, space) in staging.spaces.iter_enumerated() {
        let name = &plan.membership.names[at];
        let patterns = plan
            .scenario
            .subscription(at)
            .map_or(Cell::text("*"), |given| Cell::text(&given.tables));
        sheet.items("subscription", &name.into(), [("tables", patterns)])?;
        for (period, &held) in plan.periods.names.iter().zip(&space.periods) {
            sheet.figure(
                "subscription",
                &name.into(),
                "Period",
                held.into(),
                period.as_str(),
            )?;
        }
        sheet.figures(
            "subscription",
            &name.into(),
            explain::staging::space(plan, space),
        )?;
    }
    Ok(())
}

fn jobs(sheet: &mut CsvWriter, plan: &Plan) -> csv::Result<()> {
    if let Some((section, compare)) = plan.compare_section() {
        let coverage = |of: crate::compare::Coverage| {
            [
                ("covered_records", of.covered.into()),
                ("missed_records", of.missed.into()),
            ]
        };
        sheet.items("compare", &Cell::Blank, coverage(compare.outcome.coverage))?;
        sheet.inputs("compare", &Cell::Blank, section)?;
        for (number, (given, run)) in (1..).zip(section.runs.iter().zip(&compare.runs)) {
            let name = Cell::Whole(number);
            let reading = run.reading;
            sheet.inputs("run", &name, given)?;
            sheet.items(
                "run",
                &name,
                [
                    ("records", reading.records.into()),
                    ("bytes", reading.bytes.into()),
                ],
            )?;
            let seconds = run.time.map(|time| Cell::measure(time.seconds())).into();
            sheet.items(
                "run",
                &name,
                [
                    ("repositions", reading.repositions.into()),
                    ("seconds", seconds),
                ],
            )?;
        }
        for (member, &covered) in compare.cycle.members.iter().zip(&compare.members) {
            let table = &plan.scenario[member.table];
            let name = Cell::from(&table.name);
            sheet.items(
                "member",
                &name,
                [
                    ("records", table.records.into()),
                    ("growth_per_day", table.growth_per_day.into()),
                ],
            )?;
            sheet.items("member", &name, coverage(covered))?;
        }
    }
    if let Some((section, load)) = plan.load_section() {
        sheet.figures("load", &Cell::Blank, explain::load::figures(section, load))?;
        sheet.inputs("load", &Cell::Blank, section)?;
        sheet.inputs("load", &Cell::text("rates"), &section.rates)?;
        for (number, process) in (1..).zip(&load.processes) {
            sheet.items(
                "process",
                &Cell::Whole(number),
                [("command", Cell::text(&process.command))],
            )?;
        }
    }
    Ok(())
}
