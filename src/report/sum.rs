//! The terms of a size in words, the same on the screen and in the reports.

use crate::plan::Plan;
use crate::quantity::{Bytes, Count};
use crate::scenario::SubscriptionId;
use crate::staging::{PeakKind, Space, StagingPlan, Term};
use crate::text::{at_least, join};

/// Gives a title such as "Why DWH needs 20.9 GB".
pub fn title(plan: &Plan, staging: &StagingPlan, id: SubscriptionId) -> String {
    let space = &staging.spaces[id];
    let name = plan.subscription_in_words(id);
    let at_least = at_least(space.lower_bound.is_some());
    format!("Why {name} needs {at_least}{}", space.required().in_words())
}

/// Gives each term's label and bytes. Every label but the first starts with a plus sign.
pub fn labelled_terms(plan: &Plan, space: &Space) -> Vec<(String, Bytes)> {
    let terms = space.sum.terms.iter();
    terms
        .map(|&(term, bytes)| (label(plan, space, term), bytes))
        .collect()
}

fn label(plan: &Plan, space: &Space, term: Term) -> String {
    let options = &plan.scenario.staging;
    match term {
        Term::Formula => "IBM's formula: every unit open at once".into(),
        Term::Retained => "+ committed pieces that the target hasn't taken".into(),
        Term::Backlog(unit) => {
            let one_commit = space
                .share_of(unit)
                .map_or(1, |share| share.volumes.change_volume.0);
            let commits = Count(space.backlog().0.div_ceil(one_commit)).of("commit");
            let name = plan.scenario[unit].name.short();
            format!("+ {commits} of {name} may wait for the target")
        }
        Term::Peak(PeakKind::Replayed) => "The worst moment replayed, with a stopped target".into(),
        Term::Peak(PeakKind::TwiceTheCap) => {
            "Twice the cap, which a measured mark has reached".into()
        }
        Term::Peak(PeakKind::Measured) => "The engine's highest measured mark".into(),
        Term::Margin => format!("+ {}% margin", options.measured_margin_percent),
        Term::Headroom => format!("+ {}% headroom", options.headroom()),
    }
}

/// Gives the sum in a few words, as in "2.98 GB + 29.6 GB backlog = 32.6 GB".
pub fn in_brief(space: &Space) -> String {
    let term = |&(term, bytes): &(Term, Bytes)| match term {
        Term::Formula => bytes.in_words().to_string(),
        _ => format!("{} {}", bytes.in_words(), noun(term)),
    };
    let terms = join(space.sum.terms.iter().map(term), " + ");
    match space.sum.terms.len() {
        1 => terms,
        _ => format!("{terms} = {}", space.required().in_words()),
    }
}

fn noun(term: Term) -> &'static str {
    match term {
        Term::Formula => "total",
        Term::Retained => "retained",
        Term::Backlog(_) => "backlog",
        Term::Peak(PeakKind::TwiceTheCap) => "twice the cap",
        Term::Peak(_) => "peak",
        Term::Margin => "margin",
        Term::Headroom => "headroom",
    }
}

/// Spells the sum exactly, as in "total 575,400,000 + backlog 47,600,000".
pub fn in_digits(space: &Space) -> String {
    let terms = space.sum.terms.iter();
    join(
        terms.map(|&(term, bytes)| format!("{} {bytes}", noun(term))),
        " + ",
    )
}

/// Says what the logs showed of a subscription, if they showed anything.
pub fn worst_moment(plan: &Plan, id: SubscriptionId) -> Option<String> {
    let peak = plan.scenario.subscription(id)?.replayed_peak()?.in_words();
    let log = match plan.scenario.logs.days_covered() {
        Count::ZERO => "the log".into(),
        days => format!("{} of log", days.of("day")),
    };
    Some(format!("The worst moment in {log} was {peak}."))
}
