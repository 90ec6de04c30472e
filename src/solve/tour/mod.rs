//! The cheapest route, with proof, where the targets can be done in any order.
//!
//! The problem is first boiled down to [`stops`]. [`solve_stops`] then chooses among the methods,
//! each of which has a file of its own.

mod dead_ends;
mod distances;
mod improve;
mod layers;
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
use super::collector::nearest_first;
use super::monitor::Monitor;
use super::plan::Plan;
use super::tuning::{
    FEW_GROUPS, MOST_ROOMS_IN_A_QUICK_TABLE, MOST_STOPS_IN_A_TABLE, STOPS_WORTH_A_FALLBACK,
    WORK_BEFORE_SUBSETS,
};
use crate::problem::{Problem, Route};
use distances::Distances;
use improve::Improver;
use stops::{Stop, Stops};
use table::{Order, Table};

pub(super) fn solve<'m>(
    problem: &Problem<'m>,
    monitor: &Monitor<'_>,
) -> Result<Route<'m>, RouteError> {
    let route = solve_stops(&Stops::new(&Plan::new(problem)?), monitor)?;
    Ok(route.bounded_by(monitor.lower_bound()))
}

/// Chooses a method, which leaves its lower bound with the monitor.
fn solve_stops<'m>(stops: &Stops<'m, '_>, monitor: &Monitor<'_>) -> Result<Route<'m>, RouteError> {
    if stops.groups.len() == 0 {
        let route = stops.route(&[], |_, _| None)?;
        monitor.found_bound(route.cost() as i64);
        return Ok(route);
    }
    if layers::suits(stops) {
        let Some((order, cost)) = layers::solve(stops, monitor) else {
            return nearest_first(stops.plan);
        };
        monitor.found_bound(cost);
        return stops.route(&order, |_, _| None);
    }
    let mut fallback = None;
    if stops.rooms.len() > STOPS_WORTH_A_FALLBACK {
        let route = solve_without_table(stops, fallback_kicks(stops), monitor)?;
        if route.cost() == monitor.lower_bound() || stops.rooms.len() > MOST_STOPS_IN_A_TABLE {
            return Ok(route);
        }
        fallback = Some(route);
    }
    let Some(distances) = Distances::measure(stops, monitor) else {
        return fallback.map_or_else(|| nearest_first(stops.plan), Ok);
    };
    let first = fallback.and_then(|route| stops.order_along(&route));
    let best =
        solve_table(&distances.table, first.unwrap_or_else(|| stops.walkable_order()), monitor);
    stops.route(&best.stops, |from, to| distances.way(stops, from, to))
}

/// How long to work without a table: for ever if none can follow, and not at all if one soon will.
fn fallback_kicks(stops: &Stops<'_, '_>) -> usize {
    match stops.rooms.len() {
        count if count > MOST_STOPS_IN_A_TABLE => usize::MAX,
        count if count * stops.open.count_ones(..) > MOST_ROOMS_IN_A_QUICK_TABLE => count,
        _ => 0,
    }
}

fn solve_table(table: &Table, walkable: Vec<Stop>, monitor: &Monitor<'_>) -> Order {
    let mut best = table.order(walkable).expect("the first order can be walked");
    if subsets::suits(table) {
        if table.groups.len() > FEW_GROUPS {
            let found = Improver::new(table, &best).advance(&best, WORK_BEFORE_SUBSETS);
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
        rayon::join(|| nearest_first(stops.plan), || spanning::lower_bound(stops));
    let greedy = greedy?;
    monitor.found_bound(bound);
    monitor.found_route(greedy.cost() as i64);
    Ok(match kicks == 0 || greedy.cost() as i64 == bound {
        true => greedy,
        false => nearby::improve(stops, greedy, kicks, monitor),
    })
}
