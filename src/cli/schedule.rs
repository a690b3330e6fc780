//! `schedule` assigns the compare bins, for a whole cycle or for the rest of one.

use std::collections::BTreeSet;
use std::path::PathBuf;

use color_eyre::eyre::{Result, bail, eyre};

use super::common::{Exit, OutputForm, print, save, tell_of_migration};
use crate::compare::{CatchUp, Cycle, MOST_WEEKS};
use crate::export::{cl, json};
use crate::quantity::unwatched;
use crate::report;
use crate::scenario::{Day, Scalar};
use crate::store::Document;
use crate::text::first_few;

#[derive(Debug, clap::Args)]
pub struct Schedule {
    /// The scenario file
    scenario: PathBuf,
    /// Repeat the first week's windows, for a cycle of this many weeks
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_WEEKS))]
    weeks: Option<u64>,
    /// Save the bins in the scenario
    #[arg(long)]
    write: bool,
    /// Plan the rest of the cycle without these runs, and change nothing. A run is its number from 1,
    /// or a weekday that only one run has
    #[arg(long, value_name = "RUN", num_args = 1.., value_delimiter = ',', conflicts_with_all = ["weeks", "write"])]
    missed: Vec<String>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: OutputForm,
}

impl Schedule {
    pub fn run(self) -> Result<Exit> {
        let document = Document::open(&self.scenario)?;
        tell_of_migration(&document);
        if self.missed.is_empty() {
            self.assign(document)
        } else {
            self.catch_up(&document)
        }
    }

    fn assign(&self, mut document: Document) -> Result<Exit> {
        let scheduled = document.plan()?.scheduled(self.weeks, &mut unwatched);
        let (plan, schedule) = scheduled.map_err(|problem| document.locate(&problem))?;
        let (_, compare) = plan.require_compare()?;
        let fits = schedule.shortfall.is_none();
        let report = report::schedule::whole_cycle(&plan, &schedule);
        self.format.print(report, json::schedule(compare, fits))?;
        if self.write {
            save(&mut document, &plan.scenario, &self.scenario)?;
        }
        Ok(Exit::from_success(fits))
    }

    fn catch_up(&self, document: &Document) -> Result<Exit> {
        let plan = document.plan()?;
        let locate = |problem| document.locate(&problem);
        let (section, compare) = plan.require_compare().map_err(locate)?;
        if compare.runs.iter().all(|run| run.bins.is_none()) {
            bail!(
                "no run has bins yet, so none can be missed: `stageplan schedule --write` assigns them"
            );
        }
        let missed = self
            .missed
            .iter()
            .map(|text| run_named(text, &compare.cycle));
        let missed = Result::<BTreeSet<usize>>::from_iter(missed)?;
        let catch_up = CatchUp::new(&compare.cycle, missed, &mut unwatched).map_err(locate)?;
        let commands = match self.format {
            OutputForm::Text => cl::catching_up(section, compare, &catch_up).map_err(locate)?,
            OutputForm::Json => String::new(),
        };
        let report = report::schedule::rest_of_cycle(section, compare, &catch_up);
        self.format.print(report, json::catch_up(&catch_up))?;
        if !commands.is_empty() {
            print(
                "\nHold those runs' usual entries, run these instead, and then release the entries.\n",
            )?;
            print(commands)?;
        }
        Ok(Exit::from_success(catch_up.fits()))
    }
}

/// Finds a run by its number, its weekday, or its label, such as "W2 Mon".
fn run_named(text: &str, cycle: &Cycle) -> Result<usize> {
    let count = cycle.runs.len();
    if let Ok(number) = text.trim().parse::<usize>() {
        let run = number.checked_sub(1).filter(|&run| run < count);
        return run
            .ok_or_else(|| eyre!("there is no run {number}: they are numbered from 1 to {count}"));
    }
    let day = Day::parse(text).ok();
    let without_spaces = |text: &str| text.replace(' ', "").to_lowercase();
    let is_meant = |&run: &usize| {
        Some(cycle.runs[run].day) == day
            || without_spaces(&cycle.label(run)) == without_spaces(text)
    };
    match Vec::from_iter((0..count).filter(is_meant))[..] {
        [run] => Ok(run),
        [] => bail!("no run is on `{text}`: give a run's number from 1 to {count}, or its weekday"),
        ref several => {
            let numbers = several
                .iter()
                .map(|&run| format!("{} for {}", run + 1, cycle.label(run)));
            bail!(
                "several runs are on `{text}`, so give its number: {}",
                first_few(numbers, 6)
            )
        }
    }
}
