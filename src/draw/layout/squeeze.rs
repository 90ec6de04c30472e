//! Takes the empty space out of a sheet.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::sheet::Cells;
use crate::draw::point::{Point, point};
use crate::draw::scene::Scene;
use crate::graph::Room;

/// A sheet with more cells than this, and mostly empty, is worth making less true to scale.
const SMALL_SHEET: usize = 120;
const MOST_CELLS_FOR_A_ROOM: usize = 5;
const AXES: [Point; 2] = [point(1, 0), point(0, 1)];

/// Drops the empty rows and columns, packs a sparse sheet closer, and returns its size.
pub(super) fn squeeze(scene: &Scene<'_>, cells: &mut Cells) -> Point {
    let size = close_gaps(cells);
    let area = size.x as usize * size.y as usize;
    if area <= SMALL_SHEET.max(MOST_CELLS_FOR_A_ROOM * cells.len()) || is_true_grid(scene, cells) {
        return size;
    }
    for axis in AXES {
        pack(scene, cells, axis);
    }
    close_gaps(cells)
}

/// Whether there are compass doors, and each is one step in its own direction.
fn is_true_grid(scene: &Scene<'_>, cells: &Cells) -> bool {
    let links = cells.keys().flat_map(|&room| scene.links_of(room));
    let mut fits = links
        .filter_map(|link| Some(*cells.get(&link.from)? + link.heading? == *cells.get(&link.to)?))
        .peekable();
    fits.peek().is_some() && fits.all(|fits| fits)
}

fn close_gaps(cells: &mut Cells) -> Point {
    let [columns, rows] = AXES.map(|axis| {
        let mut used: Vec<i32> = cells.values().map(|cell| cell.dot(axis)).collect();
        used.sort_unstable();
        used.dedup();
        for cell in cells.values_mut() {
            let rank = used.partition_point(|&other| other < cell.dot(axis));
            move_to(cell, axis, rank as i32);
        }
        used.len() as i32
    });
    point(columns, rows)
}

fn move_to(cell: &mut Point, axis: Point, column: i32) {
    *cell = *cell + axis * (column - cell.dot(axis));
}

/// Rooms of one column whose lines overlap, and which so move as one.
struct Bar {
    column: i32,

    /// The rows that its rooms and their compass doors cover.
    rows: RangeInclusive<usize>,
    rooms: Vec<Room>,
}

/// Slides rooms along an axis, here spoken of as left and right. Rooms that share a row or a
/// door keep their order, and straight lines stay straight.
fn pack(scene: &Scene<'_>, cells: &mut Cells, axis: Point) {
    let bars = bars(scene, cells, axis);
    let numbered = bars.iter().enumerate();
    let bar_of: HashMap<Room, usize> = numbered
        .flat_map(|(index, bar)| bar.rooms.iter().map(move |&room| (room, index)))
        .collect();
    let linked = |index: usize| -> (Vec<usize>, Vec<usize>) {
        let rooms = bars[index].rooms.iter();
        rooms
            .flat_map(|&room| scene.links_of(room).iter().map(move |link| link.seen_from(room).0))
            .filter_map(|other| bar_of.get(&other).copied())
            .filter(|&other| other != index)
            .partition(|&other| other < index)
    };
    let row_count = bars.iter().map(|bar| bar.rows.end() + 1).max().unwrap_or(0);

    // Every bar goes as far left as it can. Then those drawn more to the right go back.
    let mut columns = vec![0; bars.len()];
    let mut edge = vec![-1; row_count];
    for (index, bar) in bars.iter().enumerate() {
        let left = linked(index).0.into_iter().map(|other| columns[other]);
        columns[index] = left.chain(edge[bar.rows.clone()].iter().copied()).fold(-1, i32::max) + 1;
        edge[bar.rows.clone()].fill(columns[index]);
    }
    edge.fill(i32::MAX);
    for (index, bar) in bars.iter().enumerate().rev() {
        let (left, right) = linked(index);
        if !right.is_empty() && right.len() >= left.len() {
            let right = right.into_iter().map(|other| columns[other]);
            columns[index] =
                right.chain(edge[bar.rows.clone()].iter().copied()).fold(i32::MAX, i32::min) - 1;
        }
        edge[bar.rows.clone()].fill(columns[index]);
        bar.rooms.iter().for_each(|room| move_to(&mut cells[room], axis, columns[index]));
    }
}

/// The bars, from left to right.
fn bars(scene: &Scene<'_>, cells: &Cells, axis: Point) -> Vec<Bar> {
    let place = |cell: &Point| (cell.dot(axis), cell.dot(point(axis.y, axis.x)) as usize);
    let mut rooms: Vec<_> = cells.iter().map(|(&room, cell)| (place(cell), room)).collect();
    rooms.sort_unstable();
    let mut bars: Vec<Bar> = Vec::new();
    for ((column, row), room) in rooms {
        let (mut top, mut bottom) = (row, row);
        for link in scene.links_of(room) {
            let Some(other) = cells.get(&link.seen_from(room).0).map(place) else {
                continue;
            };

            if other.0 == column || link.heading.is_some() {
                (top, bottom) = (top.min(other.1), bottom.max(other.1));
            }
        }
        match bars.last_mut() {
            Some(bar) if bar.column == column && top <= *bar.rows.end() => {
                bar.rows = top.min(*bar.rows.start())..=bottom.max(*bar.rows.end());
                bar.rooms.push(room);
            }
            _ => bars.push(Bar { column, rows: top..=bottom, rooms: vec![room] }),
        }
    }
    bars
}
