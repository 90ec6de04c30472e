//! Rooms as indices and doors in flat arrays, with shortest ways and strong components.

mod adjacency;
mod bits;
mod components;
mod index;
mod lists;
mod meeting;
mod partition;
mod search;

pub(crate) use adjacency::{Cost, Graph, HUB};
pub(crate) use bits::bits;
pub(crate) use components::Components;
pub(crate) use index::{Door, Room, index_type};
pub(crate) use lists::Lists;
pub(crate) use meeting::Meeting;
pub(crate) use partition::Partition;
pub(crate) use search::{ROOMS_WORTH_A_THREAD, Search};
