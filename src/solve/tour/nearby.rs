//! For more stops than a table can hold: each stop knows only the stops around it, and longer
//! legs are measured when a move calls for them.

use std::cell::RefCell;

use rand::SeedableRng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::improve::{LocalSearch, Metric};
use super::portfolio::Improver;
use super::stops::{START, Stop, Stops};
use super::table::{NO_WAY, Order, from_cycle, to_cycle};
use crate::graph::{Graph, Lists, Room, Search};
use crate::problem::Route;
use crate::solve::monitor::Monitor;
use crate::solve::random::Random;
use crate::solve::tuning::{
    MOST_KNOWN, MOST_KNOWN_EACH, MOST_MEASURED, NEARBY_NEIGHBOURS, STEPS_BETWEEN_POLLS,
};

/// Improves a route until `kicks` are done, its cost meets the monitor's bound, or the monitor ends
/// it.
pub(super) fn improve<'m>(
    stops: &Stops<'m, '_>,
    mut best: Route<'m>,
    kicks: usize,
    monitor: &Monitor<'_>,
) -> Route<'m> {
    let order = stops.order_along(&best).filter(|order| order.len() > 4);
    let Some((mut improver, _)) = order.and_then(|it| NearbyImprover::new(stops, it, monitor))
    else {
        return best;
    };
    let is_open = |cost: i64| !monitor.has_proven(cost) && !monitor.should_stop();
    while improver.kicks < kicks && is_open(improver.cost) {
        // Walking an order out can be slow, so it is done now and then, not only once time is up.
        let pause = kicks.min(2 * improver.kicks + improver.stops.len() / 8 + 1);
        while improver.kicks < pause && is_open(improver.cost) {
            monitor.found_route(improver.cost);
            improver.step();
        }
        best = stops.route_or(&improver.order().stops, best, monitor);
    }
    best
}

/// Or-opt with kicks, on the stops of one order.
pub(super) struct NearbyImprover<'s> {
    nearby: Nearby<'s>,
    /// The stop of each node after the start.
    stops: Vec<Stop>,
    search: LocalSearch,
    cost: i64,
    kicks: usize,
    random: Random,
}

impl<'s> NearbyImprover<'s> {
    /// Also returns the order with its cost. `None` if the monitor ends it first.
    pub(super) fn new(
        stops: &'s Stops<'s, 's>,
        order: Vec<Stop>,
        monitor: &'s Monitor<'s>,
    ) -> Option<(Self, Order)> {
        let (nearby, cost) = Nearby::new(stops, &order, monitor)?.with_first_cost()?;
        let nodes: Vec<Stop> = (1..=order.len() as Stop).collect();
        let search = LocalSearch::new(to_cycle(&nodes, nearby.sink));
        let random = Random::seed_from_u64(0);
        Some((
            Self { nearby, stops: order.clone(), search, cost, kicks: 0, random },
            Order { stops: order, cost },
        ))
    }

    fn step(&mut self) {
        self.cost -= self.search.descend_once(&self.nearby).unwrap_or_else(|| {
            self.kicks += 1;
            self.search.kick(&self.nearby, &mut self.random)
        });
    }

    fn order(&self) -> Order {
        let nodes = from_cycle(self.search.cycle(), self.nearby.sink);
        Order {
            stops: nodes.iter().map(|&node| self.stops[node as usize - 1]).collect(),
            cost: self.cost,
        }
    }

    fn work(&self) -> usize {
        3 * self.search.work() / 2 + 8 * self.nearby.measurer.borrow().searched
    }
}

impl Improver for NearbyImprover<'_> {
    fn advance(&mut self, best: &Order, work: usize) -> Option<Order> {
        if best.cost < self.cost {
            let mut node_of = vec![START; self.nearby.stops.rooms.len()];
            (1..).zip(&self.stops).for_each(|(node, &stop)| node_of[stop as usize] = node);
            let nodes: Vec<Stop> = best.stops.iter().map(|&stop| node_of[stop as usize]).collect();
            (self.search, self.cost) =
                (LocalSearch::new(to_cycle(&nodes, self.nearby.sink)), best.cost);
        }
        let until = self.work() + work;
        while self.work() < until && !self.nearby.monitor.should_stop() {
            (0..STEPS_BETWEEN_POLLS).for_each(|_| self.step());
        }
        (self.cost < best.cost).then(|| self.order())
    }
}

/// Nodes are the start, the chosen stops numbered from 1, and the sink, as in a table.
struct Nearby<'s> {
    stops: &'s Stops<'s, 's>,
    monitor: &'s Monitor<'s>,
    /// The open doors alone, turned round.
    reversed: Graph,
    rooms: Vec<Room>,
    sink: Stop,
    /// The cost of finishing at each node.
    finishes: Vec<i64>,
    neighbours: Lists<(Stop, i32)>,
    /// For each node, the distances that it knows, by node.
    known: Lists<(Stop, i32)>,
    /// For each node, the distance within which it knows every other.
    radii: Vec<i64>,
    measurer: RefCell<Measurer>,
}

/// The moves tried at one leg all close on the same node, so one search back from that node,
/// kept until the next, answers for them all.
#[derive(Default)]
struct Measurer {
    search: Search,
    /// Where the search began, and the distance below which it is complete.
    latest: Option<(Stop, i64)>,
    /// Legs that turned out short enough, and so may be in the tour.
    measured: FxHashMap<(Stop, Stop), i64>,
    /// How many rooms all its searches have reached.
    searched: usize,
}

impl<'s> Nearby<'s> {
    fn new(stops: &'s Stops<'s, 's>, order: &[Stop], monitor: &'s Monitor<'s>) -> Option<Self> {
        let rooms: Vec<Room> = [START].iter().chain(order).map(|&stop| stops.room(stop)).collect();
        let is_symmetric = stops.problem.is_symmetric();
        let mut nearby = Self {
            stops,
            monitor,
            reversed: stops.open_graph().reversed(),
            sink: if is_symmetric { rooms.len() as Stop } else { START },
            rooms,
            finishes: [START].iter().chain(order).map(|&stop| -stops.saving(stop)).collect(),
            neighbours: Lists::default(),
            known: Lists::default(),
            radii: Vec::new(),
            measurer: RefCell::default(),
        };
        if let ends @ [_, ..] = stops.problem.end_rooms() {
            let mut search = Search::default();
            search.flood(&nearby.reversed, ends.iter().copied());
            let distance = |&room: &Room| search.distance(room).map_or(NO_WAY.into(), i64::from);
            nearby.finishes = nearby.rooms.iter().map(distance).collect();
        }
        nearby.look_around().map(|()| nearby)
    }

    /// Adds the cost of the nodes in their first order, unless the monitor ends it.
    fn with_first_cost(self) -> Option<(Self, i64)> {
        let mut cost = self.stops.fixed_cost();
        for (from, to) in (START..).zip((1..self.rooms.len() as Stop).chain([self.sink])) {
            cost += self.cost(from, to);
            if from % 16 == 0 && self.monitor.should_stop() {
                return None;
            }
        }
        Some((self, cost))
    }

    fn look_around(&mut self) -> Option<()> {
        let (stops, monitor, rooms) = (self.stops, self.monitor, &self.rooms);
        // Where the start is the sink, a leg to it is no way to its room.
        let places =
            rooms.iter().map(|room| room.index()).zip(0..).skip(usize::from(self.sink == START));
        let nodes_in: Lists<Stop> = Lists::grouped(stops.graph().room_count(), places);
        let enough = (MOST_KNOWN / rooms.len())
            .clamp(NEARBY_NEIGHBOURS, MOST_KNOWN_EACH.min(rooms.len() / 16).max(NEARBY_NEIGHBOURS));
        let surroundings = |search: &mut Search, (from, &room): (usize, &Room)| {
            let (mut distances, mut radius) = (Vec::with_capacity(enough), 0);
            let visit = |room: Room, distance: u32| {
                let nodes = nodes_in[room.index()].iter().filter(|&&node| node as usize != from);
                distances.extend(
                    nodes.map(|&node| (node, distance as i32)).take(enough - distances.len()),
                );
                radius = distance.into();
                distances.len() == enough
            };
            let last = search.nearest(stops.open_graph(), [room], |_| true, visit);
            let should_stop =
                (from % 64 == 0 || search.reached().len() > 10_000) && monitor.should_stop();
            (!should_stop).then_some((distances, last.map_or(i64::MAX, |_| radius)))
        };
        let all = rooms
            .par_iter()
            .enumerate()
            .with_min_len(rooms.len() / 32)
            .map_init(Search::default, surroundings);
        for (mut distances, radius) in all.collect::<Option<Vec<_>>>()? {
            self.neighbours.push(distances.iter().copied().take(NEARBY_NEIGHBOURS));
            distances.sort_unstable();
            self.known.push(distances);
            self.radii.push(radius);
        }
        self.neighbours.push([]);
        Some(())
    }

    fn distance_under(&self, from: Stop, to: Stop, limit: i64) -> i64 {
        let ends = [(from, to), (to, from)];
        for &(from, to) in &ends[..1 + usize::from(self.is_symmetric())] {
            let known = &self.known[from as usize];
            match known.binary_search_by_key(&to, |entry| entry.0) {
                Ok(place) => return known[place].1.into(),
                Err(_) if self.radii[from as usize] >= limit => return limit,
                Err(_) => {}
            }
        }
        self.measure(from, to, limit)
    }

    fn measure(&self, from: Stop, to: Stop, limit: i64) -> i64 {
        let Measurer { search, latest, measured, searched } = &mut *self.measurer.borrow_mut();
        let leg = if self.is_symmetric() { (from.min(to), from.max(to)) } else { (from, to) };
        if let Some(&distance) = measured.get(&leg) {
            return distance;
        }
        let (room, is_optional) = (self.rooms[from as usize], limit < NO_WAY.into());
        if !latest.is_some_and(|(centre, radius)| centre == to && radius >= limit) {
            if is_optional && self.monitor.should_stop() {
                return limit;
            }
            // Going a little further spares most of the next moves a search.
            let mut radius = 0;
            let is_far_enough = |reached: Room, distance: u32| {
                radius = distance.into();
                if is_optional { radius >= limit + limit / 8 } else { reached == room }
            };
            let last =
                search.nearest(&self.reversed, [self.rooms[to as usize]], |_| true, is_far_enough);
            *searched += search.reached().len();
            *latest = Some((to, last.map_or(i64::MAX, |_| radius)));
        }
        let Some(distance) = search.distance(room).map(i64::from).filter(|&it| it < limit) else {
            return limit;
        };
        if measured.len() >= MOST_MEASURED {
            measured.clear();
        }
        measured.insert(leg, distance);
        distance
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
        let (from, to) =
            if self.is_symmetric() && from == self.sink { (to, from) } else { (from, to) };
        match (from, to == self.sink) {
            // The tie between start and sink is never worth breaking.
            (START, true) => -(1 << 40),
            (_, true) if self.finishes[from as usize] == i64::from(NO_WAY) => limit,
            (_, true) => self.finishes[from as usize],
            _ => self.distance_under(from, to, limit),
        }
    }
}
