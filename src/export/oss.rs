//! A script for the NonStop OSS shell that runs a load.

use crate::export::input::ExportInput;
use crate::plan::Topic;
use crate::quantity::Count;
use crate::report::explain::load::conditions;
use crate::report::signature;
use crate::scenario::{Load, LoadMode, Owner, Problem, Rows, Scenario, Source};
use crate::text::wrap;

const WAIT_FOR_ALL: &str = r#"
failed=0
for pid in $pids; do
    wait "$pid" || failed=$((failed + 1))
done
if [ "$failed" -gt 0 ]; then
    echo "The load failed in $failed of its processes: see the err files." >&2
    exit 1
fi
"#;

const ONLINE_DUMP: &str = r#"# A fast load turns auditing off, so TMF can't recover the table until it has a new dump.
echo "The load is done. Now take a TMF online dump of the table."
"#;

pub(super) fn render(ExportInput { plan, .. }: &ExportInput) -> Result<String, Problem> {
    let why = "there is no load section, so there is no script to write";
    let missing = || Owner::Scenario.at(Scenario::LOAD).problem(why);
    let (section, load) = plan.load_section().ok_or_else(missing)?;
    for (source, row) in section.sources.iter().zip(0..) {
        require_usable(source).map_err(|why| Rows::Sources.at(row, Source::FILE).problem(why))?;
    }
    let mut comments = Vec::from_iter(plan.cautions(Topic::Load).map(ToString::to_string));
    let records = load.records.of("record");
    let sources = Count::from(section.sources.len()).of("source");
    comments.push(format!(
        "DataLoader/MX {} of {}: {records} from {sources}.",
        section.mode, section.table
    ));
    if let Some(timing) = &load.timing {
        let time = timing.time;
        let stage = timing.bottleneck;
        comments.push(format!("Best case: {time}, limited by the {stage} stage."));
    }
    comments.extend(conditions(section));
    comments.extend(notes(section).map(String::from));
    comments.push("We had no NonStop system to test this on.".into());

    let mut lines = vec!["#!/bin/sh".to_owned(), signature::SHELL.to_owned()];
    for comment in comments {
        lines.extend(wrap(&comment, 100, ["# ", "#   "]));
    }
    if !load.key_ranges.is_empty() {
        // The quoted delimiter turns off expansion, and no line can equal it, since each starts
        // with a double quote.
        lines.push(format!(
            "\ncat > kr <<'KEYRANGE' || exit 1\n{}\nKEYRANGE",
            load.key_ranges.join("\n")
        ));
    }
    lines.push("\npids=".into());
    for process in &load.processes {
        lines.push(format!("{} &\npids=\"$pids $!\"", process.command));
    }
    lines.push(WAIT_FOR_ALL.into());
    if section.is_fast() {
        lines.push(ONLINE_DUMP.into());
    }
    Ok(lines.join("\n"))
}

fn require_usable(source: &Source) -> Result<(), &'static str> {
    let (name, modifiers) = source.name_and_modifiers();
    let mut modifiers = modifiers.split(|c: char| !c.is_alphanumeric());
    if name.contains(char::is_whitespace) {
        Err("we know no way to give DataLoader/MX a name with a space: rename or link the file")
    } else if source.is_guardian() && modifiers.any(|word| word.eq_ignore_ascii_case("text")) {
        Err(
            "only an OSS file can have TEXT: take it out, since an EDIT file is read as lines anyway",
        )
    } else {
        Ok(())
    }
}

fn notes(section: &Load) -> [&'static str; 3] {
    match section.mode {
        LoadMode::Load => [
            "You must supply two user exits: BUILDKEY, built into the program dbl0, and \
             CONVERTIT, built into dbl1.",
            "The keys in the KEYRANGE file, kr, must match the table's partitions.",
            "The process lines follow the vendor's manual. Our adaptation: repeating the dbl0 \
             line for each source, -T on each import when there are two or more, the names past \
             dbl99, and the waiting at the end.",
        ],
        LoadMode::Maintenance => [
            "dbl0 is your copy of the DataLoader/MX program. Here it only reads a source and hands \
             its blocks to the workers. You must supply the user exits that convert (CONVERTIT) and \
             that insert or update, built into a second copy, dbl1.",
            "Workers pull blocks as they need them. That balances itself, but can't use a \
             restart file.",
            "Every process line is our adaptation, from the sister product's manual, as is the \
             waiting at the end.",
        ],
    }
}
