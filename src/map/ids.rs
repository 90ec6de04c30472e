//! The ids that a file gives its rooms, and the way from an id to its room.

use std::fmt;

use foldhash::HashMap;
use serde::Serialize;

use super::texts::{TextSet, Texts};
use crate::graph::Room;

/// A room's id, with the type that it has in the map's file.
///
/// When a door or a quest names a room, `"2"` and `2` mean the same. To `==` they differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum RoomId<'a> {
    /// An id such as `2`.
    Number(i64),
    /// An id such as `"scullery"` or `"2"`.
    Word(&'a str),
}

impl<'a> RoomId<'a> {
    /// A number if `text` is exactly how one is written, for formats whose ids have no type.
    pub(crate) fn from_text(text: &'a str) -> Self {
        match text.parse::<i64>() {
            Ok(number) if itoa::Buffer::new().format(number) == text => Self::Number(number),
            _ => Self::Word(text),
        }
    }

    pub(super) fn text<'b>(self, digits: &'b mut itoa::Buffer) -> &'b str
    where
        'a: 'b,
    {
        match self {
            Self::Number(number) => digits.format(number),
            Self::Word(word) => word,
        }
    }
}

macro_rules! id_from_number {
    ($($number:ty),*) => {$(
        impl From<$number> for RoomId<'_> {
            fn from(number: $number) -> Self {
                Self::Number(number.into())
            }
        }
    )*};
}
id_from_number!(i32, u32, i64);

/// For an index. No collection is long enough for one to pass `i64::MAX`.
impl From<usize> for RoomId<'_> {
    fn from(index: usize) -> Self {
        Self::Number(index as i64)
    }
}

/// So that an id can name its room in a [`Quest`](crate::Quest).
impl From<RoomId<'_>> for String {
    fn from(id: RoomId<'_>) -> Self {
        id.to_string()
    }
}

impl<'a> From<&'a str> for RoomId<'a> {
    fn from(word: &'a str) -> Self {
        Self::Word(word)
    }
}

impl<'a> From<&'a String> for RoomId<'a> {
    fn from(word: &'a String) -> Self {
        Self::Word(word)
    }
}

impl fmt::Display for RoomId<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Word(word) => word.fmt(formatter),
        }
    }
}

/// An id in four bytes: a small number is itself, and any other id is a place in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(u32);

const FIRST_SPELLED_KEY: u32 = 1 << 31;
const NO_ROOM: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Ids {
    spelled: TextSet,
    keys: Vec<Key>,
    /// Each room's id if that is a word, and empty if it is a number. It ends at the last word.
    words: Texts,
    /// Rooms by small number, as far as the numbers are dense enough for a plain table.
    by_number: Vec<u32>,
    by_sparse_number: HashMap<Key, Room>,
    /// Rooms by their id's place in `spelled`.
    by_spelling: Vec<u32>,
}

impl Ids {
    /// The key of an id, which need not belong to a room yet.
    #[inline]
    pub(super) fn key(&mut self, id: RoomId<'_>) -> Key {
        small_key(id).unwrap_or_else(|| {
            let index = self.spelled.insert(id.text(&mut itoa::Buffer::new()));
            Key(FIRST_SPELLED_KEY + index as u32)
        })
    }

    /// Gives the next room its id.
    #[inline]
    pub(super) fn push(&mut self, id: RoomId<'_>) -> Room {
        let key = self.key(id);
        if let RoomId::Word(word) = id {
            self.words.pad_to(self.keys.len());
            self.words.push(word);
        }
        self.keys.push(key);
        Room::new(self.keys.len() - 1)
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    /// Makes rooms findable. Returns each room that repeats an id, with the room that keeps it.
    pub(super) fn index(&mut self) -> Vec<(Room, Room)> {
        let dense = (4 * self.keys.len() + 1024).min(FIRST_SPELLED_KEY as usize);
        let numbers = self.keys.iter().map(|key| key.0 as usize);
        let highest = numbers.filter(|&number| number < dense).max();
        self.by_number = vec![NO_ROOM; highest.map_or(0, |number| number + 1)];
        self.by_spelling = vec![NO_ROOM; self.spelled.len()];
        let mut repeats = Vec::new();
        for (index, &key) in self.keys.iter().enumerate() {
            let room = Room::new(index);
            let slot = match key.0.checked_sub(FIRST_SPELLED_KEY) {
                Some(place) => self.by_spelling.get_mut(place as usize),
                None => self.by_number.get_mut(key.0 as usize),
            };
            let first = match slot {
                Some(slot) => {
                    *slot = (*slot).min(index as u32);
                    Room::new(*slot as usize)
                }
                None => *self.by_sparse_number.entry(key).or_insert(room),
            };
            if first != room {
                repeats.push((room, first));
            }
        }
        repeats
    }

    #[inline]
    pub(super) fn room(&self, key: Key) -> Option<Room> {
        let slot = match key.0.checked_sub(FIRST_SPELLED_KEY) {
            Some(place) => self.by_spelling.get(place as usize),
            None => self.by_number.get(key.0 as usize),
        };
        match slot {
            Some(&NO_ROOM) => None,
            Some(&index) => Some(Room::new(index as usize)),
            None => self.by_sparse_number.get(&key).copied(),
        }
    }

    pub(super) fn find(&self, id: RoomId<'_>) -> Option<Room> {
        let key = small_key(id).or_else(|| {
            let index = self.spelled.find(id.text(&mut itoa::Buffer::new()))?;
            Some(Key(FIRST_SPELLED_KEY + index as u32))
        })?;
        self.room(key)
    }

    pub(super) fn id(&self, room: Room) -> RoomId<'_> {
        match self.words.get(room.index()) {
            "" => self.spelling(self.keys[room.index()]),
            word => RoomId::Word(word),
        }
    }

    pub(super) fn spelling(&self, key: Key) -> RoomId<'_> {
        match key.0.checked_sub(FIRST_SPELLED_KEY) {
            Some(index) => RoomId::from_text(self.spelled.get(index as usize)),
            None => RoomId::Number(key.0.into()),
        }
    }
}

#[inline]
fn small_key(id: RoomId<'_>) -> Option<Key> {
    let untyped = match id {
        RoomId::Word(word) => RoomId::from_text(word),
        number => number,
    };
    match untyped {
        RoomId::Number(number) if (0..i64::from(FIRST_SPELLED_KEY)).contains(&number) => {
            Some(Key(number as u32))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::RoomId::{Number, Word};
    use super::*;

    #[test]
    fn ids_keep_their_type_and_are_found_under_either() {
        let given = [
            Number(2),
            Word("3"),
            Word("03"),
            Word("hall"),
            Number(-4),
            Word("-5"),
            Number(2_000_000_000),
            Number(i64::MAX),
        ];
        let mut ids = Ids::default();
        let rooms = given.map(|id| ids.push(id));
        assert_eq!(ids.index(), []);
        for (room, id) in rooms.into_iter().zip(given) {
            assert_eq!(ids.id(room), id);
            assert_eq!(ids.find(Word(&id.to_string())), Some(room));
            assert_eq!(ids.find(RoomId::from_text(&id.to_string())), Some(room));
        }
        assert_eq!(ids.find(Number(1)), None);
    }

    #[test]
    fn a_number_and_its_digits_are_one_id() {
        let mut ids = Ids::default();
        let (first, second) = (ids.push(Number(2)), ids.push(Word("2")));
        assert_eq!(ids.index(), [(second, first)]);
    }
}
