//! Positions for rooms that have none, from the directions in which their exits are drawn.

use std::collections::HashSet;

use super::records::Records;
use crate::map::Position;

/// A position for each room record. Void rooms take up space, which is what they are for.
///
/// A room whose place is taken, or that no drawn exit leads to, begins a piece further east.
pub(super) fn positions(records: &Records<'_>) -> Vec<Position> {
    const ORIGIN: Position = Position { x: 0, y: 0, z: 0 };
    let mut neighbours = vec![Vec::new(); records.rooms.len()];
    for (from, room) in records.rooms.iter().enumerate() {
        for exit in &room.exits {
            if let (Some(to), step) = (records.place_of(exit.to), step(exit.direction)) {
                neighbours[from].push((to, step));
                neighbours[to].push((from, step.map(|part| -part)));
            }
        }
    }
    let mut positions = vec![None; records.rooms.len()];
    let mut free_from = 0;
    for first in 0..records.rooms.len() {
        if positions[first].is_some() {
            continue;
        }
        positions[first] = Some(ORIGIN);
        let (mut piece, mut taken, mut done) = (vec![(first, ORIGIN)], HashSet::from([ORIGIN]), 0);
        while let Some(&(room, Position { x, y, z })) = piece.get(done) {
            for &(next, [east, north, up]) in &neighbours[room] {
                let position = Position { x: x + east, y: y + north, z: z + up };
                if positions[next].is_none() && taken.insert(position) {
                    positions[next] = Some(position);
                    piece.push((next, position));
                }
            }
            done += 1;
        }
        let shift = free_from - piece.iter().map(|it| it.1.x).min().unwrap_or(0);
        for (room, position) in piece {
            positions[room] = Some(Position { x: position.x + shift, ..position });
            free_from = free_from.max(position.x + shift + 2);
        }
    }
    positions.into_iter().flatten().collect()
}

/// How far east, north and up a direction's bits lead.
fn step(direction: i64) -> [i32; 3] {
    let has = |bit: i64| i32::from(direction & bit != 0);
    [has(2) - has(8), has(1) - has(4), has(16) - has(32)]
}
