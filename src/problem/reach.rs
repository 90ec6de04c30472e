//! What could ever be reached if nothing were used up, shut or left behind. The rest is out of
//! reach for certain, and [`super::obstacle`] says why.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Problem, Target};
use crate::graph::{Door, Room};
use crate::map::{Conditions, Object, Offer};

/// A way to reach something more, once its conditions are met.
#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    Door(Door),
    Take(Room, Object),
    Offer(Offer),
}

/// The rooms, objects and tasks that may be within reach. Finding them takes linear time.
pub(crate) struct Reach<'p> {
    pub(super) problem: &'p Problem<'p>,
    rooms: FixedBitSet,
    /// The objects and tasks that a game can get to.
    things: FxHashSet<Target>,
    /// Those of them that it can then go on from.
    usable: FxHashSet<Target>,
    can_win: bool,
    /// The offers done as part of another, and whether that ended the game.
    nested: FxHashSet<(Offer, bool)>,
    open: Vec<Way>,
    /// Each way that is shut, under the first thing that it lacks.
    waiting: FxHashMap<Target, Vec<Way>>,
}

impl<'p> Reach<'p> {
    pub(crate) fn new(problem: &'p Problem<'p>) -> Self {
        let mut reach = Self {
            problem,
            rooms: FixedBitSet::with_capacity(problem.map.room_count()),
            things: FxHashSet::default(),
            usable: FxHashSet::default(),
            can_win: false,
            nested: FxHashSet::default(),
            open: problem.map.puzzles().offers_in(None).iter().map(|&it| Way::Offer(it)).collect(),
            waiting: FxHashMap::default(),
        };
        reach.enter(problem.start);
        problem.held_at_start.iter().for_each(|&object| reach.hold(object, false));
        while let Some(way) = reach.open.pop() {
            match reach.lack(way) {
                Some(thing) => reach.waiting.entry(thing).or_default().push(way),
                None => reach.follow(way),
            }
        }
        reach
    }

    pub(crate) fn has(&self, target: Target) -> bool {
        match target {
            Target::Visit(room) => self.rooms.contains(room.index()),
            Target::VisitAny(..) => {
                self.problem.rooms_of(&target).iter().any(|it| self.rooms.contains(it.index()))
            }
            thing => self.things.contains(&thing),
        }
    }

    pub(crate) fn can_win(&self) -> bool {
        self.can_win
    }

    /// Whether a door out of a room that is within reach could ever be used.
    pub(crate) fn can_open(&self, door: Door) -> bool {
        self.problem.allows(door) && self.lack(Way::Door(door)).is_none()
    }

    pub(crate) fn can_take(&self, room: Room, object: Object) -> bool {
        self.has(Target::Visit(room))
            && !self.problem.map.puzzles().traits(object).is_ignored
            && self.lack(Way::Take(room, object)).is_none()
    }

    pub(super) fn is_allowed(&self, offer: Offer) -> bool {
        let terms = self.problem.map.puzzles().terms(offer);
        let is_too_late =
            terms.room.is_some_and(|room| self.ends_game(room)) && terms.goto.is_some();
        !terms.is_ignored
            && !is_too_late
            && !terms.goto.is_some_and(|it| self.problem.is_avoided(it))
    }

    pub(super) fn ends_game(&self, room: Room) -> bool {
        self.problem.map.puzzles().winning_rooms.contains(&room)
    }

    /// The first object or task that a way asks for in vain.
    pub(super) fn lack(&self, way: Way) -> Option<Target> {
        let puzzles = self.problem.map.puzzles();
        let lacks = |thing: &Target| !self.usable.contains(thing);
        let unmet = |conditions: &Conditions| Target::asked_by(conditions).find(lacks);
        match way {
            Way::Door(door) => {
                puzzles.gates(door, self.problem.map.destination(door)).find_map(unmet)
            }
            Way::Take(room, object) => puzzles.objects.get(&(room, object)).and_then(unmet),
            Way::Offer(offer) => {
                let terms = puzzles.terms(offer);
                let leader = puzzles.task(terms.task).follows.map(Target::Do);
                let others = terms.uses_up.iter().copied().map(Target::Collect).chain(leader);
                unmet(&terms.conditions).or_else(|| others.into_iter().find(lacks))
            }
        }
    }

    fn follow(&mut self, way: Way) {
        match way {
            Way::Door(door) => self.enter(self.problem.map.destination(door)),
            Way::Take(room, object) if self.can_take(room, object) => self.hold(object, false),
            Way::Offer(offer) if self.is_allowed(offer) => self.take_effect(offer),
            _ => {}
        }
    }

    fn enter(&mut self, room: Room) {
        let (problem, map) = (self.problem, self.problem.map);
        if problem.is_avoided(room) || self.rooms.put(room.index()) {
            return;
        }
        match self.ends_game(room) {
            true => self.can_win = true,
            false => {
                self.open.extend(map.doors(room).filter(|&it| problem.allows(it)).map(Way::Door))
            }
        }
        self.open.extend(map.objects_in(room).iter().map(|&object| Way::Take(room, object)));
        self.open.extend(map.puzzles().offers_in(Some(room)).iter().map(|&it| Way::Offer(it)));
    }

    fn take_effect(&mut self, offer: Offer) {
        let puzzles = self.problem.map.puzzles();
        let is_last = puzzles.terms(offer).wins;
        let mut begun = vec![puzzles.terms(offer)];
        while let Some(terms) = begun.pop() {
            self.gain(Target::Do(terms.task), is_last || terms.wins);
            terms.gives.iter().for_each(|&object| self.hold(object, is_last));
            terms.goto.into_iter().for_each(|room| self.enter(room));
            let others = terms.does.iter().filter_map(|&it| puzzles.task(it).offers.first());
            let new = others.filter(|&&it| self.nested.insert((it, is_last)));
            begun.extend(new.map(|&it| puzzles.terms(it)));
        }
    }

    fn hold(&mut self, object: Object, is_last: bool) {
        let wins = self.problem.map.puzzles().traits(object).wins;
        self.gain(Target::Collect(object), is_last || wins);
    }

    fn gain(&mut self, thing: Target, is_last: bool) {
        self.things.insert(thing);
        self.can_win |= is_last;
        if !is_last && self.usable.insert(thing) {
            self.open.extend(self.waiting.remove(&thing).unwrap_or_default());
        }
    }
}
