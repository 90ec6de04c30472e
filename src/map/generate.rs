//! Random mazes on a grid, in which every room can be reached from every other.

use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Direction;
use crate::graph::{Lists, Room};

/// Everything that decides a maze.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The chance that a wall left by the carving is opened too.
    pub(crate) loops: f64,
    /// The chance that a passage on a loop is one-way.
    pub(crate) one_way: f64,
    pub(crate) objects: usize,
    pub(crate) seed: u64,
}

/// Each choice has its own random stream, so that asking for more of one leaves the rest alone.
#[derive(Clone, Copy)]
enum Stream {
    Carving,
    Loops,
    OneWay,
    Objects,
}

impl Recipe {
    fn random(&self, stream: Stream) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(stream as u64);
        random
    }
}

/// A maze in five bytes a room. Rooms run in rows, from the northwest corner.
pub(crate) struct Maze {
    width: usize,
    /// For each room, a bit for each direction that has a door.
    doors: Vec<u8>,
    contents: Lists<u32>,
}

/// A room on the way from the first room to the one being carved.
struct Visit {
    room: Room,
    /// The least depth that a loop from this room, or from one beyond it, leads back to.
    loops_back_to: u32,
}

impl Maze {
    /// Takes linear time. The recipe must have at least one room.
    pub(crate) fn new(recipe: &Recipe) -> Self {
        let rooms = recipe.width * recipe.height;
        let mut maze = Self {
            width: recipe.width,
            doors: vec![0; rooms],
            contents: scatter_objects(recipe, rooms),
        };
        maze.carve(recipe);
        maze
    }

    pub(crate) fn rooms(&self) -> impl Iterator<Item = Room> + use<> {
        (0..self.doors.len()).map(Room::new)
    }

    /// Where a room's door in one of the four directions leads, if it has one.
    pub(crate) fn door(&self, room: Room, way: Direction) -> Option<Room> {
        let is_open = self.doors[room.index()] & bit(way) != 0;
        is_open.then(|| self.beside(room, way)).flatten()
    }

    /// The numbers of the objects in a room.
    pub(crate) fn objects_in(&self, room: Room) -> &[u32] {
        &self.contents[room.index()]
    }

    fn beside(&self, room: Room, way: Direction) -> Option<Room> {
        let (index, width) = (room.index(), self.width);
        let next = match way {
            Direction::North => index.checked_sub(width),
            Direction::South => Some(index + width).filter(|&next| next < self.doors.len()),
            Direction::West => (index % width > 0).then(|| index - 1),
            Direction::East => Some(index + 1).filter(|next| next % width > 0),
            _ => None,
        };
        next.map(Room::new)
    }

    fn neighbours(&self, room: Room) -> [Option<(Direction, Room)>; 4] {
        Direction::CARDINAL.map(|way| Some((way, self.beside(room, way)?)))
    }

    /// Carves a random depth-first tree, and settles each room's doors on the way back.
    ///
    /// In such a tree, every wall left lies between a room and one of its ancestors. So if loops
    /// may always be walked towards the root, and the tree's passages away from it, no room is
    /// cut off when passages on a loop lose their other door (Robbins' theorem).
    fn carve(&mut self, recipe: &Recipe) {
        let [mut carving, mut loops, mut one_way] =
            [Stream::Carving, Stream::Loops, Stream::OneWay].map(|it| recipe.random(it));
        let mut depths = vec![0_u32; self.doors.len()];
        let mut trail = Vec::new();
        let mut entering = Some(Room::new(0));
        loop {
            if let Some(room) = entering {
                let depth = trail.len() as u32 + 1;
                depths[room.index()] = depth;
                trail.push(Visit { room, loops_back_to: depth });
            }
            let Some(visit) = trail.last_mut() else { break };
            let (room, depth) = (visit.room, depths[visit.room.index()]);
            let neighbours = self.neighbours(room).into_iter().flatten();
            let mut fresh = neighbours.clone().filter(|it| depths[it.1.index()] == 0);
            entering = match fresh.clone().count() as u32 {
                0 => None,
                count => fresh.nth(carving.random_range(0..count) as usize).map(|it| it.1),
            };
            if entering.is_some() {
                continue;
            }
            for (way, next) in neighbours.clone() {
                if depths[next.index()] + 1 < depth && loops.random_bool(recipe.loops) {
                    self.open(room, way, next, one_way.random_bool(recipe.one_way));
                    visit.loops_back_to = visit.loops_back_to.min(depths[next.index()]);
                }
            }
            let loops_back_to = visit.loops_back_to;
            trail.pop();
            let Some(parent) = trail.last_mut() else {
                break;
            };
            parent.loops_back_to = parent.loops_back_to.min(loops_back_to);
            let is_one_way = loops_back_to < depth && one_way.random_bool(recipe.one_way);
            for (way, _) in neighbours.filter(|it| it.1 == parent.room) {
                self.open(parent.room, way.opposite(), room, is_one_way);
            }
        }
    }

    fn open(&mut self, from: Room, way: Direction, to: Room, is_one_way: bool) {
        self.doors[from.index()] |= bit(way);
        if !is_one_way {
            self.doors[to.index()] |= bit(way.opposite());
        }
    }
}

fn bit(way: Direction) -> u8 {
    1 << way as u8
}

/// No room gets a second object until every room has one.
fn scatter_objects(recipe: &Recipe, rooms: usize) -> Lists<u32> {
    let mut random = recipe.random(Stream::Objects);
    let homes = sample(&mut random, rooms, recipe.objects.min(rooms)).into_vec();
    let homes = homes.iter().copied().cycle();
    Lists::grouped(rooms, homes.zip(0..recipe.objects as u32))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::graph::{Components, Graph};
    use crate::testing::seeded;

    fn recipe(width: usize, height: usize, loops: f64, one_way: f64, seed: u64) -> Recipe {
        Recipe { width, height, loops, one_way, objects: 5, seed }
    }

    fn graph(recipe: &Recipe) -> Graph {
        let maze = Maze::new(recipe);
        let mut doors = Vec::new();
        for room in maze.rooms() {
            let beyond = Direction::CARDINAL.map(|way| maze.door(room, way));
            doors.extend(beyond.into_iter().flatten().map(|next| (room, next, 1)));
        }
        Graph::new(recipe.width * recipe.height, doors.into_iter())
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn every_room_reaches_every_other(
            (width, height) in (1..12_usize, 1..12_usize),
            loops in 0.0..=1.0,
            one_way in prop_oneof![Just(1.0), 0.0..=1.0],
            seed: u64,
        ) {
            let graph = graph(&recipe(width, height, loops, one_way, seed));
            prop_assert_eq!(Components::of(&graph).count(), 1);
        }

        #[test]
        fn objects_share_a_room_only_when_they_must(width in 1..9_usize, seed: u64) {
            let maze = Maze::new(&recipe(width, 1, 0.0, 0.0, seed));
            let mut objects = maze.contents.items().to_vec();
            objects.sort_unstable();
            prop_assert_eq!(objects, [0, 1, 2, 3, 4]);
            let fullest = maze.contents.iter().map(<[u32]>::len).max();
            prop_assert_eq!(fullest, Some(5_usize.div_ceil(width)));
        }
    }

    #[test]
    fn the_chances_decide_how_many_doors_there_are() {
        let doors = |loops, one_way| graph(&recipe(50, 50, loops, one_way, 1)).door_count();
        let (tree, walls) = (50 * 50 - 1, 49 * 49);
        assert_eq!(doors(0.0, 1.0), 2 * tree);
        assert_eq!(doors(1.0, 0.0), 2 * (tree + walls));
        assert_eq!(doors(1.0, 1.0), tree + walls);
        assert!(doors(0.25, 0.0).abs_diff(2 * (tree + walls / 4)) < 150);
    }
}
