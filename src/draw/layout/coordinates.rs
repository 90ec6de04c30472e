//! Turns a file's coordinates, in whatever unit, into rows and columns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::sheet::{Cells, Floor};
use crate::draw::point::point;
use crate::draw::scene::Scene;
use crate::graph::Room;
use crate::map::{Map, Position};

/// How many rooms are looked at to learn whether areas share their coordinates.
const SAMPLE: usize = 100_000;

/// The cells of the rooms that have a position. Of several in one cell, only the first is given.
pub(super) fn snap<'m>(scene: &Scene<'m>) -> BTreeMap<Floor<'m>, Cells> {
    let map = scene.map;
    let is_split = areas_overlap(map);
    let mut floors: BTreeMap<Floor<'m>, Vec<(Room, Position)>> = BTreeMap::new();
    for &room in &scene.rooms {
        if let Some(position) = map.position(room) {
            let floor = Floor {
                area: map.area(room).filter(|_| is_split),
                level: Reverse(position.z.into()),
            };
            floors.entry(floor).or_default().push((room, position));
        }
    }
    let (east, south) = (|at: Position| at.x.into(), |at: Position| -i64::from(at.y));
    let (column_width, row_height) = (pitch(scene, east, south), pitch(scene, south, east));
    let snap_floor = |rooms: Vec<(Room, Position)>| {
        let columns = bands(rooms.iter().map(|room| east(room.1)), column_width);
        let rows = bands(rooms.iter().map(|room| south(room.1)), row_height);
        let cell = |at| point(columns[&east(at)], rows[&south(at)]);
        let mut taken = HashSet::new();
        let cells = rooms.into_iter().map(|(room, at)| (room, cell(at)));
        cells.filter(|&(_, cell)| taken.insert(cell)).collect()
    };
    let floors = floors.into_iter();
    floors.map(|(floor, rooms)| (floor, snap_floor(rooms))).collect()
}

/// A MUD's areas each have their own origin, while a drawn map's regions share one page.
fn areas_overlap(map: &Map) -> bool {
    let mut owners = HashMap::new();
    let rooms = map.room_indices().take(SAMPLE);
    rooms
        .filter_map(|room| Some((map.position(room)?, map.area(room)?)))
        .any(|(position, area)| *owners.entry(position).or_insert(area) != area)
}

/// The distance between near neighbours on one axis: the lower quartile of the doors along it.
fn pitch(
    scene: &Scene<'_>,
    along: impl Fn(Position) -> i64,
    across: impl Fn(Position) -> i64,
) -> i64 {
    let position = |room| scene.map.position(room);
    let links = scene.links.iter().filter(|link| link.heading.is_some());
    let mut lengths: Vec<i64> = links
        .filter_map(|link| position(link.from).zip(position(link.to)))
        .map(|(a, b)| ((along(a) - along(b)).abs(), (across(a) - across(b)).abs()))
        .filter_map(|(along, across)| (along > 0 && along >= across).then_some(along))
        .collect();
    lengths.sort_unstable();
    lengths.get(lengths.len() / 4).copied().unwrap_or(1)
}

/// Numbers the values in order. Those that are nearly in line share a number.
fn bands(values: impl Iterator<Item = i64>, pitch: i64) -> HashMap<i64, i32> {
    let mut values: Vec<i64> = values.collect();
    values.sort_unstable();
    let (mut band, mut band_start) = (0, values.first().copied().unwrap_or(0));
    let number = |value: i64| {
        if (value - band_start) * 2 >= pitch {
            (band, band_start) = (band + 1, value);
        }
        (value, band)
    };
    values.into_iter().map(number).collect()
}
