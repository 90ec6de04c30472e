//! Proves a whole sweep, as the portfolio asks.

use super::blocks::Blocks;
use super::edges::edges;
use super::legs::Legs;
use super::walks::Walks;
use crate::solve::monitor::Monitor;
use crate::solve::tour::portfolio::Prover;
use crate::solve::tour::table::Order;

pub(in crate::solve::tour) struct SweepProver<'l> {
    walks: Walks<'l>,
    fixed_cost: i64,
    blocks: Blocks,
    /// The cost of the latest order that the blocks have been offered.
    offered: i64,
}

impl<'l> SweepProver<'l> {
    pub(in crate::solve::tour) fn new(legs: &'l Legs) -> Self {
        let blocks = Blocks::new(legs.node_count(), &edges(legs));
        Self { walks: Walks::new(legs), fixed_cost: legs.fixed_cost, blocks, offered: i64::MAX }
    }
}

impl Prover for SweepProver<'_> {
    fn advance(&mut self, best: &Order, work: usize, monitor: &Monitor<'_>) -> Option<Order> {
        if monitor.should_stop() {
            return None;
        } else if best.cost < self.offered {
            self.offered = self.fixed_cost + self.blocks.offer(&self.walks.steps(&best.stops));
        }
        self.blocks.advance(work, monitor);
        (self.fixed_cost + self.blocks.cost() < best.cost)
            .then(|| self.walks.order(&self.blocks.best()))
    }

    fn bound(&self) -> i64 {
        self.fixed_cost + self.blocks.bound()
    }

    fn widen(&mut self) -> usize {
        self.blocks.widen()
    }
}
