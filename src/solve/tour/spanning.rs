//! A lower bound that needs no table: a route is no shorter than a tree through its stops.

use super::stops::{START, Stop, Stops};
use crate::graph::{Graph, Partition, Room, Search};

pub(super) fn lower_bound(stops: &Stops<'_, '_>) -> i64 {
    let (graph, problem) = (stops.open_graph(), stops.problem);
    let mut search = Search::default();
    search.flood(graph, [problem.start]);
    let nearest =
        |group: &[Stop]| group.iter().filter_map(|&stop| search.distance(stops.room(stop))).min();
    let furthest = stops.groups.iter().filter_map(nearest).max().unwrap_or(0);

    let compulsory = stops.groups.iter().filter(|group| group.len() == 1).map(|group| group[0]);
    let rooms =
        compulsory.clone().chain([START]).map(|stop| stops.room(stop)).chain(problem.sole_end());
    let saving = compulsory.map(|stop| stops.saving(stop)).max().filter(|_| problem.ends.is_none());
    stops.fixed_cost() - saving.unwrap_or(0)
        + spanning_tree(stops, rooms, search).max(furthest.into())
}

/// The cost of a minimum spanning tree of the rooms, with doors taken either way. Mehlhorn showed
/// that it only needs the doors at which the rooms' territories meet.
fn spanning_tree(
    stops: &Stops<'_, '_>,
    rooms: impl Iterator<Item = Room>,
    mut search: Search,
) -> i64 {
    let (doors, count) = (stops.open_graph().all_doors(), stops.graph().room_count());
    let either_way =
        Graph::new(count, doors.clone().flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]));
    search.flood(&either_way, rooms);
    let mut territories = Partition::new(count);
    for room in either_way.rooms() {
        territories.join(room.index(), search.previous(room).unwrap_or(room).index());
    }
    let mut borders = Vec::new();
    for (from, to, cost) in doors {
        if territories.leader(from.index()) != territories.leader(to.index()) {
            let ends = [from, to].map(|room| i64::from(search.distance(room).unwrap_or(0)));
            borders.push((ends[0] + i64::from(cost) + ends[1], from, to));
        }
    }
    borders.sort_unstable_by_key(|border| border.0);
    borders.retain(|&(_, from, to)| territories.join(from.index(), to.index()));
    borders.iter().map(|border| border.0).sum()
}
