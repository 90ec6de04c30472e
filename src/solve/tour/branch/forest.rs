//! Trees that share the waiting branches, and grow side by side.
//!
//! Their number follows from the number of branches, and they only hear of each other between
//! turns. So the outcome depends on neither the clock nor the number of cores.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::lattice::Lattice;
use super::network::{Network, Solution};
use super::tree::{Branch, Tree};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{
    BRANCHES_DEALT, BRANCHES_PER_TREE, MOST_NODES_IN_KEPT_BASES, MOST_TREES,
};

pub(in crate::solve::tour) struct Forest {
    trees: Vec<Tree>,
    waiting: BinaryHeap<Reverse<Branch>>,
    lattice: Lattice,
}

impl Forest {
    /// No walk of the network may be shorter than `bound`.
    pub(in crate::solve::tour) fn new(network: Network, bound: i64) -> Self {
        let lattice = Lattice::of(&network);
        let waiting = BinaryHeap::from([Reverse(Branch::root(bound))]);
        Self { trees: vec![Tree::new(network, lattice)], waiting, lattice }
    }

    pub(in crate::solve::tour) fn is_finished(&self) -> bool {
        self.open_branches().next().is_none()
    }

    /// The current branches, and the best that waits.
    fn open_branches(&self) -> impl Iterator<Item = &Branch> {
        let current = self.trees.iter().filter_map(|tree| tree.current.as_ref());
        current.chain(self.waiting.peek().map(|branch| &branch.0))
    }

    /// A length that no walk under `to_beat` can go below, or `to_beat` if there is none.
    pub(in crate::solve::tour) fn bound(&self, to_beat: i64) -> i64 {
        self.lattice.at_least(self.least_bound().saturating_add(999).div_euclid(1000)).min(to_beat)
    }

    fn least_bound(&self) -> i64 {
        let abandoned = self.trees.iter().map(|tree| tree.abandoned);
        self.open_branches().map(|it| it.bound).chain(abandoned).min().unwrap_or(i64::MAX)
    }

    pub(in crate::solve::tour) fn tree_count(&self) -> usize {
        self.trees.len()
    }

    /// Doubles the trees if there are branches enough to keep them busy.
    pub(in crate::solve::tour) fn widen(&mut self) {
        let count = self.trees.len();
        if count < MOST_TREES && self.waiting.len() > BRANCHES_PER_TREE * (count - 1) {
            self.trees.extend_from_within(..);
            self.trees[count..].iter_mut().for_each(|tree| tree.current = None);
        }
    }

    /// Goes back to the root once a better walk has halved its gap. More cuts then pay there, and
    /// rule out more for every branch.
    fn restart_if_due(&mut self, to_beat: i64) {
        let gap = |root: &Branch, cutoff: i64| cutoff.saturating_mul(1000) - root.bound;
        let is_due = |(root, cutoff): &mut (Branch, i64)| {
            2 * gap(root, self.lattice.under(to_beat)) < gap(root, *cutoff)
        };
        if let Some((mut root, _)) = self.trees[0].root.take_if(is_due) {
            root.bound = self.least_bound();
            self.trees.truncate(1);
            self.trees[0].current = None;
            self.waiting = BinaryHeap::from([Reverse(root)]);
        }
    }

    /// Gives each tree about `work` nanoseconds, on walks under `to_beat`. Returns the best walk
    /// that any met, and the most work that any did.
    pub(in crate::solve::tour) fn advance(
        &mut self,
        to_beat: i64,
        work: usize,
        monitor: &Monitor<'_>,
    ) -> (Option<Solution>, usize) {
        self.restart_if_due(to_beat);
        let may_keep_bases =
            self.waiting.len() * self.trees[0].network.shape.nodes < MOST_NODES_IN_KEPT_BASES;
        self.trees.iter_mut().for_each(|tree| tree.may_keep_bases = may_keep_bases);
        // Idle trees are dealt to first.
        self.trees.sort_by_key(|tree| tree.current.is_some());
        for tree in (0..self.trees.len()).cycle().take(BRANCHES_DEALT * self.trees.len()) {
            self.trees[tree].waiting.extend(self.waiting.pop());
        }
        let turns: Vec<_> =
            self.trees.par_iter_mut().map(|tree| tree.advance(to_beat, work, monitor)).collect();
        self.trees.iter_mut().for_each(|tree| self.waiting.extend(tree.waiting.drain()));
        let done = turns.iter().map(|turn| turn.1).max().unwrap_or(0);
        (turns.into_iter().filter_map(|turn| turn.0).min_by_key(|it| it.length), done)
    }
}
