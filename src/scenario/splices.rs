//! The rows in which one list differs from another.

use std::cmp::Ordering;
use std::sync::Arc;

use super::record::Shared;
use std::ops::Range;

/// In the order of the list. Its size is that of what differs, wherever that lies.
#[derive(Clone, Debug, PartialEq)]
pub struct Splices<R>(Vec<Splice<R>>);

/// Replaces `removed` rows of the old list, from `at`, with `rows`.
#[derive(Clone, Debug, PartialEq)]
struct Splice<R> {
    at: usize,
    removed: usize,
    rows: Vec<R>,
}

impl<R: Clone + Eq> Splices<R> {
    pub fn between(old: &Shared<R>, new: &Shared<R>) -> Option<Self> {
        Self::where_unlike(old, new, R::eq)
    }

    /// Where two rows differ, the longer list gives one up. So scattered deletions cost only
    /// themselves.
    pub fn where_unlike(
        old: &Shared<R>,
        new: &Shared<R>,
        is_alike: impl Fn(&R, &R) -> bool,
    ) -> Option<Self> {
        if Arc::ptr_eq(old, new) {
            return None;
        }
        let Changed {
            old: mut olds,
            new: mut news,
        } = Changed::between(old, new, &is_alike);
        let mut splices = Self(Vec::new());
        while !olds.is_empty() || !news.is_empty() {
            if !olds.is_empty() && !news.is_empty() && is_alike(&old[olds.start], &new[news.start])
            {
                olds.start += 1;
                news.start += 1;
                continue;
            }
            let balance = olds.len().cmp(&news.len());
            let splice = splices.reaching(olds.start);
            if balance != Ordering::Less {
                splice.removed += 1;
                olds.start += 1;
            }
            if balance != Ordering::Greater {
                splice.rows.push(new[news.start].clone());
                news.start += 1;
            }
        }
        (!splices.0.is_empty()).then_some(splices)
    }

    /// The splice that ends at a row, which is begun if need be.
    fn reaching(&mut self, at: usize) -> &mut Splice<R> {
        if self
            .0
            .last()
            .is_none_or(|last| last.at + last.removed != at)
        {
            self.0.push(Splice {
                at,
                removed: 0,
                rows: vec![],
            });
        }
        let last = self.0.len() - 1;
        &mut self.0[last]
    }

    /// Gives the splices that restore the list.
    pub fn apply(self, list: &mut Shared<R>) -> Self {
        let mut inverse = Vec::with_capacity(self.0.len());
        let mut new = Vec::with_capacity(list.len());
        let mut done = 0;
        for Splice { at, removed, rows } in self.0 {
            new.extend_from_slice(&list[done..at]);
            done = at + removed;
            inverse.push(Splice {
                at: new.len(),
                removed: rows.len(),
                rows: list[at..done].to_vec(),
            });
            new.extend(rows);
        }
        new.extend_from_slice(&list[done..]);
        *list = new.into();
        Self(inverse)
    }
}

/// The stretch of each version that is left when their equal starts and ends are set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scattered_edits_keep_only_their_own_rows() {
        let old: Shared<u32> = Arc::new((0..1000).collect());
        let thinned = Arc::new((1..999).filter(|&row| row != 500).collect());
        let altered = Arc::new(
            (0..1000)
                .map(|row| if row % 999 == 0 { 7777 } else { row })
                .collect(),
        );
        for (new, kept) in [(thinned, 3), (altered, 2)] {
            let mut list = old.clone();
            let undo = Splices::between(&old, &new).unwrap().apply(&mut list);
            assert_eq!(
                (
                    &list,
                    undo.0.iter().map(|splice| splice.rows.len()).sum::<usize>()
                ),
                (&new, kept)
            );
            undo.apply(&mut list);
            assert_eq!(list, old);
        }
    }
}
