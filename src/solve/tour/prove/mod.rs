//! Lower bounds and proofs, by linear programming.
//!
//! First the subtour bound (Held and Karp's) is found over all legs, by adding the rows and legs
//! that turn out to matter. Its reduced costs show that most legs can only be in long tours.
//! Branch and cut then runs on the rest.

mod branching;
mod lu;
mod parallel;
mod parity;
mod pricing;
mod programme;
mod relaxation;
mod simplex;
mod subtours;

use super::stops::{START, Stop};
use super::table::{Order, Table};
use crate::graph::Lists;
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{CUTTING_PER_PRICING, TREE_LEGS_PER_NODE};
use branching::Tree;
use parallel::ParallelSearch;
use pricing::{extend_to_all_legs, price_legs, promising_legs};
use programme::Certificate;
use relaxation::Relaxation;
use simplex::Status;
use subtours::{add_violated, tight_crossings};

/// Lengths here leave out the table's fixed cost.
pub(super) struct Prover<'t> {
    root: Relaxation<'t>,
    stage: Stage<'t>,
    bound: i64,
    /// The final certificate of the root, good for all legs.
    certificate: Option<Certificate>,
    tree_legs: usize,
}

enum Stage<'t> {
    /// With the amount of work done at which the table is next priced.
    Root {
        pricing_due: usize,
    },
    /// With the length from which tours may use legs that its trees lack.
    Branching(Box<ParallelSearch<'t>>, i64),
    Exhausted,
}

impl<'t> Prover<'t> {
    /// The table must have at least two groups.
    pub(super) fn new(table: &'t Table, best: &Order) -> Self {
        let mut root = Relaxation::new(table);
        let path = [&[START], &best.stops[..], &[table.sink]].concat();
        path.windows(2).for_each(|leg| root.add_leg(leg[0], leg[1], f64::MIN));
        for (from, to) in table.likely_legs() {
            root.add_leg(from, to, f64::MIN);
        }
        Self {
            root,
            stage: Stage::Root { pricing_due: 0 },
            bound: -table.fixed_cost,
            certificate: None,
            tree_legs: TREE_LEGS_PER_NODE * table.size,
        }
    }

    /// A cost that no route can go below.
    pub(super) fn bound(&self) -> i64 {
        self.bound + self.root.table.fixed_cost
    }

    /// Once branching has begun: for each node, the legs likeliest to be in a shortest tour.
    pub(super) fn promising_legs(&self) -> Option<Lists<Stop>> {
        Some(promising_legs(&self.root, &self.certificate.as_ref()?.duals))
    }

    pub(super) fn is_branching(&self) -> bool {
        !matches!(self.stage, Stage::Root { .. })
    }

    /// Lets the next turns use a second core, once branching has begun.
    pub(super) fn widen(&mut self) {
        if let Stage::Branching(trees, _) = &mut self.stage {
            trees.widen();
        }
    }

    /// Works for about `work` nanoseconds. Returns an order better than `best` if it meets one.
    pub(super) fn advance(
        &mut self,
        best: &Order,
        work: usize,
        monitor: &Monitor<'_>,
    ) -> Option<Order> {
        let (table, mut best, mut has_improved) = (self.root.table, best.clone(), false);
        let mut done = 0;
        while done < work && self.bound() < best.cost && !monitor.should_stop() {
            let to_beat = best.cost - table.fixed_cost;
            let found = match &mut self.stage {
                Stage::Root { .. } => {
                    let before = self.root.programme.work;
                    let tour = self.tighten_root(to_beat, work - done);
                    done += self.root.programme.work - before + 1000;
                    tour.and_then(|stops| table.order(stops))
                }
                Stage::Branching(trees, ceiling) if trees.is_finished() => {
                    // Below its ceiling a tree only fails to prove its bound through rounding.
                    self.stage = if *ceiling < to_beat {
                        self.start_tree(to_beat)
                    } else {
                        Stage::Exhausted
                    };
                    None
                }
                Stage::Branching(trees, ceiling) => {
                    let to_beat = to_beat.min(*ceiling);
                    let (found, spent) = trees.advance(to_beat, work - done, monitor);
                    done += spent;
                    // Branches were closed against the tour just found, so it caps the bound.
                    let length = found.as_ref().map_or(to_beat, |it| it.cost - table.fixed_cost);
                    self.bound = self.bound.max(trees.bound(to_beat.min(length)));
                    found
                }
                Stage::Exhausted => break,
            };
            has_improved |= best.improve(found);
        }
        has_improved.then_some(best)
    }

    /// One round: solves, then adds violated rows, or attractive legs, or moves on to branching.
    fn tighten_root(&mut self, to_beat: i64, work: usize) -> Option<Vec<Stop>> {
        let status = self.root.programme.solve(f64::MAX, work);
        let Stage::Root { pricing_due } = &mut self.stage else {
            return None;
        };
        if status == Status::Paused {
            return None;
        }
        let (mut violated, work) = tight_crossings(&self.root);
        self.root.programme.work += work;
        violated.retain(|&(_, slack)| slack < -1e-3 && status == Status::Optimal);
        let tour = self.root.tour();
        if violated.is_empty() || self.root.programme.work >= *pricing_due {
            let mut certificate = self.root.programme.certificate();
            let attractive = extend_to_all_legs(&self.root, &mut certificate);
            let pass = 4 * self.root.table.size.pow(2);
            self.root.programme.work += pass;
            *pricing_due = self.root.programme.work + CUTTING_PER_PRICING * pass;
            self.bound = self.bound.max(certificate.bound.ceil() as i64);
            if violated.is_empty() && attractive.is_empty() {
                self.certificate = Some(certificate);
                self.stage = self.start_tree(to_beat);
                return tour;
            }
            attractive.into_iter().for_each(|(from, to)| self.root.add_leg(from, to, f64::MIN));
        }
        self.root.tidy(f64::MAX);
        add_violated(&mut self.root, violated);
        tour
    }

    /// Starts a tree on the legs that could be in a tour under `to_beat`, or the best of them.
    fn start_tree(&mut self, to_beat: i64) -> Stage<'t> {
        let Some(certificate) = &self.certificate else {
            return Stage::Exhausted;
        };
        let (mut legs, mut ceiling) = (Vec::new(), to_beat);
        let limit = self.tree_legs;
        let mut trim = |legs: &mut Vec<(f64, Stop, Stop)>, most: usize| {
            if legs.len() > most {
                let (_, first_lost, _) =
                    legs.select_nth_unstable_by(limit, |a, b| a.0.total_cmp(&b.0));
                ceiling = ceiling.min(first_lost.0.ceil() as i64);
                legs.truncate(limit);
            }
        };
        let cutoff = (to_beat - 1) as f64;
        let mut relaxation = self.root.clone();
        price_legs(&self.root, &certificate.duals, |from, priced| {
            for &(to, reduced) in priced.iter() {
                let floor = certificate.bound + reduced.max(0.0) * (1.0 - 1e-9);
                if floor <= cutoff {
                    legs.push((floor, from, to));
                }
            }
            trim(&mut legs, 2 * limit);
        });
        trim(&mut legs, limit);
        legs.retain(|leg| leg.0 <= (ceiling - 1) as f64);
        legs.into_iter().for_each(|(floor, from, to)| relaxation.add_leg(from, to, floor));
        self.tree_legs *= 3;
        Stage::Branching(
            Box::new(ParallelSearch::new(Tree::new(relaxation, certificate.bound))),
            ceiling,
        )
    }
}
