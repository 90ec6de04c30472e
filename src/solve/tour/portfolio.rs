//! Runs the improver and the prover side by side until they meet.
//!
//! They work in turns of a fixed amount of counted work, and only hear from each other between
//! turns. So the outcome depends on neither the clock nor the number of cores.

use super::improve::Improver;
use super::prove::Prover;
use super::table::{Order, Table};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{
    HOPELESS_PROVER_SLOWDOWN, IMPROVER_PATIENCE, MOST_NODES_TO_PROVE, SETTLED_IMPROVER_SLOWDOWN,
    TURN, WARM_UP_PER_NODE, WARM_UP_TURNS,
};

pub(super) fn run(table: &Table, best: &mut Order, monitor: &Monitor<'_>) {
    let mut improver = Improver::new(table, best);
    for _ in 0..WARM_UP_TURNS {
        let found = improver.advance(best, WARM_UP_PER_NODE * table.size);
        best.improve(found);
    }
    let mut prover = Prover::new(table, best);
    let (mut turn, mut is_guided) = (TURN.0, table.has_choices());
    let mut fruitless_work = 0;
    while (monitor.lower_bound() as i64) < best.cost {
        monitor.found_route(best.cost);
        let is_hopeless = table.size > MOST_NODES_TO_PROVE && prover.is_branching();
        // With copies a proof is unlikely, and a better route may still come late.
        let is_settled =
            fruitless_work > IMPROVER_PATIENCE && prover.is_branching() && !table.has_choices();
        let (proving, improving) = if is_hopeless {
            (turn / HOPELESS_PROVER_SLOWDOWN, turn)
        } else if is_settled {
            prover.widen();
            (turn, turn / SETTLED_IMPROVER_SLOWDOWN)
        } else {
            (turn, turn)
        };
        let found = rayon::join(
            || prover.advance(best, proving, monitor),
            || improver.advance(best, improving),
        );
        // A turn that was cut short is dropped: a proof must not depend on when that happened.
        if monitor.has_stopped() || monitor.should_stop() {
            return;
        }
        let has_improved = best.improve(found.0) | best.improve(found.1);
        fruitless_work = if has_improved { 0 } else { fruitless_work + turn };
        monitor.found_bound(prover.bound());
        if !is_guided && let Some(legs) = prover.promising_legs() {
            improver.guide(&legs);
            is_guided = true;
        }
        turn = (turn + turn / 8).min(TURN.1);
    }
}
