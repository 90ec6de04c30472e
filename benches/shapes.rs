//! Shapes that a grid never has, each at two sizes: time must grow with the map, and no faster.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{amaze, median, timed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

const ROOMS: [usize; 2] = [20_000, 200_000];
const ROUNDS: usize = 3;
const TIME_LIMIT: &str = "2";
const SHAPES: [(&str, Shape); 6] = [
    ("A hub with corridors", spider),
    ("The same, with one-way doors back", loops),
    ("The same, with a lock", locked_spider),
    ("A hub with a one-way rim, and costs", wheel),
    ("A grid whose passages cost 1 or 1,000", terrain),
    ("One-way doors to anywhere", tangle),
];

type Shape = fn(&mut Plan);

/// A map in the making.
struct Plan {
    rooms: Vec<Value>,
    random: ChaCha8Rng,
}

impl Plan {
    fn door(&mut self, from: usize, to: usize, cost: u32) {
        let exits = self.rooms[from]["exits"].as_array_mut().unwrap();
        exits.push(json!({"name": format!("door {}", exits.len()), "to": to, "cost": cost}));
    }

    fn passage(&mut self, one: usize, other: usize, cost: u32) {
        self.door(one, other, cost);
        self.door(other, one, cost);
    }

    fn put_objects(&mut self, every: usize) {
        for room in (every..self.rooms.len()).step_by(every) {
            self.rooms[room]["objects"] = json!([format!("o{room}")]);
        }
    }
}

fn spider(plan: &mut Plan) {
    for room in 1..plan.rooms.len() {
        plan.passage(if room % 2 == 1 { 0 } else { room - 1 }, room, 1);
    }
    plan.put_objects(2);
}

fn loops(plan: &mut Plan) {
    spider(plan);
    (2..plan.rooms.len()).step_by(2).for_each(|tip| plan.door(tip, 0, 1));
}

fn locked_spider(plan: &mut Plan) {
    loops(plan);
    plan.rooms[0]["exits"][0]["needs"] = json!([format!("o{}", plan.rooms.len() - 2)]);
}

fn wheel(plan: &mut Plan) {
    for room in 1..plan.rooms.len() {
        let [spoke, rim] = [(); 2].map(|()| plan.random.random_range(1..=9));
        plan.passage(0, room, spoke);
        plan.door(room, room % (plan.rooms.len() - 1) + 1, rim);
    }
    plan.put_objects(4);
}

fn terrain(plan: &mut Plan) {
    let (count, width) = (plan.rooms.len(), plan.rooms.len().isqrt());
    for room in 0..count {
        let east = Some(room + 1).filter(|next| next % width != 0);
        for next in east.into_iter().chain([room + width]).filter(|&next| next < count) {
            let cost = if plan.random.random() { 1 } else { 1000 };
            plan.passage(room, next, cost);
        }
    }
    plan.put_objects(5);
}

fn tangle(plan: &mut Plan) {
    let count = plan.rooms.len();
    for room in 0..count {
        let others = [(); 2].map(|()| plan.random.random_range(0..count));
        others.into_iter().chain([(room + 1) % count]).for_each(|to| plan.door(room, to, 1));
    }
    plan.put_objects(2);
}

fn write_map(folder: &Path, shape: Shape, count: usize) -> PathBuf {
    let rooms = (0..count).map(|id| json!({"id": id, "exits": []})).collect();
    let mut plan = Plan { rooms, random: ChaCha8Rng::seed_from_u64(1) };
    shape(&mut plan);
    let path = folder.join(format!("{count}.json"));
    fs::write(&path, Value::from(plan.rooms).to_string()).unwrap();
    path
}

fn seconds(map: &Path, flags: &[&str]) -> f64 {
    let mut command = amaze();
    command.arg(map).args(["0", "--all", "--format", "moves"]).args(flags);
    median((0..ROUNDS).map(|_| timed(&mut command).1))
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [few, many] = ROOMS;
    println!("Seconds, the median of {ROUNDS} runs\n");
    println!("| Shape | {few} rooms | {many} rooms | Ratio | {many}, --time-limit {TIME_LIMIT} |");
    println!("|---|---|---|---|---|");
    for (name, shape) in SHAPES {
        let maps = ROOMS.map(|count| write_map(folder.path(), shape, count));
        let [small, large] = maps.each_ref().map(|map| seconds(map, &[]));
        let limited = seconds(&maps[1], &["--shortest", "--time-limit", TIME_LIMIT]);
        println!("| {name} | {small:.2} | {large:.2} | {:.1} | {limited:.2} |", large / small);
    }
}
