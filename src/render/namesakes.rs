//! Moves whose word names several doors of their room. The game takes just one of those.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::graph::{Door, Room};
use crate::map::{Label, Map};
use crate::problem::Route;
use crate::text::{excerpt, fold, list, quoted};

/// A warning, if a route takes such a door.
pub(super) fn caution(route: &Route<'_>) -> Option<String> {
    let map = route.map();
    // Reading the rooms in order is far quicker than following a long route among them.
    if route.moves() > map.room_count() && map.room_indices().all(|room| is_plain(map, room)) {
        return None;
    }
    let (mut seen, mut rivals) =
        (FixedBitSet::with_capacity(map.room_count()), FxHashMap::default());
    let mut clashes = Vec::new();
    for (number, (from, door)) in (1..).zip(route.departures()) {
        if !seen.put(from.index()) {
            find_rivals(map, from, &mut rivals);
        }
        if !rivals.is_empty()
            && let Some(elsewhere) = rivals.remove(&door)
        {
            clashes.push((number, from, door, elsewhere));
        }
    }
    let clashes = clashes.iter().map(|&(number, from, door, elsewhere)| {
        let (word, from) = (quoted(&excerpt(map.label(door).text())), map.mention(from));
        let [meant, elsewhere] = [map.destination(door), elsewhere].map(|it| map.mention(it));
        format!("{word} in {from} is for {meant} but also leads to {elsewhere} (move {number})")
    });
    let clashes = Some(list(clashes, "and")).filter(|it| !it.is_empty())?;
    Some(format!("warning: the game may take another door: {clashes}"))
}

/// Whether a room's doors are just different directions, in their usual order.
#[inline]
fn is_plain(map: &Map, room: Room) -> bool {
    let way = |door| if let Label::Direction(way) = map.label(door) { Some(way) } else { None };
    map.doors(room).map(way).is_sorted_by(|one, other| one.is_some() && one < other)
}

/// Gives each such door of a room another place that its word leads to. Conditions tell doors apart.
fn find_rivals(map: &Map, room: Room, rivals: &mut FxHashMap<Door, Room>) {
    if is_plain(map, room) {
        return;
    }
    let is_open = |&door: &Door| map.puzzles().gates(door, map.destination(door)).next().is_none();
    let word = |door| fold(Label::from_word(map.label(door).text().trim()).text());
    let mut doors = Vec::from_iter(
        map.doors(room).filter(is_open).map(|it| (word(it), map.destination(it), it)),
    );
    doors.sort_unstable();
    for alike in doors.chunk_by(|one, other| one.0 == other.0) {
        let ends = [alike[0].1, alike[alike.len() - 1].1];
        rivals.extend(
            alike
                .iter()
                .filter_map(|&(_, to, door)| Some((door, *ends.iter().find(|&&it| it != to)?))),
        );
    }
}
