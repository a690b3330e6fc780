//! Ours: which units can be open together.

use crate::scenario::{ByPeriod, ByUnit, Matcher, Name, PeriodId, Scenario, Selection, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Periods {
    pub names: ByPeriod<Name>,
    /// The patterns that match nothing, with their periods.
    pub unmatched: Vec<(PeriodId, Name)>,
    by_unit: ByUnit<Vec<PeriodId>>,
}

impl Periods {
    pub fn new(scenario: &Scenario) -> Self {
        let mut periods = Self {
            by_unit: vec![vec![]; scenario.units_of_recovery.len()].into(),
            ..Self::default()
        };
        let matcher = Matcher::new(scenario.units().map(|(_, unit)| &unit.name));
        for period in scenario.periods.iter() {
            let id = periods.names.push_and_get_key(period.name.clone());
            let selection: Selection<UnitId> = matcher.select(&period.units);
            for unit in selection.rows {
                periods.by_unit[unit].push(id);
            }
            periods
                .unmatched
                .extend(selection.unmatched.into_iter().map(|pattern| (id, pattern)));
        }
        periods
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The periods that name a unit. With none, it counts in all of them.
    pub fn naming(&self, unit: UnitId) -> &[PeriodId] {
        &self.by_unit[unit]
    }

    /// Whether a unit counts in a period or, with `None`, when all are open at once.
    pub fn counts(&self, unit: UnitId, period: Option<PeriodId>) -> bool {
        let own = self.naming(unit);
        own.is_empty() || period.is_none_or(|period| own.contains(&period))
    }

    pub fn can_meet(&self, one: UnitId, other: UnitId) -> bool {
        let own = self.naming(one);
        own.is_empty() || own.iter().any(|&period| self.counts(other, Some(period)))
    }
}
