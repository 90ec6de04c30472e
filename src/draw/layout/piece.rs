//! Lays out a piece: the rooms that compass doors join to one another.

use foldhash::HashSet;

use super::sheet::Cells;
use super::untangle::untangle;
use crate::draw::point::{Point, point};
use crate::draw::scene::Scene;
use crate::graph::Room;

/// Making way moves every room, so it is done only while a piece is this small.
const MOST_ROOMS_MOVED: usize = 1_000;

/// The piece that holds `first`, without the rooms that are placed already.
///
/// A piece whose doors fit a grid comes out as exactly that grid.
pub(super) fn around(scene: &Scene<'_>, first: Room, is_placed: impl Fn(Room) -> bool) -> Cells {
    let mut cells = Cells::from([(first, Point::default())]);
    let mut taken = HashSet::from_iter([Point::default()]);
    let mut visited = 0;
    while let Some((&room, _)) = cells.get_index(visited) {
        visited += 1;
        for link in scene.links_of(room) {
            let (other, Some(heading)) = link.seen_from(room) else {
                continue;
            };
            if is_placed(other) || cells.contains_key(&other) {
                continue;
            }
            let wanted = cells[&room] + heading;
            if taken.contains(&wanted) && cells.len() <= MOST_ROOMS_MOVED {
                make_way(&mut cells, wanted, heading);
                taken = cells.values().copied().collect();
            }
            let mut nearby = wanted.surroundings(i32::MAX);
            let cell = nearby.find(|&cell| taken.insert(cell)).unwrap_or(wanted);
            cells.insert(other, cell);
        }
    }
    untangle(scene, &mut cells);
    cells
}

/// Opens an empty row or column through `wanted`, which keeps straight doors straight.
fn make_way(cells: &mut Cells, wanted: Point, heading: Point) {
    let push = match heading.x {
        0 => heading,
        x => point(x, 0),
    };
    for cell in cells.values_mut() {
        if (*cell - wanted).dot(push) >= 0 {
            *cell = *cell + push;
        }
    }
}
