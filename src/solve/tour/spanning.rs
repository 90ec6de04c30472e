//! A lower bound that needs no table: a route is no shorter than a tree through its stops.

use super::stops::{START, Stop, Stops};
use crate::graph::{Graph, Room, Search};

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
    let parent = |room| search.previous(room).unwrap_or(room).index() as u32;
    let mut parents: Vec<u32> = either_way.rooms().map(parent).collect();
    let mut borders = Vec::new();
    for (from, to, cost) in doors {
        if root(&mut parents, from) != root(&mut parents, to) {
            let ends = [from, to].map(|room| i64::from(search.distance(room).unwrap_or(0)));
            borders.push((ends[0] + i64::from(cost) + ends[1], from, to));
        }
    }
    borders.sort_unstable_by_key(|border| border.0);
    let mut total = 0;
    for (cost, from, to) in borders {
        let (from, to) = (root(&mut parents, from), root(&mut parents, to));
        if from != to {
            parents[from] = to as u32;
            total += cost;
        }
    }
    total
}

fn root(parents: &mut [u32], room: Room) -> usize {
    let mut at = room.index();
    while parents[at] as usize != at {
        parents[at] = parents[parents[at] as usize];
        at = parents[at] as usize;
    }
    at
}
