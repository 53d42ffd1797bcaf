//! The free blocks below the heap's top. No question about them takes longer when there are many.

use std::ops::Range;

/// Every block's address and size are multiples of this.
pub const GRAIN: usize = 8;
/// How many entries of one level an entry of the next stands for.
const GROUP: usize = 8;
/// So many make the last level one group, for every address.
const LEVELS: usize = 6;

#[derive(Default)]
pub struct Holes {
    /// The size of the hole at each grain, then the largest of each group of those, and so on.
    levels: [Vec<[u32; GROUP]>; LEVELS],
    count: usize,
    total: usize,
}

impl Holes {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn total_size(&self) -> usize {
        self.total
    }

    pub fn largest_size(&self) -> usize {
        largest(self.group(LEVELS - 1, 0)) as usize
    }

    fn group(&self, level: usize, number: usize) -> &[u32; GROUP] {
        self.levels[level].get(number).unwrap_or(&[0; GROUP])
    }

    pub fn last_before(&self, end: usize) -> Option<Range<usize>> {
        let last_in = |level, group: usize, end: usize| {
            Some(
                group * GROUP
                    + self.group(level, group)[..end].iter().rposition(|&size| size > 0)?,
            )
        };

        // Up to the first level that has one further left, and down its right side.
        let (level, mut index) = (0..LEVELS).find_map(|level| {
            let index = end.div_ceil(GRAIN) >> (GROUP.ilog2() * level as u32);
            Some((level, last_in(level, index / GROUP, index % GROUP)?))
        })?;
        for below in (0..level).rev() {
            index = last_in(below, index, GROUP)?;
        }
        Some(index * GRAIN..index * GRAIN + self.size_at(index))
    }

    fn size_at(&self, grain: usize) -> usize {
        self.group(0, grain / GROUP)[grain % GROUP] as usize
    }

    /// The address of the lowest hole that has room for `size`.
    pub fn lowest_fit(&self, size: usize) -> Option<usize> {
        if self.total < size {
            return None;
        }
        let mut index = 0;
        for level in (0..LEVELS).rev() {
            index = index * GROUP
                + self.group(level, index).iter().position(|&room| room as usize >= size)?;
        }
        Some(index * GRAIN)
    }

    pub fn add(&mut self, address: usize, size: usize) {
        (self.count, self.total) = (self.count + 1, self.total + size);
        self.set(address / GRAIN, size as u32);
    }

    /// Returns its size, which is 0 if no hole starts there.
    pub fn remove(&mut self, address: usize) -> usize {
        let size = self.size_at(address / GRAIN);
        if size > 0 {
            (self.count, self.total) = (self.count - 1, self.total - size);
            self.set(address / GRAIN, 0);
        }
        size
    }

    fn set(&mut self, mut index: usize, mut size: u32) {
        for level in &mut self.levels {
            if level.len() <= index / GROUP {
                level.resize(index / GROUP + 1, [0; GROUP]);
            }
            let group = &mut level[index / GROUP];
            if std::mem::replace(&mut group[index % GROUP], size) == size {
                return;
            }
            (index, size) = (index / GROUP, largest(group));
        }
    }

    pub fn clear(&mut self) {
        while let Some(address) = self.lowest_fit(1) {
            self.remove(address);
        }
    }
}

fn largest(group: &[u32; GROUP]) -> u32 {
    group.iter().fold(0, |most, &size| most.max(size))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded_cases;
    use proptest::prelude::*;
    use std::collections::BTreeMap;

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
                let before = list.range(..grain * GRAIN).next_back().map(|(&address, &size)| address..address + size);
                prop_assert_eq!(holes.last_before(grain * GRAIN), before);
                prop_assert_eq!(holes.count(), list.len());
                prop_assert_eq!(holes.total_size(), list.values().sum::<usize>());
                prop_assert_eq!(holes.largest_size(), list.values().copied().max().unwrap_or(0));
            }
        }
    }
}
