//! Tries each method in turn, the cheapest first, until the aim is met.

use super::bound::{Outlook, Relaxed, tightened};
use super::game::{Engine, Game};
use super::open_tour::OpenTour;
use super::search::search;
use super::standing::{Aim, Standing};
use super::walker::Walker;
use crate::problem::Problem;
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{MOST_PROBES, MOST_ROOMS_PROBED, WORK_OF_A_PROBE};

pub(super) fn attempt(
    problem: &Problem<'_>,
    mut standing: Standing,
    aim: Aim,
    monitor: &Monitor<'_>,
) -> Standing {
    if standing.meets(aim) {
        return standing;
    }
    let whole = Game::new(problem);
    if standing.best.is_none() {
        let (engine, relaxed) = (Engine::exact(&whole), Relaxed::new(&whole));
        let mut walker = Walker::new(&engine, &relaxed);
        standing.best = walker.script(&[], || monitor.should_stop());
        standing.is_too_long = walker.is_too_long;
    }
    standing.report(monitor);
    let is_too_late = || standing.best.is_some() && monitor.should_stop();
    if standing.meets(aim) || is_too_late() {
        return standing;
    }
    let game = &whole.condensed(is_too_late).unwrap_or(whole);
    if is_too_late() {
        return standing;
    }
    let (engine, relaxed) = (Engine::exact(game), tightened(game));
    if Outlook::new(&relaxed).is_hopeless() {
        standing.raise(u64::MAX);
        return standing;
    }
    if let Some(tour) = OpenTour::new(&relaxed) {
        tour.solve(&mut Walker::new(&engine, &relaxed), aim, &mut standing, monitor);
    }
    if standing.best.is_none() && aim == Aim::Proof {
        // However short the time, an easy game gets a route.
        search(&relaxed, Aim::AnyRoute(WORK_OF_A_PROBE), &mut standing, &Monitor::new(&|_| false));
    }
    search(&relaxed, aim, &mut standing, monitor);
    standing
}

/// How many parts of a quest may be probed.
pub(super) fn most_probes(problem: &Problem<'_>) -> usize {
    (MOST_ROOMS_PROBED / problem.map.room_count()).clamp(4, MOST_PROBES)
}

/// A short search for any route, which leaves the harder cases undecided.
pub(super) fn probe(problem: &Problem<'_>) -> Standing {
    let aim = Aim::AnyRoute(WORK_OF_A_PROBE);
    attempt(problem, Standing::default(), aim, &Monitor::new(&|_| false))
}
