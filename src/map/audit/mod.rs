//! What is wrong or odd in a map that could be read.

mod doors;
mod objects;
mod remark;
mod shape;

pub(crate) use doors::check_doors;
pub(crate) use objects::check_objects;
pub(crate) use remark::{Audit, Kind, Remark, Severity};
pub(crate) use shape::Shape;

use super::{Map, Room};

/// A map in figures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub(crate) rooms: usize,
    pub(crate) doors: usize,
    pub(crate) one_way_doors: usize,
    pub(crate) objects: usize,
    pub(crate) islands: usize,
    pub(crate) start: Option<Room>,
    /// Whether the start is only a guess, as neither the user nor the file gave one.
    pub(crate) is_start_assumed: bool,
    pub(crate) reachable_rooms: usize,
    pub(crate) reachable_objects: usize,
}

/// A room that repeats an id can never be entered, which is no news once that is reported.
fn owns_its_id(map: &Map, room: Room) -> bool {
    map.room_with_id(map.id(room)) == Some(room)
}
