//! What a file hints may stop a player, without saying how to get past.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{Door, Room};

/// Why a door may not work as a route has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Dashed,
    Locked,
    /// The file does not say what to type.
    NoCommand,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Doubts {
    pub(super) doors: FxHashMap<Door, Doubt>,
    pub(super) dark_rooms: FxHashSet<Room>,
}
