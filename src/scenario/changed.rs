//! Where two versions of a list differ.

use std::ops::Range;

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
