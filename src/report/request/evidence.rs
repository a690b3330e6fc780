//! What the request says of its evidence, and its small print.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::plan::{Level, ShownIn, Verdict, period_conflicts};
use crate::quantity::Count;
use crate::report::advice::at_least;
use crate::scenario::{DaySpan, Subscription};
use crate::staging::{CONFIGURATION_MEMBER, Marks, Replay, Trend, cap};
use crate::text::{cut, first_few, join};

use super::page::Request;

/// This is a line and a half of the page.
const LONGEST_CAUTION: usize = 140;

impl Request<'_> {
    pub(super) fn evidence(&self) -> String {
        let scenario = &self.plan.scenario;
        let days = |what: &str, spans: &[DaySpan]| {
            let in_words = |span: &DaySpan| match span.from == span.to {
                true => span.from.to_string(),
                false => format!("{} to {}", span.from, span.to),
            };
            (!spans.is_empty())
                .then(|| format!("{what} of {}", first_few(spans.iter().map(in_words), 2)))
        };
        let logs = [
            days("Logs", &scenario.logs.covered),
            days("Accounting", &scenario.logs.accounted),
        ];
        let logs = match join(logs.into_iter().flatten(), ". ") {
            logs if logs.is_empty() => "No dated log".into(),
            logs => logs,
        };
        let trends = || scenario.subscriptions.iter().map(Trend::of);
        let months: BTreeSet<Date> = trends()
            .flat_map(|trend| trend.months.into_keys())
            .collect();
        let mut text = match Count::from(months.len()) {
            Count::ZERO => format!("{logs}, and no peaks."),
            months => format!("{logs}, and {} of peaks.", months.of("month")),
        };
        if let Some(needed) = trends()
            .map(|trend| trend.months_needed())
            .min()
            .filter(|needed| needed.0 > 0)
        {
            text += &format!(" A trend needs {needed} more.");
        } else if scenario
            .subscriptions
            .iter()
            .any(|row| row.measured_peak() > Trend::of(row).months.into_values().max())
        {
            text += " The months left are from the engine's own high-water marks.";
        }
        if let Some(replay) = self.replay {
            let fullest = replay.fullest();
            let at_least = at_least(replay.is_lower_bound());
            text += &format!(
                " In a replayed log, {} peaks at {at_least}{}.",
                fullest.name.short(),
                fullest.peak.held.in_words()
            );
            if Verdict::of(self.plan, replay).is_too_small()
                || !period_conflicts(self.plan, replay).is_empty()
            {
                text += " That log needs more than this page allows for.";
            }
        }
        text
    }

    /// Says so if a mark or a replay has already reached the cap.
    pub(super) fn cap_passed(&self) -> Option<String> {
        let scenario = &self.plan.scenario;
        let marks = Marks::new(scenario);
        if let Some(stopped) = scenario
            .subscriptions
            .iter()
            .find(|own| marks.has_stopped(own))
        {
            return Some(format!(
                "{} has already reached the cap.",
                stopped.name.short()
            ));
        }
        let replayed = scenario
            .subscriptions
            .iter()
            .filter_map(Subscription::replayed_peak);
        let peak = replayed
            .chain(self.replay.map(Replay::largest_with_backlog))
            .max()?;
        (peak > cap(&scenario.staging).0).then(|| {
            format!(
                "A replayed log has already passed it, with {} for a stopped target.",
                peak.in_words()
            )
        })
    }

    pub(super) fn cautions(&self, level: Level) -> Vec<String> {
        let kinds = self.plan.findings_shown_in(ShownIn::Request);
        let kinds = kinds.filter(|kind| kind.worst.level() == level);
        kinds
            .map(|kind| cut(&kind.message().replace('`', "\""), LONGEST_CAUTION))
            .collect()
    }

    pub(super) fn footnote(&self) -> String {
        let mut caveats = self.cautions(Level::Warning);
        caveats.push(format!( "The formula is IBM's; the steps from it to this size are ours, and untested on a real Db2. We \
             believe that the keyword belongs in {CONFIGURATION_MEMBER}. A GB is 10^9 bytes, rounded up. \
             From {}, by stageplan {}, on {}.",
            cut(&self.origin.file, 40),
            env!("CARGO_PKG_VERSION"),
            self.origin.date
        ));
        format!("Note: {}", join(caveats, " "))
    }
}
