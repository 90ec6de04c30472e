//! Routes that collect objects on a map of rooms.

mod city;
mod cli;
mod formats;
#[cfg(fuzzing)]
pub mod fuzz;
mod grue;
mod map;
mod play;
mod render;
mod route;
#[cfg(test)]
mod testing;

pub use cli::run_command_line;
pub use formats::{MapFile, ReadError};
pub use map::{Map, RoomId};
pub use route::{Progress, Quest, Route, RouteError, Step, depth_first, shortest};
