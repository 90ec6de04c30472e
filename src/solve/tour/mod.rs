//! The cheapest route, with proof.
//!
//! The errand is first boiled down to [`stops`]. [`solve`] then chooses among the methods, each
//! of which has a file of its own.

mod dead_ends;
mod distances;
mod improve;
mod layers;
mod monitor;
mod nearby;
mod portfolio;
mod prove;
mod spanning;
mod stops;
mod subsets;
mod table;
#[cfg(test)]
mod tests;

use super::RouteError;
use super::depth_first::nearest_first;
use super::plan::Plan;
use crate::map::Map;
use crate::problem::{Quest, Route};
use distances::Distances;
use improve::Improver;
use monitor::Monitor;
pub use monitor::Progress;
use stops::{Stop, Stops};
use table::{Order, Table};

/// A table of this many stops takes 100 MB.
const MOST_STOPS_IN_A_TABLE: usize = 5_000;
/// With more stops, a time limit may come before the table has given a fair route or any bound.
const STOPS_WORTH_A_STOPGAP: usize = 32;
/// If a table's searches visit more rooms, they take seconds, so the fallback is improved first.
const MOST_ROOMS_IN_A_QUICK_SURVEY: usize = 100_000_000;

/// Finds a cheapest route and proves it, or returns the best so far once `should_stop` says so.
///
/// `should_stop` is asked every few milliseconds, from any thread. With hundreds of objects a
/// proof can take longer than anyone would wait, so it should say yes in the end.
/// [`Route::lower_bound`] and [`Route::is_optimal`] are true statements either way, and a search
/// that ends in a proof always gives the same route. It runs on rayon's current thread pool.
///
/// ```
/// use std::time::{Duration, Instant};
/// use amazeingly::{MapFile, Quest, shortest};
///
/// // Shed <-> Yard <-> Hall <-> Attic
/// let file = MapFile::parse(br#"[
///     {"id": 1, "name": "Shed", "east": 2, "objects": ["Rope"]},
///     {"id": 2, "name": "Yard", "west": 1, "east": 3},
///     {"id": 3, "name": "Hall", "west": 2, "up": 4},
///     {"id": 4, "name": "Attic", "down": 3, "objects": ["Lamp"]}
/// ]"#)?;
/// let deadline = Instant::now() + Duration::from_secs(10);
/// let route = shortest(&file.map, &Quest::new("Hall").collect_all(), |_| Instant::now() > deadline)?;
/// assert_eq!((route.moves(), route.is_optimal()), (4, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shortest<'m>(
    map: &'m Map,
    quest: &Quest,
    should_stop: impl Fn(Progress) -> bool + Sync,
) -> Result<Route<'m>, RouteError> {
    let plan = Plan::new(map, quest)?;
    let monitor = Monitor::new(&should_stop);
    let mut route = solve(&Stops::new(map, &plan), &monitor)?;
    debug_assert!(monitor.lower_bound() <= route.cost);
    // A bound above a real route could only be a bug, and must not pass for a proof.
    route.lower_bound =
        Some(monitor.lower_bound()).filter(|&bound| bound <= route.cost).or(Some(0));
    Ok(route)
}

/// Chooses a method, which leaves its lower bound with the monitor.
fn solve<'m>(stops: &Stops<'m, '_>, monitor: &Monitor<'_>) -> Result<Route<'m>, RouteError> {
    if stops.groups.len() == 0 {
        let route = stops.route(&[], |_, _| None)?;
        monitor.found_bound(route.cost as i64);
        return Ok(route);
    }
    if layers::suits(stops) {
        let Some((order, cost)) = layers::solve(stops, monitor) else {
            return nearest_first(stops.map, stops.plan);
        };
        monitor.found_bound(cost);
        return stops.route(&order, |_, _| None);
    }
    let mut fallback = None;
    if stops.rooms.len() > STOPS_WORTH_A_STOPGAP {
        let route = solve_without_table(stops, fallback_kicks(stops), monitor)?;
        if route.cost == monitor.lower_bound() || stops.rooms.len() > MOST_STOPS_IN_A_TABLE {
            return Ok(route);
        }
        fallback = Some(route);
    }
    let Some(distances) = Distances::measure(stops, monitor) else {
        return fallback.map_or_else(|| nearest_first(stops.map, stops.plan), Ok);
    };
    let first = fallback.and_then(|route| stops.order_along(&route));
    let best =
        solve_table(&distances.table, first.unwrap_or_else(|| stops.walkable_order()), monitor);
    stops.route(&best.stops, |from, to| distances.way(stops.graph(), from, to))
}

/// How long to work without a table: for ever if none can follow, and not at all if one soon will.
fn fallback_kicks(stops: &Stops<'_, '_>) -> usize {
    match stops.rooms.len() {
        count if count > MOST_STOPS_IN_A_TABLE => usize::MAX,
        count if count * stops.open.count_ones(..) > MOST_ROOMS_IN_A_QUICK_SURVEY => count,
        _ => 0,
    }
}

fn solve_table(table: &Table, walkable: Vec<Stop>, monitor: &Monitor<'_>) -> Order {
    let mut best = table.order(walkable).expect("the first order can be walked");
    if subsets::suits(table) {
        if table.groups.len() > subsets::FEW_GROUPS {
            // A good route to beat spares the exact search most of its states.
            let found = Improver::new(table, &best).advance(&best, 2_000_000);
            best.improve(found);
        }
        monitor.found_route(best.cost);
        if subsets::solve(table, &mut best, monitor).is_some() {
            return best;
        }
    }
    portfolio::run(table, &mut best, monitor);
    best
}

fn solve_without_table<'m>(
    stops: &Stops<'m, '_>,
    kicks: usize,
    monitor: &Monitor<'_>,
) -> Result<Route<'m>, RouteError> {
    let (greedy, bound) =
        rayon::join(|| nearest_first(stops.map, stops.plan), || spanning::lower_bound(stops));
    let greedy = greedy?;
    monitor.found_bound(bound);
    monitor.found_route(greedy.cost as i64);
    Ok(match kicks == 0 || greedy.cost as i64 == bound {
        true => greedy,
        false => nearby::improve(stops, greedy, kicks, monitor),
    })
}
