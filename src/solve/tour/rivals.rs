//! Two improvers, of which each turn goes to the one that has lately gained more for its work.

use super::portfolio::Improver;
use super::table::Order;
use crate::solve::tuning::{HEAD_START_PER_STOP, RECENT_SHARE, WORK_PER_RIVAL_WORK};

pub(super) struct Rivals<A, B> {
    improvers: (A, B),
    rates: [Rate; 2],
}

impl<A, B> Rivals<A, B> {
    /// The first has a head start.
    pub(super) fn new(first: A, second: B) -> Self {
        Self { improvers: (first, second), rates: [Rate::default(); 2] }
    }
}

impl<A: Improver, B: Improver> Improver for Rivals<A, B> {
    fn advance(&mut self, best: &Order, work: usize) -> Option<Order> {
        let leader = usize::from(self.rates[1].lately() > self.rates[0].lately());
        let [ahead, behind] = [leader, 1 - leader].map(|it| self.rates[it].work);
        let is_other_due =
            ahead > WORK_PER_RIVAL_WORK * behind + HEAD_START_PER_STOP * best.stops.len();
        let chosen = leader ^ usize::from(is_other_due);
        let found = match chosen {
            0 => self.improvers.0.advance(best, work),
            _ => self.improvers.1.advance(best, work),
        };
        self.rates[chosen].note(found.as_ref().map_or(0, |it| best.cost - it.cost), work);
        found
    }
}

/// Gain for work, in which older turns fade.
#[derive(Clone, Copy, Default)]
struct Rate {
    recent_gain: f64,
    recent_work: f64,
    work: usize,
}

impl Rate {
    fn note(&mut self, gain: i64, work: usize) {
        self.work += work;
        let kept = (-(work as f64) / (RECENT_SHARE * self.work.max(1) as f64)).exp2();
        self.recent_gain = kept * self.recent_gain + gain.max(0) as f64;
        self.recent_work = kept * self.recent_work + work as f64;
    }

    fn lately(&self) -> f64 {
        self.recent_gain / self.recent_work.max(1.0)
    }
}
