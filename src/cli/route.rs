//! `amaze route`, which is also what `amaze` does when no command is named.

use std::path::PathBuf;

use super::failure::{Exit, Outcome};
use super::input::load_map;
use super::output::{print, warn};
use super::quest::QuestArgs;
use super::solve::{SolverArgs, report};
use crate::map::names::list;
use crate::render::{Format, scripted_moves, write_route};

pub(super) const EXAMPLES: &str = "\
Examples:
  amaze map.json 2 Knife \"Potted Plant\"
  amaze map.json \"Dining Room\" --all --shortest --format moves

Exit codes: 0 a route, 1 no route exists, 2 bad input or usage, 3 gave up.";

/// Print a route that collects the objects (the default command)
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The map's file, or - for standard input
    map: PathBuf,

    /// How to print the route
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    quest: QuestArgs,

    #[command(flatten)]
    solver: SolverArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let file = load_map(&args.map)?;
    let quest = args.quest.quest(&args.map, &file.header)?;
    if args.quest.all && file.map.objects().len() == 0 {
        warn("the map has no objects; --visit-all goes through its rooms instead");
    }
    let route = args.solver.solve(&file.map, &quest)?;
    print(|out| write_route(out, &route, args.format))?;
    if args.format == Format::Moves && scripted_moves(&route).next().is_some() {
        let moves = list(scripted_moves(&route), "and");
        warn(format_args!(
            "a `script:` exit is mapper code and cannot be pasted: move {moves}"
        ));
    }
    report(&route);
    Ok(Exit::Success)
}
