//! With a few dozen groups of copies, either the search over subsets or the programme may be far
//! the quicker. So each try of the one runs beside as much work of the other.

use super::portfolio::Prover;
use super::subsets::Subsets;
use super::table::Order;
use crate::solve::monitor::{Monitor, Progress};

/// Ends with a proof, when the monitor says so, or when the subsets have run out of memory.
pub(super) fn run(
    mut subsets: Subsets<'_>,
    prover: &mut impl Prover,
    best: &mut Order,
    monitor: &Monitor<'_>,
) {
    while !monitor.has_proven(best.cost)
        && let Some(work) = subsets.next_work()
    {
        monitor.found_route(best.cost);
        // Once the route in hand is proven, neither can find a better. So it makes no difference
        // to the outcome when the other one stops.
        let is_over = |progress: Progress| {
            monitor.found_bound(progress.lower_bound as i64);
            monitor.has_proven(best.cost) || monitor.should_stop()
        };
        let shared = Monitor::new(&is_over);
        let prove = || {
            let found = prover.advance(best, work, &shared);
            monitor.found_bound(prover.bound());
            found
        };
        let search = || {
            let found = subsets.try_next(best, &shared);
            monitor.found_bound(shared.lower_bound() as i64);
            found
        };
        let found = rayon::join(search, prove);
        if monitor.has_stopped() {
            return;
        }
        best.improve(found.0);
        best.improve(found.1);
    }
}
