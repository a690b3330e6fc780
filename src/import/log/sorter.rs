//! Sorts more items than memory holds. The runs go to files that have no name, so the system
//! removes them however the program ends, which no sorting crate that we found promises.

use crate::import::spill::Spill;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;

use borsh::{BorshDeserialize, BorshSerialize};

/// About how much memory a run may take.
const RUN_BYTES: usize = 64 << 20;

pub struct Sorter<T> {
    items: Vec<T>,
    bytes: usize,
    run_bytes: usize,
    runs: Vec<SortedRun<T>>,
    pub count: u64,
}

type SortedRun<T> = Box<dyn Iterator<Item = io::Result<T>>>;

impl<T: Ord + BorshSerialize + BorshDeserialize + 'static> Sorter<T> {
    pub fn new() -> Self {
        Self {
            items: vec![],
            bytes: 0,
            run_bytes: RUN_BYTES,
            runs: vec![],
            count: 0,
        }
    }

    /// `heap_bytes` is what the item holds beyond its own size.
    pub fn push(&mut self, item: T, heap_bytes: usize) -> io::Result<()> {
        self.items.push(item);
        self.count += 1;
        self.bytes += size_of::<T>() + heap_bytes;
        if self.bytes >= self.run_bytes {
            self.spill()?;
        }
        Ok(())
    }

    fn spill(&mut self) -> io::Result<()> {
        self.items.sort_unstable();
        let mut run = Spill::new()?;
        for item in self.items.drain(..) {
            run.push(&item);
        }
        self.runs.push(Box::new(run.items()?));
        self.bytes = 0;
        Ok(())
    }

    pub fn sorted(mut self) -> io::Result<Sorted<T>> {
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
    pub fn take(&mut self) -> io::Result<Option<T>> {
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
        let mut sorter = Sorter {
            run_bytes: 100,
            ..Sorter::<u32>::new()
        };
        for number in 0..1000 {
            sorter.push(number * 7 % 1000, 0).unwrap();
        }
        assert_eq!(sorter.runs.len(), 40);
        let mut sorted = sorter.sorted().unwrap();
        assert!(iter::from_fn(|| sorted.take().unwrap()).eq(0..1000));
    }
}
