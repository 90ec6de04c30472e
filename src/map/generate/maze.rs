//! Carves a maze, and puts its locks, keys and objects in it.

use rand::RngExt;
use rand::seq::{IndexedRandom, index::sample};
use rustc_hash::FxHashMap;

use super::recipe::{Recipe, Stream};
use super::zones::Zones;
use crate::graph::{Lists, Room};
use crate::map::Direction;

/// The chance that a key lies in the zone before its lock. Otherwise it is in any zone up to that.
const KEY_IS_NEAR: f64 = 0.5;

/// A maze in five bytes a room, and more for its locks. Rooms run in rows, from the northwest corner.
pub(crate) struct Maze {
    width: usize,
    /// For each room, a bit for each direction that has a door.
    doors: Vec<u8>,
    contents: Lists<u32>,
    /// The number of the lock on a door, by the rooms that it leaves and enters.
    locks: FxHashMap<(Room, Room), u32>,
    keys: FxHashMap<Room, Vec<u32>>,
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
            locks: FxHashMap::default(),
            keys: FxHashMap::default(),
        };
        let zones = Zones::new(recipe);
        maze.carve(recipe, &zones);
        maze.lock(recipe, &zones);
        maze.hide_keys(recipe, &zones);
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

    /// The number of the lock between two rooms, which is also that of its key.
    pub(crate) fn lock_between(&self, from: Room, to: Room) -> Option<u32> {
        self.locks.get(&(from, to)).copied()
    }

    /// The numbers of the keys in a room.
    pub(crate) fn keys_in(&self, room: Room) -> &[u32] {
        self.keys.get(&room).map_or(&[], Vec::as_slice)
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

    /// Carves a random depth-first tree in each zone, and settles each room's doors on the way back.
    ///
    /// In such a tree, every wall left lies between a room and one of its ancestors. So if loops
    /// may always be walked towards the root, and the tree's passages away from it, no room is
    /// cut off when passages on a loop lose their other door (Robbins' theorem).
    fn carve(&mut self, recipe: &Recipe, zones: &Zones) {
        let [mut carving, mut loops, mut one_way] =
            [Stream::Carving, Stream::Loops, Stream::OneWay].map(|it| recipe.random(it));
        let mut depths = vec![0_u32; self.doors.len()];
        let mut trail = Vec::new();
        let mut roots = zones.first_rooms();
        let mut entering = roots.next();
        loop {
            if let Some(room) = entering {
                let depth = trail.len() as u32 + 1;
                depths[room.index()] = depth;
                trail.push(Visit { room, loops_back_to: depth });
            }
            let Some(visit) = trail.last_mut() else { break };
            let (room, depth) = (visit.room, depths[visit.room.index()]);
            let neighbours = self.neighbours(room).into_iter().flatten();
            let neighbours = neighbours.filter(|it| zones.of(it.1) == zones.of(room));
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
                entering = roots.next();
                continue;
            };
            parent.loops_back_to = parent.loops_back_to.min(loops_back_to);
            let is_one_way = loops_back_to < depth && one_way.random_bool(recipe.one_way);
            for (way, _) in neighbours.filter(|it| it.1 == parent.room) {
                self.open(parent.room, way.opposite(), room, is_one_way);
            }
        }
    }

    /// Joins each zone to the next by one passage, which is locked both ways.
    fn lock(&mut self, recipe: &Recipe, zones: &Zones) {
        let mut random = recipe.random(Stream::Locks);
        for lock in 0..recipe.locks {
            let walls = zones.rooms(lock).iter().flat_map(|&room| {
                let neighbours = self.neighbours(room).into_iter().flatten();
                neighbours.map(move |(way, next)| (room, way, next))
            });
            let walls: Vec<_> = walls.filter(|wall| zones.of(wall.2) == lock + 1).collect();
            let &(from, way, to) = walls.choose(&mut random).expect("a zone touches the next");
            self.open(from, way, to, false);
            self.locks.extend([(from, to), (to, from)].map(|door| (door, lock as u32)));
        }
    }

    fn hide_keys(&mut self, recipe: &Recipe, zones: &Zones) {
        let mut random = recipe.random(Stream::Keys);
        for lock in 0..recipe.locks as u32 {
            let is_near = random.random_bool(KEY_IS_NEAR);
            let zone = if is_near { lock } else { random.random_range(0..=lock) };
            let &room = zones.rooms(zone as usize).choose(&mut random).expect("no zone is empty");
            self.keys.entry(room).or_default().push(lock);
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
