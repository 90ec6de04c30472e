//! `amaze route`, which is also what `amaze` does when no command is named.

use std::path::PathBuf;

use super::doubts::note_doubts;
use super::failure::{Exit, Outcome};
use super::input::load_map;
use super::output::{print, warn};
use super::quest::QuestArgs;
use super::solve::{SolverArgs, report};
use crate::problem::Route;
use crate::render::{Format, moves_by_command, write_route};
use crate::text::list;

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
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    quest: QuestArgs,

    #[command(flatten)]
    solver: SolverArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let file = load_map(&args.map)?;
    let route = args.solver.solve(&args.quest.problem(&args.map, &file)?)?;
    print(|out| write_route(out, &route, args.format))?;
    if args.format == Format::Moves {
        warn_of_unpastable_moves(&route);
    }
    if route.moves() == 0 && route.achievements().is_empty() && route.skipped().is_empty() {
        match file.map.object_indices().len() {
            0 => warn("the map has no objects; --visit and --visit-all go to rooms instead"),
            _ => warn("nothing to collect; name some objects, or give --all"),
        }
    }
    note_doubts(&route);
    report(&route);
    Ok(Exit::Success)
}

fn warn_of_unpastable_moves(route: &Route<'_>) {
    let is_script = |command: &str| command.starts_with("script:");
    let scripts = moves_by_command(route, is_script);
    let joined = moves_by_command(route, |command| command.contains(';') && !is_script(command));
    for (moves, trouble) in [
        (scripts, "a `script:` exit is mapper code and cannot be pasted"),
        (joined, "a command that holds `;` reads as several moves"),
    ] {
        if !moves.is_empty() {
            let noun = if moves.len() == 1 { "move" } else { "moves" };
            warn(format_args!("{trouble}: {noun} {}", list(moves, "and")));
        }
    }
}
