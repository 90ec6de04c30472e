//! The rules: which doors a route may take, what entering a room does, and when the quest is done.
//!
//! Every route that a solver returns or `verify` accepts has been stepped through them.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::{Breach, Fingerprint, Problem};
use crate::graph::{Door, Room};

/// A room with more targets is looked through once, or coming back to it often would be quadratic.
const MOST_RESCANNED: usize = 32;

/// Where a route has got to, and what it has done. Copies share memory until one does more.
#[derive(Clone, Debug)]
pub(crate) struct State {
    room: Room,
    /// The targets done, by their place in [`Problem::targets`].
    done: Rc<FixedBitSet>,
    done_count: usize,
    fingerprint: Fingerprint,
    /// The rooms with many targets that it has been in.
    emptied: Rc<FxHashSet<Room>>,
}

/// A door that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forbidden;

impl State {
    #[inline]
    pub(crate) fn room(&self) -> Room {
        self.room
    }

    pub(crate) fn has_done(&self, target: usize) -> bool {
        self.done.contains(target)
    }

    pub(crate) fn done_count(&self) -> usize {
        self.done_count
    }

    /// The same for equal states and seldom for others, so that sorting brings equal ones together.
    pub(crate) fn sort_key(&self) -> (Room, Fingerprint) {
        (self.room, self.fingerprint)
    }

    /// How many words of memory doing one more target would have to copy.
    pub(crate) fn shared_words(&self) -> usize {
        if Rc::strong_count(&self.done) > 1 { self.done.as_slice().len() } else { 0 }
    }
}

/// Equal states have the same future.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.sort_key() == other.sort_key() && self.done == other.done
    }
}

impl Problem<'_> {
    /// The state in the start room. `on_done` is told of each target that is done there.
    pub(crate) fn begin(&self, on_done: impl FnMut(u32)) -> State {
        let mut state = State {
            room: self.start,
            done: Rc::new(FixedBitSet::with_capacity(self.targets().len())),
            done_count: 0,
            fingerprint: Fingerprint::default(),
            emptied: Rc::default(),
        };
        self.enter(&mut state, self.start, on_done);
        state
    }

    /// Whether a route may take a door. This is the test that searches are given.
    #[inline]
    pub(crate) fn allows(&self, door: Door) -> bool {
        !self.closed.contains(door.index())
    }

    /// Why a door that is not allowed is not.
    pub(crate) fn ban_on(&self, door: Door) -> Breach {
        match self.map.destination(door) {
            to if self.avoids_exits && !self.is_avoided(to) => Breach::AvoidedExit(door),
            to => Breach::Avoided(to),
        }
    }

    /// Whether [`Self::allows`] always says yes. The solvers then take short cuts that never ask it.
    pub(crate) fn allows_every_door(&self) -> bool {
        self.closed.is_empty()
    }

    /// Whether it is known that every way that is allowed can be walked back at the same cost.
    pub(crate) fn is_symmetric(&self) -> bool {
        *self.is_symmetric.get_or_init(|| {
            self.graph().is_symmetric()
                && (self.allows_every_door() || self.graph().is_symmetric_for(|it| self.allows(it)))
        })
    }

    /// Goes through a door of the state's room, or leaves the state as it was. `on_done` is told
    /// of each target that the move does.
    #[inline]
    pub(crate) fn go(
        &self,
        state: &mut State,
        door: Door,
        on_done: impl FnMut(u32),
    ) -> Result<(), Forbidden> {
        if !self.graph().has_door(state.room, door) || !self.allows(door) {
            return Err(Forbidden);
        }
        self.enter(state, self.graph().destination(door), on_done);
        Ok(())
    }

    /// Whether entering a room would do a target.
    #[inline]
    pub(crate) fn would_gain(&self, state: &State, room: Room) -> bool {
        self.targets_to_look_at(state, room).iter().any(|&it| !state.has_done(it as usize))
    }

    #[inline]
    pub(crate) fn has_done_all(&self, state: &State) -> bool {
        state.done_count == self.targets().len()
    }

    #[inline]
    pub(crate) fn may_end_in(&self, room: Room) -> bool {
        self.ends.as_ref().is_none_or(|ends| ends.contains(room))
    }

    #[inline]
    pub(crate) fn is_finished(&self, state: &State) -> bool {
        self.has_done_all(state) && self.may_end_in(state.room)
    }

    /// A target is done in the first of its rooms that the route enters.
    #[inline]
    fn enter(&self, state: &mut State, room: Room, mut on_done: impl FnMut(u32)) {
        state.room = room;
        let targets = self.targets_to_look_at(state, room);
        for &target in targets {
            if !state.has_done(target as usize) {
                Rc::make_mut(&mut state.done).insert(target as usize);
                state.done_count += 1;
                state.fingerprint.flip(target);
                on_done(target);
            }
        }
        if targets.len() > MOST_RESCANNED {
            Rc::make_mut(&mut state.emptied).insert(room);
        }
    }

    #[inline]
    fn targets_to_look_at(&self, state: &State, room: Room) -> &[u32] {
        match self.targets_in(room) {
            many if many.len() > MOST_RESCANNED && state.emptied.contains(&room) => &[],
            targets => targets,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{Direction, Map, RawBuilder, RoomId};
    use crate::problem::Quest;

    const EAST: Door = Door::new(0);
    const WEST: Door = Door::new(1);

    /// Room 1 <-> room 2. Both hold a Lamp, and room 2 some coins too.
    fn two_rooms(coins: usize) -> Map {
        let mut builder = RawBuilder::default();
        let [hall, yard] = [1, 2].map(|id| builder.add_room(RoomId::Number(id), ""));
        builder.add_door(hall, Direction::East.into(), RoomId::Number(2), 1);
        builder.add_door(yard, Direction::West.into(), RoomId::Number(1), 1);
        [hall, yard].into_iter().for_each(|room| builder.add_object(room, "Lamp"));
        (0..coins).for_each(|coin| builder.add_object(yard, &format!("Coin {coin}")));
        builder.build().0
    }

    #[test]
    fn each_target_is_done_once_and_the_quest_only_where_it_must_end() {
        for coins in [1, MOST_RESCANNED + 1] {
            let map = two_rooms(coins);
            let quest = Quest::new("1").collect_all().return_to_start();
            let problem = Problem::new(&map, &quest).unwrap();
            let mut done = Vec::new();
            let mut state = problem.begin(|target| done.push(target));
            assert_eq!(done, [0]);
            assert!(problem.would_gain(&state, Room::new(1)));
            for door in [EAST, WEST, EAST, WEST] {
                problem.go(&mut state, door, |target| done.push(target)).unwrap();
                assert!(done.iter().copied().eq(0..=coins as u32));
                assert!(!problem.would_gain(&state, Room::new(1)));
                assert_eq!(problem.is_finished(&state), door == WEST);
            }
        }
    }

    #[test]
    fn a_closed_door_or_another_rooms_is_refused_and_changes_nothing() {
        let map = two_rooms(1);
        let problem = Problem::new(&map, &Quest::new("1").collect_all().avoid(["2"])).unwrap();
        let mut state = problem.begin(drop);
        assert_eq!(problem.go(&mut state, EAST, drop), Err(Forbidden));
        assert_eq!(state, problem.begin(drop));

        let problem = Problem::starting_in(&map, Room::new(0));
        assert_eq!(problem.go(&mut problem.begin(drop), WEST, drop), Err(Forbidden));
    }

    #[test]
    fn a_copy_of_a_state_does_not_see_what_the_other_does() {
        let map = two_rooms(MOST_RESCANNED + 1);
        let problem = Problem::new(&map, &Quest::new("1").collect_all()).unwrap();
        let stays = problem.begin(drop);
        let mut goes = stays.clone();
        problem.go(&mut goes, EAST, drop).unwrap();
        assert!(problem.has_done_all(&goes) && problem.would_gain(&stays, Room::new(1)));
    }
}
