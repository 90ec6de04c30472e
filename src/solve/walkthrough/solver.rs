//! From a problem to its walkthrough, or to the reason why there is none.

use rustc_hash::FxHashSet;

use super::attempt::attempt;
use super::blame::blame;
use super::polish::polish;
use super::skip::most_that_can_be_done;
use super::standing::{Aim, Standing};
use super::tidy::tidy;
use crate::problem::{Obstacles, Problem, Reach, Route, Target};
use crate::solve::RouteError;
use crate::solve::monitor::Monitor;
use crate::text::list;

pub(in crate::solve) fn solve<'m>(
    problem: &Problem<'m>,
    aim: Aim,
    monitor: &Monitor<'_>,
) -> Result<Route<'m>, RouteError> {
    let within_reach = targets_within_reach(problem)?;
    if !problem.may_skip {
        return walkthrough(problem, Standing::default(), aim, monitor);
    }
    let (kept, standing) = most_that_can_be_done(problem, &within_reach, monitor);
    let is_kept: FxHashSet<Target> = kept.iter().copied().collect();
    let skipped =
        Vec::from_iter(problem.targets().iter().copied().filter(|it| !is_kept.contains(it)));
    Ok(walkthrough(&problem.with_targets(kept), standing, aim, monitor)?.skipping(&skipped))
}

fn walkthrough<'m>(
    problem: &Problem<'m>,
    standing: Standing,
    aim: Aim,
    monitor: &Monitor<'_>,
) -> Result<Route<'m>, RouteError> {
    let mut standing = attempt(problem, standing, aim, monitor);
    if standing.is_hopeless() {
        return Err(blame(problem));
    }
    if aim != Aim::Proof {
        polish(problem, &mut standing, monitor);
    }
    let failure = if standing.is_too_long { RouteError::TooLong } else { RouteError::GaveUp };
    let script = standing.best.ok_or(failure)?;
    let route = problem.walkthrough(&tidy(problem, script.turns))?;
    Ok(if aim == Aim::Proof { route.bounded_by(standing.bound) } else { route })
}

/// Fails if a lock that nothing opens keeps the player from what may not be skipped.
fn targets_within_reach(problem: &Problem<'_>) -> Result<Vec<Target>, RouteError> {
    let reach = Reach::new(problem);
    let why = |target| Obstacles::new(&reach).explain(target);
    let mut ends = problem.end_rooms().iter().copied().map(Target::Visit);
    if let Some(end) = ends.clone().next().filter(|_| !ends.any(|end| reach.has(end))) {
        return Err(RouteError::EndUnreachable(format!("the end cannot be reached: {}", why(end))));
    }
    if problem.must_win && !reach.can_win() {
        let why = Obstacles::new(&reach).explain_loss();
        return Err(RouteError::EndUnreachable(format!("the game cannot be won: {why}")));
    }
    let obstacle = |&target: &Target| match (target, problem.deliver_to) {
        (Target::Collect(object), Some(room)) if problem.map.holders(object).contains(&room) => {
            None
        }
        (Target::Collect(_), Some(room)) if !can_deliver(problem, &reach) => {
            Some(Target::Visit(room))
        }
        _ => Some(target).filter(|&it| !reach.has(it)),
    };
    let mut lost = problem.targets().iter().filter_map(obstacle).filter(|_| !problem.may_skip);
    let Some(first) = lost.next() else {
        return Ok(problem.targets().iter().copied().filter(|it| obstacle(it).is_none()).collect());
    };
    let others = Vec::from_iter(lost.filter(|&it| it != first));
    Err(RouteError::Unreachable(match others.is_empty() {
        true => why(first),
        false => {
            let names = list(others.iter().map(|it| problem.mention(*it)), "or");
            format!("{}. Nor can the player get to {names}", why(first))
        }
    }))
}

/// A task may send things to a room that the player cannot enter.
fn can_deliver(problem: &Problem<'_>, reach: &Reach<'_>) -> bool {
    problem.deliver_to.is_some_and(|room| reach.has(Target::Visit(room)))
        || problem.map.puzzles().offers.iter().any(|terms| terms.drops_in == problem.deliver_to)
}
