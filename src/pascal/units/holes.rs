//! The free blocks below the heap's top. No question about them takes longer when there are many.

use std::collections::BTreeMap;
use std::ops::Range;

/// Every block's address and size are multiples of this.
pub const GRAIN: usize = 8;
/// How many entries of one level an entry of the next stands for.
const GROUP: usize = 64;
/// With one more of them, the groups cover every address.
const LEVELS: usize = 3;

#[derive(Default)]
pub struct Holes {
    /// By their addresses.
    sizes: BTreeMap<usize, usize>,
    /// The size of the hole at each grain, then the largest of each group of those, and so on.
    largest: [Vec<u32>; LEVELS],
    total: usize,
}

impl Holes {
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    pub fn total_size(&self) -> usize {
        self.total
    }

    pub fn largest_size(&self) -> usize {
        self.largest[LEVELS - 1].iter().copied().max().unwrap_or(0) as usize
    }

    pub fn last_before(&self, end: usize) -> Option<Range<usize>> {
        self.sizes.range(..end).next_back().map(|(&address, &size)| address..address + size)
    }

    /// The address of the lowest hole that has room for `size`.
    pub fn lowest_fit(&self, size: usize) -> Option<usize> {
        if self.total < size {
            return None;
        }
        let mut index = 0;
        for level in self.largest.iter().rev() {
            let first = index * GROUP;
            index = first + level.get(first..)?.iter().position(|&room| room as usize >= size)?;
        }
        Some(index * GRAIN)
    }

    pub fn add(&mut self, address: usize, size: usize) {
        self.sizes.insert(address, size);
        self.total += size;

        let mut index = address / GRAIN;
        for level in &mut self.largest {
            if level.len() <= index {
                level.resize((index + 1).next_multiple_of(GROUP), 0);
            }
            level[index] = level[index].max(size as u32);
            index /= GROUP;
        }
    }

    /// Returns its size, which is 0 if no hole starts there.
    pub fn remove(&mut self, address: usize) -> usize {
        let Some(size) = self.sizes.remove(&address) else { return 0 };
        self.total -= size;

        let mut index = address / GRAIN;
        let mut largest = 0;
        for level in &mut self.largest {
            if level[index] == largest {
                break;
            }
            level[index] = largest;
            index /= GROUP;
            largest = level[index * GROUP..][..GROUP].iter().copied().max().unwrap_or(0);
        }
        size
    }

    pub fn clear(&mut self) {
        while let Some((&address, _)) = self.sizes.first_key_value() {
            self.remove(address);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded_cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded_cases(100))]

        #[test]
        fn the_answers_are_those_of_a_plain_list(
            steps in prop::collection::vec((0..140_000usize, 1..40usize), 1..200),
        ) {
            let mut holes = Holes::default();
            let mut list = BTreeMap::new();
            for (grain, grains) in steps {
                let size = grains * GRAIN;
                let fit = list.iter().find(|&(_, &room)| room >= size).map(|(&address, _)| address);
                prop_assert_eq!(holes.lowest_fit(size), fit);

                if let Some(address) = fit.filter(|_| grain % 3 == 0) {
                    prop_assert_eq!(Some(holes.remove(address)), list.remove(&address));
                } else if let std::collections::btree_map::Entry::Vacant(place) = list.entry(grain * GRAIN) {
                    holes.add(*place.key(), size);
                    place.insert(size);
                }
                prop_assert_eq!(holes.total_size(), list.values().sum::<usize>());
                prop_assert_eq!(holes.largest_size(), list.values().copied().max().unwrap_or(0));
            }
        }
    }
}
