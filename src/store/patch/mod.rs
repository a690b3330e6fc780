//! Applies the difference between two scenarios to the text of the first, and leaves every other
//! byte alone.

mod items;
mod output;
mod patcher;

use patcher::Patcher;

use super::read::parse;
use crate::scenario::Scenario;

/// `text`, which reads as `old`, changed to read as `new`. `None` if the result doesn't read back
/// as exactly that.
pub fn patch(text: &str, old: &Scenario, new: &Scenario) -> Option<String> {
    if old == new {
        return Some(text.to_owned());
    }
    let patched = Patcher::run(text, old, new)?;
    (parse(&patched).ok()? == *new).then_some(patched)
}
