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

/// An observer of progress that does nothing.
pub fn unwatched(_: Ratio) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
