//! A picture of one member, by the run that reads each part.

use ratatui::text::{Line, Span};

use super::members::{MEMBERS, missed};
use crate::compare::{ComparePlan, MapCell};
use crate::plan::Planned;
use crate::quantity::Count;
use crate::scenario::{Day, TableId};
use crate::text::join;
use crate::tui::pane::{Picture, Scene, plain};
use crate::tui::theme::{ACCENT, ALARM, PLAIN};

const NO_RECORDS: &str = "Give the table its records to see which day compares them.";

fn ready(scene: Scene<'_>) -> Result<&ComparePlan, Picture<'static>> {
    match &scene.plan.compare {
        Planned::Ready(compare) => Ok(compare),
        Planned::Incomplete(problem) => {
            Err(Picture::message("Not yet planned", problem.to_string()))
        }
        Planned::Absent => Err(Picture::message("Coverage", "")),
    }
}

/// A weekday's letter if no other run has that day, and else the run's number or a letter for it.
fn letters(scene: Scene) -> Vec<(char, Day)> {
    let runs = scene
        .scenario()
        .compare
        .iter()
        .flat_map(|compare| compare.runs.iter());
    let days: Vec<Day> = runs.map(|run| run.day).collect();
    let weekday = |(at, day): (usize, &Day)| match day {
        Day::Weekday(weekday) if !days[..at].contains(day) => {
            "MTWHFSU".chars().nth(weekday.index() as usize)
        }
        _ => None,
    };
    let numbers = || {
        ('1'..='9')
            .chain('a'..='z')
            .cycle()
            .take(days.len())
            .collect()
    };
    let letters: Vec<char> = days
        .iter()
        .enumerate()
        .map(weekday)
        .collect::<Option<_>>()
        .unwrap_or_else(numbers);
    letters.into_iter().zip(days).collect()
}

/// The map, and what it covers. Stripes repeat, so one round of them shows every run and every
/// miss.
fn map(
    scene: Scene,
    compare: &ComparePlan,
    member: usize,
    width: usize,
) -> (Line<'static>, String) {
    let cycle = &compare.cycle;
    let letters = letters(scene);
    let member = &cycle.members[member];
    let records = cycle
        .round(member)
        .unwrap_or(cycle.records_at_start(member));
    let cell = |cell| match cell {
        MapCell::Missed => Span::styled("!", ALARM),
        MapCell::Run(run) => Span::styled(
            letters[run].0.to_string(),
            if run % 2 == 0 { ACCENT } else { PLAIN },
        ),
    };
    let repeats = if cycle.round(member).is_some() {
        ", and so on"
    } else {
        ""
    };
    let key = join(
        letters
            .iter()
            .take(35)
            .map(|(letter, day)| format!("{letter}={day}")),
        " ",
    );
    let legend = match records {
        0 => "It has no records at the first run.".into(),
        _ => format!("Records 1-{}{repeats}. !=missed {key}", Count(records)),
    };
    (
        cycle
            .map(member, records, width)
            .into_iter()
            .map(cell)
            .collect(),
        legend,
    )
}

pub fn beside_workload(scene: Scene<'_>, table: Option<TableId>) -> Picture<'_> {
    let scenario = scene.scenario();
    let compare = match ready(scene) {
        Ok(compare) => compare,
        Err(message) => return message,
    };

    let title = table.map_or("Coverage".into(), |table| {
        format!("{} by day", scenario[table].name)
    });
    Picture::new(title, (4, 9), move |width, height| {
        let coverage = compare.outcome.coverage;
        let with_none = format!("With *NONE: {} missed", compare.missed_with_none());
        let with_none = if with_none.len() > width {
            format!("*NONE misses {}", compare.missed_with_none())
        } else {
            with_none
        };
        let totals = format!(
            "Covered {}\nMissed {}\n{with_none}",
            coverage.covered, coverage.missed
        );
        let Some(member) = table.and_then(|table| compare.member_of(table)) else {
            return plain(&format!("{totals}\n{NO_RECORDS}"), width, height).collect();
        };
        let (map, legend) = map(scene, compare, member, width);
        let details = format!("{}. {legend}", missed(compare, member, 3));
        [map]
            .into_iter()
            .chain(plain(&totals, width, 3))
            .chain(plain(&details, width, height.saturating_sub(4)))
            .collect()
    })
}

pub fn of_selected_member(scene: Scene<'_>) -> Picture<'_> {
    let compare = match ready(scene) {
        Ok(compare) => compare,
        Err(message) => return message,
    };
    let Some(member) = scene.selected::<usize>(MEMBERS, compare.members.len()) else {
        return Picture::message("Map", "");
    };
    let name = &scene.scenario()[compare.cycle.members[member].table].name;
    Picture::new(format!("{name} by run"), (2, 7), move |width, height| {
        let (map, legend) = map(scene, compare, member, width);
        let text = format!("{}.\n{legend}", missed(compare, member, 8));
        [map]
            .into_iter()
            .chain(plain(&text, width, height.saturating_sub(1)))
            .collect()
    })
}
