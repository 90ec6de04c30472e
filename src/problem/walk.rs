//! A route in the making: where it has got to, and what is still to do.

use fixedbitset::FixedBitSet;

use super::{Errand, Route, Target};
use crate::graph::{Door, Lists, Room};
use crate::map::Map;
use crate::solve::RouteError;

/// The longest route that is held in memory.
pub(crate) const MAX_MOVES: usize = 200_000_000;

/// Goes through doors, and does each target in the first room where it can be done.
pub(crate) struct Walk<'m, 'e> {
    route: Route<'m>,
    errand: &'e Errand,
    here: Room,
    targets_in: Lists<u32>,
    /// The rooms with a target that have not been entered yet.
    promising: FixedBitSet,
    is_done: FixedBitSet,
    done: Vec<u32>,
}

impl<'m, 'e> Walk<'m, 'e> {
    pub(crate) fn new(map: &'m Map, errand: &'e Errand) -> Self {
        let rooms = errand.targets.iter().flat_map(|target| target.rooms(map));
        let mut promising = FixedBitSet::with_capacity(map.room_count());
        promising.extend(rooms.map(|room| room.index()));
        let mut walk = Self {
            route: Route::standing_in(map, errand.start),
            errand,
            here: errand.start,
            targets_in: errand.targets_by_room(map),
            promising,
            is_done: FixedBitSet::with_capacity(errand.targets.len()),
            done: Vec::new(),
        };
        walk.look_around();
        walk
    }

    #[inline]
    pub(crate) fn here(&self) -> Room {
        self.here
    }

    /// The targets done so far, in order, by their place in the errand.
    #[inline]
    pub(crate) fn done(&self) -> &[u32] {
        &self.done
    }

    #[inline]
    pub(crate) fn has_done_all(&self) -> bool {
        self.done.len() == self.errand.targets.len()
    }

    /// Whether entering a room would do a target.
    pub(crate) fn would_gain_in(&self, room: Room) -> bool {
        let is_open = |&target: &u32| !self.is_done.contains(target as usize);
        self.promising.contains(room.index()) && self.targets_in[room.index()].iter().any(is_open)
    }

    /// Goes through a door of the current room.
    #[inline]
    pub(crate) fn go(&mut self, door: Door) {
        let map = self.route.map;
        debug_assert!(map.doors(self.here).any(|own| own == door));
        self.here = map.destination(door);
        self.route.doors.push(door);
        self.route.cost += u64::from(map.graph().cost(door));
        if self.promising.contains(self.here.index()) {
            self.look_around();
        }
    }

    /// Goes through doors in turn, but no further than the errand needs.
    pub(crate) fn follow(&mut self, way: &[Door]) -> Result<(), RouteError> {
        if self.route.doors.len() + way.len() > MAX_MOVES {
            return Err(RouteError::TooLong);
        }
        for &door in way {
            if self.is_finished() {
                break;
            }
            self.go(door);
        }
        Ok(())
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.has_done_all() && self.errand.end.is_none_or(|end| end == self.here)
    }

    pub(crate) fn into_route(self) -> Route<'m> {
        self.route
    }

    fn look_around(&mut self) {
        self.promising.remove(self.here.index());
        let step = self.route.doors.len();
        for &number in &self.targets_in[self.here.index()] {
            if !self.is_done.put(number as usize) {
                self.done.push(number);
                let target: Target = self.errand.targets[number as usize];
                self.route.deeds.push((step, target));
            }
        }
    }
}
