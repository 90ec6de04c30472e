//! What a map says: its rooms' names and areas, its doors' labels and its objects.

mod builder;
mod fault;
pub(crate) mod generate;
mod ids;
mod label;
mod model;
mod names;
mod puzzles;
mod raw_builder;
mod texts;
mod view;

pub use builder::{BuildError, DoorBuilder, MapBuilder, RoomBuilder};
pub use fault::FaultKind;
pub(crate) use fault::{Fault, MOST_ERRORS_KEPT, PlacedFault};
pub use ids::RoomId;
pub(crate) use label::{Direction, Label};
pub use model::Map;
pub(crate) use model::{Object, Position};
pub(crate) use names::NameError;
pub(crate) use puzzles::{Conditions, ObjectSet, Offer, Puzzles, Task, TaskFacts, Terms, Traits};
pub(crate) use raw_builder::{MAX_DOOR_COST, RawBuilder};
pub use view::{DoorRef, RoomRef};
