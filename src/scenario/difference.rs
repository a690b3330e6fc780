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
    /// The input is named like "unit UR_1, change table_1: inserts".
    pub input: String,
    /// A value is `None` where the scenario doesn't give it.
    pub old: Option<String>,
    pub new: Option<String>,
}

fn note(out: &mut Vec<InputChange>, input: String, old: Option<String>, new: Option<String>) {
    if old != new {
        out.push(InputChange { input, old, new });
    }
}

fn compare_records(
    out: &mut Vec<InputChange>,
    path: &str,
    old: Option<&dyn Record>,
    new: Option<&dyn Record>,
) {
    let (Some(old), Some(new)) = (old, new) else {
        return note(out, path.to_owned(), old.map(summary), new.map(summary));
    };
    if old.same_as(new) {
        return;
    }
    let within = |separator: &str, name: &str| match path {
        "" => name.to_owned(),
        _ => [path, separator, name].concat(),
    };
    for key in old.fields().iter().map(|field| field.key) {
        match (old.slot(key), new.slot(key)) {
            (Some(Slot::List(old)), Some(Slot::List(new))) => {
                compare_lists(out, &within(", ", ""), old, new)
            }
            (Some(Slot::Section(old)), Some(Slot::Section(new))) => {
                compare_records(out, &within(", ", key.name()), old.record(), new.record());
            }
            _ => note(
                out,
                within(": ", key.name()),
                shown(old, key),
                shown(new, key),
            ),
        }
    }
}

/// Gives `None` where the key isn't given.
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
            let path = format!("{prefix}{} {}", row.noun(), row.label());
            compare_records(out, &path, was, is);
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
    let mut pairs = Vec::new();
    for (was, is) in changed.pair_by(&old, &new, key) {
        let was = was.filter(|was| unpaired.remove(was)).map(|was| old[was]);
        if was.is_none_or(|was| !was.same_as(new[is])) {
            pairs.push((was, Some(new[is])));
        }
    }
    pairs.extend(unpaired.into_iter().map(|row| (Some(old[row]), None)));
    pairs
}

/// A record that came or went, in a line.
fn summary(record: &dyn Record) -> String {
    let keys = record.fields().iter().skip(1).map(|field| field.key);
    let given = keys.filter(|&key| !record.is_default(key));
    let parts = given.filter_map(|key| match record.slot(key)? {
        Slot::List(list) => Some(format!("{key} {}", list.count())),
        _ => Some(format!("{key} {}", record.value(key)?.shown())),
    });
    let text = Some(join(parts, ", ")).filter(|text| !text.is_empty());
    text.unwrap_or("listed".into())
}

/// A change reads like "unit UR_1: concurrency: 50 -> 500".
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
    /// Pairs each new row with the first old one of the same key that is still free, if there is one.
    pub fn pair_by(
        &self,
        old: &[&dyn Record],
        new: &[&dyn Record],
        key: fn(&dyn Record) -> String,
    ) -> Vec<(Option<usize>, usize)> {
        let mut free: HashMap<String, VecDeque<usize>> = HashMap::default();
        for was in self.old.clone() {
            free.entry(key(old[was])).or_default().push_back(was);
        }
        let mut take = |is: usize| free.get_mut(&key(new[is]))?.pop_front();
        self.new.clone().map(|is| (take(is), is)).collect()
    }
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
