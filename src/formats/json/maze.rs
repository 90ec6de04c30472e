//! Writes a generated maze, which may be too large to hold as a map.

use std::io::{self, Write};

use serde::Serialize;

use crate::graph::Room;
use crate::map::Direction;
use crate::map::generate::Maze;

/// But for its locks, a room has only the puzzle's own fields, so that any solver can read it.
#[derive(Serialize)]
struct RoomRecord {
    id: usize,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    north: Option<DoorRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    south: Option<DoorRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    west: Option<DoorRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    east: Option<DoorRecord>,
    objects: Vec<ObjectRecord>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum DoorRecord {
    Open(usize),
    Locked { to: usize, needs: [String; 1] },
}

#[derive(Serialize)]
struct ObjectRecord {
    name: String,
}

impl RoomRecord {
    fn new(maze: &Maze, room: Room) -> Self {
        let id = |room: Room| room.index() + 1;
        let key = |number: u32| format!("k{number}");
        let door = |to| match maze.lock_between(room, to) {
            None => DoorRecord::Open(id(to)),
            Some(lock) => DoorRecord::Locked { to: id(to), needs: [key(lock)] },
        };
        let [north, south, west, east] =
            Direction::CARDINAL.map(|way| maze.door(room, way).map(door));
        let names = maze.objects_in(room).iter().map(|it| format!("o{it}"));
        let names = names.chain(maze.keys_in(room).iter().copied().map(key));
        Self {
            id: id(room),
            name: format!("Room {}", id(room)),
            north,
            south,
            west,
            east,
            objects: names.map(|name| ObjectRecord { name }).collect(),
        }
    }
}

/// Writes a room a line, unspaced so that ten million fit the file limit. Returns the bytes.
pub(crate) fn write_maze(out: &mut impl Write, maze: &Maze) -> io::Result<u64> {
    let mut written = 0;
    let mut line = b"{\"rooms\":[\n".to_vec();
    let mut rooms = maze.rooms().peekable();
    while let Some(room) = rooms.next() {
        serde_json::to_writer(&mut line, &RoomRecord::new(maze, room))?;
        line.extend(rooms.peek().map_or("\n]}\n", |_| ",\n").as_bytes());
        out.write_all(&line)?;
        written += line.len() as u64;
        line.clear();
    }
    Ok(written)
}
