//! CL that puts the compare runs on the IBM i job schedule, and takes them off again.

mod parameters;

use crate::compare::{ComparePlan, Span};
use crate::export::input::ExportInput;
use crate::export::text::ascii;
use crate::plan::{Plan, Topic};
use crate::report::signature;
use crate::scenario::{
    Compare, Day, Owner, Place, Problem, Rows, Run, Scenario, TimeOfDay, Weekday,
};
use crate::text::{join, wrap};

pub(super) fn render(ExportInput { plan, .. }: &ExportInput) -> Result<String, Problem> {
    let why = "there is no compare section, so there are no jobs to write";
    let missing = || Owner::Scenario.at(Scenario::COMPARE).problem(why);
    let (section, compare) = plan.compare_section().ok_or_else(missing)?;
    let remark =
        |text: &str| comment(text, Rows::Runs.place()).map(|comment| format!("\n{comment}"));
    let mut removals = String::new();
    let mut runs = String::new();
    parameters::data_group(section)?;
    let job_description = parameters::job_description(section)?;
    for (at, run) in section.runs.iter().enumerate() {
        let job = match run.day {
            Day::Weekday(day) if compare.cycle.is_weekly => {
                Some((day, parameters::entry_name(section, day, at)?))
            }
            _ => None,
        };
        // A run that has lost its bins may still have an entry.
        if let Some((_, name)) = &job {
            removals += &format!("RMVJOBSCDE JOB({name}) ENTRYNBR(*ALL)\nMONMSG MSGID(CPF1628)\n");
        }
        let Some(bins) = compare.runs[at].bins else {
            continue;
        };
        let mut words = compare_words(section, bins)?;
        if let Some((day, name)) = job {
            let why = format!(
                "the {} run has no `start`, and a weekly job needs one, such as \"22:00\"",
                run.day
            );
            let no_start = Rows::Runs.at(at, Run::START).problem(why);
            words = entry_words(&name, day, run, words).ok_or(no_start)?;
            words.extend(job_description.iter().map(|name| format!("JOBD({name})")));
        }
        runs += &remark(&title(run, compare, at, bins))?;
        runs += &command(&words);
    }
    if runs.is_empty() {
        let why = "no run has bins yet: `stageplan schedule --write` assigns them";
        return Err(Rows::Runs.place().problem(why));
    }
    let mut out = heading(plan, section, compare)?;
    if !removals.is_empty() {
        out += &remark(
            "These remove the old entries, and any others with their names: give each data group \
             its own entry_prefix. MONMSG works only in a CL program.",
        )?;
        out += &removals;
    }
    Ok(out + &runs)
}

fn title(run: &Run, compare: &ComparePlan, at: usize, bins: Span) -> String {
    let day = match run.day {
        Day::Weekday(_) if !compare.cycle.is_weekly => {
            format!("Day {}, {}", compare.runs[at].offset + 1, run.day)
        }
        day => day.to_string(),
    };
    let start = run.start.map(|start| format!(" at {start}"));
    let records = compare.runs[at].reading.records.of("record");
    format!("{day}{}: bins {bins}, {records}", start.unwrap_or_default())
}

fn compare_words(section: &Compare, bins: Span) -> Result<Vec<String>, Problem> {
    let library = parameters::library(section)?.map(|library| library + "/");
    let (subsets, interleave) = (section.subsets.0, section.interleave);
    let mut words = vec![
        format!("{}CMPFILDTA", library.unwrap_or_default()),
        format!("DGDFN({})", parameters::data_group(section)?),
        format!(
            "ADVSUBSET({subsets} {interleave} {} {})",
            bins.first, bins.last
        ),
    ];
    words.extend(parameters::extra_parameters(section)?);
    Ok(words)
}

/// Gives `None` for a run with no start.
fn entry_words(name: &str, day: Weekday, run: &Run, mut inner: Vec<String>) -> Option<Vec<String>> {
    let TimeOfDay {
        hour,
        minute,
        second,
    } = run.start?;
    inner.first_mut()?.insert_str(0, "CMD(");
    inner.last_mut()?.push(')');
    let mut words = vec!["ADDJOBSCDE".to_owned(), format!("JOB({name})")];
    words.extend(inner);
    words.extend([
        "FRQ(*WEEKLY)".into(),
        "SCDDATE(*NONE)".into(),
        format!("SCDDAY(*{})", day.short().to_uppercase()),
        format!("SCDTIME({hour:02}{minute:02}{second:02})"),
    ]);
    Some(words)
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
    if !compare.unscheduled.is_empty() {
        caveats.push("This is a sample: some bins are in no run.");
    }
    if !compare.cycle.is_weekly {
        caveats.push("These runs don't repeat weekly: run each command on its day.");
    }
    if section.library.is_none() {
        caveats.push("A scheduled job may not find CMPFILDTA: give `library`.");
    }
    for caveat in caveats {
        out += &comment(caveat, Rows::Runs.place())?;
    }
    Ok(out)
}

const WIDTH: usize = 80;

const INDENT: &str = "    ";

/// The most that fits between an indent and a closing parenthesis with ` +`.
pub const LONGEST_WORD: usize = WIDTH - INDENT.len() - 3;

pub fn comment(text: &str, source: Place) -> Result<String, Problem> {
    if text.contains("*/") {
        return Err(source.problem("this text holds `*/`, which would end a CL comment"));
    }
    let inside = WIDTH - "/*  */".len();
    let lines = wrap(&ascii(text), inside, ["", "  "]).into_iter();
    Ok(lines
        .map(|line| format!("/* {line:inside$} */\n"))
        .collect())
}

/// A trailing ` +` continues a line.
pub fn command(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() + " ".len() + " +".len() <= WIDTH => {
                *line += &format!(" {word}")
            }
            Some(_) => lines.push(format!("{INDENT}{word}")),
            None => lines.push(word.clone()),
        }
    }
    lines.join(" +\n") + "\n"
}
