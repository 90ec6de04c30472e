//! Gaussian elimination modulo 2. The balance rows settle the parity of the spanning forest's
//! variables, so only its chords are unknown.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::facts::Fact;
use crate::solve::tour::branch::network::Network;
use crate::solve::tour::branch::spanning_forest::{SpanningForest, is_odd_row};
use crate::solve::tuning::MOST_SLACK;

/// Sets of facts whose sum is odd and yet small, and the work of finding them.
pub(super) fn odd_sums(
    network: &Network,
    forest: &SpanningForest,
    facts: &[Fact],
) -> (Vec<Vec<usize>>, usize) {
    let (parities, chords) = (parities(network, forest), forest.chords.len());
    // For each chord, a sum whose first it is, and which of the kept facts that adds up.
    let mut pivots: Vec<Option<(FixedBitSet, FixedBitSet)>> = vec![None; chords];
    let (mut kept, mut sums, mut work) =
        (Vec::<usize>::new(), Vec::new(), (250 + chords / 16) * facts.len());
    let [mut odd, mut parts] = [chords + 1, chords].map(FixedBitSet::with_capacity);
    for (place, fact) in facts.iter().enumerate() {
        odd.clear();
        parts.clear();
        odd.set(chords, fact.is_odd);
        fact.variables.iter().filter_map(|it| parities.get(it)).for_each(|it| odd ^= it);
        while let Some(Some(pivot)) = odd.minimum().and_then(|chord| pivots.get(chord)) {
            odd ^= &pivot.0;
            parts ^= &pivot.1;
            work += 15 + chords / 64;
        }
        match odd.minimum() {
            Some(chord) if chord < chords => {
                parts.insert(kept.len());
                kept.push(place);
                pivots[chord] = Some((odd.clone(), parts.clone()));
            }
            Some(_) => {
                let sum = || parts.ones().rev().map(|part| kept[part]).chain([place]);
                let add = |total: f64, it: usize| {
                    Some(total + facts[it].value).filter(|&it| it < MOST_SLACK)
                };
                if sum().try_fold(0.0, add).is_some() {
                    sums.push(sum().collect());
                }
            }
            None => {}
        }
    }
    (sums, work)
}

/// Each variable in use as a sum, modulo 2, of the forest's chords, plus 1 if the last bit is set.
fn parities(network: &Network, forest: &SpanningForest) -> FxHashMap<u32, FixedBitSet> {
    let last = forest.chords.len();
    let nothing = FixedBitSet::with_capacity(last + 1);
    let mut parities = FxHashMap::default();
    let mut borders = vec![nothing.clone(); network.balance_rows];
    for (chord, &(variable, ends)) in forest.chords.iter().enumerate() {
        parities.entry(variable).or_insert_with(|| nothing.clone()).insert(chord);
        ends.into_iter().flatten().for_each(|row| borders[row as usize].toggle(chord));
    }
    for &(row, edge) in forest.rows.iter().rev() {
        let mut border = std::mem::take(&mut borders[row as usize]);
        if is_odd_row(network, row) {
            border.toggle(last);
        }
        if let Some((parent, variable)) = edge {
            borders[parent as usize] ^= &border;
            parities.insert(variable, border);
        }
    }
    parities
}
