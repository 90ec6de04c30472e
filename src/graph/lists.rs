//! Many short lists in one allocation.

use std::ops::{Index, Range};

/// A sequence of lists laid end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Makes `count` lists and puts each item in the one it names, keeping the items' order.
    pub(crate) fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = match pairs.clone().next() {
            Some((_, filler)) => vec![filler; starts[count + 1] as usize],
            None => Vec::new(),
        };
        // Each list's cursor sits one place to the right, and so finishes as the next list's start.
        pairs.for_each(|(list, item)| {
            items[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    /// Makes `count` lists of items that are already sorted by the list that `owners` gives each.
    pub(crate) fn in_order(
        count: usize,
        owners: impl Iterator<Item = usize>,
        items: Vec<T>,
    ) -> Self {
        let mut starts = vec![0_u32; count + 1];
        owners.zip(1..).for_each(|(list, end)| starts[list + 1] = end);
        for list in 1..starts.len() {
            starts[list] = starts[list].max(starts[list - 1]);
        }
        Self { starts, items }
    }

    /// Adds a list at the end.
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// Keeps the first `count` lists.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.items.truncate(self.starts[count] as usize);
        self.starts.truncate(count + 1);
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }

    /// Where one list lies in [`Self::items`].
    #[inline]
    pub(crate) fn span(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    /// The items of every list, in order.
    #[inline]
    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T: Copy> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.span(list)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grouping_keeps_order_and_empty_lists() {
        let lists = Lists::grouped(4, [(2, 'a'), (0, 'b'), (2, 'c')].into_iter());
        let expected: [&[char]; 4] = [&['b'], &[], &['a', 'c'], &[]];
        assert_eq!(lists.iter().collect::<Vec<_>>(), expected);
    }
}
