//! The corridors of a dealt dungeon.
//!
//! Rooms stand in a grid, so that a door leads the way that it faces and the map can be read. They
//! begin joined both ways to every neighbour. Corridors are then walled up at random, but never one
//! that is the last way between its ends, so every room still reaches every other.

use crate::games::Dice;
use crate::graph::{Cost, Door, Graph, Room, Search};

/// For each hundred rooms: the pairs that keep a corridor each way. These are where care pays. A
/// Grue that is startled there comes straight back, and a wary player can step back out of its way.
const TWO_WAY_PAIRS: usize = 30;
/// The neighbours that lose both their corridors, so that the grid does not show through.
const BLANK_WALLS: usize = 20;
/// The corridors that bend to a diagonal neighbour. On a plain grid, no two rooms next to a third
/// are next to each other, so the Grue could never be smelt from the room before the fatal one.
const BENDS: usize = 35;

/// The step across and down through each wall, from the north round to the west.
const STEPS: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// For each room, where the door in each wall leads.
pub(super) type Exits = Vec<[Option<usize>; 4]>;

pub(super) fn dig(rooms: usize, dice: &mut Dice) -> Exits {
    let share = |per_hundred: usize| rooms * per_hundred / 100;
    let mut site = Site::new(Grid { rooms, width: rooms.isqrt().max(2) });
    let doors = dice.shuffled(site.doors());
    site.wall_up(&doors, true, (doors.len() / 2).saturating_sub(share(TWO_WAY_PAIRS)));
    site.wall_up(&dice.shuffled(doors), false, share(BLANK_WALLS));
    site.bend(share(BENDS), dice);
    site.exits
}

/// A room to start in. The Grue starts where its way to the player is longest, and among one-way
/// corridors that is often just behind the player's own door. This room's is not, if any room's is.
pub(super) fn entrance(exits: &Exits, dais: usize, dice: &mut Dice) -> usize {
    const FAR_ENOUGH: Cost = 3;
    let corridors = exits.iter().enumerate().flat_map(|(room, exits)| {
        exits.iter().flatten().map(move |&next| (Room::new(room), Room::new(next), 1))
    });
    let onward = Graph::new(exits.len(), corridors);
    let (backward, mut to_player, mut from_player) =
        (onward.reversed(), Search::default(), Search::default());
    let mut best = (None, dais);
    for start in dice.shuffled((0..exits.len()).filter(|&room| room != dais)) {
        to_player.flood(&backward, [Room::new(start)]);
        from_player.flood(&onward, [Room::new(start)]);
        let longest = onward.rooms().filter_map(|room| to_player.distance(room)).max();
        let lairs = onward.rooms().filter(|&room| to_player.distance(room) == longest);
        let gap = lairs.filter_map(|lair| from_player.distance(lair)).min().min(longest);
        best = best.max((gap, start));
        if gap >= Some(FAR_ENOUGH) {
            break;
        }
    }
    best.1
}

#[derive(Clone, Copy)]
struct Grid {
    rooms: usize,
    width: usize,
}

impl Grid {
    fn beside(self, room: usize, wall: usize) -> Option<usize> {
        let (across, down) = STEPS[wall];
        let x = (room % self.width).checked_add_signed(across).filter(|&x| x < self.width)?;
        let y = (room / self.width).checked_add_signed(down)?;
        Some(y * self.width + x).filter(|&next| next < self.rooms)
    }
}

struct Site {
    grid: Grid,
    exits: Exits,
    /// The grid's corridors, four to a room, whether or not they are still open.
    corridors: Graph,
    search: Search,
}

impl Site {
    fn new(grid: Grid) -> Self {
        let exits: Exits =
            (0..grid.rooms).map(|room| [0, 1, 2, 3].map(|wall| grid.beside(room, wall))).collect();
        let corridors = exits.iter().enumerate().flat_map(|(room, exits)| {
            exits.map(|next| (Room::new(room), Room::new(next.unwrap_or(room)), 1))
        });
        Self {
            grid,
            corridors: Graph::new(grid.rooms, corridors),
            exits,
            search: Search::default(),
        }
    }

    /// Each room and wall with an open door.
    fn doors(&self) -> impl Iterator<Item = (usize, usize)> {
        let walls = (0..self.grid.rooms).flat_map(|room| (0..4).map(move |wall| (room, wall)));
        walls.filter(|&(room, wall)| self.exits[room][wall].is_some())
    }

    /// Closes up to `most` of the corridors that have, or have not, one coming back.
    fn wall_up(&mut self, doors: &[(usize, usize)], has_twin: bool, most: usize) {
        let mut close = |&(room, wall): &(usize, usize)| {
            let next = self.exits[room][wall]
                .filter(|&next| self.exits[next].contains(&Some(room)) == has_twin)?;
            self.exits[room][wall] = None;
            let has_other_way = self.leads(room, next);
            self.exits[room][wall] = (!has_other_way).then_some(next);
            has_other_way.then_some(())
        };
        doors.iter().filter_map(&mut close).take(most).for_each(drop);
    }

    fn leads(&mut self, from: usize, to: usize) -> bool {
        let is_open = |door: Door| self.exits[door.index() / 4][door.index() % 4].is_some();
        let is_goal = |room: Room, _| room.index() == to;
        self.search.nearest(&self.corridors, [Room::new(from)], is_open, is_goal).is_some()
    }

    /// Opens up to `most` corridors that leave by a blank wall and turn a corner, one to a corner.
    fn bend(&mut self, most: usize, dice: &mut Dice) {
        let bends = (0..self.grid.rooms)
            .flat_map(|room| (0..4).flat_map(move |wall| [1, 3].map(|turn| (room, wall, turn))));
        let mut is_corner_taken = vec![false; self.grid.rooms];
        let open = |(room, wall, turn): (usize, usize, usize)| {
            let passed =
                self.grid.beside(room, wall).filter(|_| self.exits[room][wall].is_none())?;
            let next = self.grid.beside(passed, (wall + turn) % 4)?;
            // A corner is known by the room to its north-west.
            let corner = room.min(next).min(passed).min(room + next - passed);
            let was_taken = std::mem::replace(&mut is_corner_taken[corner], true);
            (!was_taken).then(|| self.exits[room][wall] = Some(next))
        };
        dice.shuffled(bends).into_iter().filter_map(open).take(most).for_each(drop);
    }
}
