//! The change request, for a board that has never seen stageplan: one page, however large the
//! estate, with no key or flag in it. Every name is cut short, and every list has a limit.

use std::cmp::Reverse;

use super::facts::{Origin, Request};
use crate::plan::{Action, Level, Plan};
use crate::quantity::{Count, Ratio};
use crate::report::advice::{cap_in_words, ibms_figure, need, what_to_collect};
use crate::report::cell::Cell;
use crate::report::document::{Block, Point, Report};
use crate::report::questions;
use crate::report::sum;
use crate::report::tables::{self, ResultTable};
use crate::scenario::Basis;
use crate::scenario::{Problem, Record, SubscriptionId};
use crate::staging::{KEYWORD, Replay, Space};
use crate::text::at_least;
use crate::text::cut;

const MAX_LINES: usize = 60;
const MAX_SUBSCRIPTIONS: usize = 10;
const MAX_CAUSES: usize = 3;
pub(super) const BLANK: &str = "________________________________";

/// How many rows of each list a page has.
#[derive(Clone, Copy)]
struct Lengths {
    subscriptions: usize,
    causes: usize,
    questions: usize,
}

impl Lengths {
    /// Gives up one row: the causes go first, and the questions last.
    fn shorter(mut self) -> Option<Self> {
        match self {
            Self { causes: 2.., .. } => self.causes -= 1,
            Self {
                subscriptions: 4.., ..
            } => self.subscriptions -= 1,
            Self { causes: 1, .. } => self.causes -= 1,
            Self {
                subscriptions: 2.., ..
            } => self.subscriptions -= 1,
            Self { questions: 1.., .. } => self.questions -= 1,
            _ => return None,
        }
        Some(self)
    }
}

/// The lists are cut until the page holds them.
pub fn page(plan: &Plan, origin: &Origin, replay: Option<&Replay>) -> Result<Report, Problem> {
    let request = Request::new(plan, origin, replay)?;
    let mut lengths = Lengths {
        subscriptions: MAX_SUBSCRIPTIONS,
        causes: MAX_CAUSES,
        questions: questions::FIRST_FEW,
    };
    loop {
        let page = request.page_with(lengths);
        match lengths.shorter() {
            Some(shorter) if page.lines_as_text() > MAX_LINES => lengths = shorter,
            _ => return Ok(page),
        }
    }
}

impl Request<'_> {
    fn headline(&self) -> String {
        let advised = self.staging.advised;
        let cap = cap_in_words(self.plan);
        let at_least =
            at_least(self.plan.is_lower_bound() || self.staging.mark_above_cap.is_some());
        match self.action() {
            Action::Raise if advised.size == self.in_force().size => {
                format!("Lower the completed groups, to {advised}")
            }
            Action::Raise => format!("Raise the staging space to {at_least}{advised}"),
            Action::Unproven => format!("Unproven: the evidence can't show that {cap} is enough"),
            Action::Keep if self.plan.scenario.staging.configured.is_none() => {
                format!(
                    "No change needed: {} is enough, and {cap} covers it",
                    self.staging.answer
                )
            }
            Action::Keep => format!("No change needed: keep {cap}"),
        }
    }

    fn page_with(&self, lengths: Lengths) -> Report {
        let Self { plan, staging, .. } = *self;
        let mut report = Report::titled(format!("Change request: {}", self.origin.title(plan)));
        report.blocks.push(Block::Headline(self.headline()));
        report.blocks.push(Block::Points(self.opening()));
        self.sum(&mut report);
        self.subscriptions(&mut report, lengths.subscriptions);
        let units = staging.unit_causes(staging.deciding);
        let mut table = tables::unit_causes(plan, staging, units.into());
        table.columns[0].0 += &format!(" in {}", plan.membership.names[staging.deciding].short());
        report.results(table, 0..lengths.causes);
        let questions = questions::first_few(plan).take(lengths.questions);
        let questions = Vec::from_iter(questions.map(|question| Point::new("Question", question)));
        let basis = vec![Point::new("Evidence", self.evidence()), self.storage()];
        let points = [questions, basis, self.coverage(), self.steps()].concat();
        report.blocks.push(Block::Points(points));
        let signature = format!("{BLANK}   Date  ________________");
        let signatures = ["Requested", "Approved"].map(|who| Point::new(who, &signature));
        report.blocks.push(Block::Signatures(signatures.into()));
        report.blocks.push(Block::Footnote(self.footnote()));
        report
    }

    fn opening(&self) -> Vec<Point> {
        let details: &dyn Record = &self.plan.scenario.request;
        let mut points = Vec::from_iter(details.fields().iter().map(|field| {
            let text = details.value(field.key).and_then(|value| value.text());
            Point::new(field.title, cut(text.as_deref().unwrap_or(BLANK), 88))
        }));
        if let Some((_, steps)) = &self.origin.what_if {
            let assumed = format!("Not today's workload, but {steps}");
            points.push(Point::new("If", cut(&assumed, 170)));
        }
        points.push(Point::new("Change", self.change()));
        points.extend(self.fewer_groups());
        points.push(Point::new("Why", self.why()));
        points.extend(ibms_figure(self.plan).map(|figure| Point::new("By IBM", figure)));
        let errors = self.cautions(Level::Error).into_iter();
        points.extend(errors.map(|error| Point::new("Error", error)));
        points
    }

    fn change(&self) -> String {
        let old = self.in_force();
        let new = self.staging.advised;
        let from = match self.plan.scenario.staging.configured {
            Some(given) if given.groups.is_some() => old.values(),
            Some(_) => format!("{}, if its groups are IBM's default", old.values()),
            None => format!("IBM's default, {}", old.values()),
        };
        let what =
            "It caps the storage in which replication holds each subscription's unfinished work.";
        let mut change = match (self.action(), self.staging.mark_above_cap) {
            (Action::Keep, _) => return format!("None: it stays at {from}."),
            (Action::Unproven, _) => {
                let next = what_to_collect(self.plan);
                return format!("None can be advised yet, so it stays at {from}. {next}");
            }
            (Action::Raise, None) => format!("{KEYWORD}, from {from}, to {}. {what}", new.values()),
            (Action::Raise, Some(mark)) => format!(
                "{KEYWORD}, to {}, unless its size is already larger. Its values are unknown: a mark of {} \
             shows that {} is not in force.",
                new.values(),
                mark.in_words(),
                old.values()
            ),
        };
        if old.groups != new.groups {
            change += &format!(
                " This also changes the completed groups, from {} to {}.",
                old.groups, new.groups
            );
        }
        change
    }

    fn why(&self) -> String {
        let required = self.staging.required;
        let cap = self.in_force().size;
        let passed = self.cap_passed().unwrap_or_default();
        let against = if self.staging.mark_above_cap.is_some() {
            ". At the cap, replication stops.".into()
        } else if required > cap.0 {
            let excess = required.above(cap.0).in_words();
            format!(": {excess} more than {cap}. At the cap, replication stops. {passed}")
        } else {
            format!(": {} of {cap}. {passed}", Ratio::new(required.0, cap.0.0))
        };
        format!("{}{against}", need(self.plan, self.staging))
    }

    fn subscriptions(&self, report: &mut Report, most: usize) {
        let Self { plan, staging, .. } = *self;
        let mut rows = Vec::from_iter(0..staging.spaces.len());
        rows.sort_by_key(|&row| Reverse(staging.spaces[SubscriptionId(row)].required()));
        let title = match rows.len() {
            all if all > most => format!("Largest {most} of {}", Count::from(all)),
            _ => "Subscription".into(),
        };
        let old = Some(self.in_force().size).filter(|_| staging.mark_above_cap.is_none());
        let mut caps = Vec::from_iter(old.into_iter().chain([staging.advised.size]));
        caps.dedup();
        let name = |row| Cell::Text(cut(plan.membership.names[SubscriptionId(row)].as_str(), 18));
        let mut table = ResultTable::new(rows.len()).with(&title, name);
        table
            .columns
            .extend(tables::subscriptions(plan, staging, &caps).columns);
        report.results(table, rows.into_iter().take(most));
    }

    fn sum(&self, report: &mut Report) {
        let Self { plan, staging, .. } = *self;
        let title = sum::title(plan, staging, staging.deciding);
        let row = |(label, bytes)| [(&*title, Cell::Text(label)), ("", Cell::Size(bytes))];
        let terms = sum::labelled_terms(plan, staging.deciding_space());
        report.table(terms.into_iter().map(row));
    }

    /// Says what the size covers and what it doesn't, in a line each.
    fn coverage(&self) -> Vec<Point> {
        let Self { plan, staging, .. } = *self;
        let holds = |space: &Space| space.with_backlog() <= staging.advised.size.0;
        let is_from_peaks =
            plan.scenario.staging.basis == Basis::Measured || staging.units.is_empty();
        let (covered, missing) = if is_from_peaks {
            (
                "The peaks that have been seen so far.",
                "No rerun is covered, nor a job that didn't run",
            )
        } else if !staging.spaces.iter().all(holds) {
            (
                "The work that we were told of, while the target keeps up.",
                "A target that stops, a job that is run again, an unseen job",
            )
        } else if plan
            .scenario
            .units()
            .all(|(_, unit)| unit.waiting != Some(Count::ZERO))
        {
            (
                "Jobs that run late or together, a job that is run again, and a target that stops.",
                "Growth past the headroom, a job that we never saw",
            )
        } else {
            (
                "Jobs that run late or together, and a target that stops.",
                "Rerunning a job that is said to run once, an unseen job",
            )
        };
        let missing = format!("{missing}, and LOB and XML contents.");
        vec![
            Point::new("Covers", covered),
            Point::new("Leaves out", missing),
        ]
    }
}
