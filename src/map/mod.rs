//! The graph core: rooms, doors and objects, with distances and strongly connected regions.

pub(crate) mod audit;
mod builder;
mod fault;
pub(crate) mod generate;
mod graph;
mod ids;
mod label;
mod lists;
pub(crate) mod names;
mod regions;
mod search;
pub(crate) mod wording;

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use indexmap::IndexSet;

pub(crate) use builder::MapBuilder;
pub(crate) use fault::{Fault, MOST_ERRORS_KEPT, Problem};
pub(crate) use graph::{Cost, Door, Graph, Object, Room};
pub use ids::RoomId;
pub(crate) use label::{Direction, Label};
pub(crate) use lists::Lists;
pub(crate) use regions::Regions;
pub(crate) use search::{Search, bits};

/// Visiting this many rooms takes long enough to be worth handing to another thread.
pub(crate) const ROOMS_WORTH_A_THREAD: usize = 100_000;

/// Where a room is drawn, in any unit: `x` grows to the east, `y` to the north, `z` upward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) z: i32,
}

/// Rooms, the one-way doors between them, and the objects that lie in them.
///
/// Get one from [`MapFile::parse`](crate::MapFile::parse).
#[derive(Clone, Debug, Default)]
pub struct Map {
    graph: Graph,
    ids: ids::Ids,
    names: lists::Texts,
    /// For each door, a direction's number or, counting on from those, a place in `commands`.
    labels: Vec<u32>,
    commands: IndexSet<Box<str>>,
    object_names: IndexSet<Box<str>>,
    contents: Lists<Object>,
    holders: Lists<Room>,
    descriptions: HashMap<Room, Box<str>>,
    area_names: IndexSet<Box<str>>,
    areas: Vec<Option<u32>>,
    positions: Vec<Option<Position>>,
    rooms_by_name: OnceLock<names::FoldedIndex<Room>>,
    objects_by_name: OnceLock<names::FoldedIndex<Object>>,
}

impl Map {
    /// How many rooms the map has.
    pub fn room_count(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Every room, in the file's order.
    pub(crate) fn rooms(&self) -> impl ExactSizeIterator<Item = Room> + Clone + use<> {
        self.graph.rooms()
    }

    pub(crate) fn id(&self, room: Room) -> RoomId<'_> {
        self.ids.id(room)
    }

    pub(crate) fn room_with_id(&self, id: RoomId<'_>) -> Option<Room> {
        self.ids.find(id)
    }

    /// The room's name, which is empty if the file gives none.
    pub(crate) fn name(&self, room: Room) -> &str {
        self.names.get(room.index())
    }

    /// The room as a message names it: `room 2 (Dining Room)`.
    pub(crate) fn mention(&self, room: Room) -> impl fmt::Display {
        // A name can be as long as a file, and a file can have a fault on every line.
        fmt::from_fn(move |formatter| match self.name(room) {
            "" => write!(formatter, "room {:.200}", self.id(room)),
            name => write!(formatter, "room {:.200} ({name:.200})", self.id(room)),
        })
    }

    pub(crate) fn description(&self, room: Room) -> Option<&str> {
        self.descriptions.get(&room).map(|text| &**text)
    }

    pub(crate) fn area(&self, room: Room) -> Option<&str> {
        let index = (*self.areas.get(room.index())?)?;
        Some(&self.area_names[index as usize])
    }

    pub(crate) fn area_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.area_names.iter().map(|name| &**name)
    }

    pub(crate) fn position(&self, room: Room) -> Option<Position> {
        *self.positions.get(room.index())?
    }

    /// The doors out of a room: north, south, west, east, the other directions, then commands.
    #[inline]
    pub(crate) fn doors(&self, room: Room) -> impl ExactSizeIterator<Item = Door> + Clone + use<> {
        self.graph.doors(room)
    }

    #[inline]
    pub(crate) fn destination(&self, door: Door) -> Room {
        self.graph.destination(door)
    }

    #[inline]
    pub(crate) fn label(&self, door: Door) -> Label<'_> {
        self.label_by_number(self.labels[door.index()])
    }

    #[inline]
    fn label_by_number(&self, number: u32) -> Label<'_> {
        match Direction::from_index(number as usize) {
            Some(direction) => Label::Direction(direction),
            None => Label::Command(&self.commands[number as usize - Direction::COUNT]),
        }
    }

    /// Every object, in the order of first appearance.
    pub(crate) fn objects(&self) -> impl ExactSizeIterator<Item = Object> + Clone + use<> {
        (0..self.object_names.len()).map(Object::new)
    }

    pub(crate) fn object_name(&self, object: Object) -> &str {
        &self.object_names[object.index()]
    }

    pub(crate) fn objects_in(&self, room: Room) -> &[Object] {
        &self.contents[room.index()]
    }

    /// The rooms that hold a copy of an object, in the file's order.
    pub(crate) fn holders(&self, object: Object) -> &[Room] {
        &self.holders[object.index()]
    }
}
