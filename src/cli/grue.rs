//! `amaze grue`: play the dungeon game, or have a bot play it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::failure::{Exit, Failure, Outcome};
use super::input::{bad_file, is_stdin, load_map, name_of};
use super::output::{print, warn};
use super::prompt;
use crate::formats::MapFile;
use crate::games::grue::{Adventure, DEFAULT_MAP, Difficulty, Dungeon, MAX_GAMES, simulate};
use crate::json::write_json;
use crate::render::ReportFormat;

const EXAMPLES: &str = "\
Examples:
  amaze grue                                 play; type `help` at the prompt
  amaze grue --difficulty hard --seed 42     the same game as anyone else with that seed
  amaze grue --restore grue-save.json        go on from a save
  amaze grue --print-map > mine.json         start a dungeon of your own
  amaze grue mine.json --simulate 10000      see how hard it is";

/// Play Grue: bring five gems to the dais before you are eaten
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A map to play in, instead of the built-in dungeon
    map: Option<PathBuf>,

    /// How many gems lie about at the start
    #[arg(long, value_enum, default_value_t, ignore_case = true, value_name = "LEVEL")]
    difficulty: Difficulty,

    /// The same seed and commands give the same game [default: any; 0 with --simulate]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The id or name of the room with the dais, instead of the map's "dais"
    #[arg(long, value_name = "ROOM", allow_negative_numbers = true)]
    dais: Option<String>,

    /// Go on from a saved game, which holds its own dungeon
    #[arg(long, value_name = "FILE", exclusive = true)]
    restore: Option<PathBuf>,

    /// Print the built-in dungeon, to start your own from
    #[arg(long, exclusive = true)]
    print_map: bool,

    /// Have a bot play N games, and report how it did
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    simulate: Option<u32>,

    /// How to print that report
    #[arg(long, value_enum, default_value_t, requires = "simulate", ignore_case = true)]
    format: ReportFormat,
}

pub(super) fn run(args: &Args) -> Outcome {
    if let Some(save) = &args.restore {
        return prompt::resume::<Adventure>(save);
    }
    if args.print_map {
        print(|out| out.write_all(DEFAULT_MAP.as_bytes()))?;
        return Ok(Exit::Success);
    }
    let Some(games) = args.simulate else {
        return play(args);
    };
    let report = simulate(&dungeon(args)?, args.difficulty, args.seed.unwrap_or(0), games);
    print(|out| match args.format {
        ReportFormat::Text => write!(out, "{report}"),
        ReportFormat::Json => write_json(out, &report),
    })?;
    Ok(Exit::Success)
}

fn play(args: &Args) -> Outcome {
    if args.map.as_deref().is_some_and(is_stdin) {
        return Err(Failure::bad_input(
            "to play, the map must be a file: standard input is for the game's commands",
        ));
    }
    let seed = args.seed.unwrap_or_else(prompt::fresh_seed);
    let (game, opening) = Adventure::begin(dungeon(args)?, args.difficulty, seed);
    prompt::play(game, &opening)
}

fn dungeon(args: &Args) -> Result<Arc<Dungeon>, Failure> {
    let path = args.map.as_deref().unwrap_or(Path::new("the built-in dungeon"));
    let MapFile { map, mut header, .. } = match args.map {
        Some(_) => load_map(path)?,
        None => MapFile::parse(DEFAULT_MAP.as_bytes()).map_err(|error| bad_file(path, error))?,
    };
    if let Some(warning) = Dungeon::doors_passed_over(&map) {
        warn(format_args!("{}: {warning}", name_of(path)));
    }
    header.dais = args.dais.clone().or(header.dais);
    let dungeon = Dungeon::new(map, header).map_err(|flaws| bad_file(path, flaws))?;
    Ok(Arc::new(dungeon))
}
