//! The arithmetic behind each figure, in words. The screen and the reports say it the same way.

pub mod compare;
pub mod load;
pub mod staging;

use crate::plan::Plan;

/// What the plan's figures rest on, each marked as the vendor's or ours.
pub(super) fn assumptions(plan: &Plan) -> Vec<&'static str> {
    let all: [(bool, &[&str]); 3] = [
        (plan.staging.is_some(), &staging::ASSUMPTIONS),
        (plan.compare.ready().is_some(), &compare::ASSUMPTIONS),
        (plan.load.ready().is_some(), &load::ASSUMPTIONS),
    ];
    all.into_iter()
        .filter(|(applies, _)| *applies)
        .flat_map(|(_, assumptions)| assumptions)
        .copied()
        .collect()
}
