//! Applies the difference between two scenarios to the text of the first, and leaves every other
//! byte alone.

mod items;
mod output;
mod patcher;

pub(super) use patcher::Patcher;
