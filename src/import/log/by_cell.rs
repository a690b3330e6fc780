//! A map from a cell's bytes, which a replay asks three times for each row.

use std::hash::{Hash, Hasher};

// Its lookups are inlined, and the standard library's aren't.
use hashbrown::HashMap;

/// Most cells are short. Those are kept as numbers, which are much quicker to hash and compare.
pub struct ByCell<V> {
    short: HashMap<ShortCell, V>,
    long: HashMap<Box<[u8]>, V>,
}

/// Up to 16 bytes, as their first few and their last few. The two may overlap, and leave no gap.
#[derive(PartialEq, Eq)]
struct ShortCell {
    start: u64,
    end: u64,
    length: u8,
}

/// The length is left out, so that the hash takes one step.
impl Hash for ShortCell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start, self.end).hash(state);
    }
}

impl ShortCell {
    #[inline]
    fn of(cell: &[u8]) -> Option<Self> {
        let (start, end) = match cell.len() {
            0 => (0, 0),
            1 => ends::<1>(cell)?,
            2..4 => ends::<2>(cell)?,
            4..8 => ends::<4>(cell)?,
            8..=16 => ends::<8>(cell)?,
            _ => return None,
        };
        Some(Self {
            start,
            end,
            length: cell.len() as u8,
        })
    }
}

#[inline]
fn ends<const BYTES: usize>(cell: &[u8]) -> Option<(u64, u64)> {
    let number = |bytes: &[u8; BYTES]| {
        let mut padded = [0; 8];
        padded[..BYTES].copy_from_slice(bytes);
        u64::from_le_bytes(padded)
    };
    Some((number(cell.first_chunk()?), number(cell.last_chunk()?)))
}

impl<V> ByCell<V> {
    pub fn new() -> Self {
        Self {
            short: HashMap::default(),
            long: HashMap::default(),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, cell: &[u8]) -> Option<&mut V> {
        match ShortCell::of(cell) {
            Some(short) => self.short.get_mut(&short),
            None => self.long.get_mut(cell),
        }
    }

    /// Keeps the value that is there, if there is one.
    pub fn add(&mut self, cell: &[u8], value: V) -> &mut V {
        match ShortCell::of(cell) {
            Some(short) => self.short.entry(short).or_insert(value),
            None => self.long.entry(cell.into()).or_insert(value),
        }
    }

    pub fn remove(&mut self, cell: &[u8]) -> Option<V> {
        match ShortCell::of(cell) {
            Some(short) => self.short.remove(&short),
            None => self.long.remove(cell),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_and_the_length_tell_cells_apart() {
        let mut cells = Vec::new();
        for length in 0..20 {
            cells.push(vec![0; length]);
            for at in 0..length {
                let mut cell = vec![0; length];
                cell[at] = 1;
                cells.push(cell);
            }
        }
        let mut map = ByCell::new();
        for (number, cell) in cells.iter().enumerate() {
            map.add(cell, number);
        }
        for (number, cell) in cells.iter().enumerate() {
            assert_eq!(map.get_mut(cell).copied(), Some(number));
            assert_eq!(map.remove(cell), Some(number));
        }
        assert!(map.short.is_empty() && map.long.is_empty());
    }
}
