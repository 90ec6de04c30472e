//! One search tree, or two that share its branches and grow side by side.

use super::branching::Tree;
use crate::solve::monitor::Monitor;
use crate::solve::tour::table::Order;

pub(super) struct ParallelSearch<'t> {
    first: Tree<'t>,
    /// It is never finished, and only exists while the first is not.
    second: Option<Tree<'t>>,
}

impl<'t> ParallelSearch<'t> {
    pub(super) fn new(first: Tree<'t>) -> Self {
        Self { first, second: None }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.first.is_finished()
    }

    /// A length that no tour under `to_beat` can go below, or `to_beat` if there is none.
    pub(super) fn bound(&self, to_beat: i64) -> i64 {
        let trees = self.second.iter().chain([&self.first]);
        trees.map(|tree| tree.bound(to_beat)).fold(to_beat, i64::min)
    }

    /// Makes sure that there are two trees, if there are branches enough.
    pub(super) fn widen(&mut self) {
        if self.second.is_none() {
            self.second = self.first.split_off();
        }
    }

    /// [`Tree::advance`] for each tree. They only hear of each other's tours afterwards.
    pub(super) fn advance(
        &mut self,
        to_beat: i64,
        work: usize,
        monitor: &Monitor<'_>,
    ) -> (Option<Order>, usize) {
        let Some(mut second) = self.second.take() else {
            return self.first.advance(to_beat, work, monitor);
        };
        let (ours, theirs) = rayon::join(
            || self.first.advance(to_beat, work, monitor),
            || second.advance(to_beat, work, monitor),
        );
        if self.first.is_finished() {
            std::mem::swap(&mut self.first, &mut second);
        }
        match second.is_finished() {
            true => self.first.absorb(&second),
            false => self.second = Some(second),
        }
        (ours.0.into_iter().chain(theirs.0).min_by_key(|order| order.cost), ours.1.max(theirs.1))
    }
}
