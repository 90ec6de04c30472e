//! Matches the map's names in a list whose separator may also stand inside a name.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexSet;

use crate::text::fold;

/// The first pieces of a name, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Phrase(u32);

impl Phrase {
    pub(super) const EMPTY: Self = Self(0);
}

/// A trie of names, with an edge for each piece between separators.
#[derive(Default)]
pub(super) struct Phrases {
    pieces: IndexSet<String>,
    longer: HashMap<(Phrase, usize), Phrase>,
    goes_on: Vec<bool>,
}

impl Phrases {
    pub(super) fn insert(&mut self, name: &str, separator: char) -> Phrase {
        self.insert_pieces(name.split(separator))
    }

    pub(super) fn insert_pieces<'a>(&mut self, pieces: impl Iterator<Item = &'a str>) -> Phrase {
        pieces.fold(Phrase::EMPTY, |phrase, piece| {
            let (piece, _) = self.pieces.insert_full(loose(piece));
            let fresh = Phrase(self.longer.len() as u32 + 1);
            self.goes_on.resize(fresh.0 as usize, false);
            self.goes_on[phrase.0 as usize] = true;
            *self.longer.entry((phrase, piece)).or_insert(fresh)
        })
    }

    /// The number of a piece, for [`Self::extend`], if any name has it.
    pub(super) fn piece(&self, text: &str) -> Option<usize> {
        let exact = self.pieces.get_index_of(text);
        exact.or_else(|| self.pieces.get_index_of(&loose(text)))
    }

    pub(super) fn extend(&self, phrase: Phrase, piece: Option<usize>) -> Option<Phrase> {
        self.longer.get(&(phrase, piece?)).copied()
    }

    pub(super) fn find(&self, name: &str, separator: char) -> Option<Phrase> {
        let mut pieces = name.split(separator).map(|piece| self.piece(piece));
        pieces.try_fold(Phrase::EMPTY, |phrase, piece| self.extend(phrase, piece))
    }

    /// Whether a longer name begins with this phrase.
    pub(super) fn goes_on(&self, phrase: Phrase) -> bool {
        self.goes_on.get(phrase.0 as usize) == Some(&true)
    }
}

/// A form that a name shares with every way in which it is printed or typed.
pub(super) fn loose(name: &str) -> String {
    let mut folded = fold(&unescaped(name));
    // CSV puts an apostrophe before what a spreadsheet would run.
    folded.drain(..folded.len() - folded.trim_start_matches('\'').len());
    folded
}

/// Text with `\n`, `\r`, `\t` and `\u{1b}` as the characters that they stand for.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('\\') else {
        return Cow::Borrowed(text);
    };
    let mut plain = first.to_owned();
    for part in rest.split('\\') {
        let (meant, rest) = escape_at_start(part).unwrap_or(('\\', part));
        plain.push(meant);
        plain.push_str(rest);
    }
    Cow::Owned(plain)
}

fn escape_at_start(text: &str) -> Option<(char, &str)> {
    match text.split_at_checked(1)? {
        ("n", rest) => Some(('\n', rest)),
        ("r", rest) => Some(('\r', rest)),
        ("t", rest) => Some(('\t', rest)),
        ("u", rest) => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
        }
        _ => None,
    }
}
