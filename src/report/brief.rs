//! The change request: one page, however large the estate. Every name in it is cut short, and
//! every list has a limit.

use jiff::civil::Date;

use super::document::{Block, Point, Report};
use super::explain::staging::WHAT_A_GB_IS;
use super::sections::causes;
use crate::plan::{CautionKind, Level, Plan, Topic};
use crate::quantity::{Count, Ratio};
use crate::scenario::Name;
use crate::staging::{
    AT_CAP_MESSAGE, CONFIGURATION_MEMBER, Growth, Keyword, NEAR_CAP_MESSAGE, Replay,
    STORAGE_KEYWORD, StageSize, StagingPlan, cap,
};
use crate::text::cut;

const MAX_CAUSES: usize = 3;
/// With more kinds of warning than this, each goes without its advice.
const MAX_ADVISED: usize = 4;
/// Two lines of a page, even if a long word leaves the first one short.
const TWO_LINES: usize = 170;

/// Where a report's figures come from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The scenario's file, without its folder.
    pub file: String,
    pub date: Date,
    /// The what-if that the figures are for, and what it assumes.
    pub what_if: Option<(Name, String)>,
}

impl Origin {
    pub fn title(&self, plan: &Plan) -> String {
        let name = cut(plan.scenario.name.as_deref().unwrap_or(&self.file), 40);
        match &self.what_if {
            Some((what_if, _)) => format!("{name}, if: {}", what_if.short()),
            None => name,
        }
    }
}

fn point(label: &'static str, text: impl Into<String>) -> Point {
    Point {
        label,
        text: text.into(),
    }
}

pub fn request(
    plan: &Plan,
    staging: &StagingPlan,
    origin: &Origin,
    replay: Option<&Replay>,
) -> Report {
    let mut report = Report::titled(format!("Change request: {}", origin.title(plan)));
    page(&mut report, plan, staging, origin, replay);
    report
}

pub fn page(
    report: &mut Report,
    plan: &Plan,
    staging: &StagingPlan,
    origin: &Origin,
    replay: Option<&Replay>,
) {
    report
        .blocks
        .push(Block::Headline(staging.keyword.to_string()));
    let mut points = vec![point("Change", change(plan, staging))];
    if let Some((_, steps)) = &origin.what_if {
        points.push(point(
            "If",
            cut(
                &format!("This is for a what-if, and not for today's workload. {steps}"),
                TWO_LINES + 80,
            ),
        ));
    }
    points.push(point("Why", why(plan, staging)));
    report.blocks.push(Block::Points(points));
    causes::table(
        report,
        plan,
        &Growth::new(plan.workload(), staging),
        staging.deciding,
        MAX_CAUSES,
    );
    let mut points = vec![point("Storage", storage(staging))];
    points.extend(replay.map(|replay| point("Log", evidence(plan, replay))));
    points.extend(cautions(plan));
    points.extend([
        point(
            "Assumes",
            "Every count is a maximum, and no unit of recovery is missing. ChangeVolume is \
             IBM's formula; the steps from it to this size are ours, and are untested on a real \
             Db2.",
        ),
        point("Check", check(staging)),
        point("Back out", back_out(plan, staging)),
        point(
            "Source",
            format!(
                "{}, on {}. {WHAT_A_GB_IS}",
                cut(&origin.file, 60),
                origin.date
            ),
        ),
    ]);
    report.blocks.push(Block::Points(points));
}

fn in_force(plan: &Plan, staging: &StagingPlan) -> String {
    let Some(configured) = plan.scenario.staging.configured else {
        return format!(
            "IBM's default, {} (the scenario records no other)",
            Keyword::DEFAULT
        );
    };
    match StageSize::exactly(configured.0) {
        Some(size) => Keyword {
            size,
            ..staging.keyword
        }
        .to_string(),
        None => format!("a size of {configured}"),
    }
}

fn change(plan: &Plan, staging: &StagingPlan) -> String {
    let old = in_force(plan, staging);
    if cap(&plan.scenario.staging).0 == staging.recommended() {
        return format!("The size stays as it is: {old}.");
    }
    format!(
        "From {old} to the line above. We believe that the keyword belongs in the DB2 statement \
         of {CONFIGURATION_MEMBER}."
    )
}

fn why(plan: &Plan, staging: &StagingPlan) -> String {
    let options = &plan.scenario.staging;
    let cap = cap(options).0;
    let against = if staging.required > cap {
        format!(
            "{} more than the size in force, at which the engine ends a subscription",
            staging.required.above(cap).in_words()
        )
    } else {
        format!(
            "{} of the size in force",
            Ratio::new(staging.required.0, cap.0)
        )
    };
    let mut why = format!(
        "The size is set by {}. With {}% headroom it requires {}, which is {against}.",
        plan.decider(staging),
        options.headroom_percent,
        staging.required.in_words()
    );
    why += &format!(
        " IBM's TotalChangeVolume, for all units at once, is {} bytes.",
        staging.total_change_volume
    );
    why
}

fn evidence(plan: &Plan, replay: &Replay) -> String {
    let fullest = replay.fullest();
    let peak = &fullest.peak;
    let at_least = if replay.is_lower_bound() {
        "at least "
    } else {
        ""
    };
    let mut text = format!(
        "In a replayed log, {} peaks at {at_least}{}, at {}.",
        fullest.name.short(),
        peak.held.in_words(),
        super::log::when(replay, peak.at)
    );
    if !crate::plan::period_conflicts(plan, replay).is_empty() {
        text += " It shows units together that share no period.";
    }
    if !replay.facts.skipped_tables.is_empty() {
        text += " Some of its tables were skipped.";
    }
    format!(
        "{text} {}",
        cut(&super::log::verdict(plan, replay), TWO_LINES)
    )
}

fn storage(staging: &StagingPlan) -> String {
    format!(
        "{STORAGE_KEYWORD} needs at least {} for {}, plus the engine's other 64-bit storage, \
         and MEMLIMIT must cover it. Page space to back them: {} of a 3390.",
        staging.stg64limit,
        Count::from(staging.spaces.len()).of("subscription"),
        staging.auxiliary.cylinders.of("cylinder")
    )
}

/// One for each kind of error or warning.
fn cautions(plan: &Plan) -> Vec<Point> {
    // That the size in force is too small is the reason for the request, and no caution against it.
    let mut kinds = plan.kinds_of_caution(Topic::Staging);
    kinds.retain(|kind| !kind.first.code.is_about_the_size_in_force());
    let has_room = kinds.len() <= MAX_ADVISED;
    let caution = |kind: CautionKind| {
        let label = if kind.first.level() == Level::Error {
            "Error"
        } else {
            "Warning"
        };
        let message = cut(&kind.first.message, TWO_LINES - 25);
        let more = if kind.has_more {
            " There are more like it."
        } else {
            ""
        };
        point(
            label,
            format!(
                "{message}{more} {}",
                if has_room { &kind.first.advice } else { "" }
            )
            .trim_end(),
        )
    };
    kinds.into_iter().map(caution).collect()
}

fn check(staging: &StagingPlan) -> String {
    format!(
        "After the busiest period, the STATUS command shows the most that each space has used: \
         expect at most {}. {NEAR_CAP_MESSAGE} warns near the cap, and {AT_CAP_MESSAGE} ends a \
         subscription at it.",
        staging.required.in_words()
    )
}

fn back_out(plan: &Plan, staging: &StagingPlan) -> String {
    let risk = if staging.required > cap(&plan.scenario.staging).0 {
        " The risk described above then returns."
    } else {
        ""
    };
    format!(
        "Keep a copy of the member, and put it back to return to {}.{risk}",
        in_force(plan, staging)
    )
}
