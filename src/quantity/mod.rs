//! Bytes, counts, decimals and durations: exact, checked, and formatted one way everywhere.

mod expression;
mod measures;
mod parse;
mod progress;
mod time;
mod whole;

pub use expression::{is_expression, work_out};
pub use measures::{Decimal, Duration, Ratio};
pub use parse::SizeBase;
pub use progress::{Progress, unwatched};
pub use time::LogTime;
pub use whole::{Bytes, Count, LARGEST, Movement, Overflow, largest_passing};
