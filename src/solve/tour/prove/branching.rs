//! Branch and cut over a fixed set of legs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use rand::SeedableRng;
use rustc_hash::FxHashMap;

use super::parity::add_parity_cuts;
use super::programme::Certificate;
use super::relaxation::{Choice, Relaxation};
use super::simplex::Status;
use super::subtours::{add_violated, tight_crossings};
use crate::solve::monitor::Monitor;
use crate::solve::random::Random;
use crate::solve::tour::stops::Stop;
use crate::solve::tour::table::Order;
use crate::solve::tuning::{
    BRANCH_STALL, EPSILON, FEW_SUBTOURS, MOST_CUTTING_ROUNDS, MOST_PROBED, PROBE_PIVOTS, ROOT_STALL,
};

/// The tours that agree with some decisions.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    /// No such tour is shorter than this many thousandths.
    bound: i64,
    decisions: Vec<(Choice, bool)>,
}

#[derive(Clone)]
pub(super) struct Tree<'t> {
    relaxation: Relaxation<'t>,
    current: Option<Branch>,
    /// The objective after each round of cuts in the current branch.
    history: Vec<f64>,
    waiting: BinaryHeap<Reverse<Branch>>,
    /// The least bound among branches that rounding errors made it give up.
    abandoned: i64,
    /// For each variable probed, how much its two branches raised the objective.
    merits: FxHashMap<Choice, f64>,
    random: Random,
}

impl<'t> Tree<'t> {
    pub(super) fn new(relaxation: Relaxation<'t>, bound: f64) -> Self {
        let root = Branch { bound: thousandths(bound), decisions: Vec::new() };
        Self {
            relaxation,
            current: None,
            history: Vec::new(),
            waiting: BinaryHeap::from([Reverse(root)]),
            abandoned: i64::MAX,
            merits: FxHashMap::default(),
            random: Random::seed_from_u64(0),
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.current.is_none() && self.waiting.is_empty()
    }

    /// A length that no tour under `to_beat` can go below, or `to_beat` if there is none.
    pub(super) fn bound(&self, to_beat: i64) -> i64 {
        let open = self.current.iter().chain(self.waiting.peek().map(|branch| &branch.0));
        let least = open.map(|branch| branch.bound).fold(self.abandoned, i64::min);
        (least.saturating_add(999).div_euclid(1000)).min(to_beat)
    }

    /// Hands every other waiting branch to a new tree, if any wait.
    pub(super) fn split_off(&mut self) -> Option<Self> {
        if self.waiting.len() + usize::from(self.current.is_some()) < 2 {
            return None;
        }
        let mut is_given = false;
        let (waiting, kept) =
            take(&mut self.waiting).into_sorted_vec().into_iter().partition(|_| {
                is_given = !is_given;
                is_given
            });
        let other = Self { current: None, waiting, ..self.clone() };
        self.waiting = kept;
        Some(other)
    }

    /// Takes on what a finished tree failed to rule out.
    pub(super) fn absorb(&mut self, finished: &Self) {
        debug_assert!(finished.is_finished());
        self.abandoned = self.abandoned.min(finished.abandoned);
    }

    /// Works for about `work` nanoseconds, on tours under `to_beat`. Returns the best tour that it
    /// met, and the work done.
    pub(super) fn advance(
        &mut self,
        mut to_beat: i64,
        work: usize,
        monitor: &Monitor<'_>,
    ) -> (Option<Order>, usize) {
        let (table, mut found, mut done) = (self.relaxation.table, None::<Order>, 0);
        while done < work && !self.is_finished() && !monitor.should_stop() {
            let before = self.relaxation.programme.work;
            let tour = self.step(to_beat, work - done, monitor);
            done += self.relaxation.programme.work - before + 1000;
            let order = tour.and_then(|stops| table.order(stops));
            if let Some(order) =
                order.filter(|it| found.as_ref().is_none_or(|old| it.cost < old.cost))
            {
                to_beat = to_beat.min(order.cost - table.fixed_cost);
                found = Some(order);
            }
        }
        (found, done)
    }

    /// Solves the current branch once, and then cuts, splits or closes it. Returns any tour met.
    fn step(&mut self, to_beat: i64, work: usize, monitor: &Monitor<'_>) -> Option<Vec<Stop>> {
        // Lengths are whole numbers, so a better tour is at least 1 shorter.
        let cutoff = (to_beat - 1) as f64;
        let mut branch = self.current.take().or_else(|| self.next_branch(cutoff))?;
        let programme = &mut self.relaxation.programme;
        let mut status = programme.solve(cutoff + 0.05, work);
        let mut certificate = programme.certificate();
        if status == Status::CutOff && certificate.bound <= cutoff {
            status = programme.solve(f64::MAX, work);
            certificate = programme.certificate();
        }
        branch.bound = branch.bound.max(thousandths(certificate.bound));
        if status == Status::Infeasible || certificate.bound > cutoff {
            return None;
        }
        match status {
            Status::Paused => self.current = Some(branch),
            Status::Optimal => {
                let tour = self.relaxation.tour();
                if tour.is_some() && self.history.last() != Some(&f64::MAX) {
                    // The caller lowers `to_beat`, and then the same solution closes the branch.
                    self.history.push(f64::MAX);
                    self.current = Some(branch);
                    return tour;
                }
                self.rule_out(&certificate, cutoff, branch.decisions.is_empty());
                if self.cut(cutoff, branch.decisions.is_empty()) {
                    self.current = Some(branch);
                } else {
                    self.split(branch, cutoff, monitor);
                }
            }
            _ => self.abandoned = self.abandoned.min(branch.bound),
        }
        None
    }

    /// Takes the waiting branch with the least bound, and sets the programme's bounds to it.
    fn next_branch(&mut self, cutoff: f64) -> Option<Branch> {
        let Reverse(branch) = self.waiting.pop()?;
        if branch.bound as f64 > 1000.0 * cutoff {
            self.waiting.clear();
            return None;
        }
        let relaxation = &mut self.relaxation;
        for (variable, &choice) in relaxation.choices.iter().enumerate() {
            if choice != Choice::Logical {
                let is_dead = relaxation.floors[variable] > cutoff;
                let (lower, upper) = relaxation.bounds(choice);
                relaxation
                    .programme
                    .set_bounds(variable, (lower, if is_dead { lower } else { upper }));
            }
        }
        relaxation.programme.work += 3 * relaxation.choices.len();
        self.history.clear();
        branch.decisions.iter().all(|&decision| self.decide(decision)).then_some(branch)
    }

    /// Fixes a variable. Says no if it must be used but is gone, as only long tours use it.
    fn decide(&mut self, (choice, is_used): (Choice, bool)) -> bool {
        let value = f64::from(u8::from(is_used));
        let variable = self.relaxation.variables.get(&choice);
        variable.inspect(|&&it| self.relaxation.programme.set_bounds(it, (value, value))).is_some()
            || !is_used
    }

    /// Fixes the variables whose other value would lift the bound past the cutoff.
    fn rule_out(&mut self, certificate: &Certificate, cutoff: f64, is_root: bool) {
        let Relaxation { programme, choices, floors, .. } = &mut self.relaxation;
        for (variable, &reduced) in certificate.reduced_costs.iter().enumerate() {
            if choices[variable] == Choice::Logical
                || programme.lower[variable] == programme.upper[variable]
            {
                continue;
            }
            let floor = certificate.bound + reduced.abs() * (1.0 - 1e-9);
            if is_root && reduced > 0.0 && matches!(choices[variable], Choice::Leg(..)) {
                floors[variable] = floors[variable].max(floor);
            }
            if floor > cutoff {
                let value = f64::from(u8::from(reduced < 0.0));
                programme.set_bounds(variable, (value, value));
            }
        }
    }

    /// Adds violated rows if that still pays, and says whether it did.
    fn cut(&mut self, cutoff: f64, is_root: bool) -> bool {
        let objective = self.relaxation.programme.state.objective;
        let (rounds, share) = if is_root { ROOT_STALL } else { BRANCH_STALL };
        let earlier = self.history.len().checked_sub(rounds).map(|round| self.history[round]);
        let has_stalled = earlier
            .is_some_and(|earlier| objective - earlier < share * (cutoff - earlier).max(0.1));
        self.history.push(objective);
        let is_whole = self.relaxation.support().all(|(_, _, value)| value > 1.0 - EPSILON);
        if (has_stalled && !is_whole) || self.history.len() > MOST_CUTTING_ROUNDS {
            return false;
        }
        let (mut tight, work) = tight_crossings(&self.relaxation);
        self.relaxation.programme.work += work;
        let violated: Vec<_> = tight.extract_if(.., |(_, slack)| *slack < -1e-3).collect();
        let mut added = 0;
        if violated.len() < FEW_SUBTOURS && !is_whole {
            added += add_parity_cuts(&mut self.relaxation, &tight, &mut self.random);
        }
        added += add_violated(&mut self.relaxation, violated);
        if added > 0 {
            self.relaxation.tidy(cutoff);
        }
        added > 0
    }

    /// Goes on with the more promising half of a branch, and leaves the other waiting.
    fn split(&mut self, mut branch: Branch, cutoff: f64, monitor: &Monitor<'_>) {
        let Some(decision) = self.choose_decision(cutoff, monitor) else {
            // Every leg is fixed. If they make a tour, the caller has seen it and it is no better.
            if self.relaxation.tour().is_none() {
                self.abandoned = self.abandoned.min(branch.bound);
            }
            return;
        };
        let mut other = branch.clone();
        other.decisions.push((decision.0, !decision.1));
        self.waiting.push(Reverse(other));
        branch.decisions.push(decision);
        self.decide(decision);
        self.history.clear();
        self.current = Some(branch);
    }

    /// Tries both values of several fractional variables, and picks the one that helps both most.
    fn choose_decision(&mut self, cutoff: f64, monitor: &Monitor<'_>) -> Option<(Choice, bool)> {
        let programme = &self.relaxation.programme;
        let is_free = |&(variable, ..): &(usize, Choice, f64)| {
            programme.lower[variable] < programme.upper[variable]
        };
        let free: Vec<_> = self.relaxation.support().filter(is_free).collect();
        let mut fractional: Vec<_> =
            free.iter().copied().filter(|it| it.2 < 1.0 - EPSILON).collect();
        if fractional.is_empty() {
            // With very large costs, the allowance for rounding can keep a whole tour's branch open.
            return free.first().map(|it| (it.1, true));
        }
        let usual = self.merits.values().sum::<f64>() / self.merits.len().max(1) as f64;
        let promise = |&(_, choice, value): &(usize, Choice, f64)| {
            let merit = self.merits.get(&choice).copied().unwrap_or(2.0 * usual + 1e-3);
            let weight = if matches!(choice, Choice::Copy(_)) { 4.0 } else { 1.0 };
            weight * merit * value.min(1.0 - value)
        };
        fractional.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let programme = &mut self.relaxation.programme;
        programme.refresh();
        let (objective, limit) = (programme.state.objective, cutoff + 0.05);
        let mut best = (0.0, fractional[0].1, true);
        for &(variable, choice, _) in fractional.iter().take(MOST_PROBED) {
            let [without, with] =
                [0.0, 1.0].map(|value| programme.probe(variable, value, limit, PROBE_PIVOTS));
            let merit = ((without - objective).max(1e-3) * (with - objective).max(1e-3)).sqrt();
            self.merits.entry(choice).and_modify(|old| *old = old.midpoint(merit)).or_insert(merit);
            if merit > best.0 {
                best = (merit, choice, with <= without);
            }
            if with.min(without) >= limit || monitor.should_stop() {
                break;
            }
        }
        Some((best.1, best.2))
    }
}

fn thousandths(bound: f64) -> i64 {
    // The allowance in every certificate covers the rounding of this product.
    (bound * 1000.0).ceil() as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::tour::prove::parallel::ParallelSearch;
    use crate::solve::tour::tests::random_table;

    #[test]
    fn sharing_the_branches_loses_none_and_leaves_the_bound_as_it_was() {
        let table = random_table(5, 1, true, 1, &mut Random::seed_from_u64(0));
        for count in 2..6 {
            let mut tree = Tree::new(Relaxation::new(&table), 1.0);
            let branch = |bound| Reverse(Branch { bound: 1000 * bound, decisions: Vec::new() });
            tree.waiting.extend((2..=count).map(branch));
            let mut trees = ParallelSearch::new(tree.clone());
            trees.widen();
            assert_eq!(trees.bound(100), 1);

            let other = tree.split_off().unwrap();
            assert!(!tree.is_finished() && !other.is_finished());
            tree.waiting.extend(other.waiting);
            let bounds = tree.waiting.into_sorted_vec().into_iter().map(|it| it.0.bound / 1000);
            assert!(bounds.rev().eq(1..=count));
        }
    }
}
