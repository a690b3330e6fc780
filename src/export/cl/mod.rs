//! CL that puts the compare runs on the IBM i job schedule, and takes them off again.

mod entries;
mod layout;
mod parameters;

use entries::Entries;
use layout::{command, comment};

use crate::compare::{CatchUp, ComparePlan, Span};
use crate::export::input::ExportInput;
use crate::plan::{Plan, Topic};
use crate::report::explain::compare::advsubset;
use crate::report::signature;
use crate::scenario::{Compare, Owner, Problem, Rows, Scenario};
use crate::text::join;

/// Gives a comment with a blank line above it.
fn remark(text: &str) -> Result<String, Problem> {
    comment(text, Rows::Runs.place()).map(|comment| format!("\n{comment}"))
}

pub(super) fn render(ExportInput { plan, .. }: &ExportInput) -> Result<String, Problem> {
    let why = "there is no compare section, so there are no jobs to write";
    let missing = || Owner::Scenario.at(Scenario::COMPARE).problem(why);
    let (section, compare) = plan.compare_section().ok_or_else(missing)?;
    parameters::data_group(section)?;
    parameters::job_description(section)?;
    if compare.runs.iter().all(|run| run.bins.is_none()) {
        let why = "no run has bins yet: `stageplan schedule --write` assigns them";
        return Err(Rows::Runs.place().problem(why));
    }
    let entries = Entries::new(section, &compare.cycle)?;
    let mut out = heading(plan, section, compare)?;
    match &entries {
        Some(entries) => out += &removals(entries)?,
        None => {
            out += &remark(
                "The job schedule can't repeat this cycle, so run each command on its own day. \
                 RETURN keeps them from being run all at once, as a program.",
            )?;
            out += "RETURN\n";
        }
    }
    for (at, run) in compare.runs.iter().enumerate() {
        let Some(bins) = run.bins else { continue };
        let mut words = compare_words(section, bins)?;
        if let Some(entries) = &entries {
            words = entries.add(section, at, words)?;
        }
        let records = run.reading.records.of("record");
        out += &remark(&format!(
            "{}: bins {bins}, {records}",
            when(section, compare, at)
        ))?;
        out += &command(&words);
    }
    Ok(out)
}

fn removals(entries: &Entries) -> Result<String, Problem> {
    let mut out = String::new();
    if entries.is_monthly() {
        out += &remark(
            "Each run is on the first, second, third or fourth such weekday of the month, so every \
             bin is compared once a month.",
        )?;
    }
    out += &remark(&entries.advice())?;
    for name in entries.names_to_remove() {
        out += &format!("RMVJOBSCDE JOB({name}) ENTRYNBR(*ALL)\nMONMSG MSGID(CPF1628)\n");
    }
    Ok(out)
}

/// Gives the commands that catch up, under the run that each is for.
pub fn catching_up(
    section: &Compare,
    compare: &ComparePlan,
    catch_up: &CatchUp,
) -> Result<String, Problem> {
    let mut out = String::new();
    for left in catch_up.runs.iter().filter(|left| !left.ranges.is_empty()) {
        out += &remark(&format!(
            "{}, in place of its usual run",
            when(section, compare, left.run)
        ))?;
        for &bins in &left.ranges {
            out += &match section.data_group {
                Some(_) => command(&compare_words(section, bins)?),
                None => format!("{}\n", advsubset(section, bins)),
            };
        }
    }
    Ok(out)
}

fn when(section: &Compare, compare: &ComparePlan, at: usize) -> String {
    let start = section.runs[at].start.map(|start| format!(" at {start}"));
    compare.cycle.label(at) + &start.unwrap_or_default()
}

fn compare_words(section: &Compare, bins: Span) -> Result<Vec<String>, Problem> {
    let library = parameters::library(section)?.map(|library| library + "/");
    let mut words = vec![
        format!("{}CMPFILDTA", library.unwrap_or_default()),
        format!("DGDFN({})", parameters::data_group(section)?),
        advsubset(section, bins),
    ];
    words.extend(parameters::extra_parameters(section)?);
    Ok(words)
}

fn heading(plan: &Plan, section: &Compare, compare: &ComparePlan) -> Result<String, Problem> {
    let mut out = String::new();
    for finding in plan.cautions(Topic::Compare) {
        out += &comment(&finding.to_string(), finding.place)?;
    }
    let subject = join(
        plan.scenario.name.iter().map(|name| format!(" for {name}")),
        "",
    );
    let title = format!("Compare schedule{subject}.");
    out += &format!("{}\n", signature::CL);
    out += &comment(&title, Owner::Scenario.at(Scenario::NAME))?;
    let extra = section.extra_parameters.to_uppercase();
    let subsetting = if extra.contains(Compare::ADVANCED_SUBSETS) {
        "we could not confirm SUBSETOPT"
    } else {
        "subsetting must be set to advanced, or each run may compare everything"
    };
    let check = format!("Check the command once with F4: {subsetting}.");
    let mut caveats = vec![&*check, "Each command compares the whole data group."];
    if !compare.unscheduled.is_empty() && compare.outcome.coverage.missed.0 > 0 {
        caveats.push("This is a sample: some bins are in no run.");
    }
    if section.library.is_none() {
        caveats.push("A scheduled job may not find CMPFILDTA: give `library`.");
    }
    for caveat in caveats {
        out += &comment(caveat, Rows::Runs.place())?;
    }
    Ok(out)
}
