use proptest::prelude::*;

use super::{Maze, Recipe};
use crate::graph::{Components, Graph, Room};
use crate::map::Direction;
use crate::testing::seeded;

fn recipe(width: usize, height: usize, loops: f64, one_way: f64, seed: u64) -> Recipe {
    Recipe { width, height, loops, one_way, objects: 5, locks: 0, seed }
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

/// The rooms that can be reached from the first, with the keys below a number.
fn reached(maze: &Maze, keys: u32) -> Vec<Room> {
    let mut rooms = vec![Room::new(0)];
    for place in 0.. {
        let Some(&room) = rooms.get(place) else { break };
        for next in Direction::CARDINAL.into_iter().filter_map(|way| maze.door(room, way)) {
            if maze.lock_between(room, next).is_none_or(|it| it < keys) && !rooms.contains(&next) {
                rooms.push(next);
            }
        }
    }
    rooms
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
    fn each_key_lies_before_its_lock_and_opens_an_equal_share_of_the_rooms(
        (width, height) in (1..14_usize, 1..14_usize),
        locks in prop_oneof![0..8_usize, 0..200_usize],
        (loops, one_way) in (0.0..=1.0, 0.0..=1.0),
        seed: u64,
    ) {
        let rooms = width * height;
        let recipe = Recipe { locks: locks % rooms, ..recipe(width, height, loops, one_way, seed) };
        let (maze, share) = (Maze::new(&recipe), rooms / (recipe.locks + 1));
        let mut open = 0;
        for key in 0..=recipe.locks as u32 {
            let reached = reached(&maze, key);
            prop_assert!((share..=share + 1).contains(&(reached.len() - open)));
            open = reached.len();
            let is_found = reached.iter().any(|&room| maze.keys_in(room).contains(&key));
            prop_assert_eq!(is_found, open < rooms);
        }
        prop_assert_eq!((open, Components::of(&graph(&recipe)).count()), (rooms, 1));
    }

    #[test]
    fn objects_share_a_room_only_when_they_must(width in 1..9_usize, seed: u64) {
        let maze = Maze::new(&recipe(width, 1, 0.0, 0.0, seed));
        let contents: Vec<_> = maze.rooms().map(|room| maze.objects_in(room)).collect();
        let mut objects = contents.concat();
        objects.sort_unstable();
        prop_assert_eq!(objects, [0, 1, 2, 3, 4]);
        let fullest = contents.into_iter().map(<[u32]>::len).max();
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
