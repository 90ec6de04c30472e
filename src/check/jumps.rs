//! The ways between rooms that tasks make.

use rustc_hash::FxHashSet;

use crate::graph::{Graph, Room};
use crate::map::{Map, Task};

/// The map's doors, and one more for each task that sends the player on, if any does.
pub(super) fn graph_with_jumps(map: &Map) -> Option<Graph> {
    let offers = &map.puzzles().offers;
    let nested: FxHashSet<Task> = offers.iter().flat_map(|it| &it.does).copied().collect();
    let (mut jumps, mut from_anywhere) = (Vec::new(), Vec::<Room>::new());
    for (terms, to) in offers.iter().filter_map(|terms| Some((terms, terms.goto?))) {
        match terms.room.filter(|_| !nested.contains(&terms.task)) {
            Some(from) => jumps.push((from, to, 1)),
            None => from_anywhere.push(to),
        }
    }
    // By way of one hub, the same rooms are joined with far fewer doors.
    if let Some(&hub) = from_anywhere.first() {
        jumps.extend(map.room_indices().map(|from| (from, hub, 1)));
        jumps.extend(from_anywhere.iter().map(|&to| (hub, to, 1)));
    }
    let doors = map.graph().all_doors().chain(jumps.iter().copied());
    (!jumps.is_empty()).then(|| Graph::new(map.room_count(), doors))
}
