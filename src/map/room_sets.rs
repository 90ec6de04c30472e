//! The rooms that a name fits, which for `name:TEXT` and `area:NAME` can be any number.

use super::texts::Texts;
use super::{Map, NameError};
use crate::graph::Room;
use crate::text::{fold, list, nearest_spelling};

enum Selector<'t> {
    Name(&'t str),
    Area(&'t str),
}

impl<'t> Selector<'t> {
    fn parse(typed: &'t str) -> Option<Self> {
        match typed.split_once(':')? {
            (kind, text) if kind.trim().eq_ignore_ascii_case("name") => Some(Self::Name(text)),
            (kind, name) if kind.trim().eq_ignore_ascii_case("area") => Some(Self::Area(name)),
            _ => None,
        }
    }
}

impl Map {
    /// The room that [`Self::find_by_own_name`] finds, or else those of a set, in order. Only an
    /// ambiguous name is an error.
    pub(crate) fn rooms_fitting(&self, typed: &str) -> Result<Vec<Room>, NameError> {
        Ok(match (self.find_by_own_name(typed)?, Selector::parse(typed)) {
            (None, Some(Selector::Name(text))) => self.rooms_with_text(text),
            (None, Some(Selector::Area(name))) => match self.find_area(name) {
                Ok(area) => self.real_rooms(|room| self.area(room) == Some(area)),
                Err(error) if self.area_names().any(|it| fold(it) == fold(name)) => {
                    return Err(error);
                }
                Err(_) => Vec::new(),
            },
            (room, _) => Vec::from_iter(room),
        })
    }

    /// Like [`Self::rooms_fitting`], where there must be at least one.
    pub(crate) fn find_rooms(&self, typed: &str) -> Result<Vec<Room>, NameError> {
        let rooms = self.rooms_fitting(typed)?;
        if !rooms.is_empty() {
            return Ok(rooms);
        }
        let nearest = match Selector::parse(typed) {
            None => return Err(self.no_room(typed)),
            Some(Selector::Area(name)) => self.find_area(name).map(|_| None)?,
            Some(Selector::Name(text)) => {
                let words = self.room_indices().flat_map(|it| self.name(it).split_whitespace());
                nearest_spelling(text, words).map(|word| format!("name:{word}"))
            }
        };
        Err(NameError::EmptySet { typed: typed.to_owned(), nearest })
    }

    /// Like [`Self::rooms_fitting`], where there must be just one.
    pub(crate) fn find_room(&self, typed: &str) -> Result<Room, NameError> {
        match self.find_rooms(typed)?[..] {
            [room] => Ok(room),
            ref rooms => Err(NameError::SetForOne {
                typed: typed.to_owned(),
                candidates: list(rooms.iter().map(|&room| self.mention(room)), "and"),
            }),
        }
    }

    /// Blank text fits none, as an unset shell variable must not pass for "anywhere".
    fn rooms_with_text(&self, text: &str) -> Vec<Room> {
        let names = self.folded_names.get_or_init(|| {
            let mut names = Texts::default();
            self.room_indices().for_each(|room| names.push(&fold_words(self.name(room))));
            names
        });
        let text = fold_words(text);
        self.real_rooms(|room| !text.is_empty() && names.get(room.index()).contains(&text))
    }

    /// The rooms that fit, but for those that the game does not have.
    pub(crate) fn real_rooms(&self, fits: impl Fn(Room) -> bool) -> Vec<Room> {
        self.room_indices()
            .filter(|room| fits(*room) && !self.mud.void_rooms.contains(room))
            .collect()
    }
}

/// The gaps between words stay, or `bank` would be found in `Urban Keep`.
fn fold_words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace().map(fold)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{RawBuilder, RoomFact};

    #[test]
    fn a_set_has_each_real_room_whose_name_holds_the_text_unless_one_is_called_just_that() {
        let mut builder = RawBuilder::default();
        for (id, name) in (0..).zip(["Old  BANK", "Urban Keep", "Riverbank", "name:keep", "Bank"]) {
            builder.add_room(id.into(), name);
        }
        builder.add_fact(4.into(), RoomFact::Void);
        let map = builder.build().0;
        let found =
            |typed| map.find_rooms(typed).map(|it| Vec::from_iter(it.into_iter().map(Room::index)));
        assert_eq!(found("Name: bank"), Ok(vec![0, 2]));
        assert_eq!(found("name:old bank"), Ok(vec![0]));
        assert_eq!(found("name:keep"), Ok(vec![3]));
        assert!(matches!(found("name: "), Err(NameError::EmptySet { .. })));
        assert!(matches!(map.find_room("name:bank"), Err(NameError::SetForOne { .. })));
    }
}
