//! Bytes, counts, decimals and durations: exact, checked, and formatted one way everywhere.

mod expression;
mod measures;
mod parse;
mod time;
mod whole;

pub use expression::{is_expression, work_out};
pub use measures::{Decimal, Duration, Ratio};
pub use parse::SizeBase;
use std::ops::ControlFlow;
pub use time::LogTime;
pub use whole::{Bytes, Count, LARGEST, Movement, Overflow, largest_passing};

/// Hears the share that is done, and may stop the work.
pub type Progress<'a> = &'a mut dyn FnMut(Ratio) -> ControlFlow<()>;

/// For work that nobody watches.
pub fn unwatched(_: Ratio) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

impl Ratio {
    /// The share of some work that is done, when this much of its first or second half is.
    pub fn as_half(self, halves_before: u32) -> Self {
        Self::new((self.scale(500) + 500 * halves_before).into(), 1000)
    }
}
