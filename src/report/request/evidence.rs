//! What the request says of its evidence, and its small print.

use std::collections::BTreeSet;

use crate::plan::{Level, ShownIn, Verdict};
use crate::quantity::Count;
use crate::scenario::{DaySpan, Subscription};
use crate::staging::{Marks, Replay, Trend, cap};
use crate::text::at_least;
use crate::text::{cut, first_few, join};

use super::facts::Request;
use crate::report::advice::how_long;
use crate::report::sum;

/// This is a line and a half of the page.
const LONGEST_CAUTION: usize = 140;

fn days(what: &str, spans: &[DaySpan]) -> Option<String> {
    let in_words = |span: &DaySpan| match span.from == span.to {
        true => span.from.to_string(),
        false => format!("{} to {}", span.from, span.to),
    };
    (!spans.is_empty()).then(|| format!("{what} of {}", first_few(spans.iter().map(in_words), 2)))
}

impl Request<'_> {
    pub(super) fn evidence(&self) -> String {
        let plan = self.plan;
        let logs = &self.plan.scenario.logs;
        let mut text = match [
            days("Logs", &logs.covered),
            days("Accounting", &logs.accounted),
        ] {
            [None, None] => "No dated log".into(),
            kinds => join(kinds.into_iter().flatten(), ". "),
        };
        let subscriptions = &plan.scenario.subscriptions;
        let trends = Vec::from_iter(subscriptions.iter().map(Trend::new));
        let months = BTreeSet::from_iter(trends.iter().flat_map(|trend| trend.months.keys()));
        text += &match Count::from(months.len()) {
            Count::ZERO => ", and no peaks.".into(),
            months => format!(", and {} of peaks.", months.of("month")),
        };
        if let Some(worst) = sum::worst_moment(plan, self.staging.deciding) {
            text += &format!(" {worst}");
        }
        text += &format!(" {}", how_long(plan, self.staging));
        if let Some(replay) = self.replay {
            let fullest = replay.fullest();
            let at_least = at_least(replay.is_lower_bound());
            let name = fullest.name.short();
            let peak = fullest.peak.held.in_words();
            text += &format!(" In a replayed log, {name} peaks at {at_least}{peak}.");
            if Verdict::new(plan, replay).is_too_small() {
                text += " That log needs more than this page allows for.";
            }
        }
        text
    }

    /// Says so if a mark or a replay has already reached the cap.
    pub(super) fn cap_passed(&self) -> Option<String> {
        let marks = Marks::new(&self.plan.scenario);
        let subscriptions = &self.plan.scenario.subscriptions;
        if let Some(stopped) = subscriptions.iter().find(|own| marks.has_stopped(own)) {
            let name = stopped.name.short();
            return Some(format!("{name} has already reached the cap."));
        }
        let recorded = subscriptions.iter().filter_map(Subscription::replayed_peak);
        let peak = recorded
            .max()
            .max(self.replay.map(Replay::largest_with_backlog));
        let peak = peak
            .filter(|&peak| peak > cap(&self.plan.scenario.staging).0)?
            .in_words();
        Some(format!(
            "A replayed log has already passed it, with {peak} for a stopped target."
        ))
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
        caveats.push(format!(
            "The formula is IBM's; the steps from it to this size are ours, and untested on a real \
             Db2. Which member has each keyword is our reading of IBM's pages. A GB is 10^9 bytes, \
             rounded up. From {}, by stageplan {}, on {}.",
            cut(&self.origin.file, 40),
            env!("CARGO_PKG_VERSION"),
            self.origin.date
        ));
        format!("Note: {}", join(caveats, " "))
    }
}
