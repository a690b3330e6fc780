//! Ours: the size of one staging space. This is the whole rule:
//!
//! ```text
//! required = the larger of (IBM's formula + retained + backlog) and its floors, + headroom
//! ```

use smallvec::{SmallVec, smallvec};

use super::demand::Demand;
use crate::quantity::{Bytes, Decimal, Overflow};
use crate::scenario::{StagingOptions, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// IBM's sum of concurrency x ChangeVolume.
    Formula,
    /// The committed pieces of long jobs that the target hasn't taken.
    Retained,
    /// The commits of this unit that wait for a stopped target.
    Backlog(UnitId),
    Peak(PeakKind),
    /// What is added to a peak that takes the formula's place.
    Margin,
    Headroom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PeakKind {
    Replayed,
    /// A mark that reached the cap counts as twice the cap.
    TwiceTheCap,
    Measured,
}

/// What a subscription's peaks say that it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Floors {
    /// The size is never below this peak.
    pub floor: Option<(Bytes, PeakKind)>,
    /// With a measured basis, this peak takes the formula's place.
    pub basis: Option<(Bytes, PeakKind)>,
}

/// A short list of named terms, and their total. No term is 0, unless it is the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub terms: SmallVec<[(Term, Bytes); 4]>,
    pub total: Bytes,
}

pub fn size(demand: Demand, floors: Floors, options: &StagingOptions) -> Result<Sum, Overflow> {
    let mut sum = Sum::starting_with(Term::Formula, Bytes::checked(demand.total)?);
    sum.add(Term::Retained, demand.retained)?;
    if let Some(backlog) = demand.backlog.filter(|_| options.cover_backlog) {
        sum.add(Term::Backlog(backlog.unit), backlog.bytes.wide())?;
    }

    if let Some((peak, kind)) = floors.basis {
        sum = Sum::starting_with(Term::Peak(kind), peak);
        sum.add_percent(Term::Margin, options.measured_margin_percent)?;
    } else if let Some((peak, kind)) = floors.floor.filter(|&(peak, _)| peak > sum.total) {
        sum = Sum::starting_with(Term::Peak(kind), peak);
    }

    sum.add_percent(Term::Headroom, options.headroom())?;
    Ok(sum)
}

impl Sum {
    fn starting_with(term: Term, bytes: Bytes) -> Self {
        Self {
            terms: smallvec![(term, bytes)],
            total: bytes,
        }
    }

    fn add(&mut self, term: Term, bytes: u128) -> Result<(), Overflow> {
        if bytes > 0 {
            let bytes = Bytes::checked(bytes)?;
            self.total = self.total.plus(bytes)?;
            self.terms.push((term, bytes));
        }
        Ok(())
    }

    /// Adds a percentage of the total so far.
    fn add_percent(&mut self, term: Term, percent: Decimal) -> Result<(), Overflow> {
        let total = self.total.wide();
        self.add(term, plus_percent(total, percent) - total)
    }

    /// Gives the peak that decides the size, unless the workload does.
    pub fn peak(&self) -> Option<PeakKind> {
        match self.terms.first() {
            Some(&(Term::Peak(kind), _)) => Some(kind),
            _ => None,
        }
    }
}

/// Adds a percentage, and rounds up.
pub fn plus_percent(bytes: u128, percent: Decimal) -> u128 {
    let hundred = Decimal::HUNDRED.wide();
    bytes
        .saturating_mul(hundred + percent.wide())
        .div_ceil(hundred)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::staging::demand::Backlog;

    #[test]
    fn the_terms_are_named_and_a_percentage_rounds_up() {
        let unit = UnitId(7);
        let demand = Demand {
            total: 60,
            retained: 11,
            backlog: Some(Backlog {
                unit,
                bytes: Bytes(30),
            }),
        };
        let options = StagingOptions {
            headroom_percent: Some(Decimal::whole(10)),
            ..StagingOptions::default()
        };
        let mark = |bytes| Some((Bytes(bytes), PeakKind::Measured));
        let peak = Term::Peak(PeakKind::Measured);
        let workload = vec![
            (Term::Formula, 60),
            (Term::Retained, 11),
            (Term::Backlog(unit), 30),
            (Term::Headroom, 11),
        ];
        for (case, floor, basis, expected) in [
            ("no peak", None, None, workload.clone()),
            ("a floor that the workload holds", mark(101), None, workload),
            (
                "a higher floor",
                mark(102),
                None,
                vec![(peak, 102), (Term::Headroom, 11)],
            ),
            (
                "a measured basis",
                mark(8),
                mark(8),
                vec![(peak, 8), (Term::Margin, 2), (Term::Headroom, 1)],
            ),
        ] {
            let sum = size(demand, Floors { floor, basis }, &options).unwrap();
            let terms = Vec::from_iter(sum.terms.iter().map(|&(term, bytes)| (term, bytes.0)));
            assert_eq!(terms, expected, "{case}");
            assert_eq!(
                sum.total.0,
                expected.iter().map(|term| term.1).sum::<u64>(),
                "{case}"
            );
        }
    }
}
