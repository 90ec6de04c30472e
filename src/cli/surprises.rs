//! What a player would not expect of a route, in a line each.

use indexmap::IndexSet;

use crate::formats::MapFile;
use crate::graph::Search;
use crate::problem::{Problem, Route, Unswept};
use crate::solve::direct_route;
use crate::text::{counted, list, quoted};

/// An exploring route is worth a word once it is this many times as long as it need be...
const MOST_NEEDLESS_FACTOR: u64 = 3;
/// ...and this many moves longer.
const MOST_NEEDLESS_MOVES: usize = 50;

/// Those that take no search to find.
pub(super) fn of_quest(
    file: &MapFile,
    problem: &Problem<'_>,
    route: &Route<'_>,
) -> impl Iterator<Item = String> {
    [unswept_rooms(problem), unread_keys(file, problem, route), shunned_rooms(route)]
        .into_iter()
        .flatten()
}

pub(super) fn all(
    file: &MapFile,
    problem: &Problem<'_>,
    route: &Route<'_>,
) -> impl Iterator<Item = String> {
    let searched = [no_way_back(problem, route), needless_length(problem, route)];
    of_quest(file, problem, route).chain(searched.into_iter().flatten())
}

fn unswept_rooms(problem: &Problem<'_>) -> Option<String> {
    let Unswept { area, rooms, out_of } = problem.unswept.as_deref()?;
    let whole = area.as_deref().map_or("the map".to_owned(), quoted);
    let names = list(rooms.iter().map(|&room| problem.map.mention(room)), "and");
    let count = rooms.len();
    let goals = rooms.iter().map(std::slice::from_ref);
    let cause = problem.map.blame_barriers(problem.start, |door| problem.allows(door), goals);
    let cause = cause.map_or(String::new(), |it| format!("; on the way, {it}"));
    Some(format!(
        "the sweep leaves out {count} of the {out_of} rooms of {whole}, which cannot be reached: {names}{cause}"
    ))
}

/// A quest that is cut down, or has nothing to do, has all but failed.
fn unread_keys(file: &MapFile, problem: &Problem<'_>, route: &Route<'_>) -> Option<String> {
    let is_idle = problem.targets().is_empty() && problem.ends.is_none() && !route.has_won();
    let falls_short = is_idle || problem.unswept.is_some() || !route.skipped().is_empty();
    file.unread_keys.clone().filter(|_| falls_short)
}

fn shunned_rooms(route: &Route<'_>) -> Option<String> {
    let rooms: IndexSet<_> = route.shunned().iter().collect();
    let names = list(rooms.iter().map(|&&room| route.map().mention(room)), "and");
    let times = counted(route.shunned().len(), "time");
    (!rooms.is_empty()).then(|| format!("the route enters a shunned room {times}: {names}"))
}

/// A walkthrough has its own rules for going on, and often ends the game.
fn no_way_back(problem: &Problem<'_>, route: &Route<'_>) -> Option<String> {
    let (map, graph) = (problem.map, problem.graph());
    let end = map.destination(*route.doors().last()?);
    if route.is_walkthrough() || graph.is_known_as_one_component() {
        return None;
    }
    let is_start = |room, _| room == problem.start;
    let is_stranded = Search::default().nearest(graph, [end], |_| true, is_start).is_none();
    let (end, start) = (map.mention(end), map.mention(problem.start));
    is_stranded.then(|| format!("the route ends in {end}, and the map has no way back to {start}"))
}

fn needless_length(problem: &Problem<'_>, route: &Route<'_>) -> Option<String> {
    let is_exploring = route.lower_bound().is_none() && !route.is_walkthrough();
    if !is_exploring || route.moves() <= MOST_NEEDLESS_MOVES {
        return None;
    }
    let direct = direct_route(problem)?;
    let is_needless = route.cost() >= MOST_NEEDLESS_FACTOR * direct.cost()
        && route.moves() > direct.moves() + MOST_NEEDLESS_MOVES;
    let (taken, enough) = (counted(route.moves(), "move"), direct.moves());
    is_needless.then(|| {
        format!(
            "exploring took {taken} where {enough} will do; --shortest finds the shortest route"
        )
    })
}
