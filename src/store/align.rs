//! Which rows of an edited list are the rows that the file has, so that each keeps its own
//! comments.

use std::ops::Range;

use foldhash::HashMap;

use crate::scenario::{List, Record};

/// Pairs of (old, new) indexes, in order.
pub(super) fn align(old: &dyn List, new: &dyn List) -> Vec<(usize, usize)> {
    let (old, new): (Vec<_>, Vec<_>) = (old.rows().collect(), new.rows().collect());
    let head = old
        .iter()
        .zip(&new)
        .take_while(|(old, new)| old.same_as(**new))
        .count();
    let tail = old[head..]
        .iter()
        .rev()
        .zip(new[head..].iter().rev())
        .take_while(|(old, new)| old.same_as(**new))
        .count();
    let mut pairs: Vec<_> = (0..head).zip(0..).collect();
    let keys: [Key; 2] = [|row| row.label(), all_but_label];
    pair(
        &mut pairs,
        [&old, &new],
        [head..old.len() - tail, head..new.len() - tail],
        &keys,
    );
    pairs.extend((old.len() - tail..old.len()).zip(new.len() - tail..));
    pairs
}

type Key = fn(&dyn Record) -> String;

/// What a renamed row still has.
fn all_but_label(row: &dyn Record) -> String {
    crate::text::join(
        row.fields()
            .iter()
            .skip(1)
            .filter_map(|field| row.value(field.key)?.text()),
        "\n",
    )
}

/// Pairs rows by the first key, what lies between those by the next, and what is left by position.
fn pair(
    pairs: &mut Vec<(usize, usize)>,
    rows: [&[&dyn Record]; 2],
    [old, new]: [Range<usize>; 2],
    keys: &[Key],
) {
    let Some((key, later_keys)) = keys
        .split_first()
        .filter(|_| !old.is_empty() && !new.is_empty())
    else {
        return pairs.extend(old.zip(new));
    };
    let mut by_key: HashMap<String, Vec<usize>> = HashMap::default();
    for at in old.clone().rev() {
        by_key.entry(key(rows[0][at])).or_default().push(at);
    }
    let matches = new
        .clone()
        .filter_map(|at| Some((by_key.get_mut(&key(rows[1][at]))?.pop()?, at)));
    let mut from = (old.start, new.start);
    for matched in longest_in_order(&matches.collect::<Vec<_>>()) {
        pair(
            pairs,
            rows,
            [from.0..matched.0, from.1..matched.1],
            later_keys,
        );
        pairs.push(matched);
        from = (matched.0 + 1, matched.1 + 1);
    }
    pair(pairs, rows, [from.0..old.end, from.1..new.end], later_keys);
}

/// The longest run of matches whose old indexes rise, as their new ones do.
fn longest_in_order(matches: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut ends = Vec::<usize>::new();
    let mut before = Vec::new();
    for (at, &(old, _)) in matches.iter().enumerate() {
        let length = ends.partition_point(|&end| matches[end].0 < old);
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
