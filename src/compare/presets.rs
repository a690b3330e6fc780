//! Ready-made schedules.

use crate::quantity::Count;
use crate::scenario::{Bin, Compare, Day, Run, Weekday};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// The vendor's example: 10% on each weeknight, and the other 50% over the weekend.
    VendorsWeek,
    /// This many percent in each run, moving on to the next bins each time.
    Sample(u64),
}

impl Preset {
    pub fn sample(percent: &str) -> Result<Self, String> {
        match Count::parse(percent.trim().trim_end_matches('%'))?.0 {
            percent @ 1..=100 => Ok(Self::Sample(percent)),
            _ => Err("a sample is from 1 to 100 percent".into()),
        }
    }

    /// Sets 100 bins and assigns them. The starts and windows of the runs that are there are kept.
    pub fn apply(self, compare: &mut Compare) {
        let on = |days| {
            let day = Day::Weekday(Weekday::nth(days));
            compare
                .runs
                .iter()
                .find(|run| run.day == day)
                .cloned()
                .unwrap_or(Run {
                    day,
                    ..Run::default()
                })
        };
        let keeps_days = self != Self::VendorsWeek && !compare.runs.is_empty();
        let mut runs: Vec<Run> = if keeps_days {
            compare.runs.to_vec()
        } else {
            (0..7).map(on).collect()
        };
        let mut done = 0;
        for (at, run) in runs.iter_mut().enumerate() {
            let bins = match self {
                Self::VendorsWeek => [10, 10, 10, 10, 10, 25, 25][at],
                Self::Sample(percent) => percent,
            };
            // A range can't wrap round, so the last one of a lap is shorter.
            let last = (done + bins).min(100);
            run.first = Some(Bin::Number(done + 1));
            run.last = Some(Bin::Number(last));
            done = last % 100;
        }
        compare.subsets = Count(100);
        compare.runs = runs.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_preset_makes_a_week_where_there_are_no_runs() {
        let mut compare = Compare::default();
        Preset::Sample(5).apply(&mut compare);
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
            preset.apply(&mut compare);
            Vec::from_iter(
                compare
                    .runs
                    .iter()
                    .map(|run| run.window_minutes.unwrap_or_default().0),
            )
        };
        assert_eq!(windows(Preset::Sample(5)), [90]);
        assert_eq!(windows(Preset::VendorsWeek), [0, 0, 90, 0, 0, 0, 0]);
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
