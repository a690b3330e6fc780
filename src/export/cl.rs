//! CL that puts the compare runs on the IBM i job schedule.

use super::text::ascii;
use crate::compare::{ComparePlan, Span};
use crate::plan::{Plan, Topic};
use crate::report::explain;
use crate::scenario::{Compare, Day, Owner, Place, Problem, Rows, Run, Scenario};
use crate::text::wrap;

const WIDTH: usize = 80;
const INDENT: &str = "    ";
/// The most that fits between an indent and a closing parenthesis with ` +`.
const LONGEST_WORD: usize = WIDTH - INDENT.len() - 3;

pub(super) fn render(plan: &Plan) -> Result<String, Problem> {
    let missing = || {
        Owner::Scenario
            .at(Scenario::COMPARE)
            .problem("there is no compare section, so there are no jobs to write")
    };
    let (section, compare) = plan.compare_section().ok_or_else(missing)?;
    let group = data_group(section)?;
    let extra = extra_parameters(section)?;
    let runs: Vec<(usize, Span)> = compare
        .runs
        .iter()
        .enumerate()
        .filter_map(|(at, run)| Some((at, run.bins?)))
        .collect();
    if runs.is_empty() {
        return Err(Rows::Runs
            .place()
            .problem("no run has bins yet: `stageplan schedule --write` assigns them"));
    }
    let mut out = heading(plan, section, compare)?;
    for (at, bins) in runs {
        let run = &section.runs[at];
        let subsets = section.subsets.0;
        let mut words = vec!["CMPFILDTA".to_owned(), format!("DGDFN({group})")];
        words.push(format!(
            "ADVSUBSET({subsets} {} {} {})",
            section.interleave, bins.first, bins.last
        ));
        words.extend(extra.iter().cloned());
        let start = run
            .start
            .map(|start| format!(" at {start}"))
            .unwrap_or_default();
        let title = match run.day {
            Day::Weekday(day) if compare.cycle.is_weekly => {
                let missing = format!(
                    "the {} run has no `start`, and a weekly job needs one, such as \"22:00\"",
                    run.day
                );
                let time = run
                    .start
                    .ok_or_else(|| Rows::Runs.at(at, Run::START).problem(missing))?;
                let day = day.short().to_uppercase();
                words[0].insert_str(0, "CMD(");
                if let Some(word) = words.last_mut() {
                    word.push(')');
                }
                words.splice(
                    0..0,
                    [
                        "ADDJOBSCDE".into(),
                        format!("JOB(CMP{day}{:02})", (at + 1) % 10_000),
                    ],
                );
                words.extend([
                    "FRQ(*WEEKLY)".into(),
                    "SCDDATE(*NONE)".into(),
                    format!("SCDDAY(*{day})"),
                ]);
                words.push(format!(
                    "SCDTIME({:02}{:02}{:02})",
                    time.hour, time.minute, time.second
                ));
                run.day.to_string()
            }
            Day::Weekday(_) => format!("Day {}, {}", compare.runs[at].offset + 1, run.day),
            Day::Number(_) => run.day.to_string(),
        };
        let records = compare.runs[at].reading.records.of("record");
        out += &format!(
            "\n{}",
            comment(
                &format!("{title}{start}: bins {bins}, {records}"),
                Rows::Runs.place()
            )?
        );
        out += &command(&words);
    }
    Ok(out)
}

fn heading(plan: &Plan, section: &Compare, compare: &ComparePlan) -> Result<String, Problem> {
    let mut out: String = plan
        .cautions(Topic::Compare)
        .map(|finding| comment(&finding.to_string(), finding.place))
        .collect::<Result<_, _>>()?;
    let subject = plan
        .scenario
        .name
        .as_ref()
        .map(|name| format!(" for {name}"))
        .unwrap_or_default();
    out += &comment(
        &format!("Compare schedule{subject}, from stageplan."),
        Owner::Scenario.at(Scenario::NAME),
    )?;
    let sample =
        (!compare.unscheduled.is_empty()).then_some(" This is a sample: some bins are in no run.");
    let scheduling = if compare.cycle.is_weekly {
        "Job names needn't be unique, so running this twice doubles its entries."
    } else {
        "These runs don't repeat weekly, and the job scheduler has no every-N-weeks frequency: \
         run each command on its day."
    };
    let keyword = if section
        .extra_parameters
        .to_uppercase()
        .contains(Compare::ADVANCED_SUBSETS)
    {
        "We believe that the keyword for that, written here from extra_parameters, is right, \
         but could not confirm it."
    } else {
        "See that extra_parameters does so: without it, each run might compare everything."
    };
    let caveats = [
        &(explain::compare::coverage(compare) + sample.unwrap_or_default()),
        explain::compare::WHAT_COVERAGE_MEANS,
        "Each command compares the whole data group, not just the tables listed in the scenario.",
        &format!("CMPFILDTA's subsetting option must be set to advanced. {keyword}"),
        "We confirmed only the keywords DGDFN and ADVSUBSET, and had no IBM i to test on. Check \
         the command once with F4.",
        scheduling,
    ];
    for caveat in caveats {
        out += &comment(caveat, Rows::Runs.place())?;
    }
    Ok(out)
}

fn comment(text: &str, source: Place) -> Result<String, Problem> {
    if text.contains("*/") {
        return Err(source.problem("this text holds `*/`, which would end a CL comment"));
    }
    let inside = WIDTH - "/*  */".len();
    Ok(wrap(&ascii(text), inside, ["", "  "])
        .iter()
        .map(|line| format!("/* {line:inside$} */\n"))
        .collect())
}

/// A trailing ` +` continues a line.
fn command(words: &[String]) -> String {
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

fn data_group(section: &Compare) -> Result<String, Problem> {
    let place = Owner::Compare.at(Compare::DATA_GROUP);
    let names: Vec<&str> = section
        .data_group
        .iter()
        .flat_map(|group| group.split(' '))
        .filter(|name| !name.is_empty())
        .collect();
    let is_name = |name: &&str| {
        name.chars()
            .all(|c| c.is_ascii_alphanumeric() || "_.$#@*".contains(c))
    };
    let group = names.join(" ");
    match names.len() {
        0 => Err(place.problem(
            "`data_group` is missing: give its name and its two systems, such as APP SYSA SYSB",
        )),
        1..=3 if names.iter().all(is_name) && group.len() + "DGDFN()".len() <= LONGEST_WORD => {
            Ok(group)
        }
        _ => Err(place.problem(
            "this would break out of DGDFN(): give up to three names of letters, digits \
                     and _ . $ # @",
        )),
    }
}

/// Splits the parameters where a line may break, and refuses what could end the command or start a
/// comment.
fn extra_parameters(section: &Compare) -> Result<Vec<String>, Problem> {
    let refuse = |why: &str| {
        Err(Owner::Compare
            .at(Compare::EXTRA_PARAMETERS)
            .problem(format!("this would break the CL command: {why}")))
    };
    let text = section.extra_parameters.trim();
    if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return refuse("it must be one line of printable ASCII");
    }
    if text.contains("/*") || text.contains("*/") || text.ends_with(['+', '-']) {
        return refuse("it holds a comment mark, or ends with a continuation mark");
    }
    let mut depth = 0;
    let mut quoted = false;
    let mut escapes = false;
    let words = text.split(|c| {
        quoted ^= c == '\'';
        depth += if quoted {
            0
        } else {
            i32::from(c == '(') - i32::from(c == ')')
        };
        escapes |= depth < 0;
        c == ' ' && !quoted
    });
    let words: Vec<String> = words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect();
    if escapes || quoted || depth != 0 {
        return refuse("its parentheses or apostrophes don't pair up");
    }
    if words.iter().any(|word| word.len() > LONGEST_WORD) {
        return refuse("one of its words is too long for a line of 80 columns");
    }
    Ok(words)
}
