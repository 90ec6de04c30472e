//! Where the rooms lie, and so which way a link leaves each of its ends.

use foldhash::HashSet;

use super::game::{Connection, Game, Offset, Steps};
use crate::map::{Direction, Position};

const COMPASS: [(Direction, Offset); 8] = [
    (Direction::North, [0, 1]),
    (Direction::South, [0, -1]),
    (Direction::West, [-1, 0]),
    (Direction::East, [1, 0]),
    (Direction::Northwest, [-1, 1]),
    (Direction::Southeast, [1, -1]),
    (Direction::Northeast, [1, 1]),
    (Direction::Southwest, [-1, -1]),
];

/// One step in a compass direction. The other directions have none.
pub(super) fn step(direction: Direction) -> Option<Offset> {
    COMPASS.iter().find(|it| it.0 == direction).map(|it| it.1)
}

pub(super) fn moved([x, y]: Offset, [east, north]: Offset, times: i64) -> Offset {
    [x + east * times, y + north * times]
}

pub(super) struct Layout {
    /// Each room's section, and its place there.
    places: Vec<(usize, Offset)>,
    areas: Vec<String>,
}

impl Layout {
    pub(super) fn of(game: &Game<'_>) -> Self {
        let (mut places, mut sections) = (Vec::<(usize, Offset)>::new(), 0);
        for room in &game.rooms {
            places.push(match room.placed {
                Some((from, offset)) => (places[from].0, moved(places[from].1, offset, 1)),
                None => {
                    sections += 1;
                    (sections - 1, [0, 0])
                }
            });
        }
        Self { places, areas: area_names(&game.section_names, sections) }
    }

    pub(super) fn area(&self, room: usize) -> &str {
        &self.areas[self.places[room].0]
    }

    pub(super) fn position(&self, room: usize) -> Position {
        let [x, y] =
            self.places[room].1.map(|it| it.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        Position { x, y, z: 0 }
    }

    /// The directions in which a connection leaves its first room and its second.
    pub(super) fn directions(
        &self,
        connection: &Connection,
        [from, to]: [usize; 2],
    ) -> [Option<Direction>; 2] {
        if connection.go.is_some() || connection.is_undrawn {
            return [connection.go, connection.go.map(Direction::opposite)];
        }
        let steps = connection.steps;
        let reached = moved(self.places[from].1, steps.map_or([0, 0], |it| it.offset), 1);
        let run = moved(self.places[to].1, reached, -1);
        let last = match steps {
            Some(Steps { last, .. }) if run == [0, 0] => Some(last),
            _ => heading(run),
        };
        [steps.map(|it| it.first).or(last), last.map(Direction::opposite)]
    }
}

/// The direction of a run along an axis or a diagonal.
fn heading(run @ [east, north]: Offset) -> Option<Direction> {
    let is_straight = east == 0 || north == 0 || east.abs() == north.abs();
    COMPASS.iter().find(|it| is_straight && it.1 == run.map(i64::signum)).map(|it| it.0)
}

/// Each section has its own origin, so several are only drawn apart if their names differ.
fn area_names(given: &[String], sections: usize) -> Vec<String> {
    let mut taken = HashSet::default();
    let name = |section: usize| match given.get(section).filter(|name| !name.is_empty()) {
        Some(name) if taken.insert(name) => name.clone(),
        Some(name) => format!("{name} (section {})", section + 1),
        None if sections == 1 => String::new(),
        None => format!("Section {}", section + 1),
    };
    (0..sections).map(name).collect()
}
