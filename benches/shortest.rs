//! `--shortest` on generated maps: its spread over seeds, and on the first seed of each maze, beside
//! CP-SAT and LKH-3 where `peers.py` can run them.
//!
//! `cargo bench --bench shortest [-- MAP...]` also takes your own maps, which start in room 1.
//! `PYTHON` names the interpreter that has the peers, and `OTHER` another build to run in turn.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::answer::Answer;
use common::area::area;
use common::{amaze, generate, given_maps, median};
use serde::Deserialize;

const SEEDS: u64 = 6;
const ALL: &[&str] = &["--all"];
const ROUND_TRIP: &[&str] = &["--visit-all", "--return"];

#[derive(Clone, Copy)]
enum Recipe {
    /// The flags for `amaze generate`, and how many of its objects count as one.
    Maze(&'static str, usize),
    /// So many rooms.
    Area(usize),
}

use Recipe::{Area, Maze};

const ROWS: [(&str, Recipe, &[&str]); 18] = [
    ("loops, 20", Maze("--size 50x50 --loops 0.15 --objects 20", 1), ALL),
    ("3 copies, 20", Maze("--size 50x50 --loops 0.15 --objects 60", 3), ALL),
    ("perfect, 1000", Maze("--size 100x100 --objects 1000", 1), ALL),
    ("loops, 100", Maze("--size 100x100 --loops 0.15 --objects 100", 1), ALL),
    ("open grid, 100", Maze("--size 100x100 --loops 1 --objects 100", 1), ALL),
    ("one-way, 100", Maze("--size 100x100 --loops 0.4 --one-way 0.5 --objects 100", 1), ALL),
    ("loops, 200", Maze("--size 100x100 --loops 0.15 --objects 200", 1), ALL),
    ("one-way, 200", Maze("--size 100x100 --loops 0.4 --one-way 0.5 --objects 200", 1), ALL),
    ("3 copies, 60", Maze("--size 100x100 --loops 0.15 --objects 180", 3), ALL),
    ("loops, 1000", Maze("--size 200x200 --loops 0.15 --objects 1000", 1), ALL),
    ("one-way, 1000", Maze("--size 200x200 --loops 0.4 --one-way 0.5 --objects 1000", 1), ALL),
    ("loops, 20000", Maze("--size 500x500 --loops 0.15 --objects 20000", 1), ALL),
    ("area of 100, round trip", Area(100), ROUND_TRIP),
    ("area of 300, round trip", Area(300), ROUND_TRIP),
    ("area of 300, ending anywhere", Area(300), &["--visit-all"]),
    ("area of 1000, round trip", Area(1000), ROUND_TRIP),
    ("area of 3000, round trip", Area(3000), ROUND_TRIP),
    ("maze of 10000, round trip", Maze("--size 100x100 --loops 0.15", 1), ROUND_TRIP),
];

#[derive(Default, Deserialize)]
struct Peers {
    cp_sat: Option<Answer>,
    lkh: Option<Answer>,
}

fn main() {
    let (folder, mut maps) = (tempfile::tempdir().unwrap(), given_maps());
    if maps.is_empty() {
        println!(
            "| Map | Proven | Seconds: least, median, most | Widest gap | The same for OTHER |"
        );
        println!("|---|---|---|---|---|");
        for (name, recipe, quest) in ROWS {
            let seeds: Vec<_> =
                (1..=SEEDS).map(|seed| build(folder.path(), name, recipe, seed)).collect();
            print_spread(name, &seeds, quest);
            maps.extend(seeds.into_iter().next().filter(|_| quest == ALL));
        }
    }
    println!("\n| Maze, objects | amaze | CP-SAT | LKH-3 | amaze in a tenth of LKH-3's time |");
    println!("|---|---|---|---|---|");
    maps.iter().for_each(|map| print_comparison(map));
}

fn print_spread(name: &str, maps: &[PathBuf], quest: &[&str]) {
    let (mut ours, mut others) = (Vec::new(), Vec::new());
    for map in maps {
        ours.push(solve(amaze(), map, quest, 10.0));
        others.extend(env::var_os("OTHER").map(|it| solve(Command::new(it), map, quest, 10.0)));
    }
    let others = if others.is_empty() { "-".to_owned() } else { spread(&others).join("; ") };
    println!("| {name} | {} | {others} |", spread(&ours).join(" | "));
}

fn spread(answers: &[Answer]) -> [String; 3] {
    let gap = |it: &Answer| it.cost as f64 / it.lower_bound.unwrap_or(0) as f64 - 1.0;
    let seconds = || answers.iter().map(|it| it.seconds);
    let (least, most) = (seconds().fold(f64::MAX, f64::min), seconds().fold(0.0, f64::max));
    [
        answers.iter().filter(|it| it.lower_bound == Some(it.cost)).count().to_string(),
        format!("{least:.3}, {:.3}, {most:.3}", median(seconds())),
        format!("{:.2}%", 100.0 * answers.iter().map(gap).fold(0.0, f64::max)),
    ]
}

fn print_comparison(map: &Path) {
    let Peers { cp_sat, lkh } = run_peers(map);
    let ours = (cp_sat.is_some() || lkh.is_some() || !given_maps().is_empty())
        .then(|| solve(amaze(), map, ALL, 10.0));
    let has_time = |lkh: &&Answer| lkh.seconds > 1.0;
    let hurried =
        lkh.as_ref().filter(has_time).map(|lkh| solve(amaze(), map, ALL, lkh.seconds / 10.0));
    let cells = [ours, cp_sat, lkh, hurried]
        .map(|answer| answer.map_or_else(|| "-".to_owned(), |it| it.to_string()));
    println!("| {} | {} |", map.file_stem().unwrap().display(), cells.join(" | "));
}

fn build(folder: &Path, name: &str, recipe: Recipe, seed: u64) -> PathBuf {
    let path = folder.join(format!("{name}, seed {seed}.json"));
    let text = match recipe {
        Area(rooms) => area(rooms, seed).to_string(),
        Maze(flags, copies) => {
            let maze = generate(folder, "maze", &format!("{flags} --seed {seed}"));
            with_copies(&fs::read_to_string(maze).unwrap(), copies)
        }
    };
    fs::write(&path, text).unwrap();
    path
}

/// Objects are called "o0", "o1" and so on. Giving several one name makes them copies.
fn with_copies(maze: &str, copies: usize) -> String {
    let renamed = maze.split('"').map(|word| {
        let number = word.strip_prefix('o').and_then(|digits| digits.parse::<usize>().ok());
        number.map_or(word.to_owned(), |number| format!("o{}", number / copies))
    });
    renamed.collect::<Vec<_>>().join("\"")
}

fn solve(mut program: Command, map: &Path, quest: &[&str], time_limit: f64) -> Answer {
    let flags = ["--shortest", "--time-limit", &time_limit.to_string()];
    Answer::of(program.arg(map).arg("1").args(quest).args(flags))
}

fn run_peers(map: &Path) -> Peers {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers.py");
    let python = env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
    let output = Command::new(python).arg(script).arg(map).output();
    output.ok().and_then(|it| serde_json::from_slice(&it.stdout).ok()).unwrap_or_default()
}
