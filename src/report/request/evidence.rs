//! What the request says of its evidence, and its small print.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::plan::{Code, Level, Topic, Verdict, period_conflicts};
use crate::quantity::Count;
use crate::scenario::DaySpan;
use crate::staging::{CONFIGURATION_MEMBER, Keyword, Trend};
use crate::text::{cut, first_few, join};

use super::page::{LONGEST_CAUTION, Request};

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
            let at_least = if replay.is_lower_bound() {
                "at least "
            } else {
                ""
            };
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

    pub(super) fn footnote(&self) -> String {
        let mut caveats = Vec::new();
        for kind in self.plan.kinds_of_finding() {
            let code = kind.worst.code;
            // The page has said these already.
            let is_said = code.is_about_the_size_in_force()
                || [Code::RUNNING_OUT, Code::BACKLOG_NOT_COVERED].contains(&code);
            if code.topic() == Topic::Staging && kind.worst.level() == Level::Warning && !is_said {
                caveats.push(cut(&kind.message(), LONGEST_CAUTION));
            }
        }
        let groups = self.staging.keyword.groups;
        if !self.is_raise() && groups != Keyword::DEFAULT.groups {
            caveats.push(format!(
                "It holds only if the engine keeps at most {}.",
                groups.of("completed group")
            ));
        }
        caveats.push(format!(
            "The formula is IBM's; the steps from it to this size are ours, and untested on a real Db2. We \
             believe that the keyword belongs in {CONFIGURATION_MEMBER}. A GB is 10^9 bytes, rounded up. \
             From {}, by stageplan {}, on {}.",
            cut(&self.origin.file, 40),
            env!("CARGO_PKG_VERSION"),
            self.origin.date
        ));
        format!("Note: {}", join(caveats, " "))
    }
}
