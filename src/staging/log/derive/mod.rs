//! Ours: units of recovery, derived from a log's transactions. One unit for each plan would multiply
//! the plan's largest transaction by its highest concurrency. So the transactions are first sorted
//! into `groups`, and `split` gives the large ones units of their own. A second pass then takes the
//! exact `maxima` of each unit.

mod groups;
mod maxima;
mod names;
mod split;

use groups::Groups;
pub use maxima::DerivedUnit;
use maxima::Maxima;
pub use names::is_named_by_import;

use super::classifier::Classifier;
use super::inputs::ReplayInputs;
use super::replay::Replay;
use super::transaction::Finished;
use crate::staging::inputs::Workload;

pub struct Deriver<'a> {
    workload: Workload<'a>,
    inputs: &'a ReplayInputs,
    classifier: &'a Classifier,
    /// How many days have transactions. A log with no times counts as one.
    days: u64,
}

impl<'a> Deriver<'a> {
    pub fn new(workload: Workload<'a>, replay: &'a Replay) -> Self {
        Self {
            workload,
            inputs: &replay.inputs,
            classifier: &replay.classifier,
            days: replay.days.len().max(1) as u64,
        }
    }

    /// `for_each` is called twice, and must hand over the transactions in the order of their ends.
    pub fn units<E>(
        &self,
        mut for_each: impl FnMut(&mut dyn FnMut(&Finished)) -> Result<(), E>,
    ) -> Result<Vec<DerivedUnit>, E> {
        let mut groups = Groups::default();
        for_each(&mut |transaction| groups.add(transaction, self.inputs))?;
        let parts = split::parts(
            self.workload,
            self.inputs,
            self.classifier,
            groups,
            self.days,
        );
        let mut maxima = Maxima::new(self.inputs, parts);
        for_each(&mut |transaction| maxima.add(transaction))?;
        Ok(maxima.units(self.classifier))
    }
}
