//! Ours: when growth will pass the configured size.

use crate::quantity::{Bytes, Count};
use crate::scenario::StagingOptions;

/// How long the configured size lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runway {
    AlreadyTooSmall,
    /// The whole months for which it still holds the required bytes.
    Months(Count),
}

impl Runway {
    pub fn months(self) -> Count {
        match self {
            Self::AlreadyTooSmall => Count::ZERO,
            Self::Months(months) => months,
        }
    }
}

/// Compounding by the month needs roots, so this projection, alone in the module, uses floating
/// point.
pub(super) fn runway(required: Bytes, options: &StagingOptions) -> Option<Runway> {
    let configured = options.configured?.0;
    if required > configured {
        return Some(Runway::AlreadyTooSmall);
    }
    let yearly = options.growth_percent_per_year.approximate() / 100.0;
    (yearly > 0.0 && required.0 > 0).then(|| {
        let months = 12.0 * (configured.0 as f64 / required.0 as f64).ln() / yearly.ln_1p();
        // A size that lasts exactly a year must not lose a month to the last binary digit.
        Runway::Months(Count((months + 1e-9) as u64))
    })
}
