//! The default collector: a depth-first search over doors.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::plan::Plan;
use super::safe_zone::{NEVER, SafeZone};
use super::tuning::{EXPLORING_BASE, EXPLORING_PER_ITEM, SEARCHING_PER_TARGET_IN_A_HURRY};
use super::{RouteError, tree_walk};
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

/// Finds a fair route soon: by always going to the nearest thing that strands nothing, or round a
/// spanning tree if that is cheaper or the searches take too long.
pub(super) fn quickly<'m>(
    plan: &Plan<'m, '_>,
    should_stop: impl Fn() -> bool + Sync,
) -> Result<Route<'m>, RouteError> {
    let (graph, should_stop) = (plan.problem().graph(), &should_stop);
    let round_a_tree = || Collector::new(plan).finish_round_a_tree(should_stop);
    // The last few things are the furthest to seek, and are no reason to throw the rest away.
    let nearest_first = || {
        let collector = Collector::new(plan).go_straight(work_limit(graph), should_stop).ok()?;
        let is_mostly_done = 2 * collector.walk.done().len() >= plan.problem().targets().len();
        is_mostly_done.then(|| collector.finish_round_a_tree(should_stop).ok())?
    };
    let (by_tree, nearest) = match graph.has_unit_costs().then(nearest_first) {
        Some(Some(route)) if route.moves() < 2 * graph.room_count() => return Ok(route),
        Some(nearest) => (round_a_tree(), nearest),
        None => rayon::join(round_a_tree, nearest_first),
    };
    nearest
        .filter(|it| !by_tree.as_ref().is_ok_and(|other| other.cost() < it.cost()))
        .map_or(by_tree, Ok)
}

/// The route that always goes to the nearest thing, unless that takes more than `work` to find.
pub(super) fn nearest_first<'m>(plan: &Plan<'m, '_>, work: usize) -> Option<Route<'m>> {
    let collector = Collector::new(plan).go_straight(work, || false).ok()?;
    collector.walk.has_done_all().then(|| collector.go_to_end().ok())?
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
        while !self.walk.has_done_all() && searched < limit {
            self.zone.grow(self.walk.done());
            let (here, zone) = (self.walk.here(), &self.zone);
            if let Some((_, seen)) = &mut untried.seen {
                seen.grow_and_insert(here.index());
            }
            if let Some(door) = untried.first(here, zone) {
                // If it was a postponed door, this room is never seen again.
                untried.tried[here.index()] += 1;
                self.walk.go(door)?;
                continue;
            }
            // Mostly a neighbour has one, and then the search would only find the same.
            let is_handy = |&door: &Door| untried.first(graph.destination(door), zone).is_some();
            if zone.is_everywhere
                && graph.has_unit_costs()
                && let Some(door) = graph.doors(here).take(4).find(is_handy)
            {
                searched += 1;
                self.walk.go(door)?;
                continue;
            }
            let has_door = |room, _| untried.first(room, zone).is_some();
            let found = self.search.nearest(graph, [here], |door| zone.allows(door), has_door);
            searched += self.search.work();
            self.go_to(found)?;
        }
        Ok(self)
    }

    /// Does what is left, nearest first while that is quick, and goes to the end.
    fn finish(self) -> Result<Route<'m>, RouteError> {
        let work = work_limit(self.plan.problem().graph());
        self.go_straight(work, || false)?.finish_round_a_tree(|| false)
    }

    fn finish_round_a_tree(
        mut self,
        is_in_a_hurry: impl Fn() -> bool,
    ) -> Result<Route<'m>, RouteError> {
        if !self.walk.has_done_all() {
            let work = work_limit(self.plan.problem().graph());
            tree_walk::collect(self.plan, &mut self.walk, work, is_in_a_hurry)?;
        }
        self.go_to_end()
    }

    /// Goes to the nearest thing, again and again, until about `work` rooms are searched.
    fn go_straight(
        mut self,
        work: usize,
        should_stop: impl Fn() -> bool,
    ) -> Result<Self, RouteError> {
        let (problem, mut searched) = (self.plan.problem(), 0);
        while !self.walk.has_done_all()
            && searched < work
            && (searched
                < EXPLORING_BASE + SEARCHING_PER_TARGET_IN_A_HURRY * self.walk.done().len()
                || !should_stop())
        {
            self.zone.grow(self.walk.done());
            let (state, zone) = (self.walk.state(), &self.zone);
            let (may_use, is_goal) =
                (|door| zone.allows(door), |room, _| problem.would_gain(state, room));
            let found = self.search.nearest(problem.graph(), [state.room()], may_use, is_goal);
            searched += self.search.work();
            self.go_to(found)?;
        }
        Ok(self)
    }

    fn go_to(&mut self, found: Option<Room>) -> Result<(), RouteError> {
        // A true plan's chain leads on to whatever is due. Only an optimistic one can fail here.
        let room = found.ok_or(RouteError::GaveUp)?;
        self.search.trace_way(room, &mut self.way);
        Ok(self.walk.follow_to_last_target(&self.way)?)
    }

    fn go_to_end(mut self) -> Result<Route<'m>, RouteError> {
        self.walk.go_to_end(&mut self.search)?;
        if !self.walk.is_finished() {
            return Err(RouteError::GaveUp);
        }
        Ok(self.walk.into_route()?.skipping(&self.plan.skipped))
    }
}
