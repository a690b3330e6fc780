//! The job schedule's entries. Each is named for its day, so deleting one run renames no other day's.

use super::parameters;
use crate::compare::Cycle;
use crate::scenario::{Compare, Day, Interleave, Owner, Problem, Rows, Run, TimeOfDay, Weekday};

/// A month has at least four of each weekday.
const MOST_WEEKS: u64 = 4;

/// A second run on one day ends in B, a third in C, and so on.
const LATER_RUNS: &str = "BCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The day on which an entry runs: each week or, in a longer cycle, in one week of each month.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    day: Weekday,
    week: Option<u64>,
}

pub struct Entries {
    prefix: String,
    /// Each run has a slot.
    slots: Vec<Slot>,
    weeks: u64,
}

impl Entries {
    /// Gives `None` for a cycle that the job schedule can't repeat.
    pub fn new(section: &Compare, cycle: &Cycle) -> Result<Option<Self>, Problem> {
        let slot = |(at, run): (usize, &Run)| match run.day {
            Day::Weekday(day) => Some(Slot {
                day,
                week: cycle.week_of(at),
            }),
            Day::Number(_) => None,
        };
        let slots = Option::<Vec<Slot>>::from_iter(section.runs.iter().enumerate().map(slot));
        let weeks = cycle.weeks();
        let Some(slots) = slots.filter(|_| weeks <= MOST_WEEKS) else {
            return Ok(None);
        };
        if weeks > 1 && section.interleave == Interleave::None {
            return Err(Owner::Compare.at(Compare::INTERLEAVE).problem(
                "a cycle of several weeks gets monthly entries, whose order differs from month to \
                 month, and *NONE depends on the order: use *CALC, or a byte count",
            ));
        }
        let prefix = parameters::entry_prefix(section)?;
        Ok(Some(Self {
            prefix,
            slots,
            weeks,
        }))
    }

    pub fn is_monthly(&self) -> bool {
        self.weeks > 1
    }

    /// Gives a name such as CMPMON, CMPMON2 for a month's second Monday, or CMPMONB for a day's second run.
    fn name(&self, slot: Slot, earlier_runs: usize) -> Option<String> {
        let day = slot.day.short().to_uppercase();
        let week = slot.week.map(|week| week.to_string()).unwrap_or_default();
        let letter = match earlier_runs {
            0 => "",
            count => LATER_RUNS.get(count - 1..count)?,
        };
        Some(format!("{}{day}{week}{letter}", self.prefix))
    }

    fn runs_in(&self, slot: Slot, before: usize) -> usize {
        self.slots[..before]
            .iter()
            .filter(|&&other| other == slot)
            .count()
    }

    /// Gives the name of every entry of this cycle, and those that a deleted run may have left.
    pub fn names_to_remove(&self) -> Vec<String> {
        let monthly = (1..=MOST_WEEKS).filter(|_| self.is_monthly()).map(Some);
        let mut names = Vec::new();
        for week in [None].into_iter().chain(monthly) {
            for day in (0..7).map(Weekday::nth) {
                let slot = Slot { day, week };
                let runs = self.runs_in(slot, self.slots.len());
                names.extend((0..=runs).filter_map(|earlier| self.name(slot, earlier)));
            }
        }
        names
    }

    /// Says what the removals leave to a person.
    pub fn advice(&self) -> String {
        let prefix = &self.prefix;
        format!(
            "These remove the entries of this cycle, and those of a run that has been deleted. If an \
             earlier schedule had more weeks or other names, such as {prefix}MON1 or {prefix}MON01, \
             remove those too: WRKJOBSCDE lists them. Give each data group its own entry_prefix. \
             MONMSG works only in a CL program."
        )
    }

    /// Wraps a run's command in the command that adds its entry.
    pub fn add(
        &self,
        section: &Compare,
        at: usize,
        mut command: Vec<String>,
    ) -> Result<Vec<String>, Problem> {
        let slot = self.slots[at];
        let name = self.name(slot, self.runs_in(slot, at));
        let name = name.ok_or_else(|| {
            Rows::Runs
                .at(at, Run::DAY)
                .problem("a day has room for 26 entries")
        })?;
        let TimeOfDay {
            hour,
            minute,
            second,
        } = section.runs[at].start.ok_or_else(|| {
            let day = slot.day.short();
            let why = format!(
                "the {day} run has no `start`, and a scheduled job needs one, such as \"22:00\""
            );
            Rows::Runs.at(at, Run::START).problem(why)
        })?;
        if let [first, .., last] = &mut command[..] {
            first.insert_str(0, "CMD(");
            last.push(')');
        }
        let frequency = if self.is_monthly() {
            "MONTHLY"
        } else {
            "WEEKLY"
        };
        let mut words = vec!["ADDJOBSCDE".to_owned(), format!("JOB({name})")];
        words.extend(command);
        words.extend([
            format!("FRQ(*{frequency})"),
            "SCDDATE(*NONE)".into(),
            format!("SCDDAY(*{})", slot.day.short().to_uppercase()),
            format!("SCDTIME({hour:02}{minute:02}{second:02})"),
        ]);
        words.extend(slot.week.map(|week| format!("RELDAYMON({week})")));
        words.extend(parameters::job_description(section)?.map(|name| format!("JOBD({name})")));
        Ok(words)
    }
}
