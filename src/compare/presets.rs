//! Ready-made schedules.

use super::Span;
use super::cycle::day_offsets;
use super::weeks::{first_week, weeks_later};
use crate::quantity::Count;
use crate::scenario::Problem;
use crate::scenario::{Bin, Compare, Day, Run, Weekday};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// The vendor's example: 10% on each weeknight, and the other 50% over the weekend.
    VendorsWeek,
    /// This many percent in each run, moving on to the next bins each time, for as many weeks as it
    /// takes to reach every bin.
    Sample(u64),
}

impl Preset {
    pub fn sample(percent: &str) -> Result<Self, String> {
        match Count::parse(percent.trim().trim_end_matches('%'))?.0 {
            percent @ 1..=100 => Ok(Self::Sample(percent)),
            _ => Err("a sample is from 1 to 100 percent".into()),
        }
    }

    /// Sets 100 bins and assigns them. The starts and windows of the runs that are there are kept. It
    /// gives the number of runs that the preset has no place for.
    pub fn apply(self, compare: &mut Compare) -> Result<usize, Problem> {
        let mut runs = match self {
            Self::Sample(_) if !compare.runs.is_empty() => compare.runs.to_vec(),
            _ => each_weekday(&compare.runs),
        };
        let kept = runs
            .iter()
            .filter(|run| compare.runs.iter().any(|old| old.day == run.day));
        let dropped = compare.runs.len().saturating_sub(kept.count());
        compare.runs = runs.clone().into();
        if let Self::Sample(percent) = self {
            let week = first_week(compare)?;
            let mut weeks = day_offsets(compare)?.last().map_or(0, |last| last / 7);
            while (runs.len() as u64) * percent < 100 {
                weeks += 1;
                runs.extend(weeks_later(week, weeks));
            }
        }
        let starts_again = runs.len() <= 7;
        let mut done = 0;
        for (at, run) in runs.iter_mut().enumerate() {
            let bins = match self {
                Self::VendorsWeek => [10, 10, 10, 10, 10, 25, 25][at],
                Self::Sample(percent) => percent,
            };
            if done == 100 && starts_again {
                done = 0;
            }
            // A range can't wrap round, so the last one of a lap is shorter.
            let range = Span::new(done + 1, (done + bins).min(100));
            run.first = range.map(|range| Bin::Number(range.first));
            run.last = range.map(|range| Bin::Number(range.last));
            done = range.map_or(done, |range| range.last);
        }
        compare.subsets = Count(100);
        compare.runs = runs.into();
        Ok(dropped)
    }
}

/// Gives a run for each day of one week, with the start and the window of the first old one on that day.
fn each_weekday(old: &[Run]) -> Vec<Run> {
    let run_on = |day: Day| {
        let known = old.iter().find(|run| run.day == day).cloned();
        known.unwrap_or(Run {
            day,
            ..Run::default()
        })
    };
    (0..7)
        .map(|days| run_on(Day::Weekday(Weekday::nth(days))))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preset_makes_a_week_where_there_are_no_runs() {
        let mut compare = Compare::default();
        Preset::Sample(15).apply(&mut compare).unwrap();
        let days: Vec<String> = compare.runs.iter().map(|run| run.day.to_string()).collect();
        assert_eq!(days.join(" "), "Mon Tue Wed Thu Fri Sat Sun");
    }

    #[test]
    fn a_sample_keeps_the_days_and_the_vendors_week_keeps_each_days_window() {
        let plan = crate::testing::plan(
            "tables: []\ncompare: {subsets: 1, runs: [{day: wed, window_minutes: 90}]}",
        );
        let windows = |preset: Preset| {
            let mut compare = plan.scenario.compare.clone().unwrap();
            preset.apply(&mut compare).unwrap();
            Vec::from_iter(
                compare
                    .runs
                    .iter()
                    .map(|run| run.window_minutes.unwrap_or_default().0),
            )
        };
        assert_eq!(windows(Preset::Sample(50)), [90, 90]);
        assert_eq!(windows(Preset::VendorsWeek), [0, 0, 90, 0, 0, 0, 0]);
    }

    #[test]
    fn a_small_sample_goes_on_for_weeks_and_a_preset_says_what_it_drops() {
        let mut compare = Compare::default();
        assert_eq!(Preset::Sample(7).apply(&mut compare), Ok(0));
        let last_bins = Vec::from_iter(compare.runs.iter().filter_map(|run| run.last));
        assert_eq!(
            (compare.runs.len(), last_bins.len(), last_bins[14]),
            (21, 15, Bin::Number(100))
        );
        assert_eq!(Preset::VendorsWeek.apply(&mut compare), Ok(14));
    }

    #[test]
    fn a_sample_is_from_1_to_100_percent() {
        let samples = ["0", "1", " 100% ", "101"].map(|text| Preset::sample(text).ok());
        assert_eq!(
            samples,
            [
                None,
                Some(Preset::Sample(1)),
                Some(Preset::Sample(100)),
                None
            ]
        );
    }
}
