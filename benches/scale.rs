//! Very large maps, beside the time that serde_json needs just to read and check the same file.
//!
//! `cargo bench --bench scale [-- MAP...]` also takes your own maps, which start in room 1.

mod common;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use common::{amaze, generate, given_maps, median};

const ROUNDS: usize = 9;
const SYNTAX_CHECK: &str = "--syntax-check";

fn main() {
    if let [_, flag, path] = &env::args().collect::<Vec<_>>()[..]
        && flag == SYNTAX_CHECK
    {
        serde_json::from_slice::<serde::de::IgnoredAny>(&fs::read(path).unwrap()).unwrap();
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut maps = given_maps();
    if maps.is_empty() {
        let maze = "--size 1000x1000 --loops 0.15 --objects 10";
        maps = vec![generate(folder.path(), "maze", maze), corridor(folder.path())];
    }
    println!("| Map | Flags | Seconds | Syntax check | Ratio | Memory | File | Ratio |");
    println!("|---|---|---|---|---|---|---|---|");
    for map in &maps {
        for flags in ["--format moves", "--format moves --shortest", "--format table"] {
            compare(map, flags);
        }
    }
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

/// Watches Linux's own record of the most memory used. Elsewhere the answer is NaN.
fn peak_megabytes(command: &mut Command) -> f64 {
    let (mut child, mut peak) = (command.spawn().unwrap(), f64::NAN);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kibibytes =
            line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok());
        peak = kibibytes.map_or(peak, |kibibytes| kibibytes * 1024.0 / 1e6);
        thread::sleep(Duration::from_millis(1));
    }
    peak
}
