//! For few objects with many copies, such as "any shop and any bank": one search of the map in
//! layers, a layer for each set of objects held. It needs no distances between the copies.

use super::stops::{Stop, Stops};
use crate::graph::{Graph, Lists, Room, Search};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{LARGEST_LAYERS, STOPS_PER_LAYER};

/// Whether the layers are smaller than a search from every stop, and small enough to hold.
pub(super) fn suits(stops: &Stops<'_, '_>) -> bool {
    let size = stops.graph().room_count() + stops.graph().door_count();
    let layers = 1_usize << stops.groups.len().min(30);
    let is_small = STOPS_PER_LAYER * layers < stops.rooms.len()
        && layers.saturating_mul(size) <= LARGEST_LAYERS;
    is_small && stops.fixed_cost() == 0 && fits_a_cost(stops)
}

/// A route crosses the map at most once for each group and once for the end.
fn fits_a_cost(stops: &Stops<'_, '_>) -> bool {
    (stops.groups.len() as u64 + 1) * stops.graph().dearest_way() < u64::from(u32::MAX)
}

/// The best order and its cost, unless the monitor ends the search.
pub(super) fn solve(stops: &Stops<'_, '_>, monitor: &Monitor<'_>) -> Option<(Vec<Stop>, i64)> {
    let (graph, problem) = (stops.graph(), stops.problem);
    let rooms = graph.room_count();
    let mut gains = vec![0_usize; rooms];
    for (group, members) in stops.groups.iter().enumerate() {
        members.iter().for_each(|&stop| gains[stops.room(stop).index()] |= 1 << group);
    }
    let everything = (1 << stops.groups.len()) - 1;
    let place =
        |held: usize, room: Room| Room::new((held | gains[room.index()]) * rooms + room.index());
    let (mut destinations, mut costs) = (Lists::default(), Vec::new());
    for held in 0..=everything {
        if monitor.should_stop() {
            return None;
        }
        for room in graph.rooms() {
            let doors = graph.doors(room).filter(|&door| stops.may_use(door));
            destinations.push(doors.clone().map(|door| place(held, graph.destination(door))));
            if !graph.has_unit_costs() {
                costs.extend(doors.map(|door| graph.cost(door)));
            }
        }
    }
    let mut search = Search::default();
    let is_goal = |at: Room| {
        at.index() / rooms == everything && problem.may_end_in(Room::new(at.index() % rooms))
    };
    let layers = Graph::from_lists(destinations, costs);
    let mut visited = 0;
    let is_goal_or_stopped = |at: Room, _| {
        visited += 1;
        is_goal(at) || (visited % 50_000 == 0 && monitor.should_stop())
    };
    let last = search.nearest(&layers, [place(0, problem.start)], |_| true, is_goal_or_stopped);
    let goal = last.filter(|&at| is_goal(at))?;

    let mut order = Vec::new();
    let mut at = goal;
    while let Some(before) = search.previous(at) {
        let gained = (at.index() / rooms) ^ (before.index() / rooms);
        let groups = stops.groups.iter().enumerate().filter(|(group, _)| gained >> group & 1 == 1);
        let is_here = |&&stop: &&Stop| stops.room(stop).index() == at.index() % rooms;
        order.extend(groups.filter_map(|(_, members)| members.iter().find(is_here)));
        at = before;
    }
    order.reverse();
    Some((order, search.distance(goal)?.into()))
}
