//! A quest on one map, with every name turned into an index.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use super::Target;
use crate::graph::{Door, Graph, Lists, Room};
use crate::map::{Map, Object};

/// What the solvers solve and `verify` judges by. Its rules are in `rules.rs`, or for a
/// walkthrough in `play.rs`.
#[derive(Clone, Debug)]
pub(crate) struct Problem<'m> {
    pub(crate) map: &'m Map,
    pub(crate) start: Room,
    pub(crate) end: Option<Room>,
    /// Whether a route may leave out targets that no one route has together with the rest.
    pub(crate) may_skip: bool,
    /// Whether a route must say what it takes, drops and does. If not, the next four are unset.
    pub(crate) is_walkthrough: bool,
    pub(crate) must_win: bool,
    pub(crate) held_at_start: Vec<Object>,
    /// Where the objects among the targets must end up.
    pub(crate) deliver_to: Option<Room>,
    pub(crate) carry_limit: Option<usize>,
    pub(super) avoided: FixedBitSet,
    targets: Vec<Target>,
    /// For each room, the targets that can be done there, by their place in `targets`.
    targets_by_room: Lists<u32>,
    /// The rooms that have any. Small enough to stay in the processor's cache.
    has_targets: FixedBitSet,
    must_visit: FixedBitSet,
    /// The doors that no route may take. It has no length unless there are some.
    pub(super) closed: FixedBitSet,
    pub(super) is_symmetric: OnceLock<bool>,
}

impl<'m> Problem<'m> {
    /// A problem with nothing to do yet, and every door open whatever its conditions.
    pub(crate) fn starting_in(map: &'m Map, start: Room) -> Self {
        Self {
            map,
            start,
            end: None,
            may_skip: false,
            is_walkthrough: false,
            must_win: false,
            held_at_start: Vec::new(),
            deliver_to: None,
            carry_limit: None,
            avoided: FixedBitSet::new(),
            must_visit: FixedBitSet::new(),
            targets: Vec::new(),
            targets_by_room: Lists::default(),
            has_targets: FixedBitSet::new(),
            closed: FixedBitSet::new(),
            is_symmetric: OnceLock::new(),
        }
    }

    /// The same start, end and doors, with exactly these targets. None may be given twice.
    pub(crate) fn with_targets(&self, targets: Vec<Target>) -> Self {
        let places = targets.iter().zip(0..).flat_map(|(target, number)| {
            target.rooms(self.map).iter().map(move |room| (room.index(), number))
        });
        let mut has_targets = FixedBitSet::with_capacity(self.map.room_count());
        has_targets.extend(places.clone().map(|(room, _)| room));
        Self {
            may_skip: false,
            targets_by_room: Lists::grouped(self.map.room_count(), places),
            must_visit: targets.iter().filter_map(|it| Some(it.visited_room()?.index())).collect(),
            targets,
            has_targets,
            held_at_start: self.held_at_start.clone(),
            avoided: self.avoided.clone(),
            closed: self.closed.clone(),
            is_symmetric: self.is_symmetric.clone(),
            ..*self
        }
    }

    /// Keeps every route from taking these doors.
    pub(crate) fn close(&mut self, doors: impl IntoIterator<Item = Door>) {
        self.closed.extend(doors.into_iter().map(Door::index));
        self.is_symmetric.take();
    }

    pub(crate) fn avoids_rooms(&self) -> bool {
        !self.avoided.is_empty()
    }

    pub(crate) fn is_avoided(&self, room: Room) -> bool {
        self.avoided.contains(room.index())
    }

    pub(crate) fn must_visit(&self, room: Room) -> bool {
        self.must_visit.contains(room.index())
    }

    #[inline]
    pub(crate) fn graph(&self) -> &'m Graph {
        self.map.graph()
    }

    /// Each target once, in the order asked for.
    #[inline]
    pub(crate) fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The targets that can be done in a room, by their place in [`Self::targets`].
    #[inline]
    pub(super) fn targets_in(&self, room: Room) -> &[u32] {
        match self.has_targets.contains(room.index()) {
            true => &self.targets_by_room[room.index()],
            false => &[],
        }
    }
}
