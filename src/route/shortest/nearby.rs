//! For more stops than a table can hold: each stop knows only the stops around it, and looks
//! further when a move calls for it.

use std::cell::RefCell;

use rand::SeedableRng;
use rayon::prelude::*;

use super::improve::{LocalSearch, Metric, Random};
use super::stops::{START, Stop, Stops};
use super::table::{NO_WAY, from_cycle, to_cycle};
use super::watch::Watch;
use crate::map::{Lists, Room, Search};

const NEIGHBOURS: usize = 8;
const FIRST_SURROUNDINGS: usize = 12;
/// Past this many distances in all (8 bytes each), only those asked for are kept.
const MOST_REMEMBERED: usize = 30_000_000;
const MOST_REMEMBERED_EACH: usize = 400;

/// Improves an order until the watch ends it, or its cost meets the watch's bound.
pub(super) fn improve(stops: &Stops<'_, '_>, order: Vec<Stop>, watch: &Watch<'_>) -> Vec<Stop> {
    let Some(nearby) = Nearby::new(stops, &order, watch).filter(|_| order.len() > 4) else {
        return order;
    };
    let cycle = to_cycle(&(1..=order.len() as Stop).collect::<Vec<_>>(), nearby.sink);
    let mut cost = stops.fixed_cost();
    for (from, to) in (START..).zip((1..=order.len() as Stop).chain([nearby.sink])) {
        cost += nearby.cost(from, to);
        if from % 64 == 0 && watch.is_over() {
            return order;
        }
    }
    let (mut search, mut random) = (LocalSearch::new(cycle), Random::seed_from_u64(0));
    while cost > watch.lower_bound() as i64 && !watch.is_over() {
        watch.found_route(cost);
        for _ in 0..8 {
            cost -= search
                .descend_once(&nearby)
                .unwrap_or_else(|| search.kick(&nearby, &mut random));
        }
    }
    from_cycle(search.cycle(), nearby.sink)
        .into_iter()
        .map(|node| order[node as usize - 1])
        .collect()
}

/// What one node knows.
#[derive(Default)]
struct Surroundings {
    /// By node.
    distances: Vec<(Stop, i32)>,
    /// Every node nearer than this is listed.
    radius: i64,
}

/// Nodes are the start, the chosen stops numbered from 1, and the sink, as in a table.
struct Nearby<'s> {
    atlas: Atlas<'s>,
    sink: Stop,
    /// The cost of finishing at each node.
    finishes: Vec<i64>,
    neighbours: Lists<(Stop, i32)>,
    known: RefCell<(Vec<Surroundings>, Search, usize)>,
}

struct Atlas<'s> {
    stops: &'s Stops<'s, 's>,
    rooms: Vec<Room>,
    nodes_in: Lists<Stop>,
}

impl Atlas<'_> {
    /// Lists nodes, nearest first, until `is_enough(how many, the latest, distance reached)`.
    fn look_around(
        &self,
        search: &mut Search,
        from: Stop,
        is_enough: impl Fn(usize, Room, i64) -> bool,
    ) -> Surroundings {
        let (mut distances, mut radius) = (Vec::new(), 0);
        let visit = |room: Room, distance: u32| {
            let nodes = self.nodes_in[room.index()]
                .iter()
                .filter(|&&node| node != from);
            distances.extend(nodes.map(|&node| (node, distance as i32)));
            radius = distance.into();
            is_enough(distances.len(), room, radius)
        };
        let may_enter = |room| self.stops.may_enter(room);
        let stopped_at = search.nearest(
            self.stops.graph(),
            [self.rooms[from as usize]],
            may_enter,
            visit,
        );
        let radius = stopped_at.map_or(i64::MAX, |_| radius);
        Surroundings { distances, radius }
    }
}

impl<'s> Nearby<'s> {
    fn new(stops: &'s Stops<'s, 's>, order: &[Stop], watch: &Watch<'_>) -> Option<Self> {
        let chosen = || [START].iter().chain(order);
        let rooms: Vec<Room> = chosen().map(|&stop| stops.room(stop)).collect();
        let is_symmetric = stops.graph().is_symmetric();
        let places = rooms
            .iter()
            .map(|room| room.index())
            .zip(0..)
            .skip(usize::from(!is_symmetric));
        let nodes_in = Lists::grouped(stops.map.room_count(), places);
        let atlas = Atlas {
            stops,
            rooms,
            nodes_in,
        };
        let nodes = (0..atlas.rooms.len() as Stop)
            .into_par_iter()
            .with_min_len(256);
        let known = nodes.map_init(Search::default, |search, node| {
            let is_over = node % 64 == 0 && watch.is_over();
            (!is_over)
                .then(|| atlas.look_around(search, node, |count, _, _| count >= FIRST_SURROUNDINGS))
        });
        let mut known: Vec<Surroundings> = known.collect::<Option<_>>()?;
        let mut neighbours = Lists::default();
        for surroundings in &mut known {
            neighbours.push(surroundings.distances.iter().copied().take(NEIGHBOURS));
            surroundings.distances.sort_unstable();
        }
        neighbours.push([]);

        let mut search = Search::default();
        let finishes = match stops.plan.errand.end {
            None => chosen().map(|&stop| -stops.saving(stop)).collect(),
            Some(end) => {
                search.nearest(
                    &stops.graph().reversed(),
                    [end],
                    |room| stops.may_enter(room),
                    |_, _| false,
                );
                atlas
                    .rooms
                    .iter()
                    .map(|&room| search.distance(room).map_or(NO_WAY.into(), i64::from))
                    .collect()
            }
        };
        Some(Self {
            sink: if is_symmetric {
                atlas.rooms.len() as Stop
            } else {
                START
            },
            atlas,
            finishes,
            neighbours,
            known: RefCell::new((known, search, 0)),
        })
    }

    fn distance_under(&self, from: Stop, to: Stop, limit: i64) -> i64 {
        let (known, search, remembered) = &mut *self.known.borrow_mut();
        let ends = [(from, to), (to, from)];
        for &(from, to) in &ends[..1 + usize::from(self.is_symmetric())] {
            let Surroundings { distances, radius } = &known[from as usize];
            match distances.binary_search_by_key(&to, |entry| entry.0) {
                Ok(place) => return distances[place].1.into(),
                Err(_) if *radius >= limit => return limit,
                Err(_) => {}
            }
        }
        let goal = self.atlas.rooms[to as usize];
        let mut seen = self.atlas.look_around(search, from, |_, room, distance| {
            room == goal || distance >= limit
        });
        let answer = seen.distances.iter().rfind(|entry| entry.0 == to).copied();
        let own = &mut known[from as usize];
        if let Some(&(_, distance)) = seen.distances.get(MOST_REMEMBERED_EACH) {
            seen.distances.truncate(MOST_REMEMBERED_EACH);
            seen.radius = distance.into();
        }
        *remembered -= own.distances.len().min(*remembered);
        if *remembered < MOST_REMEMBERED && seen.radius > own.radius {
            own.distances.extend(seen.distances);
            own.radius = seen.radius;
        }
        own.distances.extend(answer);
        own.distances.sort_unstable();
        own.distances.dedup();
        own.distances.shrink_to_fit();
        *remembered += own.distances.len();
        answer.map_or(limit, |entry| entry.1.into())
    }
}

impl Metric for Nearby<'_> {
    fn is_symmetric(&self) -> bool {
        self.sink != START
    }

    fn neighbours(&self, from: Stop) -> &[(Stop, i32)] {
        &self.neighbours[from as usize]
    }

    fn cost_under(&self, from: Stop, to: Stop, limit: i64) -> i64 {
        let (from, to) = if self.is_symmetric() && from == self.sink {
            (to, from)
        } else {
            (from, to)
        };
        match (from, to == self.sink) {
            // The tie between start and sink is never worth breaking.
            (START, true) => -(1 << 40),
            (_, true) if self.finishes[from as usize] == i64::from(NO_WAY) => limit,
            (_, true) => self.finishes[from as usize],
            _ => self.distance_under(from, to, limit),
        }
    }
}
