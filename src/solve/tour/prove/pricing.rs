//! Works out the reduced cost of every leg in the table, though the programme holds only a few.

use super::programme::{Certificate, rounding_allowance};
use super::relaxation::{Choice, Constraint, Relaxation};
use crate::graph::Lists;
use crate::solve::tour::stops::Stop;
use crate::solve::tour::table::NO_WAY;
use crate::solve::tuning::{COST_WEIGHT, PRICED_LEGS_PER_NODE, PROMISING_LEGS_PER_NODE};

/// Calls `visit` with each node and its possible legs, as `(to, reduced cost)`. A symmetric leg
/// comes once. There must be no parity rows.
pub(super) fn price_legs(
    relaxation: &Relaxation<'_>,
    duals: &[f64],
    mut visit: impl FnMut(Stop, &mut Vec<(Stop, f64)>),
) {
    let table = relaxation.table;
    let (mut sets, mut prices) = (Lists::default(), Vec::new());
    for (constraint, &dual) in
        relaxation.constraints.iter().zip(duals).filter(|(_, dual)| **dual != 0.0)
    {
        if let Constraint::Crossing(crossing) = constraint {
            sets.push(crossing.members.ones().map(|stop| stop as Stop));
            prices.push(dual);
        }
    }
    let places = sets
        .iter()
        .enumerate()
        .flat_map(|(set, stops)| stops.iter().map(move |&it| (it as usize, set)));
    let sets_of = Lists::grouped(table.size, places);
    // A leg is charged for every set around either end, and refunded for those around both.
    let around: Vec<f64> =
        sets_of.iter().map(|sets| sets.iter().map(|&set| prices[set]).sum()).collect();
    let arriving = |to: usize| duals[relaxation.rows_of_leg(0, to as Stop)[1]];
    let arriving: Vec<f64> = (0..table.size)
        .map(|to| arriving(to) + if table.is_symmetric() { around[to] } else { 0.0 })
        .collect();
    let mut group_of: Vec<usize> = (table.groups.len()..).take(table.size).collect();
    for (group, stops) in table.groups.iter().enumerate() {
        stops.iter().for_each(|&stop| group_of[stop as usize] = group);
    }
    let (mut charges, mut legs) = (Vec::new(), Vec::new());
    for from in 0..table.size {
        charges.clone_from(&arriving);
        for &set in &sets_of[from] {
            let refund = relaxation.legs_per_crossing() * prices[set];
            sets[set].iter().for_each(|&to| charges[to as usize] -= refund);
        }
        let leaving = duals[from] + around[from];
        let first = if table.is_symmetric() { from + 1 } else { 0 };
        let ends = table.row(from as Stop).iter().enumerate().skip(first);
        let ends = ends.filter(|&(to, &cost)| cost != NO_WAY && group_of[to] != group_of[from]);
        legs.clear();
        legs.extend(ends.map(|(to, &cost)| (to as Stop, f64::from(cost) - leaving - charges[to])));
        // The tie between start and sink is always in the programme, at no cost.
        legs.retain(|&(to, _)| from != 0 || to != table.sink);
        visit(from as Stop, &mut legs);
    }
}

/// Makes a certificate's bound hold for the legs outside the programme too, and returns the
/// most attractive of those.
pub(super) fn extend_to_all_legs(
    relaxation: &Relaxation<'_>,
    certificate: &mut Certificate,
) -> Vec<(Stop, Stop)> {
    let (mut attractive, mut terms) = (Vec::new(), 1.0);
    price_legs(relaxation, &certificate.duals, |from, legs| {
        legs.retain(|&(to, reduced)| {
            reduced < 0.0 && !relaxation.variables.contains_key(&Choice::Leg(from, to))
        });
        legs.sort_by(|a, b| a.1.total_cmp(&b.1));
        // A tour takes at most one leg out of a node, or two if they have no direction.
        for &(_, reduced) in legs.iter().take(relaxation.legs_per_crossing() as usize) {
            certificate.bound += reduced;
        }
        terms += 2.0;
        let worthwhile = legs.iter().take(PRICED_LEGS_PER_NODE).filter(|leg| leg.1 < -1e-4);
        attractive.extend(worthwhile.map(|&(to, _)| (from, to)));
    });
    certificate.bound -= rounding_allowance(
        terms * certificate.duals.iter().map(|dual| dual.abs()).sum::<f64>() / 10.0,
    );
    attractive
}

/// For each node, the legs that would raise the bound least. They are far likelier to be in a
/// shortest tour than the merely cheap ones.
pub(super) fn promising_legs(relaxation: &Relaxation<'_>, duals: &[f64]) -> Lists<Stop> {
    let table = relaxation.table;
    let mut best = vec![[(f64::MAX, 0); PROMISING_LEGS_PER_NODE]; table.size];
    let mut offer = |from: Stop, to: Stop, price: f64| {
        let list = &mut best[from as usize];
        if price < list[PROMISING_LEGS_PER_NODE - 1].0 {
            list[PROMISING_LEGS_PER_NODE - 1] = (price, to);
            list.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
    };
    price_legs(relaxation, duals, |from, legs| {
        for &(to, reduced) in legs.iter() {
            let price = reduced + COST_WEIGHT * table.cost(from, to) as f64;
            offer(from, to, price);
            if table.is_symmetric() {
                offer(to, from, price);
            }
        }
    });
    let mut lists = Lists::default();
    for list in best {
        lists.push(list.iter().filter(|it| it.0 < f64::MAX).map(|it| it.1));
    }
    lists
}
