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
use crate::text::{counted, list};

pub(super) const EXAMPLES: &str = "\
Examples:
  amaze map.json 2 Knife \"Potted Plant\"
  amaze map.json \"Dining Room\" --all --shortest --format moves
  amaze game.ifm --win --shortest --format commands
  amaze cave.json 1 --all --deliver \"Well House\" --carry 4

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
    if matches!(args.format, Format::Moves | Format::Commands) {
        warn_of_unpastable_moves(&route, args.format);
    }
    if args.format == Format::Moves && !route.actions().is_empty() {
        let actions = counted(route.actions().len(), "action");
        warn(format_args!(
            "the moves leave out {actions}; --format commands has all there is to type"
        ));
    }
    note_doubts(&route);
    warn_of_empty_quest(&route);
    report(&route);
    Ok(Exit::Success)
}

fn warn_of_empty_quest(route: &Route<'_>) {
    let has_purpose = route.moves() > 0
        || route.has_won()
        || !route.achievements().is_empty()
        || !route.skipped().is_empty();
    let (map, puzzles) = (route.map(), route.map().puzzles());
    match map.object_indices().len() {
        _ if has_purpose => {}
        _ if puzzles.has_ending() => warn("nothing to do; give --win, --do TASK or some objects"),
        _ if !puzzles.offers.is_empty() => warn("nothing to do; give --do TASK or some objects"),
        0 => warn("the map has no objects; --visit and --visit-all go to rooms instead"),
        _ => warn("nothing to collect; name some objects, or give --all"),
    }
}

fn warn_of_unpastable_moves(route: &Route<'_>, format: Format) {
    let is_script = |command: &str| command.starts_with("script:");
    let scripts = moves_by_command(route, is_script);
    let joined = moves_by_command(route, |command| {
        format == Format::Moves && command.contains(';') && !is_script(command)
    });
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
