//! What a map says: its rooms' names and areas, its doors' labels and its objects.

mod builder;
mod fault;
pub(crate) mod generate;
mod ids;
mod label;
mod model;
mod names;
mod texts;

pub(crate) use builder::MapBuilder;
pub(crate) use fault::{Fault, MOST_ERRORS_KEPT, Problem};
pub use ids::RoomId;
pub(crate) use label::{Direction, Label};
pub use model::Map;
pub(crate) use model::{Object, Position};
pub(crate) use names::NameError;
