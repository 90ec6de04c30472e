//! `--shortest` on generated mazes, beside CP-SAT and LKH-3 where `peers.py` can run them.
//!
//! `cargo bench --bench shortest [-- MAP...]` also takes your own maps, which start in room 1.
//! `PYTHON` names the interpreter that has the peers.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::answer::Answer;
use common::{amaze, generate, given_maps};
use serde::Deserialize;

/// A name, the flags for `amaze generate`, and how many of its objects count as one.
const MAZES: [(&str, &str, usize); 12] = [
    ("loops, 20", "--size 50x50 --loops 0.15 --objects 20", 1),
    ("3 copies, 20", "--size 50x50 --loops 0.15 --objects 60", 3),
    ("perfect, 1000", "--size 100x100 --objects 1000", 1),
    ("loops, 100", "--size 100x100 --loops 0.15 --objects 100", 1),
    ("open grid, 100", "--size 100x100 --loops 1 --objects 100", 1),
    ("one-way, 100", "--size 100x100 --loops 0.4 --one-way 0.5 --objects 100", 1),
    ("loops, 200", "--size 100x100 --loops 0.15 --objects 200", 1),
    ("one-way, 200", "--size 100x100 --loops 0.4 --one-way 0.5 --objects 200", 1),
    ("3 copies, 60", "--size 100x100 --loops 0.15 --objects 180", 3),
    ("loops, 1000", "--size 200x200 --loops 0.15 --objects 1000", 1),
    ("one-way, 1000", "--size 200x200 --loops 0.4 --one-way 0.5 --objects 1000", 1),
    ("loops, 20000", "--size 500x500 --loops 0.15 --objects 20000", 1),
];

#[derive(Default, Deserialize)]
struct Peers {
    cp_sat: Option<Answer>,
    lkh: Option<Answer>,
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let mut maps = given_maps();
    if maps.is_empty() {
        maps = MAZES.iter().map(|&maze| build(folder.path(), maze)).collect();
    }
    println!("| Maze, objects | amaze | CP-SAT | LKH-3 | amaze in a tenth of LKH-3's time |");
    println!("|---|---|---|---|---|");
    for map in &maps {
        let (ours, peers) = (solve(map, 10.0), run_peers(map));
        let has_time = |lkh: &&Answer| lkh.seconds > 1.0;
        let hurried = peers.lkh.as_ref().filter(has_time).map(|lkh| solve(map, lkh.seconds / 10.0));
        let cells = [Some(ours), peers.cp_sat, peers.lkh, hurried]
            .map(|answer| answer.map_or_else(|| "-".to_owned(), |it| it.to_string()));
        println!("| {} | {} |", map.file_stem().unwrap().display(), cells.join(" | "));
    }
}

fn build(folder: &Path, (name, flags, copies): (&str, &str, usize)) -> PathBuf {
    let path = generate(folder, name, flags);
    let text = fs::read_to_string(&path).unwrap();
    // Objects are called "o0", "o1" and so on. Giving several one name makes them copies.
    let renamed = text.split('"').map(|word| {
        let number = word.strip_prefix('o').and_then(|digits| digits.parse::<usize>().ok());
        number.map_or(word.to_owned(), |number| format!("o{}", number / copies))
    });
    fs::write(&path, renamed.collect::<Vec<_>>().join("\"")).unwrap();
    path
}

fn solve(map: &Path, time_limit: f64) -> Answer {
    let flags = ["1", "--all", "--shortest", "--time-limit"];
    Answer::of(amaze().arg(map).args(flags).arg(time_limit.to_string()))
}

fn run_peers(map: &Path) -> Peers {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers.py");
    let python = env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
    let output = Command::new(python).arg(script).arg(map).output();
    output.ok().and_then(|it| serde_json::from_slice(&it.stdout).ok()).unwrap_or_default()
}
