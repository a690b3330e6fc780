//! Ours: how long a size lasts, by a stated growth or by the trend of the measured peaks.
//! Compounding needs roots and logarithms, so these, alone in the module, use floating point.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::quantity::{Bytes, Count};
use crate::scenario::{Peak, PeakSource, StagingOptions, Subscription};

/// How long the configured size lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MonthsLeft {
    AlreadyTooSmall,
    /// The whole months for which it still holds the required bytes.
    Months(Count),
}

impl MonthsLeft {
    pub fn months(self) -> Count {
        match self {
            Self::AlreadyTooSmall => Count::ZERO,
            Self::Months(months) => months,
        }
    }

    /// `monthly` is the logarithm of what `bytes` is multiplied by each month.
    fn new(bytes: Bytes, cap: Bytes, monthly: f64) -> Option<Self> {
        if bytes > cap {
            return Some(Self::AlreadyTooSmall);
        }
        (monthly > 0.0 && bytes.0 > 0).then(|| {
            let months = (cap.0 as f64 / bytes.0 as f64).ln() / monthly;
            // A size that lasts exactly a year must not lose a month to the last binary digit.
            Self::Months(Count((months + 1e-9) as u64))
        })
    }
}

pub(super) fn months_left(required: Bytes, options: &StagingOptions) -> Option<MonthsLeft> {
    let yearly = options.growth_percent_per_year.approximate() / 100.0;
    MonthsLeft::new(required, options.configured?.size.0, yearly.ln_1p() / 12.0)
}

/// One source's largest peak in each month, and the line that fits their logarithms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trend {
    /// Each peak is under the first day of its month.
    pub months: BTreeMap<Date, Bytes>,
    /// There is no slope with too few months.
    slope: Option<f64>,
}

impl Trend {
    pub const MIN_MONTHS: usize = 4;

    /// A replayed peak assumes a slow target, and may be for part of a month, so the two sources
    /// are never mixed.
    pub fn new(subscription: &Subscription) -> Self {
        let [status, replay] = [true, false].map(|is_status| {
            let mut months: BTreeMap<Date, Bytes> = BTreeMap::new();
            let is_wanted = |peak: &&Peak| (peak.source == PeakSource::Status) == is_status;
            for peak in subscription.peaks.iter().filter(is_wanted) {
                let largest = months.entry(peak.date.0.first_of_month()).or_default();
                *largest = peak.bytes.0.max(*largest);
            }
            months
        });
        let months = if status.len() >= Self::MIN_MONTHS.min(replay.len()) {
            status
        } else {
            replay
        };
        Self {
            slope: (months.len() >= Self::MIN_MONTHS).then(|| slope(&months)),
            months,
        }
    }

    pub fn largest(&self) -> Option<Bytes> {
        self.months.values().max().copied()
    }

    pub fn months_needed(&self) -> Count {
        Self::MIN_MONTHS.saturating_sub(self.months.len()).into()
    }

    pub fn percent_per_year(&self) -> Option<i64> {
        Some(((12.0 * self.slope?).exp_m1() * 100.0).round() as i64)
    }

    /// Gives `None` unless the trend rises.
    pub fn months_left(&self, cap: Bytes) -> Option<MonthsLeft> {
        // Equal peaks may leave a slope in the last binary digits.
        let slope = self.slope.filter(|&slope| slope > 1e-12)?;
        MonthsLeft::new(self.largest()?, cap, slope)
    }
}

/// Fits the growth in each month by least squares.
fn slope(months: &BTreeMap<Date, Bytes>) -> f64 {
    let number = |month: &Date| 12.0 * f64::from(month.year()) + f64::from(month.month());
    let middle = months.keys().map(number).sum::<f64>() / months.len() as f64;
    let from_middle = |month| number(month) - middle;
    let product = |(month, bytes): (_, &Bytes)| from_middle(month) * (bytes.0 as f64).ln();
    let squares = months.keys().map(|month| from_middle(month).powi(2));
    months.iter().map(product).sum::<f64>() / squares.sum::<f64>()
}
