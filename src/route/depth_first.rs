//! The default collector: a depth-first search over doors.

use fixedbitset::FixedBitSet;

use super::plan::Plan;
use super::walk::Walk;
use super::{Quest, Route, RouteError};
use crate::map::{Door, Map, Room, Search};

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
    let plan = Plan::new(map, quest)?;
    let mut collector = Collector::new(map, &plan);
    collector.explore()?;
    collector.finish()
}

/// Finds a route by always going to the nearest thing that strands nothing.
pub(super) fn nearest_first<'m>(map: &'m Map, plan: &Plan) -> Result<Route<'m>, RouteError> {
    Collector::new(map, plan).finish()
}

/// How far along the plan's chain of regions it is safe to go.
struct Leash<'p> {
    plan: &'p Plan,
    /// Each region's place on the chain.
    places: Vec<u32>,
    /// For each target, the last place where it can be done.
    last_chances: Vec<u32>,
    /// For each place, how many undone targets have their last chance there.
    due: Vec<u32>,
    /// The first place where something is due, or else the last place.
    horizon: u32,
    deeds_seen: usize,
}

impl<'p> Leash<'p> {
    fn new(map: &Map, plan: &'p Plan) -> Self {
        let mut places = vec![OFF_THE_CHAIN; plan.regions.count()];
        for (place, &region) in plan.chain.iter().enumerate() {
            places[region as usize] = place as u32;
        }
        let mut leash = Self {
            plan,
            places,
            last_chances: Vec::new(),
            due: vec![0; plan.chain.len()],
            horizon: 0,
            deeds_seen: 0,
        };
        for target in &plan.errand.targets {
            let chances = target.rooms(map).iter().map(|&room| leash.place(room));
            let last = chances
                .filter(|&place| place != OFF_THE_CHAIN)
                .max()
                .unwrap_or(0);
            leash.last_chances.push(last);
            leash.due[last as usize] += 1;
        }
        leash
    }

    #[inline]
    fn place(&self, room: Room) -> u32 {
        let region = self.plan.regions.region_of(room);
        region.map_or(OFF_THE_CHAIN, |region| self.places[region])
    }

    #[inline]
    fn allows(&self, room: Room) -> bool {
        self.place(room) <= self.horizon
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

/// The doors that exploring has taken.
struct Chalk<'m> {
    map: &'m Map,
    taken: FixedBitSet,
    /// For each room, how many of its first doors are taken, so that a hub is not rescanned.
    settled: Vec<u32>,
}

impl Chalk<'_> {
    #[inline]
    fn first_open(&mut self, room: Room, leash: &Leash<'_>) -> Option<Door> {
        let settled = &mut self.settled[room.index()];
        let mut is_prefix = true;
        for door in self.map.doors(room).skip(*settled as usize) {
            let place = leash.place(self.map.destination(door));
            if self.taken.contains(door.index()) || place == OFF_THE_CHAIN {
                *settled += u32::from(is_prefix);
            } else if place <= leash.horizon {
                return Some(door);
            } else {
                is_prefix = false;
            }
        }
        None
    }
}

struct Collector<'m, 'p> {
    map: &'m Map,
    walk: Walk<'m, 'p>,
    leash: Leash<'p>,
    search: Search,
}

impl<'m, 'p> Collector<'m, 'p> {
    fn new(map: &'m Map, plan: &'p Plan) -> Self {
        Self {
            map,
            walk: Walk::new(map, &plan.errand),
            leash: Leash::new(map, plan),
            search: Search::default(),
        }
    }

    fn explore(&mut self) -> Result<(), RouteError> {
        let graph = self.map.graph();
        let mut chalk = Chalk {
            map: self.map,
            taken: FixedBitSet::with_capacity(graph.door_count()),
            settled: vec![0; graph.room_count()],
        };
        let allowance =
            EXPLORING_BASE + EXPLORING_PER_ITEM * (graph.room_count() + graph.door_count());
        let mut searched = 0;
        while !self.walk.has_done_all() && searched < allowance {
            self.leash.let_out(self.walk.done());
            let (here, leash) = (self.walk.here(), &self.leash);
            if let Some(door) = chalk.first_open(here, leash) {
                chalk.taken.insert(door.index());
                self.walk.go(door);
                continue;
            }
            let has_door = |room, _| chalk.first_open(room, leash).is_some();
            let found = self
                .search
                .nearest(graph, [here], |room| leash.allows(room), has_door);
            searched += self.search.reached().len();
            self.go_to(found)?;
        }
        Ok(())
    }

    /// Does what is left, nearest first, and goes to the end.
    fn finish(mut self) -> Result<Route<'m>, RouteError> {
        let plan = self.leash.plan;
        while !self.walk.is_finished() {
            self.leash.let_out(self.walk.done());
            let (walk, leash) = (&self.walk, &self.leash);
            let is_goal = |room, _| match walk.has_done_all() {
                true => Some(room) == plan.errand.end,
                false => walk.would_gain_in(room),
            };
            let may_enter = |room| leash.allows(room);
            let found = self
                .search
                .nearest(self.map.graph(), [walk.here()], may_enter, is_goal);
            self.go_to(found)?;
        }
        Ok(self.walk.into_route().skipping(&plan.skipped))
    }

    fn go_to(&mut self, found: Option<Room>) -> Result<(), RouteError> {
        let room = found.expect("the chain leads on to whatever is due");
        self.walk
            .follow(&self.search.way_to(self.map.graph(), room))
    }
}
