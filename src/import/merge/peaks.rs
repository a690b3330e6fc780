//! Merges the engine's high-water marks, of which each month's largest is kept.

use crate::import::error::ImportError;
use crate::import::facts::Facts;
use crate::import::sheet::is_total;
use crate::scenario::{LowerBound, Name, Scenario, Subscription};
use crate::staging::Marks;
use crate::text::{did_you_mean, first_few};

/// The public decoder of the engine's SMF records cuts names to this length.
const LENGTH_IN_SMF: usize = 12;

pub fn merge(facts: &mut Facts, scenario: &mut Scenario) -> Result<(), ImportError> {
    if facts.peaks.is_empty() {
        return Ok(());
    }
    // Of equal marks in a month the first is kept, and that must not depend on the files' order.
    facts.peaks.sort_by_key(|(_, _, peak)| peak.date);
    let before = scenario.listed_subscriptions().clone();
    let subscriptions = scenario.listed_subscriptions();
    for (origin, name, peak) in &facts.peaks {
        let rows = rows_named(&before, name);
        if rows.is_empty() && is_total(name.as_str()) {
            facts
                .remarks
                .skipped
                .push((origin.clone(), "a total".into()));
        } else if rows.is_empty() {
            let names = || before.iter().map(|known| known.name.as_str());
            let hint = did_you_mean(name.as_str(), names()).unwrap_or_else(|| {
                let known = first_few(names(), 10);
                format!("import the subscriptions first. The scenario has {known}")
            });
            return Err(origin.error(format!("no subscription is named `{name}`: {hint}")));
        }
        for row in rows.into_iter().filter(|_| peak.bytes.0.0 > 0) {
            if before[row].is_after_its_marks(peak.date) {
                let lower_bound = &mut subscriptions[row].lower_bound;
                lower_bound.take_if(|why| *why == LowerBound::MarkAtCap);
            }
            subscriptions[row].record_for_month(peak.clone());
        }
    }
    let marks = Marks::new(scenario);
    for subscription in scenario.listed_subscriptions() {
        if marks.has_stopped(subscription) {
            subscription
                .lower_bound
                .get_or_insert(LowerBound::MarkAtCap);
        }
    }
    Ok(())
}

/// A name that may have been cut counts for every subscription that starts with it.
fn rows_named(subscriptions: &[Subscription], name: &Name) -> Vec<usize> {
    let may_be_cut = name.key().chars().count() == LENGTH_IN_SMF;
    let is_meant = |&row: &usize| {
        let own = &subscriptions[row].name;
        own.is(name) || (may_be_cut && own.key().starts_with(name.key()))
    };
    (0..subscriptions.len()).filter(is_meant).collect()
}
