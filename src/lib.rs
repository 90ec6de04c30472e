//! Routes that collect objects on a map of rooms.

mod formats;
mod map;
#[cfg(test)]
mod testing;

pub use formats::{MapFile, ReadError};
pub use map::{Map, RoomId};
