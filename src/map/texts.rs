//! Many short strings in one allocation.

use string_interner::backend::StringBackend;
use string_interner::symbol::SymbolU32;
use string_interner::{StringInterner, Symbol};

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
pub(super) struct TextSet(StringInterner<StringBackend<SymbolU32>>);

impl TextSet {
    /// The string's number, whether or not it is new.
    #[inline]
    pub(super) fn insert(&mut self, text: &str) -> usize {
        self.0.get_or_intern(text).to_usize()
    }

    pub(super) fn find(&self, text: &str) -> Option<usize> {
        self.0.get(text).map(Symbol::to_usize)
    }

    /// The string with a number, or an empty one past the end.
    pub(super) fn get(&self, number: usize) -> &str {
        SymbolU32::try_from_usize(number).and_then(|it| self.0.resolve(it)).unwrap_or_default()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }
}
