//! What a load section needs before it can be planned.

use foldhash::HashSet;

use crate::quantity::{Count, Decimal};
use crate::scenario::{Load, LoadMode, Owner, Partition, Place, Problem, Rates, Rows, Source};
use crate::text::is_control;

/// Our process names are a letter and up to four digits.
const MAX_OF_A_ROLE: u64 = 9_999;

fn require(holds: bool, place: Place, message: impl FnOnce() -> String) -> Result<(), Problem> {
    if holds {
        Ok(())
    } else {
        Err(place.problem(message()))
    }
}

pub(super) fn check(load: &Load) -> Result<(), Problem> {
    require(
        !load.sources.is_empty(),
        Owner::Load.at(Load::SOURCES),
        || "a load needs a source: a file and its records".into(),
    )?;
    require_few(
        load.sources.len().into(),
        Owner::Load.at(Load::SOURCES),
        "sources",
    )?;
    for (row, source) in load.sources.iter().enumerate() {
        require_file_name(&source.file, Rows::Sources.at(row, Source::FILE))?;
        require(
            source.layout.is_none() || !source.file.ends_with(')'),
            Rows::Sources.at(row, Source::LAYOUT),
            || {
                "this file already has its own modifiers in brackets: put the record format \
                 there, and give no `layout`"
                    .into()
            },
        )?;
    }
    let rates = [
        (Rates::READ, load.rates.read),
        (Rates::CONVERT, load.rates.convert),
        (Rates::WRITE, load.rates.write),
    ];
    let missing = rates.iter().find(|(_, rate)| rate.is_none());
    if let Some((key, _)) = missing.filter(|_| rates.iter().any(|(_, rate)| rate.is_some())) {
        return Err(Owner::Rates.at(*key).problem(format!(
            "the `{key}` rate is missing: give all three rates, or none"
        )));
    }
    if load.mode == LoadMode::Maintenance {
        let workers = load.workers.ok_or_else(|| {
            Owner::Load
                .at(Load::WORKERS)
                .problem("maintenance needs `workers`, for each source")
        })?;
        return require_few(
            Count(workers.0 * load.sources.len() as u64),
            Owner::Load.at(Load::WORKERS),
            "workers",
        );
    }
    let table = load.table.as_str();
    require(
        !table.starts_with('-') && !table.contains(is_control),
        Owner::Load.at(Load::TABLE),
        || {
            format!(
                "import can't be given the table name `{}`: it starts with - or holds a control \
                 character",
                load.table
            )
        },
    )?;
    if let Some(file) = &load.format_file {
        require_file_name(file, Owner::Load.at(Load::FORMAT_FILE))?;
    }
    check_partitions(load)
}

fn require_few(count: Count, place: Place, what: &str) -> Result<(), Problem> {
    require(count.0 <= MAX_OF_A_ROLE, place, || {
        format!(
            "{count} {what} is over our limit of {}",
            Count(MAX_OF_A_ROLE)
        )
    })
}

fn require_file_name(file: &str, place: Place) -> Result<(), Problem> {
    require(!file.trim().is_empty(), place, || {
        "the file's name is empty".into()
    })?;
    let is_text = !file.contains(|c| is_control(c) && !matches!(c, '\t' | '\n'));
    require(is_text, place, || {
        "the file's name holds a control character".into()
    })
}

fn check_partitions(load: &Load) -> Result<(), Problem> {
    let list = Owner::Load.at(Load::PARTITIONS);
    let partitions = &load.partitions;
    require(!partitions.is_empty(), list, || {
        "a load needs partitions, one of them with the empty key \"\"".into()
    })?;
    require_few(partitions.len().into(), list, "partitions")?;
    let mut keys = HashSet::default();
    for (row, partition) in partitions.iter().enumerate() {
        let key = partition.first_key.as_str();
        let place = Rows::Partitions.at(row, Partition::FIRST_KEY);
        require(!key.contains('"'), place, || {
            format!("the key `{key}` holds a double quote, which KEYRANGE can't")
        })?;
        require(!key.contains(is_control), place, || {
            "a key must be printable, and this one isn't".into()
        })?;
        require(keys.insert(key), place, || {
            format!("the key \"{key}\" is repeated: each partition needs its own")
        })?;
    }
    require(
        keys.contains(""),
        Rows::Partitions.at(0, Partition::FIRST_KEY),
        || {
            "no partition has the empty key \"\", so the lowest records would have nowhere to go"
                .into()
        },
    )?;

    let share = |row| Rows::Partitions.at(row, Partition::SHARE_PERCENT);
    let Some(last) = partitions
        .iter()
        .rposition(|partition| partition.share_percent.is_some())
    else {
        return Ok(());
    };
    if let Some(bare) = partitions
        .iter()
        .position(|partition| partition.share_percent.is_none())
    {
        return Err(share(bare).problem(
            "this partition has no share: give each one, adding up to 100, or give none",
        ));
    }
    let sum = Decimal {
        thousandths: partitions
            .iter()
            .filter_map(|row| Some(row.share_percent?.thousandths))
            .sum(),
    };
    require(sum == Decimal::HUNDRED, share(last), || {
        format!("the shares add up to {sum}, not 100")
    })
}
