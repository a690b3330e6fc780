//! Ours: how long a size lasts, by a stated growth or by the trend of the measured peaks.
//! Compounding needs roots and logarithms, so these, alone in the module, use floating point.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::quantity::{Bytes, Count};
use crate::scenario::{Cap, Peak, PeakSource, Scenario, Subscription, SubscriptionId};

/// How long a cap lasts.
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
        (bytes.0 > 0).then(|| {
            let months = (cap.0 as f64 / bytes.0 as f64).ln() / monthly;
            // A size that lasts exactly a year must not lose a month to the last binary digit.
            Self::Months(Count((months + 1e-9) as u64))
        })
    }
}

/// How long a cap holds what one subscription requires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub subscription: SubscriptionId,
    pub left: MonthsLeft,
    pub percent_per_year: i64,
    /// Whether the rate is the trend of its peaks, and not the growth that a person gave.
    pub is_trend: bool,
}

impl Forecast {
    /// The required bytes grow as the peaks do, or as a person expects if that is faster. It gives
    /// `None` if nothing grows.
    pub fn new(
        scenario: &Scenario,
        subscription: SubscriptionId,
        required: Bytes,
        cap: Cap,
    ) -> Option<Self> {
        let yearly = scenario.staging.growth_percent_per_year.approximate() / 100.0;
        let expected = yearly.ln_1p() / 12.0;
        let trend = scenario
            .subscription(subscription)
            .and_then(|own| Trend::new(own).slope);
        // Equal peaks may leave a slope in the last binary digits.
        let trend = trend.filter(|&slope| slope > 1e-12 && slope > expected);
        let monthly = Some(trend.unwrap_or(expected)).filter(|&monthly| monthly > 0.0)?;
        Some(Self {
            subscription,
            left: MonthsLeft::new(required, cap.0, monthly)?,
            percent_per_year: percent_per_year(monthly),
            is_trend: trend.is_some(),
        })
    }
}

fn percent_per_year(monthly: f64) -> i64 {
    ((12.0 * monthly).exp_m1() * 100.0).round() as i64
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
        self.slope.map(percent_per_year)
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
