//! `import tables`: picks the reader, and merges what it finds into the scenario.

use std::sync::Arc;

use foldhash::HashMap;

use super::header::Columns;
use super::sheet::{Input, Row, is_total, set};
use super::summary::Remarks;
use super::{Flaw, Imported, ddl, listing};
use crate::quantity::Count;
use crate::scenario::{Name, Scenario, Table};

/// Our own names, then Db2 for z/OS's SYSTABLES, then IBM i's SYSTABLES, SYSPARTITIONSTAT and
/// SYSMEMBERSTAT.
const COLUMNS: Columns = Columns {
    headings: &[
        (
            "name",
            &["systemtablename", "systname", "table", "tablename", "name"],
        ),
        (
            "schema",
            &[
                "systemtableschema",
                "sysdname",
                "creator",
                "tableschema",
                "schema",
            ],
        ),
        ("member", &["systemtablemember", "tablepartition"]),
        ("type", &["type", "tabletype"]),
        ("record_length", &["recordlength", "reclength", "rowlength"]),
        ("records", &["records", "cardf", "numberrows"]),
        ("deleted", &["numberdeletedrows"]),
        ("growth_per_day", &["growthperday", "growthaday"]),
        ("filtered_percent", &["filteredpercent", "filtered"]),
        ("average", &["avgrowlen"]),
    ],
    needed: &[
        &["name"],
        &[
            "record_length",
            "records",
            "growth_per_day",
            "filtered_percent",
            "average",
        ],
    ],
    expected: "the columns `name` and `record_length`, or a catalog's NAME and RECLENGTH. DDL needs a CREATE TABLE",
    vital: &["record_length"],
};

const IBM_I_HEADINGS: [&str; 4] = ["rowlength", "numberrows", "systemtablename", "systname"];

/// What an input says of one table. A key that it doesn't give keeps its value.
pub struct Given {
    pub line: u64,
    pub name: Name,
    pub values: Vec<(&'static str, String)>,
}

pub fn import(input: &Input, scenario: &Scenario) -> Result<Imported, Flaw> {
    let mut remarks = Remarks::default();
    let given = match input {
        Input::Text { text, .. } if listing::is_listing(text) => listing::read(text, &mut remarks)?,
        Input::Text {
            text,
            is_named_as_sheet: false,
        } if ddl::is_ddl(text) => ddl::read(text, &mut remarks)?,
        _ => {
            let mut given = Vec::new();
            let notes = input.for_each_row(&COLUMNS, |row| {
                read_row(row, &mut remarks).map(|t| given.extend(t))
            })?;
            remarks.notes.extend(notes);
            given
        }
    };
    if given.is_empty() {
        let skipped = remarks
            .skipped
            .first()
            .map(|first| format!(": skipped {first}"))
            .unwrap_or_default();
        return Err(Flaw::new(format!("there is no table to import{skipped}")));
    }
    let mut draft = scenario.clone();
    merge(&given, &mut draft)?;
    Ok(Imported::new(scenario, &draft, remarks))
}

/// What a catalog's type is, if it isn't a table whose rows are replicated.
pub fn other_than_table(kind: &str) -> Option<&'static str> {
    Some(match kind.to_uppercase().as_str() {
        "V" | "VIEW" => "a view",
        "A" | "ALIAS" => "an alias",
        "L" => "a logical file",
        "X" => "an auxiliary table",
        "G" => "a temporary table",
        "D" => "an accelerator-only table",
        _ => return None,
    })
}

/// A catalog gives -1 for a statistic that hasn't been gathered, and its tools print a null as - or
/// NULL.
pub fn known(cell: &str) -> Option<&str> {
    let is_unknown = cell.replace(',', ".").parse() == Ok(-1.0)
        || cell == "-"
        || cell.eq_ignore_ascii_case("null");
    (!is_unknown).then_some(cell)
}

fn read_row(row: Row, remarks: &mut Remarks) -> Result<Option<Given>, Flaw> {
    if row.header.has("average") && !row.header.has("record_length") {
        return Err(Flaw::new(
            "AVGROWLEN is an average, compressed length, and would make the size too small: select RECLENGTH too",
        ));
    }
    let schema = row.name("schema")?;
    let table = row.name("name")?;
    let is_ibm_i = IBM_I_HEADINGS
        .iter()
        .any(|heading| row.header.has_heading(heading));
    let mut name = [schema, table]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(if is_ibm_i { "/" } else { "." });
    if let Some(member) = row.name("member")?.filter(|&member| Some(member) != table) {
        name += &format!("({member})");
    }
    let skipped = match (row.remark(), row.get("type").and_then(other_than_table)) {
        (Some(remark), _) => Some(format!("line {} ({remark})", row.line)),
        (_, Some(kind)) => Some(format!("{name} ({kind})")),
        _ => is_total(&name).then(|| format!("line {} (a total)", row.line)),
    };
    if skipped.is_some() {
        remarks.skipped.extend(skipped);
        return Ok(None);
    }
    table.ok_or_else(|| row.flaw("this row has no table name"))?;

    let keys = [
        "record_length",
        "records",
        "growth_per_day",
        "filtered_percent",
    ];
    let mut values: Vec<_> = keys
        .iter()
        .filter_map(|&key| Some((key, known(row.get(key)?)?.to_owned())))
        .collect();
    let records = values.iter_mut().find(|(key, _)| *key == "records");
    if let Some(((_, records), deleted)) = records.zip(row.get("deleted").and_then(known)) {
        // A compare reads by relative record number, so deleted records count.
        let [live, deleted] =
            [records, deleted].map(|count| Count::parse(count).map_err(|why| row.flaw(why)));
        *records = (live?.wide() + deleted?.wide()).to_string();
    }
    Ok(Some(Given {
        line: row.line,
        name: Name::new(&name),
        values,
    }))
}

pub fn merge(given: &[Given], draft: &mut Scenario) -> Result<(), Flaw> {
    let tables = Arc::make_mut(&mut draft.tables);
    let mut rows: HashMap<String, usize> = tables
        .iter()
        .map(|table| table.name.key().to_owned())
        .zip(0..)
        .collect();
    let mut first_lines: HashMap<usize, u64> = HashMap::default();
    for Given { line, name, values } in given {
        if name.as_str().is_empty() {
            return Err(Flaw::at(*line, "this table has no name"));
        }
        let row = *rows.get(name.key()).unwrap_or(&tables.len());
        if row == tables.len() {
            // A new member is as long as its file.
            let file = name
                .key()
                .split_once('(')
                .and_then(|(file, _)| rows.get(file));
            let record_length = file.map(|&file| tables[file].record_length);
            if record_length.is_none() && values.iter().all(|(key, _)| *key != "record_length") {
                return Err(Flaw::at(
                    *line,
                    format!("{name} is new to the scenario, so it needs a record length"),
                ));
            }
            rows.insert(name.key().to_owned(), row);
            tables.push(Table {
                name: name.clone(),
                record_length: record_length.unwrap_or_default(),
                ..Table::default()
            });
        }
        let before = tables[row].clone();
        values
            .iter()
            .try_for_each(|(key, text)| set(&mut tables[row], key, text, *line))?;
        let first = *first_lines.entry(row).or_insert(*line);
        if first != *line && tables[row] != before {
            return Err(Flaw::at(
                *line,
                format!("{name} is also on line {first}, with other figures: keep one"),
            ));
        }
    }
    Ok(())
}
