//! `draw` on the map that is slowest to lay out: every room has four doors that lead anywhere.

mod common;

use std::fs;

use common::{amaze, median, timed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

const ROOMS: usize = 10_000;
const ROOMS_TO_AN_OBJECT: usize = 500;
const ROUNDS: usize = 3;
/// The first lays out every room, and the others are compared with it.
const FLAGS: [&str; 5] =
    ["0 --around 100", "0 --all --format svg", "0", "0 --all", "0 --all --shortest"];

fn main() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let room = |id: usize| {
        let [north, south, west] = [(); 3].map(|()| random.random_range(0..ROOMS));
        let objects = Vec::from_iter((id % ROOMS_TO_AN_OBJECT == 1).then(|| format!("o{id}")));
        let east = (id + 1) % ROOMS;
        json!({"id": id, "north": north, "south": south, "west": west, "east": east, "objects": objects})
    };
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("tangle.json");
    fs::write(&map, Value::from_iter((0..ROOMS).map(room)).to_string()).unwrap();

    let seconds = FLAGS.map(|flags| {
        let mut command = amaze();
        command.arg("draw").arg(&map).args(flags.split(' ')).args(["--width", "80"]);
        median((0..ROUNDS).map(|_| timed(&mut command).1))
    });
    println!("| After `amaze draw MAP` | Seconds | Times the first |\n|---|---|---|");
    for (flags, taken) in FLAGS.iter().zip(seconds) {
        println!("| `{flags}` | {taken:.2} | {:.2} |", taken / seconds[0]);
    }
}
