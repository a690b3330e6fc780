//! Sorts more items than memory holds. The runs go to files that have no name, so the system
//! removes them however the program ends, which no sorting crate that we found promises.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::error::InputError;
use super::spill::Spill;

/// A run takes about 64 MB of memory.
const ITEMS_IN_A_RUN: usize = 150_000;

pub struct Sorter<T> {
    items: Vec<T>,
    runs: Vec<SortedRun<T>>,
}

type SortedRun<T> = Box<dyn Iterator<Item = Result<T, InputError>>>;

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        Self {
            items: vec![],
            runs: vec![],
        }
    }
}

impl<T: Ord + BorshSerialize + BorshDeserialize + 'static> Sorter<T> {
    pub fn push(&mut self, item: T) -> Result<(), InputError> {
        self.items.push(item);
        if self.items.len() == ITEMS_IN_A_RUN {
            self.items.sort_unstable();
            let mut run = Spill::new()?;
            for item in self.items.drain(..) {
                run.push(&item);
            }
            self.runs.push(Box::new(run.items()?));
        }
        Ok(())
    }

    pub fn sorted(mut self) -> Result<Sorted<T>, InputError> {
        self.items.sort_unstable();
        self.runs.push(Box::new(self.items.into_iter().map(Ok)));
        let mut heads = BinaryHeap::new();
        for (at, run) in self.runs.iter_mut().enumerate() {
            if let Some(first) = run.next() {
                heads.push(Reverse((first?, at)));
            }
        }
        Ok(Sorted {
            runs: self.runs,
            heads,
        })
    }
}

/// The runs, merged.
pub struct Sorted<T> {
    runs: Vec<SortedRun<T>>,
    /// The least item that is left of each run, and that run.
    heads: BinaryHeap<Reverse<(T, usize)>>,
}

impl<T: Ord> Sorted<T> {
    pub fn peek(&self) -> Option<&T> {
        self.heads.peek().map(|Reverse((item, _))| item)
    }

    pub fn take(&mut self) -> Result<Option<T>, InputError> {
        let Some(Reverse((item, run))) = self.heads.pop() else {
            return Ok(None);
        };
        if let Some(next) = self.runs[run].next() {
            self.heads.push(Reverse((next?, run)));
        }
        Ok(Some(item))
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;

    #[test]
    fn items_come_back_in_order_from_many_runs() {
        let mut sorter = Sorter::default();
        for number in 0..400_000u32 {
            sorter.push(number * 7 % 400_000).unwrap();
        }
        assert_eq!(sorter.runs.len(), 2);
        let mut sorted = sorter.sorted().unwrap();
        assert!(iter::from_fn(|| sorted.take().unwrap()).eq(0..400_000));
    }
}
