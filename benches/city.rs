//! A month in a full 99x99 town: many months, less the cost of opening the save.

mod common;

use std::fs::{self, File};
use std::path::Path;

use common::{amaze, median, timed};

const SIDE: usize = 99;
const MONTHS: usize = 600;
const RUNS: usize = 5;

/// Every third row is a street, and one avenue joins them. No lot is vacant.
fn full_town() -> serde_json::Value {
    let rows = (0..SIDE).map(|y| {
        let block = "RRRGRRRCCII".chars().cycle().take(SIDE - 1);
        let block = block.map(|lot| if y % 3 == 1 { '|' } else { lot });
        let lots: String = std::iter::once('|').chain(block).collect();
        serde_json::json!({"residents": vec![0; lots.matches('R').count()], "lots": lots})
    });
    serde_json::json!({"amaze_save": "city", "version": 1, "game": {
        "seed": 1, "month": 0, "money": 1_000_000, "tax": 7, "months_in_debt": 0,
        "rank": "Outpost", "rows": rows.collect::<Vec<_>>(), "undo": [],
    }})
}

/// What a run of some commands prints, and its median time in milliseconds.
fn play(folder: &Path, commands: &str) -> (String, f64) {
    let script = folder.join("commands.txt");
    fs::write(&script, commands).unwrap();
    let runs = [(); RUNS].map(|()| {
        let mut command = amaze();
        command.args(["city", "--restore", "town.json"]);
        timed(command.current_dir(folder).stdin(File::open(&script).unwrap()))
    });
    let printed = String::from_utf8_lossy(&runs[0].0).into_owned();
    (printed, 1000.0 * median(runs.map(|run| run.1)))
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("town.json"), full_town().to_string()).unwrap();
    let (_, opening) = play(folder.path(), "");
    println!("{:<40}{opening:>8.2} ms", "opening the save");
    for (name, step) in
        [("a month, surveyed afresh (wait)", 1), ("a month among many (wait 120)", 120)]
    {
        let commands = format!("wait {step}\n").repeat(MONTHS / step);
        let (printed, total) = play(folder.path(), &commands);
        let has_run = printed.contains(&format!("January, year {}", MONTHS / 12 + 1));
        assert!(has_run && printed.contains("Megalopolis"), "the town did not thrive");
        let month = (total - opening) / MONTHS as f64;
        println!("{name:<40}{month:>8.2} ms, {:.2} of an opening", month / opening);
    }
}
