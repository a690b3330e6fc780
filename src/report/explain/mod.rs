//! The arithmetic behind each figure, in words. The screen and the reports say it the same way.

pub mod compare;
pub mod load;
pub mod staging;

use crate::plan::Plan;

/// What the plan's figures rest on, each marked as the vendor's or ours.
pub fn assumptions(plan: &Plan) -> Vec<String> {
    let mut all = Vec::new();
    if plan.staging.is_some() {
        all.extend(staging::assumptions());
    }
    if plan.compare.ready().is_some() {
        all.extend(compare::ASSUMPTIONS.map(String::from));
    }
    if plan.load.ready().is_some() {
        all.extend(load::ASSUMPTIONS.map(String::from));
    }
    // With a size, the change request at the top has said this.
    if plan.staging.is_none() && !all.is_empty() {
        all.push(staging::WHAT_A_GB_IS.into());
    }
    all
}
