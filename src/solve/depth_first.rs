//! The default collector: a depth-first search over doors.

use rustc_hash::FxHashMap;

use super::RouteError;
use super::plan::Plan;
use crate::graph::{Door, Graph, ROOMS_WORTH_A_THREAD, Room, Search};
use crate::map::Map;
use crate::problem::{Quest, Route, Walk};

/// Rooms stepped in or searched, for each room and door, before exploring gives way to walking
/// straight. Where wrong doors lead back to the start, exploring alone would be quadratic.
const EXPLORING_PER_ITEM: usize = 24;
const EXPLORING_BASE: usize = 1_000_000;
const OFF_THE_CHAIN: u32 = u32::MAX;

/// Finds a route by exploring, as the puzzle's examples do. It is seldom the shortest.
///
/// In each room it takes the first door not yet taken, in the order north, south, west, east,
/// then the rest. With none left, it walks to the nearest room that has one. It never takes a
/// one-way door that would strand something, so it finds a route whenever one exists, short of
/// [`RouteError::GaveUp`].
///
/// ```
/// use amazeingly::{MapFile, Quest, depth_first};
///
/// // Cellar <-- Hall <-> Study: the cellar has no way out, so it must come last.
/// let file = MapFile::parse(br#"[
///     {"id": 1, "name": "Hall", "west": 2, "east": 3},
///     {"id": 2, "name": "Cellar", "objects": ["Wine"]},
///     {"id": 3, "name": "Study", "west": 1, "objects": ["Corkscrew"]}
/// ]"#)?;
/// let route = depth_first(&file.map, &Quest::new("Hall").collect_all())?;
/// let rooms: Vec<&str> = route.steps().map(|step| step.room).collect();
/// assert_eq!(rooms, ["Hall", "Study", "Hall", "Cellar"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn depth_first<'m>(map: &'m Map, quest: &Quest) -> Result<Route<'m>, RouteError> {
    let explore = |plan: &Plan| Collector::new(map, plan).explore()?.finish();
    if map.room_count() < ROOMS_WORTH_A_THREAD || !quest.avoided.is_empty() {
        return explore(&Plan::new(map, quest)?);
    }
    // Most maps are one component, so exploring need not wait for planning to say so.
    let (hopeful, plan) =
        rayon::join(|| explore(&Plan::hopeful(map, quest)?), || Plan::new(map, quest));
    match plan? {
        plan if plan.components.count() == 1 && plan.skipped.is_empty() => hopeful,
        plan => explore(&plan),
    }
}

/// Finds a route by always going to the nearest thing that strands nothing.
pub(super) fn nearest_first<'m>(map: &'m Map, plan: &Plan) -> Result<Route<'m>, RouteError> {
    // Around a hub each search for the nearest is long, and exploring is the quick way to finish.
    Collector::new(map, plan).go_straight(allowance(map))?.explore()?.finish()
}

fn allowance(map: &Map) -> usize {
    EXPLORING_BASE + EXPLORING_PER_ITEM * (map.room_count() + map.graph().door_count())
}

/// How far along the plan's chain of components it is safe to go.
struct Leash<'p> {
    plan: &'p Plan,
    /// Each component's place on the chain.
    places: Vec<u32>,
    /// For each target, the last place where it can be done.
    last_chances: Vec<u32>,
    /// For each place, how many undone targets have their last chance there.
    due: Vec<u32>,
    /// The first place where something is due, or else the last place.
    horizon: u32,
    deeds_seen: usize,
    /// Whether every door that can be reached is safe, as on most maps.
    allows_all: bool,
}

impl<'p> Leash<'p> {
    fn new(map: &Map, plan: &'p Plan) -> Self {
        let mut places = vec![OFF_THE_CHAIN; plan.components.count()];
        for (place, &component) in plan.chain.iter().enumerate() {
            places[component as usize] = place as u32;
        }
        let mut leash = Self {
            plan,
            places,
            last_chances: Vec::new(),
            due: vec![0; plan.chain.len()],
            horizon: 0,
            deeds_seen: 0,
            allows_all: plan.components.count() == 1 && !plan.errand.avoids_rooms(),
        };
        for target in &plan.errand.targets {
            let chances = target.rooms(map).iter().map(|&room| leash.place(room));
            let last = chances.filter(|&place| place != OFF_THE_CHAIN).max().unwrap_or(0);
            leash.last_chances.push(last);
            leash.due[last as usize] += 1;
        }
        leash
    }

    #[inline]
    fn place(&self, room: Room) -> u32 {
        let component = self.plan.components.component_of(room);
        component.map_or(OFF_THE_CHAIN, |component| self.places[component])
    }

    #[inline]
    fn allows(&self, room: Room) -> bool {
        self.allows_all || self.place(room) <= self.horizon
    }

    #[inline]
    fn let_out(&mut self, done: &[u32]) {
        for &target in &done[self.deeds_seen..] {
            self.due[self.last_chances[target as usize] as usize] -= 1;
        }
        self.deeds_seen = done.len();
        while self.due[self.horizon as usize] == 0 && (self.horizon as usize) < self.due.len() - 1 {
            self.horizon += 1;
        }
    }
}

/// The doors that exploring has yet to take.
struct Chalk<'m> {
    graph: &'m Graph,
    /// For each room, how many of its doors have been taken or passed over.
    tried: Vec<u32>,
    /// For a room with one-way doors that it was too early for, the first place that they lead to.
    postponed: FxHashMap<Room, u32>,
}

impl Chalk<'_> {
    #[inline(always)]
    fn first_open(&mut self, room: Room, leash: &Leash<'_>) -> Option<Door> {
        match leash.allows_all {
            true => self.graph.nth_door(room, self.tried[room.index()] as usize),
            false => self.first_safe(room, leash),
        }
    }

    fn first_safe(&mut self, room: Room, leash: &Leash<'_>) -> Option<Door> {
        let (graph, tried) = (self.graph, &mut self.tried[room.index()]);
        if self.postponed.get(&room).is_some_and(|&place| place <= leash.horizon) {
            let leads_on = |to| leash.allows(to) && leash.place(to) > leash.place(room);
            return graph.doors(room).find(|&door| leads_on(graph.destination(door)));
        }
        loop {
            let door = graph.nth_door(room, *tried as usize)?;
            let place = leash.place(graph.destination(door));
            if place <= leash.horizon {
                return Some(door);
            } else if place != OFF_THE_CHAIN {
                let first = self.postponed.entry(room).or_insert(place);
                *first = place.min(*first);
            }
            *tried += 1;
        }
    }
}

struct Collector<'m, 'p> {
    map: &'m Map,
    walk: Walk<'m, 'p>,
    leash: Leash<'p>,
    search: Search,
    way: Vec<Door>,
}

impl<'m, 'p> Collector<'m, 'p> {
    fn new(map: &'m Map, plan: &'p Plan) -> Self {
        Self {
            map,
            walk: Walk::new(map, &plan.errand),
            leash: Leash::new(map, plan),
            search: Search::default(),
            way: Vec::new(),
        }
    }

    fn explore(mut self) -> Result<Self, RouteError> {
        let graph = self.map.graph();
        let mut chalk =
            Chalk { graph, tried: vec![0; graph.room_count()], postponed: FxHashMap::default() };
        let allowance = allowance(self.map);
        let mut searched = 0;
        while !self.walk.has_done_all() && searched < allowance {
            self.leash.let_out(self.walk.done());
            let (here, leash) = (self.walk.here(), &self.leash);
            if let Some(door) = chalk.first_open(here, leash) {
                // If it was a postponed door, this room is never seen again.
                chalk.tried[here.index()] += 1;
                self.walk.go(door);
                continue;
            }
            // Mostly a neighbour has one, and then the search would only find the same.
            let is_handy =
                |&door: &Door| chalk.first_open(graph.destination(door), leash).is_some();
            if leash.allows_all
                && graph.has_unit_costs()
                && let Some(door) = graph.doors(here).take(4).find(is_handy)
            {
                searched += 1;
                self.walk.go(door);
                continue;
            }
            let has_door = |room, _| chalk.first_open(room, leash).is_some();
            let found = self.search.nearest(graph, [here], |room| leash.allows(room), has_door);
            searched += self.search.reached().len();
            self.go_to(found)?;
        }
        Ok(self)
    }

    /// Does what is left, nearest first, and goes to the end.
    fn finish(self) -> Result<Route<'m>, RouteError> {
        let skipped = &self.leash.plan.skipped;
        Ok(self.go_straight(usize::MAX)?.walk.into_route().skipping(skipped))
    }

    /// Goes to the nearest thing, again and again, until about `allowance` rooms are searched.
    fn go_straight(mut self, mut allowance: usize) -> Result<Self, RouteError> {
        let plan = self.leash.plan;
        while !self.walk.is_finished() && allowance > 0 {
            self.leash.let_out(self.walk.done());
            let (walk, leash) = (&self.walk, &self.leash);
            let is_goal = |room, _| match walk.has_done_all() {
                true => Some(room) == plan.errand.end,
                false => walk.would_gain_in(room),
            };
            let may_enter = |room| leash.allows(room);
            let found = self.search.nearest(self.map.graph(), [walk.here()], may_enter, is_goal);
            allowance = allowance.saturating_sub(self.search.reached().len());
            self.go_to(found)?;
        }
        Ok(self)
    }

    fn go_to(&mut self, found: Option<Room>) -> Result<(), RouteError> {
        // A true plan's chain leads on to whatever is due. Only a hopeful one can fail here.
        let room = found.ok_or(RouteError::GaveUp)?;
        self.search.trace_way(self.map.graph(), room, &mut self.way);
        self.walk.follow(&self.way)
    }
}
