//! Finds the room that a row names.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::file::Row;
use super::phrases::{loose, unescaped};
use super::{Flaw, FlawKind};
use crate::graph::Room;
use crate::map::{Map, RoomId};
use crate::text::quoted;

pub(super) struct Places<'m> {
    map: &'m Map,
    by_unescaped_id: OnceCell<HashMap<String, Room>>,
    /// Kept, as a name may be long and its room entered often.
    loose_names: HashMap<Room, String>,
}

impl<'m> Places<'m> {
    pub(super) fn new(map: &'m Map) -> Self {
        Self { map, by_unescaped_id: OnceCell::new(), loose_names: HashMap::new() }
    }

    /// The room with the row's id, which must also have its name.
    pub(super) fn room_of(&mut self, row: &Row<'_>) -> Result<Room, Flaw> {
        let room = self.find_room(&row.id)?;
        self.check_name(room, row.name.as_deref()).map(|()| room)
    }

    fn find_room(&self, id: &str) -> Result<Room, Flaw> {
        let map = self.map;
        let with_id = |id: &str| map.room_with_id(RoomId::Word(id));
        let undone = |id: &str| {
            with_id(id).or_else(|| {
                let index = id
                    .contains('\\')
                    .then(|| self.by_unescaped_id.get_or_init(|| unescaped_ids(map)))?;
                index.get(&*unescaped(id)).copied()
            })
        };
        // CSV guards an id with an apostrophe, and a spreadsheet may write 2 as 2.0.
        let respelt = || undone(id.strip_prefix('\'').or(id.strip_suffix(".0"))?);
        match undone(id).or_else(respelt) {
            Some(room) => Ok(room),
            None => {
                (map.find_room(id)).map_err(|it| Flaw::new(FlawKind::NoSuchRoom, it.to_string()))
            }
        }
    }

    fn check_name(&mut self, room: Room, name: Option<&str>) -> Result<(), Flaw> {
        let (id, known) = (self.map.id(room), self.map.name(room));
        let Some(name) = name.filter(|&name| name != known && !known.is_empty()) else {
            return Ok(());
        };
        if loose(name) == *self.loose_names.entry(room).or_insert_with(|| loose(known)) {
            return Ok(());
        }
        let message = format!("room {id} is {}, not {}", quoted(known), quoted(name));
        Err(Flaw::new(FlawKind::WrongName, message))
    }
}

/// An id may itself hold what looks like an escape, so the map's side is undone too.
fn unescaped_ids(map: &Map) -> HashMap<String, Room> {
    let words = map.room_indices().filter_map(|room| match map.id(room) {
        RoomId::Word(word) => Some((unescaped(word).into_owned(), room)),
        RoomId::Number(_) => None,
    });
    words.collect()
}
