//! How fast the bot plays, and what a turn costs as the dungeon grows.

mod common;

use std::fs::{self, File};

use common::{amaze, median, timed};

const RUNS: usize = 5;
const GAMES: &str = "10000";
const COMMANDS: usize = 2_000;

fn main() {
    println!("{GAMES} games of the default dungeon, on one core");
    for difficulty in ["easy", "medium", "hard"] {
        let mut command = amaze();
        command.args(["grue", "--simulate", GAMES, "--difficulty", difficulty]);
        command.env("RAYON_NUM_THREADS", "1");
        let seconds = median((0..RUNS).map(|_| timed(&mut command).1));
        println!("{difficulty:>8} {seconds:>7.3} s");
    }

    println!("\n   rooms  start (ms)  turn (ms)  turn / start");
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [map, idle, walk] = ["map.json", "idle", "walk"].map(|name| folder.path().join(name));
    fs::write(&idle, "").expect("it can be written");
    // Every move is east, so the Grue stays far off and each rest searches much of the dungeon.
    fs::write(&walk, "e\n".repeat(COMMANDS)).expect("it can be written");
    for rooms in [1_000, 10_000, 100_000, 1_000_000] {
        fs::write(&map, ring(rooms)).expect("it can be written");
        let play = |commands| {
            let mut command = amaze();
            command.arg("grue").arg(&map).args(["--seed", "1"]);
            timed(command.stdin(File::open(commands).expect("it was just written"))).1
        };
        let start = median((0..RUNS).map(|_| play(&idle)));
        let turn = (play(&walk) - start) / COMMANDS as f64;
        let (start, turn) = (1e3 * start, 1e3 * turn);
        println!("{rooms:>8} {start:>11.1} {turn:>10.3} {:>13.4}", turn / start);
    }
}

/// Rooms in a circle, with doors both ways.
fn ring(rooms: usize) -> String {
    let records = (0..rooms).map(|id| {
        let (east, west) = ((id + 1) % rooms, (id + rooms - 1) % rooms);
        format!(r#"{{"id": {id}, "east": {east}, "west": {west}}}"#)
    });
    let records = records.collect::<Vec<_>>().join(",\n");
    format!(r#"{{"dais": 0, "rooms": [{records}]}}"#)
}
