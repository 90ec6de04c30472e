//! `amaze route`, which is also what `amaze` does when no command is named.

use std::path::PathBuf;

use super::failure::{Exit, Failure, Outcome};
use super::output::{note, print, warn};
use super::quest::QuestArgs;
use super::solve::{SolverArgs, report};
use super::wording::WordingArgs;
use crate::problem::Route;
use crate::render::{Format, Printing};
use crate::text::counted;

pub(super) const EXAMPLES: &str = "\
Examples:
  amaze map.json 2 Knife \"Potted Plant\"
  amaze map.json \"Dining Room\" --all --shortest --format moves
  amaze map.dat home --end name:bank --shortest --format mudlet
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
