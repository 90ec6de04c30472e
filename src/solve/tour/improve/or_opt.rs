//! Local search by moves of up to three legs, found through neighbour lists, with kicks.
//!
//! Moving a stretch without turning it round is sound on any distances. The moves that reverse
//! a stretch are only made on symmetric ones.

use std::collections::VecDeque;

use rand::RngExt;

use super::tour::Tour;
use crate::solve::random::Random;
use crate::solve::tour::stops::Stop;
use crate::solve::tour::table::{NO_WAY, Table};
use crate::solve::tuning::SECOND_BREADTH;

/// Distances between nodes, from a full table or found when asked for.
pub(in crate::solve::tour) trait Metric {
    fn is_symmetric(&self) -> bool;

    /// The cheapest nodes to go on to, cheapest first.
    fn neighbours(&self, from: Stop) -> &[(Stop, i32)];

    /// The cost of a leg if it is under `limit`, and otherwise any number from `limit` up.
    fn cost_under(&self, from: Stop, to: Stop, limit: i64) -> i64;

    fn cost(&self, from: Stop, to: Stop) -> i64 {
        self.cost_under(from, to, NO_WAY.into())
    }
}

impl Metric for Table {
    #[inline]
    fn is_symmetric(&self) -> bool {
        self.is_symmetric()
    }

    #[inline]
    fn neighbours(&self, from: Stop) -> &[(Stop, i32)] {
        self.neighbours(from)
    }

    #[inline]
    fn cost_under(&self, from: Stop, to: Stop, _: i64) -> i64 {
        self.cost(from, to)
    }
}

pub(in crate::solve::tour) struct LocalSearch {
    tour: Tour,
    /// The nodes whose legs have changed since they were last tried.
    queue: VecDeque<Stop>,
    is_queued: Vec<bool>,
    tries: usize,
}

impl LocalSearch {
    pub(in crate::solve::tour) fn new(cycle: Vec<Stop>) -> Self {
        Self {
            queue: cycle.iter().copied().collect(),
            is_queued: vec![true; cycle.len()],
            tour: Tour::new(cycle),
            tries: 0,
        }
    }

    pub(in crate::solve::tour) fn cycle(&self) -> Vec<Stop> {
        self.tour.cycle()
    }

    /// The work done so far, in rough nanoseconds.
    pub(in crate::solve::tour) fn work(&self) -> usize {
        150 * self.tries + self.tour.moved
    }

    /// Tries one node from the queue and returns the gain, or `None` once no move improves.
    pub(in crate::solve::tour) fn descend_once(&mut self, metric: &impl Metric) -> Option<i64> {
        let gain = self.try_next(metric);
        self.tour.commit();
        gain
    }

    pub(super) fn descend(&mut self, metric: &impl Metric) {
        while self.descend_once(metric).is_some() {}
    }

    /// Swaps two stretches that begin near each other, repairs the tour, and keeps the result
    /// unless it is worse. Returns the gain.
    pub(in crate::solve::tour) fn kick(
        &mut self,
        metric: &impl Metric,
        random: &mut Random,
    ) -> i64 {
        self.tries += 1;
        let a = random.random_range(0..self.tour.len() as Stop);
        let mut wander = |from| {
            (0..random.random_range(1..=3)).fold(from, |node, _| match metric.neighbours(node) {
                [] => node,
                near => near[random.random_range(0..near.len())].0,
            })
        };
        let mut cuts = [wander(a), wander(a)];
        cuts.sort_by_key(|&cut| self.tour.steps(a, cut, true));
        let [d, f] = cuts;
        if d == a || d == f {
            return 0;
        }
        let [b, c, e] = [a, d, f].map(|node| self.tour.step(node, true));
        let removed = metric.cost(a, b) + metric.cost(d, c) + metric.cost(f, e);
        // A kick far dearer than the legs around it would never be repaired.
        let reach = metric.neighbours(a).last().map_or(0, |near| near.1.into());
        let limit = (removed.abs() + 4 * reach.max(1)).min(NO_WAY.into());
        let added = [(a, c), (f, b), (d, e)].map(|(from, to)| metric.cost_under(from, to, limit));
        if added.iter().any(|&cost| cost >= limit) {
            return 0;
        }
        self.swap_stretches([a, b, d, c, f, e], true);
        let mut gain = removed - added.iter().sum::<i64>();
        while let Some(more) = self.try_next(metric) {
            gain += more;
        }
        if gain < 0 {
            self.tour.roll_back();
        }
        self.tour.commit();
        gain.max(0)
    }

    fn try_next(&mut self, metric: &impl Metric) -> Option<i64> {
        let node = self.queue.pop_front()?;
        self.is_queued[node as usize] = false;
        self.tries += 1;
        let gain = (self.improve_at(metric, node, true))
            .or_else(|| metric.is_symmetric().then(|| self.improve_at(metric, node, false))?);
        Some(gain.unwrap_or(0))
    }

    /// Replaces the leg from `a` to `b` by a cheaper one to `c`, if the tour can be closed again.
    fn improve_at(&mut self, metric: &impl Metric, a: Stop, forward: bool) -> Option<i64> {
        let b = self.tour.step(a, forward);
        let old = metric.cost(a, b);
        for &(c, new) in metric.neighbours(a) {
            let gain = old - i64::from(new);
            if gain <= 0 {
                break;
            }
            let total = (metric
                .is_symmetric()
                .then(|| self.reverse_stretch(metric, [a, b, c], gain, forward)))
            .flatten()
            .or_else(|| self.move_stretch(metric, [a, b, c], gain, forward));
            if total.is_some() {
                return total;
            }
        }
        None
    }

    /// `a b..d c..f e` becomes `a c..f b..d e`; or `a b..d c..e f` becomes `a c..e d..b f`.
    fn move_stretch(
        &mut self,
        metric: &impl Metric,
        [a, b, c]: [Stop; 3],
        gain: i64,
        forward: bool,
    ) -> Option<i64> {
        let d = self.tour.step(c, !forward);
        let gain = gain + metric.cost(d, c);
        let rest = self.tour.steps(c, a, forward);
        for &(e, new) in metric.neighbours(d).iter().take(SECOND_BREADTH) {
            let gain = gain - i64::from(new);
            if gain <= 0 {
                break;
            }
            if self.tour.steps(c, e, forward) > rest {
                continue;
            }
            let f = self.tour.step(e, !forward);
            if e != c
                && let Some(total) = close(metric, gain + metric.cost(f, e), f, b)
            {
                self.swap_stretches([a, b, d, c, f, e], forward);
                return Some(total);
            }
            let f = self.tour.step(e, forward);
            if metric.is_symmetric()
                && e != a
                && let Some(total) = close(metric, gain + metric.cost(e, f), f, b)
            {
                self.tour.reverse(b, e, forward);
                self.tour.reverse(e, c, forward);
                self.wake(&[a, b, c, d, e, f]);
                return Some(total);
            }
        }
        None
    }

    /// `a b..c d` becomes `a c..b d`, and then perhaps the new leg from `b` to `d` goes as well.
    fn reverse_stretch(
        &mut self,
        metric: &impl Metric,
        [a, b, c]: [Stop; 3],
        gain: i64,
        forward: bool,
    ) -> Option<i64> {
        let d = self.tour.step(c, forward);
        let gain = gain + metric.cost(c, d);
        if d == a {
            return None;
        }
        if let Some(total) = close(metric, gain, d, b) {
            self.tour.reverse(b, c, forward);
            self.wake(&[a, b, c, d]);
            return Some(total);
        }
        let stretch = self.tour.steps(b, c, forward);
        for &(e, new) in metric.neighbours(d).iter().take(SECOND_BREADTH) {
            let gain = gain - i64::from(new);
            if gain <= 0 {
                break;
            }
            let is_inside = self.tour.steps(b, e, forward) <= stretch;
            let f = self.tour.step(e, forward == is_inside);
            if e != b
                && e != c
                && f != d
                && let Some(total) = close(metric, gain + metric.cost(e, f), f, b)
            {
                self.tour.reverse(b, c, forward);
                self.tour.reverse(d, f, forward);
                self.wake(&[a, b, c, d, e, f]);
                return Some(total);
            }
        }
        None
    }

    /// `a b..d c..f e` becomes `a c..f b..d e`.
    fn swap_stretches(&mut self, nodes @ [_, b, d, c, f, _]: [Stop; 6], forward: bool) {
        self.tour.reverse(b, f, forward);
        self.tour.reverse(f, c, forward);
        self.tour.reverse(d, b, forward);
        self.wake(&nodes);
    }

    fn wake(&mut self, nodes: &[Stop]) {
        for &node in nodes {
            if !std::mem::replace(&mut self.is_queued[node as usize], true) {
                self.queue.push_back(node);
            }
        }
    }
}

/// The gain that is left after adding a move's last leg, if any is.
#[inline]
fn close(metric: &impl Metric, gain: i64, from: Stop, to: Stop) -> Option<i64> {
    Some(gain - metric.cost_under(from, to, gain)).filter(|&total| total > 0)
}
