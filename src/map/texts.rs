//! Many short strings in one allocation.

use std::hash::BuildHasher;

use hashbrown::HashTable;

/// A sequence of strings laid end to end.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts {
    ends: Vec<u32>,
    text: String,
}

impl Texts {
    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len() as u32);
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Adds empty strings until there are `count` in all.
    pub(super) fn pad_to(&mut self, count: usize) {
        self.ends.resize(count, self.text.len() as u32);
    }

    /// The string at `index`, or an empty one past the end.
    #[inline]
    pub(super) fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else {
            return "";
        };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }
}

/// Distinct strings, numbered in the order that they first came.
#[derive(Clone, Debug, Default)]
pub(super) struct TextSet {
    texts: Texts,
    /// Each string's hash and number. With the hash kept, the table grows without reading strings.
    table: HashTable<(u32, u32)>,
    hasher: foldhash::fast::RandomState,
}

/// The table looks at both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl TextSet {
    /// The string's number, whether or not it is new.
    #[inline]
    pub(super) fn insert(&mut self, text: &str) -> usize {
        let hash = self.hasher.hash_one(text) as u32;
        self.find_hashed(text, hash).unwrap_or_else(|| {
            let entry = (hash, self.len() as u32);
            self.table.insert_unique(widened(hash), entry, |it| widened(it.0));
            self.texts.push(text);
            self.len() - 1
        })
    }

    /// Gives a string that is here already one more number. It is still found under its first.
    pub(super) fn push_repeat(&mut self, text: &str) {
        self.texts.push(text);
    }

    pub(super) fn find(&self, text: &str) -> Option<usize> {
        self.find_hashed(text, self.hasher.hash_one(text) as u32)
    }

    #[inline]
    fn find_hashed(&self, text: &str, hash: u32) -> Option<usize> {
        let is_same = |it: &(u32, u32)| it.0 == hash && self.get(it.1 as usize) == text;
        self.table.find(widened(hash), is_same).map(|it| it.1 as usize)
    }

    /// The string with a number, or an empty one past the end.
    #[inline]
    pub(super) fn get(&self, number: usize) -> &str {
        self.texts.get(number)
    }

    pub(super) fn len(&self) -> usize {
        self.texts.len()
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So many strings have some hashes in common.
    #[test]
    fn each_distinct_string_keeps_the_number_that_it_first_got() {
        let mut set = TextSet::default();
        for number in (0..200_000).chain(0..100) {
            assert_eq!(set.insert(&number.to_string()), number);
        }
        assert_eq!((set.find("777"), set.find(""), set.get(777)), (Some(777), None, "777"));
    }
}
