//! What a load section needs before it can be planned.

use foldhash::HashSet;

use crate::quantity::{Count, Decimal};
use crate::scenario::SourceLayout;
use crate::scenario::{Load, LoadMode, Owner, Partition, Place, Problem, Rates, Rows, Source};
use crate::text::is_control;

/// Our process names are a letter and up to four digits.
const MAX_OF_A_ROLE: Count = Count(9_999);

fn require(holds: bool, place: Place, otherwise: &str) -> Result<(), Problem> {
    if holds {
        Ok(())
    } else {
        Err(place.problem(otherwise))
    }
}

pub(super) fn check(load: &Load) -> Result<(), Problem> {
    let sources = Owner::Load.at(Load::SOURCES);
    let why = "a load needs a source: a file and its records";
    require(!load.sources.is_empty(), sources, why)?;
    require_few(load.sources.len().into(), sources, "sources")?;
    for (row, source) in load.sources.iter().enumerate() {
        require_file_name(&source.file, Rows::Sources.at(row, Source::FILE))?;
        let has_both = source.layout.is_some() && source.file.ends_with(')');
        let why = "this file already has its own modifiers in brackets: put the record format \
                   there, and give no `layout`";
        let layout = Rows::Sources.at(row, Source::LAYOUT);
        require(!has_both, layout, why)?;
        let is_structured = source.layout == Some(SourceLayout::Structured);
        let why = "only a Guardian file, such as $DATA.SUB.FILE, can be structured";
        require(!is_structured || source.is_guardian(), layout, why)?;
    }
    let rates = [load.rates.read, load.rates.convert, load.rates.write];
    for (key, rate) in [Rates::READ, Rates::CONVERT, Rates::WRITE]
        .iter()
        .zip(rates)
    {
        let why = format!("the `{key}` rate is missing: give all three rates, or none");
        require(
            rate.is_some() || rates == [None; 3],
            Owner::Rates.at(*key),
            &why,
        )?;
    }
    if load.mode == LoadMode::Maintenance {
        let place = Owner::Load.at(Load::WORKERS);
        let missing = || place.problem("maintenance needs `workers`, for each source");
        let workers = load.workers.ok_or_else(missing)?.0 * load.sources.len() as u64;
        return require_few(Count(workers), place, "workers");
    }
    let table = &load.table;
    let text = load.table.as_str();
    let why = format!(
        "import can't be given the table name `{table}`: it starts with - or holds a control character"
    );
    let is_usable = !text.starts_with('-') && !text.contains(is_control);
    require(is_usable, Owner::Load.at(Load::TABLE), &why)?;
    if let Some(file) = &load.format_file {
        require_file_name(file, Owner::Load.at(Load::FORMAT_FILE))?;
    }
    check_keys(&load.partitions)?;
    check_shares(&load.partitions)
}

fn require_few(count: Count, place: Place, what: &str) -> Result<(), Problem> {
    let why = format!("{count} {what} is over our limit of {MAX_OF_A_ROLE}");
    require(count <= MAX_OF_A_ROLE, place, &why)
}

fn require_file_name(file: &str, place: Place) -> Result<(), Problem> {
    require(!file.trim().is_empty(), place, "the file's name is empty")?;
    let is_text = !file.contains(|c| is_control(c) && !matches!(c, '\t' | '\n'));
    require(is_text, place, "the file's name holds a control character")
}

fn check_keys(partitions: &[Partition]) -> Result<(), Problem> {
    let list = Owner::Load.at(Load::PARTITIONS);
    let why = "a load needs partitions, one of them with the empty key \"\"";
    require(!partitions.is_empty(), list, why)?;
    require_few(partitions.len().into(), list, "partitions")?;
    let place = |row| Rows::Partitions.at(row, Partition::FIRST_KEY);
    let mut keys = HashSet::default();
    for (row, partition) in partitions.iter().enumerate() {
        let key = partition.first_key.as_str();
        let why = format!("the key `{key}` holds a double quote, which KEYRANGE can't");
        require(!key.contains('"'), place(row), &why)?;
        let why = "a key must be printable, and this one isn't";
        require(!key.contains(is_control), place(row), why)?;
        let why = format!("the key \"{key}\" is repeated: each partition needs its own");
        require(keys.insert(key), place(row), &why)?;
    }
    let why = "no partition has the empty key \"\", so the lowest records would have nowhere to go";
    require(keys.contains(""), place(0), why)
}

fn check_shares(partitions: &[Partition]) -> Result<(), Problem> {
    let place = |row| Rows::Partitions.at(row, Partition::SHARE_PERCENT);
    let shares = Vec::from_iter(partitions.iter().map(|row| row.share_percent));
    let Some(last) = shares.iter().rposition(Option::is_some) else {
        return Ok(());
    };
    if let Some(bare) = shares.iter().position(Option::is_none) {
        let why = "this partition has no share: give each one, adding up to 100, or give none";
        return Err(place(bare).problem(why));
    }
    let thousandths = shares.iter().flatten().map(|own| own.thousandths).sum();
    let sum = Decimal { thousandths };
    let why = format!("the shares add up to {sum}, not 100");
    require(sum == Decimal::HUNDRED, place(last), &why)
}
