//! The things that a quest asks for.

use crate::graph::Room;
use crate::map::{Map, Object};
use crate::text::quoted;

/// Something to do. To the solvers it is just a set of rooms, any one of which will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Collect(Object),
    Visit(Room),
}

impl Target {
    pub(crate) fn rooms<'a>(&'a self, map: &'a Map) -> &'a [Room] {
        match self {
            Self::Collect(object) => map.holders(*object),
            Self::Visit(room) => std::slice::from_ref(room),
        }
    }

    pub(crate) fn object(self) -> Option<Object> {
        match self {
            Self::Collect(object) => Some(object),
            Self::Visit(_) => None,
        }
    }

    pub(crate) fn visited_room(self) -> Option<Room> {
        match self {
            Self::Collect(_) => None,
            Self::Visit(room) => Some(room),
        }
    }

    /// The target as a message names it.
    pub(crate) fn mention(&self, map: &Map) -> String {
        match *self {
            Self::Collect(object) => quoted(map.object_name(object)),
            Self::Visit(room) => map.mention(room).to_string(),
        }
    }
}
