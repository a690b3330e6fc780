//! Where two files give one figure, the larger stands. One file may not give two.

use std::hash::Hash;

use foldhash::HashMap;

use crate::import::error::{ImportError, Origin};
use crate::import::fact::Given;
use crate::scenario::{Key, Record};
use crate::text::first_few;

/// Where each key of each row was last given, and as what.
pub struct Figures<Row> {
    given: HashMap<(Row, Key), (Origin, String)>,
    /// The records for which two files gave different figures.
    disputed: Vec<String>,
}

impl<Row: Copy + Eq + Hash> Figures<Row> {
    pub fn new() -> Self {
        Self {
            given: HashMap::default(),
            disputed: vec![],
        }
    }

    pub fn has(&self, row: Row, key: Key) -> bool {
        self.given.contains_key(&(row, key))
    }

    /// The first file's figure replaces the scenario's.
    pub fn merge<R: Record>(
        &mut self,
        row: Row,
        target: &mut R,
        (origin, given): (&Origin, &Given<R>),
    ) -> Result<(), ImportError> {
        let (target, source): (&mut dyn Record, &dyn Record) = (target, &given.record);
        let text = |record: &dyn Record, key| record.value(key).and_then(|value| value.text());
        for &key in &given.keys {
            let new = text(source, key).unwrap_or_default();
            match self.given.insert((row, key), (origin.clone(), new.clone())) {
                Some((first, old)) if old != new && first.file == origin.file => {
                    return Err(origin.error(format!(
                        "{} is also on line {}, with another {key}: keep one",
                        source.label(),
                        first.line
                    )));
                }
                Some((_, old)) => {
                    if old != new {
                        self.disputed
                            .push(format!("the {key} of {}", source.label()));
                    }
                    let size = |record: &dyn Record| record.value(key)?.magnitude();
                    if (size(source), text(source, key)) <= (size(target), text(target, key)) {
                        continue;
                    }
                }
                None => {}
            }
            target.set(key, &new).map_err(|why| origin.error(why))?;
        }
        Ok(())
    }

    pub fn remark(&self) -> Option<String> {
        let disputed = first_few(&self.disputed, 5);
        (!disputed.is_empty())
            .then(|| format!("Two files differ on {disputed}, so the larger figure is kept."))
    }
}
