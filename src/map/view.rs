//! A map's rooms, doors and objects, as other programs read them.

use std::fmt;

use super::{Map, RoomId};
use crate::graph::{Door, Room};

/// A room of a [`Map`].
#[derive(Clone, Copy)]
pub struct RoomRef<'m> {
    pub(super) map: &'m Map,
    pub(super) room: Room,
}

/// A one-way door out of a room.
#[derive(Clone, Copy)]
pub struct DoorRef<'m> {
    pub(super) map: &'m Map,
    pub(super) door: Door,
}

impl Map {
    /// Every room, in the order given.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomRef<'_>> + Clone {
        self.room_indices().map(|room| RoomRef { map: self, room })
    }

    /// The room with an id. `"2"` and `2` mean the same.
    pub fn room<'a>(&self, id: impl Into<RoomId<'a>>) -> Option<RoomRef<'_>> {
        self.room_with_id(id.into()).map(|room| RoomRef { map: self, room })
    }

    /// The name of every object, once however many copies it has, in the order given.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.object_names.iter()
    }

    /// Each name that a player has given a room, in alphabetical order. A quest can use them.
    pub fn bookmarks(&self) -> impl ExactSizeIterator<Item = (&str, RoomId<'_>)> + Clone {
        self.mud.bookmarks.iter().map(|(name, &room)| (name.as_str(), self.id(room)))
    }
}

impl<'m> RoomRef<'m> {
    /// The room's id.
    pub fn id(self) -> RoomId<'m> {
        self.map.id(self.room)
    }

    /// The room's name, which is empty if the map gives none.
    pub fn name(self) -> &'m str {
        self.map.name(self.room)
    }

    /// The room's description, if it has one.
    pub fn description(self) -> Option<&'m str> {
        self.map.description(self.room)
    }

    /// The name of the room's area, if it has one.
    pub fn area(self) -> Option<&'m str> {
        self.map.area(self.room)
    }

    /// How far east, north and up the room lies, if the map says.
    pub fn position(self) -> Option<[i32; 3]> {
        self.map.position(self.room).map(|at| [at.x, at.y, at.z])
    }

    /// The doors out of the room: north, south, west, east, the other directions, then commands.
    pub fn doors(self) -> impl ExactSizeIterator<Item = DoorRef<'m>> + Clone {
        self.map.doors(self.room).map(move |door| DoorRef { map: self.map, door })
    }

    /// The names of the objects in the room, in the order given.
    pub fn objects(self) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        self.map.objects_in(self.room).iter().map(move |&object| self.map.object_name(object))
    }
}

impl<'m> DoorRef<'m> {
    /// What a player types to go through: a direction in lower case, or a command.
    pub fn label(self) -> &'m str {
        self.map.label(self.door).text()
    }

    /// The room that the door leads to.
    pub fn to(self) -> RoomRef<'m> {
        RoomRef { map: self.map, room: self.map.destination(self.door) }
    }

    /// The cost of going through, which is 1 unless the map says otherwise.
    pub fn cost(self) -> u32 {
        self.map.graph().cost(self.door)
    }
}

// Derived, these would print the whole map.
impl fmt::Debug for RoomRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.map.mention(self.room))
    }
}

impl fmt::Debug for DoorRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} to {:?}", self.label(), self.to())
    }
}
