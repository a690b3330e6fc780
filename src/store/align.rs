//! Which rows of an edited list are the rows that the file has, so that each keeps its own
//! comments.

use std::ops::Range;

use crate::scenario::{Changed, List, Record};
use crate::scenario::{Name, NameIndex};

/// A row that is in both lists: its index in the old one and in the new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair {
    was: usize,
    is: usize,
}

/// One step of turning the old list into the new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemStep {
    Keep { was: usize, is: usize },
    Remove { was: usize },
    Add { is: usize },
}

/// The steps, from the top of the list down, that keep `pairs` and remove or add the rest.
pub(super) fn script(pairs: &[Pair], old_count: usize, new_count: usize) -> Vec<ItemStep> {
    let kept = pairs.iter().map(|pair| (pair.was, pair.is));
    let mut steps = Vec::new();
    let mut next_old = 0;
    let mut next_new = 0;
    for (was, is) in kept.chain([(old_count, new_count)]) {
        steps.extend((next_old..was).map(|was| ItemStep::Remove { was }));
        steps.extend((next_new..is).map(|is| ItemStep::Add { is }));
        if was < old_count {
            steps.push(ItemStep::Keep { was, is });
        }
        next_old = was + 1;
        next_new = is + 1;
    }
    steps
}

fn side_by_side(old: Range<usize>, new: Range<usize>) -> impl Iterator<Item = Pair> {
    old.zip(new).map(|(was, is)| Pair { was, is })
}

/// Pairs the names that both lists have, and those between them by their position.
pub(super) fn align_names(old: &[Name], new: &[Name]) -> Vec<Pair> {
    let index = NameIndex::new(old);
    let find = |(is, name)| {
        Some(Pair {
            was: index.row_of(name)?,
            is,
        })
    };
    let matches = Vec::from_iter(new.iter().enumerate().filter_map(find));
    let mut pairs = Vec::new();
    let mut next = Pair { was: 0, is: 0 };
    for pair in longest_in_order(&matches) {
        pairs.extend(side_by_side(next.was..pair.was, next.is..pair.is));
        pairs.push(pair);
        next = Pair {
            was: pair.was + 1,
            is: pair.is + 1,
        };
    }
    pairs.extend(side_by_side(next.was..old.len(), next.is..new.len()));
    pairs
}

/// Pairs the equal rows at each end, and those between by their names or their figures.
pub(super) fn align(old: &dyn List, new: &dyn List) -> Vec<Pair> {
    let old: Vec<_> = old.rows().collect();
    let new: Vec<_> = new.rows().collect();
    let changed = Changed::between(&old, &new, |old, new| old.same_as(*new));
    let tail = side_by_side(changed.old.end..old.len(), changed.new.end..new.len());
    let mut aligner = Aligner {
        pairs: side_by_side(0..changed.old.start, 0..changed.new.start).collect(),
        old,
        new,
    };
    let likenesses: [Likeness; 2] = [|row| row.label(), all_but_label];
    aligner.pair(changed.old, changed.new, &likenesses);
    aligner.pairs.extend(tail);
    aligner.pairs
}

/// What a row may be known by.
type Likeness = fn(&dyn Record) -> String;

/// What a renamed row still has.
fn all_but_label(row: &dyn Record) -> String {
    let keys = row.cell_keys().skip(1);
    crate::text::join(keys.filter_map(|key| row.value(key)?.text()), "\n")
}

struct Aligner<'a> {
    old: Vec<&'a dyn Record>,
    new: Vec<&'a dyn Record>,
    pairs: Vec<Pair>,
}

impl Aligner<'_> {
    /// Pairs rows by the first likeness, what lies between those by the next, and what is left by
    /// position.
    fn pair(&mut self, mut old: Range<usize>, mut new: Range<usize>, likenesses: &[Likeness]) {
        if old.is_empty() || new.is_empty() {
            return;
        }
        let Some((likeness, later)) = likenesses.split_first() else {
            self.pairs.extend(side_by_side(old, new));
            return;
        };
        let changed = Changed {
            old: old.clone(),
            new: new.clone(),
        };
        let alike = changed.pair_by(&self.old, &self.new, *likeness).into_iter();
        let matches = Vec::from_iter(alike.filter_map(|(was, is)| Some(Pair { was: was?, is })));
        for pair in longest_in_order(&matches) {
            self.pair(old.start..pair.was, new.start..pair.is, later);
            self.pairs.push(pair);
            old.start = pair.was + 1;
            new.start = pair.is + 1;
        }
        self.pair(old, new, later);
    }
}

/// The longest run of matches whose old indexes rise, as their new ones do.
fn longest_in_order(matches: &[Pair]) -> Vec<Pair> {
    let mut ends = Vec::<usize>::new();
    let mut before = Vec::new();
    for (at, pair) in matches.iter().enumerate() {
        let length = ends.partition_point(|&end| matches[end].was < pair.was);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut chain: Vec<_> = std::iter::successors(ends.last().copied(), |&at| before[at])
        .map(|at| matches[at])
        .collect();
    chain.reverse();
    chain
}
