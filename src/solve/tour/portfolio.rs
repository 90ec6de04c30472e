//! Runs an improver and a prover side by side until they meet.
//!
//! They work in turns of a fixed amount of counted work, and only hear from each other between
//! turns. So the outcome depends on neither the clock nor the number of cores.

use super::stops::Stop;
use super::table::Order;
use crate::graph::Lists;
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{
    IMPROVER_PATIENCE, PROVING_PER_SETTLED_IMPROVING, TURN, TURN_PER_STOP, WARM_UP_PER_STOP,
    WARM_UP_TURNS,
};

pub(super) trait Improver: Send {
    /// Works for about `work` nanoseconds, and returns the best order that it has now.
    fn advance(&mut self, best: &Order, work: usize) -> Option<Order>;

    /// From now on, tries these legs out of each stop, and not the cheapest.
    fn guide(&mut self, _legs: &Lists<Stop>) {}
}

pub(super) trait Prover: Send {
    /// Works for about `work` nanoseconds on each of its cores. Returns an order better than `best`
    /// if it meets one.
    fn advance(&mut self, best: &Order, work: usize, monitor: &Monitor<'_>) -> Option<Order>;

    /// A cost that no route can go below.
    fn bound(&self) -> i64;

    /// Lets the next turns use more cores if there is work for them, and says how many.
    fn widen(&mut self) -> usize;

    /// For each stop, the legs likeliest to be in a shortest tour, once that is known.
    fn promising_legs(&self) -> Option<Lists<Stop>> {
        None
    }
}

/// Gives the improver a few turns alone, so that the prover has a fair order to start from.
pub(super) fn warm_up(improver: &mut impl Improver, best: &mut Order) {
    for _ in 0..WARM_UP_TURNS {
        best.improve(improver.advance(best, WARM_UP_PER_STOP * best.stops.len()));
    }
}

pub(super) fn run(
    mut improver: impl Improver,
    mut prover: impl Prover,
    best: &mut Order,
    monitor: &Monitor<'_>,
) {
    let longest_turn = TURN.1.max(TURN_PER_STOP.1 * best.stops.len());
    let (mut turn, mut is_guided) = (TURN.0.max(TURN_PER_STOP.0 * best.stops.len()), false);
    let (mut improver_work, mut work_at_best) = (0, 0);
    while !monitor.has_proven(best.cost) {
        monitor.found_route(best.cost);
        // The longer the improver took over the best route, the longer it may go on without a better.
        let is_settled =
            improver_work > IMPROVER_PATIENCE * best.stops.len().pow(2) + 2 * work_at_best;
        let improving = match if is_settled { prover.widen() } else { 1 } {
            // An easy proof has its route at once, and should not wait for the improver.
            1 if 2 * turn < TURN.1 => turn / 2,
            1 => turn,
            cores => cores * turn / PROVING_PER_SETTLED_IMPROVING,
        };
        let found = rayon::join(
            || prover.advance(best, turn, monitor),
            || improver.advance(best, improving),
        );
        if monitor.has_stopped() || monitor.should_stop() {
            // A turn that was cut short must not end in a proof: its route would depend on when.
            let is_unproven = |order: &Order| !monitor.has_proven(order.cost);
            best.improve(found.0.filter(is_unproven));
            best.improve(found.1.filter(is_unproven));
            return;
        }
        improver_work += improving;
        if best.improve(found.0) | best.improve(found.1) {
            work_at_best = improver_work;
        }
        monitor.found_bound(prover.bound());
        if !is_guided && let Some(legs) = prover.promising_legs() {
            improver.guide(&legs);
            is_guided = true;
        }
        turn = (turn + turn / 8).min(longest_turn);
    }
}
