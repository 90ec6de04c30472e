//! Chooses the rooms of a map that is too large to draw whole.

use crate::map::{Cost, Graph, Map, Room, Search};

/// Up to `most` rooms within `doors` doors of any of `centres`, whichever way the doors open:
/// the centres in their order, and then the nearest first.
pub(super) fn nearby(
    map: &Map,
    centres: impl IntoIterator<Item = Room>,
    doors: Cost,
    most: usize,
    may_enter: impl FnMut(Room) -> bool,
) -> Vec<Room> {
    let both_ways = map
        .graph()
        .all_doors()
        .flat_map(|(a, b, _)| [(a, b, 1), (b, a, 1)]);
    let graph = Graph::new(map.room_count(), both_ways);
    let mut rooms = Vec::new();
    Search::default().nearest(&graph, centres, may_enter, |room, distance| {
        rooms.extend((distance <= doors).then_some(room));
        distance > doors || rooms.len() >= most
    });
    rooms
}
