//! Improves the route, widens the beam and refines the bound, round after round, until they meet.
//!
//! Each round has twice the work of the last. Nothing depends on timing, so a proof always comes
//! with the same route.

use super::beam::Beam;
use super::bound::{Refiner, Relaxed, Trips};
use super::game::{Engine, State};
use super::hunter::Hunter;
use super::improver::Improver;
use super::standing::{Aim, Standing};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{
    FIRST_ROUND_WORK, HOPELESS_BOUND, IMPROVER_SPEEDUP, WIDEST_BEAM, WORK_OF_A_LATE_ROUND,
};

pub(super) fn search(
    relaxed: &Relaxed<'_>,
    aim: Aim,
    standing: &mut Standing,
    monitor: &Monitor<'_>,
) {
    let is_over = |standing: &Standing| standing.meets(aim) || monitor.should_stop();
    if is_over(standing) {
        return;
    }
    let (engine, mut trips) = (Engine::exact(relaxed.game), Trips::new(relaxed.game));
    let (mut refiner, mut hunter) = (Refiner::new(relaxed), Hunter::default());
    let [mut improver, mut rival] = [0, 1].map(|seed| Improver::new(&engine, relaxed, seed));
    if let (Aim::Proof, Some(trips)) = (aim, &mut trips) {
        trips.tabulate(monitor);
    }
    let (mut effort, mut width, mut total) = (FIRST_ROUND_WORK, 1, 0);
    loop {
        let (table, ceiling) = (refiner.table.clone(), standing.ceiling());
        let estimate = |state: &State| {
            let by_table = table.as_ref().map_or(Some(0), |it| it.estimate(state))?;
            Some(by_table.max(trips.as_ref().map_or(0, |it| it.estimate(state))))
        };
        let beam = Beam { relaxed, estimate: &estimate, monitor, width, ceiling };
        let extra = extra_work_on_routes(standing, effort);
        let mut rivals_standing = standing.clone();
        let (hunt, ()) = rayon::join(
            || {
                improver.improve(standing, effort + extra, monitor);
                hunter.hunt(beam, standing)
            },
            || {
                refiner.refine(ceiling, effort, monitor);
                if extra > 0 {
                    rival.improve(&mut rivals_standing, extra, monitor);
                }
            },
        );
        rivals_standing.best.into_iter().for_each(|script| standing.offer(script));
        standing.raise(refiner.bound);
        standing.report(monitor);
        total += hunt.work.max(effort);
        let is_spent = matches!(aim, Aim::AnyRoute(most) if total > most);
        if is_over(standing) || is_spent || (hunt.is_out_of_memory && refiner.is_finished()) {
            return;
        }
        effort = (2 * effort).max(refiner.last_work);
        if !hunt.is_out_of_memory {
            let fitting = (width as f64 * effort as f64 / hunt.work.max(1) as f64) as usize;
            width = fitting.clamp(width + width.div_ceil(4), 8 * width).min(WIDEST_BEAM);
        }
    }
}

/// While a proof is far off, both cores are better spent on the route.
fn extra_work_on_routes(standing: &Standing, effort: u64) -> u64 {
    let is_far_off = (standing.bound as f64) < HOPELESS_BOUND * standing.ceiling() as f64;
    if is_far_off && effort >= WORK_OF_A_LATE_ROUND { IMPROVER_SPEEDUP * effort } else { 0 }
}
