//! Edge assembly crossover (Nagata and Kobayashi): a tour takes over one AB-cycle of another's
//! legs.
//!
//! The legs in which two tours differ fall into AB-cycles that alternate between them. Swapping in
//! one AB-cycle leaves every node with two legs, but may split the tour. The pieces are then joined
//! again as cheaply as their neighbour lists allow.

mod ab_cycles;
mod links;
mod offspring;

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use crate::solve::random::Random;
use crate::solve::tour::stops::Stop;
use crate::solve::tour::table::Table;
use crate::solve::tuning::{CHILDREN, LARGEST_AB_CYCLES};
use ab_cycles::ab_cycles;
use links::Links;
pub(super) use links::{Change, Leg, cycle_of, legs, links_of};
use offspring::OffspringBuilder;

/// Makes children of two tours, and returns the shorter one that `score` likes best, if any.
pub(super) fn best_child(
    table: &Table,
    [mother, father]: [&Links; 2],
    random: &mut Random,
    score: impl Fn(&Change) -> f64,
) -> Option<Change> {
    let ab_cycles = ab_cycles(table, [mother, father], random);
    let mut chosen: Vec<&[Stop]> = ab_cycles.iter().collect();
    if chosen.len() > CHILDREN {
        chosen.select_nth_unstable_by_key(LARGEST_AB_CYCLES, |ab_cycle| Reverse(ab_cycle.len()));
        chosen[LARGEST_AB_CYCLES..].shuffle(random);
    }
    let mut builder = OffspringBuilder::new(table, mother);
    let mut best: Option<(f64, Change)> = None;
    for ab_cycle in chosen.into_iter().take(CHILDREN) {
        let Some(child) = builder.shorter_child(ab_cycle) else { continue };
        let score = score(child);
        if best.as_ref().is_none_or(|(best, _)| score > *best) {
            best = Some((score, child.clone()));
        }
    }
    best.map(|(_, change)| change)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::solve::tour::tests::random_table;

    #[test]
    fn a_child_is_one_tour_and_shorter_by_its_gain() {
        let (mut random, mut children) = (Random::seed_from_u64(1), 0);
        for groups in 7..60 {
            let table = random_table(groups, 1, groups % 2 == 0, 10, &mut random);
            let length = |links: &Links| -> i64 {
                legs(&cycle_of(links)).map(|(from, to)| table.cost(from, to)).sum()
            };
            let nodes: Vec<Stop> = (0..table.size as Stop).collect();
            let [mother, father] = [(); 2].map(|()| {
                let mut cycle = nodes.clone();
                cycle.shuffle(&mut random);
                links_of(&cycle)
            });
            let mut builder = OffspringBuilder::new(&table, &mother);
            for ab_cycle in ab_cycles(&table, [&mother, &father], &mut random).iter() {
                let Some(change) = builder.shorter_child(ab_cycle) else { continue };
                let mut child = mother.clone();
                change.apply(&mut child);
                let mut visited = cycle_of(&child);
                visited.sort_unstable();
                assert_eq!(visited, nodes);
                assert_eq!(length(&mother) - length(&child), change.gain);
                children += 1;
            }
        }
        assert!(children > 50, "only {children} children were tried");
    }
}
