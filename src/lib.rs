//! Routes that collect objects on a map of rooms.

mod formats;
mod map;
mod route;
#[cfg(test)]
mod testing;

pub use formats::{MapFile, ReadError};
pub use map::{Map, RoomId};
pub use route::{Quest, Route, RouteError, Step, depth_first};
