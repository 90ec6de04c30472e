//! Very large maps, beside the time that serde_json needs just to read and check the same file.
//!
//! `cargo bench --bench scale [-- MAP...]` also takes your own maps, which start in room 1.

mod common;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use common::{amaze, generate, given_maps, median, peak_megabytes};
use serde_json::{Value, json};

const ROUNDS: usize = 9;
const SYNTAX_CHECK: &str = "--syntax-check";
const WAYS: [&str; 4] = ["north", "south", "west", "east"];

/// Another way to write the same room, by name.
type Style = (&'static str, fn(&mut Value));

const STYLES: [Style; 5] = [
    ("keys in another order", |_| ()),
    ("optional keys", add_optional_keys),
    ("unknown keys", add_unknown_keys),
    ("words for ids", use_words_for_ids),
    ("doors as exits", list_doors_as_exits),
];

fn main() {
    if let [_, flag, path] = &env::args().collect::<Vec<_>>()[..]
        && flag == SYNTAX_CHECK
    {
        serde_json::from_slice::<serde::de::IgnoredAny>(&fs::read(path).unwrap()).unwrap();
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (mut maps, mut rewritten) = (given_maps(), Vec::new());
    if maps.is_empty() {
        let maze = generate(folder.path(), "maze", "--size 1000x1000 --loops 0.15 --objects 10");
        rewritten.extend(STYLES.map(|style| rewrite(&maze, style)));
        maps = vec![maze, corridor(folder.path())];
    }
    println!("| Map | Flags | Seconds | Syntax check | Ratio | Memory | File | Ratio |");
    println!("|---|---|---|---|---|---|---|---|");
    for map in &maps {
        for flags in ["--format moves", "--format moves --shortest", "--format table"] {
            compare(map, flags);
        }
    }
    rewritten.iter().for_each(|map| compare(map, "--format moves"));
}

/// The maze with a title, and each room in a style. The keys come out in alphabetical order.
fn rewrite(maze: &Path, (name, restyle): Style) -> PathBuf {
    let path = maze.with_file_name(format!("{name}.json"));
    let mut out = io::BufWriter::new(fs::File::create(&path).unwrap());
    let text = fs::read_to_string(maze).unwrap();
    let rooms =
        text.lines().filter_map(|line| serde_json::from_str(line.trim_end_matches(',')).ok());
    let mut before = r#"{"title": "A maze", "rooms": ["#;
    for mut room in rooms {
        restyle(&mut room);
        write!(out, "{}\n{room}", std::mem::replace(&mut before, ",")).unwrap();
    }
    write!(out, "]}}").unwrap();
    path
}

fn add_optional_keys(room: &mut Value) {
    let place = room["id"].as_u64().unwrap() - 1;
    room["area"] = json!(format!("Level {}", place / 10_000));
    room["description"] = json!("Bare walls, and a sign that says \"Keep out\".");
    room["position"] = json!([place % 1000, place / 1000]);
}

fn add_unknown_keys(room: &mut Value) {
    room["lit"] = json!(true);
    room["notes"] = json!({"danger": 0.25, "tags": ["damp", "stone"]});
}

fn use_words_for_ids(room: &mut Value) {
    for key in WAYS.into_iter().chain(["id"]) {
        if let Some(id) = room.get_mut(key).filter(|id| **id != 1) {
            *id = json!(format!("room-{id}"));
        }
    }
}

fn list_doors_as_exits(room: &mut Value) {
    let fields = room.as_object_mut().unwrap();
    let exits =
        WAYS.iter().filter_map(|&way| Some(json!({"name": way, "to": fields.remove(way)?})));
    room["exits"] = exits.collect();
}

fn corridor(folder: &Path) -> PathBuf {
    const ROOMS: usize = 1_000_000;
    let path = folder.join("corridor.json");
    let mut out = io::BufWriter::new(fs::File::create(&path).unwrap());
    write!(out, r#"{{"rooms": [{{"id": 1, "name": "Room 1", "east": 2}}"#).unwrap();
    for id in 2..ROOMS {
        let doors = format!(r#""west": {}, "east": {}"#, id - 1, id + 1);
        write!(out, r#", {{"id": {id}, "name": "Room {id}", {doors}, "objects": []}}"#).unwrap();
    }
    let last = format!(r#""west": {}, "objects": [{{"name": "Key"}}]"#, ROOMS - 1);
    write!(out, r#", {{"id": {ROOMS}, "name": "End", {last}}}]}}"#).unwrap();
    path
}

fn compare(map: &Path, flags: &str) {
    let mut ours = amaze();
    ours.arg(map).args(["1", "--all"]).args(flags.split(' ')).stdout(Stdio::null());
    let mut check = Command::new(env::current_exe().unwrap());
    check.arg(SYNTAX_CHECK).arg(map);
    let rounds: Vec<_> = (0..ROUNDS).map(|_| (seconds(&mut ours), seconds(&mut check))).collect();
    let (time, base) = (median(rounds.iter().map(|it| it.0)), median(rounds.iter().map(|it| it.1)));
    let (memory, size) = (peak_megabytes(&mut ours), fs::metadata(map).unwrap().len() as f64 / 1e6);
    println!(
        "| {} | `{flags}` | {time:.2} | {base:.2} | {:.1} | {memory:.0} MB | {size:.0} MB | {:.1} |",
        map.file_stem().unwrap().display(),
        time / base,
        memory / size,
    );
}

fn seconds(command: &mut Command) -> f64 {
    let began = Instant::now();
    assert!(command.status().unwrap().success());
    began.elapsed().as_secs_f64()
}
