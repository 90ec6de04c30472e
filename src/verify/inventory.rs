//! Finds the map's objects in a list of them, whose separator may also stand inside a name.

use std::collections::{HashMap, HashSet};

use super::Rejection;
use super::flaw::WorkLimit;
use super::phrases::{Phrase, Phrases};
use crate::graph::Room;
use crate::map::{Map, Object};

/// Whatever a language joins or wraps a list's items with.
const MARKS: &str = ",;|/&+[](){}<>'\"`‘’“”:=*.";
const JOINING_WORDS: [&str; 3] = ["and", "name", "-"];

/// How a list is cut into pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    Commas,
    Words,
}

impl Cut {
    fn pieces(self, text: &str) -> impl Iterator<Item = &str> {
        let parts = move |c: char| match self {
            Self::Commas => c == ',',
            Self::Words => c.is_whitespace() || MARKS.contains(c),
        };
        text.split(parts).filter(move |piece| self == Self::Commas || !piece.is_empty())
    }

    fn may_pass_over(self, piece: &str) -> bool {
        let is_joining = || JOINING_WORDS.iter().any(|it| it.eq_ignore_ascii_case(piece));
        piece.trim().is_empty() || (self == Self::Words && is_joining())
    }
}

pub(super) struct Inventory {
    cut: Cut,
    phrases: Phrases,
    /// Several objects may differ only in ways that a name's spelling leaves open.
    objects: HashMap<Phrase, Vec<Object>>,
    places: HashSet<(Room, Object)>,
}

/// A run of a list's pieces that is a name, or is passed over.
struct Match {
    first: usize,
    after: usize,
    name: Phrase,
}

impl Inventory {
    pub(super) fn new(map: &Map, cut: Cut) -> Self {
        let (mut phrases, mut places) = (Phrases::default(), HashSet::new());
        let mut objects: HashMap<_, Vec<Object>> = HashMap::new();
        for object in map.object_indices() {
            let name = phrases.insert_pieces(cut.pieces(map.object_name(object)));
            objects.entry(name).or_default().push(object);
            places.extend(map.holders(object).iter().map(|&room| (room, object)));
        }
        Self { cut, phrases, objects, places }
    }

    pub(super) fn lies_in(&self, room: Room, namesakes: &[Object]) -> bool {
        namesakes.iter().any(|&object| self.places.contains(&(room, object)))
    }

    /// The objects of each name in every way of cutting the whole list into what is in the room or
    /// `held`, if there is a way.
    pub(super) fn named(
        &self,
        names: &str,
        room: Room,
        held: Option<&HashSet<Object>>,
        work_limit: &mut WorkLimit,
    ) -> Result<Option<Vec<Vec<Object>>>, Rejection> {
        let is_had = |it: &Object| {
            self.places.contains(&(room, *it)) || held.is_some_and(|held| held.contains(it))
        };
        let (matches, count) =
            self.matches(names, false, |it| it.iter().any(is_had), work_limit)?;
        if matches.last().map_or(0, |it| it.after) < count {
            return Ok(None);
        }
        let mut leads_to_end = vec![false; count];
        let useful = matches.iter().rev().filter(|it| {
            let is_useful = it.after == count || leads_to_end[it.after];
            leads_to_end[it.first] |= is_useful;
            is_useful && it.name != Phrase::EMPTY
        });
        Ok(Some(
            useful
                .map(|it| self.objects[&it.name].iter().copied().filter(is_had).collect())
                .collect(),
        ))
    }

    /// The objects of each name that stands anywhere in a text.
    pub(super) fn mentioned(
        &self,
        text: &str,
        work_limit: &mut WorkLimit,
    ) -> Result<Vec<Vec<Object>>, Rejection> {
        let (matches, _) = self.matches(text, true, |_| true, work_limit)?;
        let names = matches.iter().filter(|it| it.name != Phrase::EMPTY);
        Ok(names.map(|it| self.objects[&it.name].clone()).collect())
    }

    /// In the order of their ends, with the number of pieces. A match begins where another ends,
    /// or else `anywhere`.
    fn matches(
        &self,
        names: &str,
        anywhere: bool,
        fits: impl Fn(&[Object]) -> bool,
        work_limit: &mut WorkLimit,
    ) -> Result<(Vec<Match>, usize), Rejection> {
        let (mut matches, mut begun, mut count) = (Vec::<Match>::new(), Vec::new(), 0);
        for text in self.cut.pieces(names) {
            let (place, piece) = (count, self.phrases.piece(text));
            count += 1;
            if anywhere || matches.last().map_or(0, |it| it.after) == place {
                begun.push((place, Phrase::EMPTY));
                let gap = Match { first: place, after: count, name: Phrase::EMPTY };
                matches.extend(self.cut.may_pass_over(text).then_some(gap));
            }
            work_limit.earn();
            work_limit.spend(begun.len())?;
            begun.retain_mut(|(first, name)| {
                let Some(longer) = self.phrases.extend(*name, piece) else {
                    return false;
                };
                *name = longer;
                if self.objects.get(&longer).is_some_and(|it| fits(it)) {
                    matches.push(Match { first: *first, after: count, name: longer });
                }
                true
            });
        }
        Ok((matches, count))
    }
}
