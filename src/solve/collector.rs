//! The default collector: a depth-first search over doors.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::RouteError;
use super::plan::Plan;
use super::safe_zone::{NEVER, SafeZone};
use super::tuning::{EXPLORING_BASE, EXPLORING_PER_ITEM, WORK_FOR_A_DIRECT_ROUTE};
use crate::graph::{Door, Graph, ROOMS_WORTH_A_THREAD, Room, Search};
use crate::map::Map;
use crate::problem::{Problem, Route, Walk};

pub(super) fn solve<'m>(problem: &Problem<'m>) -> Result<Route<'m>, RouteError> {
    let explore = |plan: &Plan<'m, '_>| Collector::new(plan).explore()?.finish();
    if problem.map.room_count() < ROOMS_WORTH_A_THREAD || !problem.allows_every_door() {
        return explore(&Plan::new(problem)?);
    }
    // Most maps are one component, so exploring need not wait for planning to say so.
    let (optimistic, plan) =
        rayon::join(|| explore(&Plan::optimistic(problem)), || Plan::new(problem));
    match plan? {
        plan if plan.components.count() == 1 && plan.skipped.is_empty() => optimistic,
        plan => explore(&plan),
    }
}

/// Finds a route by always going to the nearest thing that strands nothing.
pub(super) fn nearest_first<'m>(plan: &Plan<'m, '_>) -> Result<Route<'m>, RouteError> {
    // Around a hub each search for the nearest is long, and exploring is the quick way to finish.
    Collector::new(plan).go_straight(work_limit(plan.problem().graph()))?.explore()?.finish()
}

/// Like [`nearest_first`], but it gives up where that would take long.
pub(super) fn directly<'m>(plan: &Plan<'m, '_>) -> Option<Route<'m>> {
    let walk = Collector::new(plan).go_straight(WORK_FOR_A_DIRECT_ROUTE).ok()?.walk;
    walk.is_finished().then(|| walk.into_route())
}

fn work_limit(graph: &Graph) -> usize {
    EXPLORING_BASE + EXPLORING_PER_ITEM * (graph.room_count() + graph.door_count())
}

/// The doors that exploring has yet to take.
struct UntriedDoors<'m> {
    graph: &'m Graph,
    /// For each room, how many of its doors have been taken or passed over.
    tried: Vec<u32>,
    /// For a room with one-way doors that it was too early for, the first stage that they lead to.
    postponed: FxHashMap<Room, u32>,
    /// On a map with teleports, the rooms that exploring has stood in.
    seen: Option<(&'m Map, FixedBitSet)>,
}

impl UntriedDoors<'_> {
    #[inline(always)]
    fn first(&mut self, room: Room, zone: &SafeZone<'_>) -> Option<Door> {
        match zone.is_everywhere && self.seen.is_none() {
            true => self.graph.nth_door(room, self.tried[room.index()] as usize),
            false => self.first_safe(room, zone),
        }
    }

    fn first_safe(&mut self, room: Room, zone: &SafeZone<'_>) -> Option<Door> {
        let (graph, tried) = (self.graph, &mut self.tried[room.index()]);
        if self.postponed.get(&room).is_some_and(|&stage| zone.includes(stage)) {
            let leads_on = |&it: &Door| zone.allows(it) && zone.stage_behind(it) > zone.stage(room);
            return graph.doors(room).find(leads_on);
        }
        loop {
            let door = graph.nth_door(room, *tried as usize)?;
            // Every room has each teleport, and only its first use leads anywhere new.
            let is_spent = self.seen.as_ref().is_some_and(|(map, seen)| {
                map.is_teleport(door) && seen.contains(graph.destination(door).index())
            });
            let stage = if is_spent { NEVER } else { zone.stage_behind(door) };
            if zone.includes(stage) {
                return Some(door);
            } else if stage != NEVER {
                let first = self.postponed.entry(room).or_insert(stage);
                *first = stage.min(*first);
            }
            *tried += 1;
        }
    }
}

struct Collector<'m, 'p> {
    plan: &'p Plan<'m, 'p>,
    walk: Walk<'m, 'p>,
    zone: SafeZone<'p>,
    search: Search,
    way: Vec<Door>,
}

impl<'m, 'p> Collector<'m, 'p> {
    fn new(plan: &'p Plan<'m, 'p>) -> Self {
        Self {
            plan,
            walk: Walk::new(plan.problem()),
            zone: SafeZone::new(plan),
            search: Search::default(),
            way: Vec::new(),
        }
    }

    fn explore(mut self) -> Result<Self, RouteError> {
        let problem = self.plan.problem();
        let graph = problem.graph();
        let mut untried = UntriedDoors {
            graph,
            tried: vec![0; graph.room_count()],
            postponed: FxHashMap::default(),
            seen: problem.map.has_teleports().then(|| (problem.map, FixedBitSet::new())),
        };
        let (mut searched, limit) = (0, work_limit(graph));
        while !problem.has_done_all(self.walk.state()) && searched < limit {
            self.zone.grow(self.walk.done());
            let (here, zone) = (self.walk.here(), &self.zone);
            if let Some((_, seen)) = &mut untried.seen {
                seen.grow_and_insert(here.index());
            }
            if let Some(door) = untried.first(here, zone) {
                // If it was a postponed door, this room is never seen again.
                untried.tried[here.index()] += 1;
                self.walk.go(door);
                continue;
            }
            // Mostly a neighbour has one, and then the search would only find the same.
            let is_handy = |&door: &Door| untried.first(graph.destination(door), zone).is_some();
            if zone.is_everywhere
                && graph.has_unit_costs()
                && let Some(door) = graph.doors(here).take(4).find(is_handy)
            {
                searched += 1;
                self.walk.go(door);
                continue;
            }
            let has_door = |room, _| untried.first(room, zone).is_some();
            let found = self.search.nearest(graph, [here], |door| zone.allows(door), has_door);
            searched += self.search.reached().len();
            self.go_to(found)?;
        }
        Ok(self)
    }

    /// Does what is left, nearest first, and goes to the end.
    fn finish(self) -> Result<Route<'m>, RouteError> {
        let skipped = &self.plan.skipped;
        Ok(self.go_straight(usize::MAX)?.walk.into_route().skipping(skipped))
    }

    /// Goes to the nearest thing, again and again, until about `work` rooms are searched.
    fn go_straight(mut self, mut work: usize) -> Result<Self, RouteError> {
        let problem = self.plan.problem();
        while !self.walk.is_finished() && work > 0 {
            self.zone.grow(self.walk.done());
            let (state, zone) = (self.walk.state(), &self.zone);
            let is_goal = |room, _| match problem.has_done_all(state) {
                true => problem.may_end_in(room),
                false => problem.would_gain(state, room),
            };
            let may_use = |door| zone.allows(door);
            let found = self.search.nearest(problem.graph(), [state.room()], may_use, is_goal);
            work = work.saturating_sub(self.search.reached().len());
            self.go_to(found)?;
        }
        Ok(self)
    }

    fn go_to(&mut self, found: Option<Room>) -> Result<(), RouteError> {
        // A true plan's chain leads on to whatever is due. Only an optimistic one can fail here.
        let room = found.ok_or(RouteError::GaveUp)?;
        self.search.trace_way(room, &mut self.way);
        Ok(self.walk.follow(&self.way)?)
    }
}
