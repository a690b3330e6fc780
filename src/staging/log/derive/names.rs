//! The names that an import gives to units.

use crate::scenario::{LogRule, Name, UnitOfRecovery};

/// The names that a unit with this rule may be given, shortest first.
pub(super) fn names_for(rule: &LogRule) -> Vec<Name> {
    let mut name = rule.plan.as_str().to_owned();
    let mut names = Vec::new();
    if let Some(job) = &rule.job {
        name += &format!("/{}", job.as_str());
        names.push(Name::new(&name));
    }
    if let [first, others @ ..] = rule.tables.0.as_slice() {
        name += &format!("/{}", first.as_str());
        if !others.is_empty() {
            name += &format!("+{}", others.len());
        }
        names.push(Name::new(&name));
    }
    if let Some(rows) = rule.min_rows {
        name += &format!(" from {} rows", rows.0);
    }
    names.push(Name::new(&name));
    names
}

/// Whether an import made the unit, and nobody has renamed it.
pub fn is_named_by_import(unit: &UnitOfRecovery) -> bool {
    let name = unit.name.as_str();
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ')');
    let unnumbered = unnumbered.strip_suffix(" (").unwrap_or(name);
    let mut names = unit.in_log.iter().flat_map(names_for);
    names.any(|given| given == unit.name || given.as_str() == unnumbered)
}
