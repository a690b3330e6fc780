//! What else an edit changes. Typing, applying a what-if and trying one all come through here, so
//! they give the same size.

use std::sync::Arc;

use foldhash::HashSet;

use super::data::Plan;
use crate::scenario::{Problem, Scenario, SubscriptionId, UnitId};
use crate::text::first_few;

impl Plan {
    /// The plan after a person's edit.
    pub fn edited(&self, draft: Scenario) -> Result<Self, Problem> {
        let plan = self.after(draft)?;
        let mut followed = plan.scenario.clone();
        self.forget_waiting(&plan, &mut followed);
        if followed == plan.scenario {
            Ok(plan)
        } else {
            plan.after(followed)
        }
    }

    /// The plan that a change would give, or why it is refused.
    pub fn with(
        &self,
        change: impl FnOnce(&mut Scenario) -> Result<(), String>,
    ) -> Result<Self, String> {
        let mut draft = self.scenario.clone();
        change(&mut draft)?;
        self.edited(draft).map_err(|problem| problem.message)
    }

    /// The subscription that became one of `new`'s: that of its name or, if it is renamed, its row.
    fn earlier_subscription(&self, new: &Self, id: SubscriptionId) -> Option<SubscriptionId> {
        let name = &new.membership.names[id];
        let in_its_row = self.membership.names.get(id);
        if in_its_row.is_some_and(|old| old.is(name)) {
            return Some(id);
        }
        let is_renamed = in_its_row.is_some_and(|old| new.membership.find(old).is_none());
        self.membership.find(name).or(is_renamed.then_some(id))
    }

    /// A log shows how fast commits push each other out of the subscriptions that there were. In a
    /// new one, or one with fewer tables, they may wait longer.
    pub fn forget_waiting(&self, new: &Self, draft: &mut Scenario) {
        if Arc::ptr_eq(&self.membership, &new.membership) {
            return;
        }
        let mut is_in_doubt = vec![false; new.scenario.tables.len()];
        let index = new.scenario.table_index();
        for (id, tables) in new.membership.tables.iter_enumerated() {
            let earlier = self.earlier_subscription(new, id);
            let had = earlier.iter().flat_map(|&old| &self.membership.tables[old]);
            let had =
                HashSet::from_iter(had.map(|&table| index.row_of(&self.scenario[table].name)));
            let has_lost_any = had
                .iter()
                .any(|table| table.is_none_or(|table| !new.membership.holds(id, table)));
            let in_doubt = tables
                .iter()
                .copied()
                .filter(|&table| has_lost_any || !had.contains(&Some(table)));
            for table in in_doubt.chain(had.iter().flatten().copied().filter(|_| has_lost_any)) {
                is_in_doubt[table.0] = true;
            }
        }
        for (id, unit) in new.scenario.units() {
            let is_affected = || {
                new.links
                    .tables_of(id)
                    .iter()
                    .any(|table| is_in_doubt[table.0])
            };
            if unit.is_imported() && !unit.confirmed && unit.waiting.is_some() && is_affected() {
                draft.unit_mut(id).waiting = None;
            }
        }
    }

    /// Says which units lost their `waiting` to a change of the subscriptions, if any did.
    pub fn lost_waiting(&self, new: &Scenario) -> Option<String> {
        if (&self.scenario.subscriptions, &self.scenario.tables)
            == (&new.subscriptions, &new.tables)
        {
            return None;
        }
        let index = self.scenario.unit_index();
        let had_it = |id: UnitId| self.scenario[id].waiting.is_some();
        let lost = new.units().filter(|(_, unit)| {
            unit.waiting.is_none() && index.row_of(&unit.name).is_some_and(had_it)
        });
        let names = first_few(lost.map(|(_, unit)| &unit.name), 3);
        (!names.is_empty()).then(|| {
            format!(
                "The log showed `waiting` for other subscriptions than these, so {names} lost it, and \
                 the size may be larger. Import the log again to set it."
            )
        })
    }
}
