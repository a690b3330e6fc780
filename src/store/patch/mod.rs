//! Applies the difference between two scenarios to the text of the first, and leaves every other
//! byte alone.

mod items;
mod output;
mod patcher;

use patcher::Patcher;

use super::read::parse;
use crate::scenario::Scenario;

/// Changes `text` from reading as `old` to reading as `new`. It gives `None` if the result doesn't read back
/// as exactly that.
pub fn patch(text: &str, old: &Scenario, new: &Scenario) -> Option<String> {
    if old == new {
        return Some(text.to_owned());
    }
    let patched = Patcher::run(text, old, new)?;
    (parse(&patched).ok()? == *new).then_some(patched)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cleared_key_goes_with_its_line_unless_that_would_lose_a_comment() {
        let table =
            |records: &str| format!("tables:\n- name: T\n  record_length:   1 # kept\n{records}");
        let cleared =
            |text: &str| patch(text, &parse(text).unwrap(), &parse(&table("")).unwrap()).unwrap();
        assert_eq!(cleared(&table("  records: 5\n")), table(""));
        assert_eq!(
            cleared(&table("  records:   5 # why\n")),
            table("  records:   null # why\n")
        );
    }
}
