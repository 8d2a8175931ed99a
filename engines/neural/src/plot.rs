//! Memory for trees. Thousands of them take turns, so with small pages most of the time would go to faults and to
//! misses in the cache of addresses. They share large blocks instead, which can have huge pages.
#![allow(unsafe_code)]

use std::{
    ops::{Deref, DerefMut},
    slice,
    sync::Arc,
};

use flankbench_solver::ask_for_huge_pages;

/// A list that has a part of a block to itself. If it outgrows that, it moves to a block of its own.
pub(crate) struct Plot<T> {
    /// An empty vector, whose spare room is the block.
    block: Arc<Vec<T>>,
    /// No other plot reaches the `capacity` items from here, of which the first `len` are set.
    start: *mut T,
    len: usize,
    capacity: usize,
}

// SAFETY: a plot touches only its own items, and the last plot to be dropped frees the block without a look at them.
unsafe impl<T: Send> Send for Plot<T> {}

impl<T: Copy> Plot<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        let mut block = Vec::with_capacity(capacity);
        ask_for_huge_pages(block.spare_capacity_mut());
        let start = block.as_mut_ptr();
        Self { block: Arc::new(block), start, len: 0, capacity }
    }

    /// Gives up room for so many items, if it has that much to spare.
    pub fn split_off(&mut self, capacity: usize) -> Option<Self> {
        self.capacity = self.capacity.checked_sub(capacity).filter(|&left| left >= self.len)?;
        Some(Self {
            block: self.block.clone(),
            start: self.start.wrapping_add(self.capacity),
            len: 0,
            capacity,
        })
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) {
        if items.len() > self.capacity - self.len {
            self.grow(self.len + items.len());
        }
        for item in items.take(self.capacity - self.len) {
            // SAFETY: `len` is below `capacity`, so this item lies in the plot.
            unsafe { self.start.add(self.len).write(item) };
            self.len += 1;
        }
    }

    #[cold]
    fn grow(&mut self, least: usize) {
        let mut larger = Self::with_capacity(least.max(2 * self.capacity));
        larger.extend(self.iter().copied());
        *self = larger;
    }
}

impl<T> Deref for Plot<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: these items are set, and no other plot reaches them.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> DerefMut for Plot<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::Plot;

    #[test]
    fn plots_of_one_block_keep_their_own_items_as_they_grow() {
        let mut land = Plot::with_capacity(25);
        let mut plots = Vec::from_iter(std::iter::from_fn(|| land.split_off(8)));
        assert_eq!(plots.len(), 3);
        drop(land);
        let mut lists = vec![Vec::new(); 3];
        for round in 0..30_u32 {
            let (at, items) = (round as usize % 3, 100 * round..100 * round + round % 5);
            plots[at].extend(items.clone());
            lists[at].extend(items);
            assert!(plots.iter().zip(&lists).all(|(plot, list)| **plot == **list));
        }
    }
}
