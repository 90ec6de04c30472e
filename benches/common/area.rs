//! Maps shaped like the areas of a MUD: corridors and small grids, with loops and one-way doors.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

/// A new part joins rooms among this many of the latest, which keeps loops local.
const NEARBY: usize = 60;

/// A map of at least so many rooms, each of which can be reached from every other.
pub fn area(rooms: usize, seed: u64) -> Value {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut exits: Vec<Vec<usize>> = vec![Vec::new()];
    while exits.len() < rooms {
        let (width, height) = match random.random_ratio(1, 4) {
            true => (random.random_range(2..=5), random.random_range(2..=5)),
            false => (random.random_range(1..=8), 1),
        };
        let (first, last) = (exits.len(), exits.len() + width * height - 1);
        let [entrance, way_on] =
            [(); 2].map(|()| random.random_range(first.saturating_sub(NEARBY)..first));
        exits.resize(last + 1, Vec::new());
        let across =
            (first..last).filter(|it| (it - first + 1) % width != 0).map(|it| (it, it + 1));
        let down = (first + width..=last).map(|it| (it - width, it));
        let has_loop = random.random_bool(0.6) && way_on != entrance;
        let loop_back = (has_loop && random.random_bool(0.85)).then_some((way_on, last));
        let passages = across.chain(down).chain([(entrance, first)]);
        let doors = passages.flat_map(|(a, b)| [(a, b), (b, a)]);
        for (from, to) in doors.chain(has_loop.then_some((last, way_on))).chain(loop_back) {
            exits[from].push(to);
        }
    }
    let exit = |&to: &usize| json!({"name": format!("to {}", to + 1), "to": to + 1});
    let room = |(id, exits): (usize, &Vec<usize>)| json!({"id": id, "exits": Vec::from_iter(exits.iter().map(exit))});
    json!({"rooms": Vec::from_iter((1..).zip(&exits).map(room))})
}
