//! A scenario's every figure and finding, as data.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::codes::{Level, ShownIn, Topic};
use super::finding::{Finding, FindingKind};
use crate::compare::ComparePlan;
use crate::load::LoadPlan;
use crate::quantity::Bytes;
use crate::scenario::{
    Cap, Change, Compare, Links, Load, Problem, Rows, Scenario, SubscriptionId, TableId, UnitId,
};
use crate::scenario::{EvidenceFrom, UnitOfRecovery};
use crate::staging::{
    Forecast, Membership, PeakKind, Question, Replay, ReplayInputs, StagingPlan, Trend, Workload,
    keyword_in_force,
};

pub const HOW_TO_GET_MARKS: &str =
    "Import the engine's high-water marks, or type one as the observed peak.";

/// A section's plan. Editing one cell at a time passes through states that can't be planned, such
/// as shares that don't add up yet, so that is a state of the plan and not a failure to make one.
#[derive(Clone, Debug, PartialEq)]
pub enum Planned<T> {
    Absent,
    Incomplete(Problem),
    Ready(Arc<T>),
}

impl<T> From<Result<T, Problem>> for Planned<T> {
    fn from(result: Result<T, Problem>) -> Self {
        match result {
            Ok(plan) => Self::Ready(plan.into()),
            Err(problem) => Self::Incomplete(problem),
        }
    }
}

impl<T> Planned<T> {
    pub fn ready(&self) -> Option<&T> {
        match self {
            Self::Ready(plan) => Some(plan),
            _ => None,
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Incomplete(problem) => Some(problem),
            _ => None,
        }
    }
}

/// The keyword is a cap and not an allocation, so lowering it is never asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Raise,
    Keep,
    /// The cap holds all that the evidence shows, but that is a lower bound, or only accounting.
    Unproven,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub scenario: Scenario,
    pub links: Links,
    pub membership: Arc<Membership>,
    /// There is no size without a unit of recovery or a peak.
    pub staging: Option<StagingPlan>,
    /// The question that could lower the size the most comes first.
    pub questions: Vec<Question>,
    pub compare: Planned<ComparePlan>,
    pub load: Planned<LoadPlan>,
    /// The errors come first.
    pub findings: Vec<Finding>,
}

impl Plan {
    /// The compare section and its plan, if it has one.
    pub fn compare_section(&self) -> Option<(&Compare, &ComparePlan)> {
        self.scenario.compare.as_ref().zip(self.compare.ready())
    }

    /// The load section and its plan, if it has one.
    pub fn load_section(&self) -> Option<(&Load, &LoadPlan)> {
        self.scenario.load.as_ref().zip(self.load.ready())
    }

    pub fn workload(&self) -> Workload<'_> {
        Workload {
            scenario: &self.scenario,
            links: &self.links,
            membership: &self.membership,
        }
    }

    /// Fails if a section or a what-if is incomplete. No report leaves one out in silence.
    pub fn require_complete(&self) -> Result<(), Problem> {
        if let Some(problem) = self.compare.problem().or(self.load.problem()) {
            return Err(problem.clone());
        }
        for (id, _) in self.scenario.what_ifs() {
            self.scenario.check_steps(id)?;
        }
        Ok(())
    }

    /// Gives `None` if there is nothing to size.
    pub fn action(&self) -> Option<Action> {
        if self.staging.as_ref()?.advised != keyword_in_force(&self.scenario.staging) {
            Some(Action::Raise)
        } else if self.is_lower_bound() || !self.unmarked().is_empty() {
            Some(Action::Unproven)
        } else {
            Some(Action::Keep)
        }
    }

    /// Gives the subscriptions that have work which only accounting showed, and no mark from the engine.
    pub fn unmarked(&self) -> Vec<SubscriptionId> {
        let scenario = &self.scenario;
        let units = || scenario.units_of_recovery.iter();
        let Some(staging) = self
            .staging
            .as_ref()
            .filter(|_| units().any(UnitOfRecovery::is_upper_bound))
        else {
            return vec![];
        };
        let logged =
            Vec::from_iter(units().filter(|unit| unit.is_imported() && !unit.is_upper_bound()));
        let is_only_accounted = |unit: &UnitOfRecovery| {
            unit.is_from(EvidenceFrom::Accounting) && !unit.is_shown_by(&logged)
        };
        let only_accounted = Vec::from_iter(units().map(is_only_accounted));
        let is_unmarked = |&id: &SubscriptionId| {
            let mut shares = staging.spaces[id].shares.iter();
            scenario
                .subscription(id)
                .is_none_or(|own| own.largest_mark().is_none())
                && shares.any(|share| share.total.0 > 0 && only_accounted[share.unit.0])
        };
        staging.spaces.keys().filter(is_unmarked).collect()
    }

    /// Says whether some subscription may need more than its evidence shows.
    pub fn is_lower_bound(&self) -> bool {
        let mut spaces = self.staging.iter().flat_map(|staging| &staging.spaces);
        spaces.any(|space| space.lower_bound.is_some())
    }

    pub fn trend(&self, id: SubscriptionId) -> Trend {
        let subscription = self.scenario.subscription(id);
        subscription.map(Trend::new).unwrap_or_default()
    }

    pub fn forecast(&self, id: SubscriptionId, cap: Cap) -> Option<Forecast> {
        let required = self.staging.as_ref()?.spaces[id].required();
        Forecast::new(&self.scenario, id, required, cap)
    }

    /// Says in a sentence how long a cap lasts.
    pub fn forecast_in_words(&self, forecast: &Forecast, cap: Cap) -> String {
        let rate = if forecast.is_trend {
            "the trend of its peaks"
        } else {
            "the expected growth"
        };
        let name = self.subscription_in_words(forecast.subscription);
        let percent = forecast.percent_per_year;
        let months = forecast.left.months().of("month");
        format!("At {rate}, {percent}% a year, {name} needs more than {cap} after {months}.")
    }

    /// Says whether a subscription's largest peak is the engine's own mark, or a replay's figure.
    pub fn peak_source(&self, id: SubscriptionId) -> &'static str {
        match self.scenario.subscription(id) {
            Some(own) if own.replayed_peak() > own.largest_mark() => "replayed",
            _ => "measured",
        }
    }

    /// Gives 0 if there is nothing to size.
    pub fn required(&self) -> Bytes {
        let required = self.staging.as_ref().map(|staging| staging.required);
        required.unwrap_or_default()
    }

    pub fn require_staging(&self) -> Result<&StagingPlan, Problem> {
        let why = "there are no units of recovery and no peaks, so there is nothing to size";
        let missing = || Rows::Units.place().problem(why);
        self.staging.as_ref().ok_or_else(missing)
    }

    /// Whether a log would replay to the same figures under this plan.
    pub fn would_repeat(&self, replay: &Replay) -> bool {
        ReplayInputs::new(self.workload()) == replay.inputs
    }

    /// Gives each change of a unit, with the table that it counts as and the bytes that it holds.
    pub fn terms<'a>(
        &'a self,
        staging: &'a StagingPlan,
        id: UnitId,
    ) -> impl Iterator<Item = (&'a Change, TableId, Bytes)> {
        let tables = self.links.tables_of(id);
        let terms = &staging.units[id].terms;
        let changes = self.scenario[id].changes.iter().enumerate();
        changes.map(|(row, change)| (change, tables[row], terms[row]))
    }

    /// What sets the size, in words: "DWH", or "the measured peak of DWH".
    pub fn decider(&self, staging: &StagingPlan) -> String {
        let name = self.subscription_in_words(staging.deciding);
        match staging.deciding_space().sum.peak() {
            None => name,
            Some(PeakKind::Replayed) => format!("the replayed peak of {name}"),
            Some(PeakKind::Measured | PeakKind::TwiceTheCap) => {
                format!("the measured peak of {name}")
            }
        }
    }

    /// Names a subscription in a sentence. Nobody gave ALL its name, so it is "the workload".
    pub fn subscription_in_words(&self, id: SubscriptionId) -> String {
        match self.scenario.subscription(id) {
            Some(subscription) => subscription.name.short(),
            None => "the workload".into(),
        }
    }

    /// Says what sets the size and, unless that is a peak, names the largest unit there.
    pub fn main_cause(&self, staging: &StagingPlan) -> String {
        let decider = self.decider(staging);
        let causes = staging.unit_causes(staging.deciding);
        match causes.first() {
            Some(cause) if !staging.deciding_space().is_decided_by_peak() => {
                let unit = self.scenario[cause.id].name_with_jobs();
                let share = cause.share;
                format!("The size is set by {decider}, where {unit} holds {share}.")
            }
            _ => format!("The size is set by {decider}."),
        }
    }

    pub fn has_errors(&self) -> bool {
        self.findings.first().map(Finding::level) == Some(Level::Error)
    }

    /// Gives one entry for each code, with the errors first.
    pub fn kinds_of_finding(&self) -> Vec<FindingKind<'_>> {
        let runs = self.findings.chunk_by(|one, next| one.code == next.code);
        runs.map(FindingKind::new).collect()
    }

    pub fn findings_shown_in(&self, place: ShownIn) -> impl Iterator<Item = FindingKind<'_>> {
        let kinds = self.kinds_of_finding().into_iter();
        kinds.filter(move |kind| kind.worst.code.shown_in.contains(&place))
    }

    /// Gives the errors and warnings that bear on one topic.
    pub fn cautions(&self, topic: Topic) -> impl Iterator<Item = &Finding> {
        let all = self.findings.iter();
        all.filter(move |finding| finding.code.topic == topic && finding.level() != Level::Note)
    }
}
