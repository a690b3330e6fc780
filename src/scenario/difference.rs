//! The inputs that differ between two scenarios, each named in words.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use foldhash::HashMap;
use serde::Serialize;

use super::name::Name;
use super::record::{Key, List, Record, Slot};
use super::workload::Scenario;
use crate::text::join;
use std::ops::Range;

pub fn changed_inputs(old: &Scenario, new: &Scenario) -> Vec<InputChange> {
    let mut changes = Vec::new();
    compare_records(&mut changes, "", Some(old), Some(new));
    changes
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct InputChange {
    /// Such as "unit UR_1, change table_1: inserts".
    pub input: String,
    /// `None` where it isn't given.
    pub old: Option<String>,
    pub new: Option<String>,
}

fn compare_records(
    out: &mut Vec<InputChange>,
    path: &str,
    old: Option<&dyn Record>,
    new: Option<&dyn Record>,
) {
    let (Some(old), Some(new)) = (old, new) else {
        let old = old.map(summary);
        let new = new.map(summary);
        if old != new {
            out.push(InputChange {
                input: path.to_owned(),
                old,
                new,
            });
        }
        return;
    };
    if old.same_as(new) {
        return;
    }
    let within = |separator: &str, name: &str| {
        if path.is_empty() {
            name.to_owned()
        } else {
            [path, separator, name].concat()
        }
    };
    for key in old.fields().iter().map(|field| field.key) {
        match (old.slot(key), new.slot(key)) {
            (Some(Slot::List(old)), Some(Slot::List(new))) => {
                compare_lists(out, &within(", ", ""), old, new)
            }
            (Some(Slot::Section(old)), Some(Slot::Section(new))) => {
                compare_records(out, &within(", ", key.name()), old.record(), new.record());
            }
            _ => {
                let [old, new] = [old, new].map(|record| shown(record, key));
                if old != new {
                    out.push(InputChange {
                        input: within(": ", key.name()),
                        old,
                        new,
                    });
                }
            }
        }
    }
}

/// `None` where it isn't given.
fn shown(record: &dyn Record, key: Key) -> Option<String> {
    if let Slot::Ops(ops) = record.slot(key)? {
        let pairs = ops.0.iter().map(|(word, op)| format!("{word}={op}"));
        return Some(join(pairs, ", ")).filter(|text| !text.is_empty());
    }
    let value = record.value(key)?;
    value.text().map(|_| value.shown())
}

fn compare_lists(out: &mut Vec<InputChange>, prefix: &str, old: &dyn List, new: &dyn List) {
    for (was, is) in changed_rows(old, new) {
        if let Some(row) = is.or(was) {
            compare_records(
                out,
                &format!("{prefix}{} {}", row.noun(), row.label()),
                was,
                is,
            );
        }
    }
}

/// A row before and after. It lacks one side if it came or went.
type RowPair<'a> = (Option<&'a dyn Record>, Option<&'a dyn Record>);

/// The rows that differ. They are paired by their first key and, where that repeats, as a run's day
/// may, by their order.
pub fn changed_rows<'a>(old: &'a dyn List, new: &'a dyn List) -> Vec<RowPair<'a>> {
    let key = |row: &dyn Record| Name::new(&row.label()).key().to_owned();
    let old: Vec<&dyn Record> = old.rows().collect();
    let new: Vec<&dyn Record> = new.rows().collect();
    let changed = Changed::between(&old, &new, |old, new| old.same_as(*new));
    let mut unpaired: BTreeSet<usize> = changed.old.clone().collect();
    let mut by_key: HashMap<String, VecDeque<usize>> = HashMap::default();
    for row in changed.old {
        by_key.entry(key(old[row])).or_default().push_back(row);
    }
    let mut pairs = Vec::new();
    for &row in &new[changed.new] {
        let same = by_key.get_mut(&key(row)).and_then(VecDeque::pop_front);
        if let Some(same) = same {
            unpaired.remove(&same);
        }
        if same.is_none_or(|same| !old[same].same_as(row)) {
            pairs.push((same.map(|same| old[same]), Some(row)));
        }
    }
    pairs.extend(unpaired.into_iter().map(|row| (Some(old[row]), None)));
    pairs
}

/// A record that came or went, in a line.
fn summary(record: &dyn Record) -> String {
    let given = record
        .fields()
        .iter()
        .skip(1)
        .filter(|field| !record.is_default(field.key));
    let parts = given.filter_map(|field| match record.slot(field.key)? {
        Slot::List(list) => Some(format!("{} {}", field.key, list.count())),
        _ => Some(format!(
            "{} {}",
            field.key,
            record.value(field.key)?.shown()
        )),
    });
    Some(join(parts, ", "))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "listed".into())
}

/// "unit UR_1: concurrency: 50 -> 500".
impl fmt::Display for InputChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let old = self.old.as_deref().unwrap_or("(none)");
        let new = self.new.as_deref().unwrap_or("(none)");
        write!(f, "{}: {old} -> {new}", self.input)
    }
}

/// The stretch of each version of a list that is left when their equal starts and ends are set aside.
pub struct Changed {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Changed {
    pub fn between<T>(old: &[T], new: &[T], is_same: impl Fn(&T, &T) -> bool) -> Self {
        let is_same = |(old, new): &(&T, &T)| is_same(old, new);
        let head = old.iter().zip(new).take_while(is_same).count();
        let from_the_end = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = from_the_end.take_while(is_same).count();
        Self {
            old: head..old.len() - tail,
            new: head..new.len() - tail,
        }
    }
}
