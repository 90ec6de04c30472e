//! `amaze generate`.

use super::failure::{Exit, Failure, Outcome};
use super::output::{print, warn};
use crate::formats::MAX_FILE_BYTES;
use crate::formats::json::write_maze;
use crate::map::generate::{Maze, Recipe};
use crate::text::{counted, sides};

const MAX_ROOMS: usize = 25_000_000;
const MAX_OBJECTS: i64 = 10_000_000;
const MAX_LOCKS: i64 = 1_000_000;
/// Only a passage on a loop can be one-way, so `--one-way` alone brings some loops with it.
const LOOPS_FOR_ONE_WAY: f64 = 0.1;

const EXAMPLES: &str = "\
Examples:
  amaze generate --size 6x4 > maze.json
  amaze generate --size 99x99 --one-way 0.2 --objects 20 | amaze - 1 --all
  amaze generate --size 20x20 --locks 5 | amaze - 1 o0 o1 o2 --shortest

Rooms have the ids 1, 2, ... in rows from the northwest corner. Objects are called o0, o1, ... \
and keys k0, k1, ... From room 1, each key can be reached before its lock.";

/// Print a random maze that has a way between any two rooms
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How many rooms wide and high, up to 25 million rooms in all
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: (usize, usize),

    /// The chance, from 0 to 1, that each spare wall is opened [default: 0, or 0.1 with --one-way]
    #[arg(long, value_name = "P", value_parser = parse_chance, allow_negative_numbers = true)]
    loops: Option<f64>,

    /// The chance, from 0 to 1, that each passage on a loop is one-way
    #[arg(long, value_name = "P", value_parser = parse_chance, allow_negative_numbers = true)]
    #[arg(default_value_t = 0.0)]
    one_way: f64,

    /// How many objects to scatter
    #[arg(long, value_name = "N", default_value_t = 3, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=MAX_OBJECTS))]
    objects: u32,

    /// How many locked passages to put in, one behind another, each with a key
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=MAX_LOCKS))]
    locks: u32,

    /// The same seed gives the same map
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
}

fn parse_size(text: &str) -> Result<(usize, usize), String> {
    match sides::<u128>(text).filter(|&(width, height)| width > 0 && height > 0) {
        None => Err("give a width and a height of at least 1, such as 30x20".to_owned()),
        Some((width, height)) if width.saturating_mul(height) > MAX_ROOMS as u128 => {
            Err(format!("that is more than the limit of {} million rooms", MAX_ROOMS / 1_000_000))
        }
        Some((width, height)) => Ok((width as usize, height as usize)),
    }
}

fn parse_chance(text: &str) -> Result<f64, String> {
    let chance = match text.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().map(|percent| percent / 100.0),
        None => text.parse(),
    };
    let chance = chance.ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or_else(|| "give a chance from 0 to 1, such as 0.1 or 10%".to_owned())
}

pub(super) fn run(args: &Args) -> Outcome {
    let (rooms, locks) = (args.size.0 * args.size.1, args.locks as usize);
    if locks >= rooms {
        return Err(Failure::bad_input(format_args!(
            "--locks {locks} needs at least {} rooms, one before each lock and one behind the last, but --size gives {}",
            locks + 1,
            counted(rooms, "room"),
        )));
    }
    let wants_one_way = args.one_way > 0.0;
    if wants_one_way && args.loops == Some(0.0) {
        warn("with --loops 0 no door is one-way, as that would cut rooms off");
    }
    let usual_loops = if wants_one_way { LOOPS_FOR_ONE_WAY } else { 0.0 };
    let maze = Maze::new(&Recipe {
        width: args.size.0,
        height: args.size.1,
        loops: args.loops.unwrap_or(usual_loops),
        one_way: args.one_way,
        objects: args.objects as usize,
        locks,
        seed: args.seed,
    });
    let mut size = 0;
    print(|out| write_maze(out, &maze).map(|written| size = written))?;
    if size > MAX_FILE_BYTES {
        warn("this map is past the 1 GiB that amaze reads; ask for fewer rooms or loops");
    }
    Ok(Exit::Success)
}
