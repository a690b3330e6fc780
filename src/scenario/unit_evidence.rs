//! What a unit's evidence, and its rule for a log, say of it.

use super::evidence::{EvidenceFrom, LogRule};
use super::name::Name;
use super::workload::UnitOfRecovery;
use crate::text::first_few;

impl UnitOfRecovery {
    /// Whether its counts are only upper bounds, from accounting or a job log.
    pub fn is_upper_bound(&self) -> bool {
        self.evidence
            .as_ref()
            .is_some_and(|evidence| evidence.from != EvidenceFrom::Log)
    }

    pub fn is_from(&self, from: EvidenceFrom) -> bool {
        self.evidence
            .as_ref()
            .is_some_and(|evidence| evidence.from == from)
    }

    /// Whether a log's transactions can be its own. A unit from accounting stays apart from those of
    /// a log, so that neither file lowers what the other gave, until a person confirms it.
    pub fn takes_logs(&self) -> bool {
        self.confirmed || !self.is_upper_bound()
    }

    /// Whether some units from a log have its plan and each of its jobs.
    pub fn is_shown_by(&self, logged: &[&Self]) -> bool {
        let plan = self.log_rule().plan;
        let has_its_plan = |other: &&&Self| {
            other
                .in_log
                .as_ref()
                .is_some_and(|rule| rule.plan.is(&plan))
        };
        let of_its_plan = || logged.iter().filter(has_its_plan);
        let is_logged = |job: &Name| {
            of_its_plan()
                .flat_map(|other| other.jobs())
                .any(|own| own.matches(job))
        };
        of_its_plan().next().is_some() && self.jobs().iter().all(is_logged)
    }

    pub fn jobs(&self) -> &[Name] {
        self.evidence
            .as_ref()
            .map_or(&[], |evidence| &evidence.jobs.0)
    }

    /// Names the unit for someone who knows its jobs and not its plan, as in "DSNTEP2 (job PURGE)".
    pub fn name_with_jobs(&self) -> String {
        let name = self.name.short();
        let rule = self.in_log.as_ref().and_then(|rule| rule.job.as_ref());
        let jobs = rule.map_or(self.jobs(), std::slice::from_ref);
        match jobs {
            _ if jobs
                .iter()
                .all(|job| job.key() == "*" || self.name.key().contains(job.key())) =>
            {
                name
            }
            [job] => format!("{name} (job {})", job.short()),
            _ => format!(
                "{name} (jobs {})",
                first_few(jobs.iter().map(Name::short), 2)
            ),
        }
    }

    /// Whether a rule is this unit's own, whatever its letter case.
    pub fn has_rule(&self, rule: &LogRule) -> bool {
        match &self.in_log {
            Some(own) if !own.is_whole_plan() => own == rule,
            Some(own) => rule.is_whole_plan() && own.plan.is(&rule.plan),
            None => rule.is_whole_plan() && self.name.is(&rule.plan),
        }
    }

    /// A unit with no rule of its own stands for the plan of its name.
    pub fn log_rule(&self) -> LogRule {
        let by_name = || LogRule::of_plan(self.name.clone());
        self.in_log.clone().unwrap_or_else(by_name)
    }
}
