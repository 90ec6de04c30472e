//! Routes that collect objects on a map of rooms.

mod map;
#[cfg(test)]
mod testing;

pub use map::{Map, RoomId};
