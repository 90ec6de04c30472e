//! The sparse graph of a sweep: a leg joins two stops only if no shortest way between them
//! passes a third. Where every room is a stop, those are just the doors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::Room;
use crate::solve::monitor::Monitor;
use crate::solve::tour::stops::{START, Stop, Stops};
use crate::solve::tuning::{
    MOST_DOORS_PER_SWEPT_STOP, MOST_LEGS_PER_SWEPT_STOP, MOST_ROOMS_SEARCHED_FOR_LEGS,
    MOST_SWEPT_STOPS,
};

/// From, to and cost.
pub(super) type Leg = (Stop, Stop, i64);

pub(in crate::solve::tour) struct Legs {
    pub(super) all: Vec<Leg>,
    /// Unless the route returns to the start, a node after the stops closes it. Legs lead to it
    /// from wherever the route may finish, and one leads from it to the start.
    pub(super) sink: Option<Stop>,
    /// A stop in the start's own room. It has no legs, as the start stands for it.
    pub(super) twin: Option<Stop>,
    pub(super) stop_count: usize,
    pub(super) fixed_cost: i64,
}

impl Legs {
    /// Whether the stops lie so close together that the map itself is a better model than a table.
    pub(in crate::solve::tour) fn suit(stops: &Stops<'_, '_>) -> bool {
        let (graph, count) = (stops.graph(), stops.rooms.len());
        let doors = stops.rooms.iter().map(|&room| graph.doors(room).len()).sum::<usize>();
        if count > MOST_SWEPT_STOPS || doors > MOST_DOORS_PER_SWEPT_STOP * count {
            return false;
        }
        let mut rooms = stops.rooms.clone();
        rooms.sort_unstable();
        let has_neighbour = |&&room: &&Room| {
            graph.neighbours(room).iter().any(|it| rooms.binary_search(it).is_ok())
        };
        2 * rooms.iter().filter(has_neighbour).count() > count
    }

    /// `None` if there are copies to choose from or too many legs, or if the monitor ends it.
    pub(in crate::solve::tour) fn find(
        stops: &Stops<'_, '_>,
        monitor: &Monitor<'_>,
    ) -> Option<Self> {
        let (problem, count) = (stops.problem, stops.rooms.len());
        if stops.groups.len() + 1 < count {
            return None;
        }
        let sink = (problem.sole_end() != Some(problem.start)).then_some(count as Stop);
        let mut finder = Finder::new(stops, sink);
        let twin = (1..count as Stop).find(|&stop| stops.room(stop) == problem.start);
        for stop in (0..count as Stop).filter(|&stop| Some(stop) != twin) {
            finder.search_from(stop);
            let is_too_much = finder.legs.len() > MOST_LEGS_PER_SWEPT_STOP * count
                || finder.searched > MOST_ROOMS_SEARCHED_FOR_LEGS;
            if is_too_much || (finder.reached.len() > 1_000 && monitor.should_stop()) {
                return None;
            }
        }
        finder.legs.extend(sink.map(|sink| (sink, START, 0)));
        Some(Self {
            all: finder.legs,
            sink,
            twin,
            stop_count: count,
            fixed_cost: stops.fixed_cost(),
        })
    }

    pub(super) fn node_count(&self) -> usize {
        self.stop_count + usize::from(self.sink.is_some())
    }
}

/// A distance, and whether every way of that length avoids the other stops. Of two as long, the one
/// that passes a stop comes first.
type Label = (u64, bool);

struct Finder<'f> {
    stops: &'f Stops<'f, 'f>,
    sink: Option<Stop>,
    stop_in: Vec<Option<Stop>>,
    labels: Vec<Option<Label>>,
    reached: Vec<Room>,
    legs: Vec<Leg>,
    searched: usize,
}

impl<'f> Finder<'f> {
    fn new(stops: &'f Stops<'f, 'f>, sink: Option<Stop>) -> Self {
        let mut stop_in = vec![None; stops.graph().room_count()];
        for (stop, room) in stops.rooms.iter().enumerate().rev() {
            stop_in[room.index()] = Some(stop as Stop);
        }
        let labels = vec![None; stop_in.len()];
        Self { stops, sink, stop_in, labels, reached: Vec::new(), legs: Vec::new(), searched: 0 }
    }

    /// Dijkstra's search, until every way that it follows has passed a stop.
    fn search_from(&mut self, from: Stop) {
        let (graph, origin) = (self.stops.open_graph(), self.stops.room(from));
        self.reached.drain(..).for_each(|room| self.labels[room.index()] = None);
        self.labels[origin.index()] = Some((0, true));
        self.reached.push(origin);
        let (mut frontier, mut direct_ways) = (BinaryHeap::from([Reverse(((0, true), origin))]), 1);
        let mut sink = self.sink;
        while direct_ways > 0
            && let Some(Reverse((label @ (distance, is_direct), room))) = frontier.pop()
        {
            direct_ways -= usize::from(is_direct);
            if self.labels[room.index()] != Some(label) {
                continue;
            }
            let stop = self.stop_in[room.index()].filter(|_| room != origin);
            let goes_on = is_direct && stop.is_none();
            self.legs.extend(stop.filter(|_| is_direct).map(|to| (from, to, distance as i64)));
            if self.stops.problem.may_end_in(room)
                && let Some(sink) = sink.take().filter(|_| goes_on)
            {
                let saving =
                    if self.stops.problem.ends.is_none() { self.stops.saving(from) } else { 0 };
                self.legs.push((from, sink, distance as i64 - saving));
            }
            for door in graph.doors(room) {
                let (next, label) =
                    (graph.destination(door), (distance + u64::from(graph.cost(door)), goes_on));
                let known = &mut self.labels[next.index()];
                if known.is_none_or(|known| label < known) {
                    self.reached.extend(known.replace(label).is_none().then_some(next));
                    frontier.push(Reverse((label, next)));
                    direct_ways += usize::from(goes_on);
                }
            }
        }
        self.searched += self.reached.len();
    }
}
