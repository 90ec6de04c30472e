//! `amaze route`, which is also what `amaze` does when no command is named.

use std::path::PathBuf;

use super::failure::{Exit, Failure, Outcome};
use super::help::OUTPUT;
use super::output::{note, print, warn};
use super::quest::QuestArgs;
use super::solve::{SolverArgs, report};
use super::wording::WordingArgs;
use crate::problem::Route;
use crate::render::{Format, Printing};
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  # The puzzle: from room 2, explore until two objects are found
  amaze map.json 2 Knife \"Potted Plant\"
  # An adventure player: what to type to win in the fewest moves
  amaze game.ifm --win --shortest --format commands
  # A MUD player: a line to paste, from a bookmark to the nearest bank
  amaze map.dat home --end name:bank --shortest --format mudlet
  # A map author: the shortest tour of every room, and back
  amaze map.json Hallway --visit-all --return --shortest

Exit codes: 0 a route, 1 no route exists, 2 bad input or usage, 3 gave up.";

/// Print a route that collects the objects (the default command)
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The map's file, or - for standard input
    map: PathBuf,

    #[command(flatten)]
    quest: QuestArgs,

    #[command(flatten)]
    solver: SolverArgs,

    /// How to print the route
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = OUTPUT)]
    format: Format,

    #[command(flatten)]
    wording: WordingArgs,
}

pub(super) fn run(args: &Args) -> Outcome {
    let wording = args.wording.wording()?;
    let file = args.quest.load_map(&args.map, None)?;
    let problem = args.quest.problem(&args.map, &file)?;
    let route = args.solver.solve(&problem).map_err(|it| it.on(&file))?;
    let printing = Printing::new(&route, args.format, wording).map_err(Failure::bad_input)?;
    print(|out| printing.write(out))?;
    printing.cautions().into_iter().for_each(note);
    if args.format == Format::Moves && !route.actions().is_empty() {
        let actions = counted(route.actions().len(), "action");
        warn(format_args!(
            "the moves leave out {actions}; --format commands has all there is to type"
        ));
    }
    warn_of_empty_quest(&route, args.quest.end.is_some());
    report(&file, &problem, &route);
    Ok(Exit::Success)
}

fn warn_of_empty_quest(route: &Route<'_>, has_end: bool) {
    let has_purpose = route.moves() > 0
        || route.has_won()
        || !route.achievements().is_empty()
        || !route.skipped().is_empty();
    let (map, puzzles) = (route.map(), route.map().puzzles());
    match map.object_indices().len() {
        _ if has_purpose => {}
        _ if has_end => note("no move is needed, as the route may end where it starts"),
        _ if puzzles.has_ending() => warn("nothing to do; give --win, --do TASK or some objects"),
        _ if !puzzles.offers.is_empty() => warn("nothing to do; give --do TASK or some objects"),
        0 => warn("the map has no objects; --visit and --visit-all go to rooms instead"),
        _ => warn("nothing to collect; name some objects, or give --all"),
    }
}
