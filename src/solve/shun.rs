//! Routes that enter shunned rooms as seldom as they can, and are then cheapest.
//!
//! Mostly none need be entered, and walling them off is all it takes. Otherwise each entry gets a
//! toll that no detour can outweigh, and the solvers find a cheapest route as ever.
//!
//! The depth-first solver then does not explore. It gets a thousand checks of the clock, which
//! proves the fewest entries for a few targets, and its best route is taken.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::dispatch::{Solver, solve_as_given};
use super::tuning::{DEAREST_DETOUR_OF_A_WALKTHROUGH, POLLS_FOR_FEWEST_ENTRIES};
use super::{Progress, RouteError};
use crate::problem::{Problem, Route};

pub(super) fn solve<'m>(
    problem: &Problem<'m>,
    solver: Solver<'_>,
) -> Result<Route<'m>, RouteError> {
    let must_enter = match solve_as_given(&walled_off(problem), solver) {
        Ok(route) => return Ok(route),
        Err(error) => error.proves_no_route(),
    };
    let Solver::Shortest(should_stop) = solver else {
        // Exploring would wander into them, so the fewest are looked for, but not for long.
        let polls = AtomicUsize::new(0);
        let has_had_long_enough = |_| polls.fetch_add(1, Relaxed) > POLLS_FOR_FEWEST_ENTRIES;
        return match with_tolls(problem, must_enter, &has_had_long_enough) {
            Ok(route) => Ok(route.without_bound()),
            Err(_) => Ok(solve_as_given(problem, solver)?.noting_shunned(problem)),
        };
    };
    with_tolls(problem, must_enter, should_stop)
}

/// The problem with no way into a shunned room, and nothing to be skipped for that.
pub(super) fn walled_off<'m>(problem: &Problem<'m>) -> Problem<'m> {
    let mut walled = problem.clone();
    walled.may_skip = false;
    match problem.is_walkthrough {
        // A task can send the player into one, who must then get out again.
        true => walled
            .close(problem.graph().door_indices().filter(|&door| problem.enters_shunned(door))),
        false => walled.wall_off(&problem.shunned),
    }
    walled
}

fn with_tolls<'m>(
    problem: &Problem<'m>,
    must_enter: bool,
    should_stop: &(dyn Fn(Progress) -> bool + Sync),
) -> Result<Route<'m>, RouteError> {
    // A route crosses the map at most once for each target, and once for the end.
    let dearest_route = match problem.is_walkthrough {
        true => DEAREST_DETOUR_OF_A_WALKTHROUGH,
        false => problem.graph().dearest_way() * (problem.targets().len() as u64 + 1),
    };
    let (map, toll) = problem.map.with_toll(|door| problem.enters_shunned(door), dearest_route + 1);
    let without_tolls = |Progress { cost, lower_bound }| {
        let tolls = cost.unwrap_or(0) / toll.max(1) * toll;
        Progress { cost: cost.map(|it| it - tolls), lower_bound: lower_bound.saturating_sub(tolls) }
    };
    let should_stop = |progress| should_stop(without_tolls(progress));
    let tolled = solve_as_given(&problem.on_twin(&map), Solver::Shortest(&should_stop))?;
    let route = problem.retrace(&tolled)?.noting_shunned(problem);

    let (entries, bound) = (route.shunned_rooms().len() as u64, tolled.lower_bound().unwrap_or(0));
    let asked_for = route.achievements().iter().filter_map(|it| it.1.visited_room());
    let unavoidable = asked_for.filter(|&room| room != problem.start && problem.is_shunned(room));
    let fewest_possible = match problem.is_walkthrough {
        true => 0,
        false => unavoidable.count() as u64,
    };
    let is_fewest = entries <= fewest_possible.max((must_enter && !problem.may_skip).into())
        || bound.saturating_sub(toll * (entries - 1)) > dearest_route;
    Ok(route.bounded_by(if is_fewest { bound.saturating_sub(toll * entries) } else { 0 }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::solve;
    use crate::testing::adventure::{cheapest_walkthrough, random_adventure};
    use crate::testing::oracle::{Case, random_case};
    use crate::testing::seeded;

    /// More than any route on a random map costs.
    const TOLL: u64 = 10_000;

    fn measure(route: &Route<'_>) -> u64 {
        route.shunned_rooms().len() as u64 * TOLL + route.cost()
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_fewest_are_entered_and_then_the_route_is_cheapest(case in random_case(9), picks: [u8; 3]) {
            let ids = picks.map(|pick| (usize::from(pick) % case.map.room_count()).to_string());
            let mut case: Case = case;
            case.quest = case.quest.clone().shun(&ids);
            let is_shunned = |door| ids.contains(&case.map.id(case.map.destination(door)).to_string());
            let best = case.optimum_with(|door| if is_shunned(door) { TOLL } else { 0 });
            let problem = case.problem();
            let explored = solve(&problem, Solver::DepthFirst);
            match solve(&problem, Solver::Shortest(&|_| false)) {
                Ok(route) => {
                    case.assert_valid(&route);
                    prop_assert_eq!((Some(measure(&route)), route.is_optimal()), (best, true));
                    let explored = explored.unwrap();
                    case.assert_valid(&explored);
                    prop_assert_eq!(explored.shunned_rooms().len(), route.shunned_rooms().len());
                    prop_assert_eq!(explored.lower_bound(), None);
                }
                Err(error) => prop_assert!(best.is_none() && error.proves_no_route() && explored.is_err()),
            }
        }

        #[test]
        fn so_it_is_in_a_walkthrough(seed: u64, pick: usize) {
            let (map, quest) = random_adventure(seed);
            let id = map.rooms().nth(pick % map.room_count()).unwrap().id().to_string();
            let Ok(problem) = Problem::new(&map, &quest.shun([id])) else { return Ok(()) };
            let (tolled, _) = map.with_toll(|door| problem.enters_shunned(door), TOLL);
            let Ok(best) = cheapest_walkthrough(&problem.on_twin(&tolled)) else { return Ok(()) };
            let found = solve(&problem, Solver::Shortest(&|_| false)).ok();
            prop_assert_eq!(found.map(|it| (measure(&it), it.is_optimal())), best.map(|it| (it, true)));
        }
    }
}
