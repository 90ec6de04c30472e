//! The lengths that a closed walk can have at all. On a grid, for one, they are all even.

use super::network::Network;
use super::spanning_forest::{SpanningForest, is_odd_row};

/// Every length is `residue` plus a multiple of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    step: i64,
    residue: i64,
}

impl Lattice {
    pub(super) fn of(network: &Network) -> Self {
        let (programme, variables) =
            (&network.programme, 0..network.programme.variable_count() as u32);
        let divisor = variables.clone().map(|it| programme.cost(it).abs()).fold(0, gcd).max(1);
        let is_odd = |variable: u32| programme.cost(variable) / divisor % 2 != 0;
        let forest = SpanningForest::new(network, variables);
        let (side, mut is_inside) = (forest.side(is_odd), vec![false; network.balance_rows]);
        side.iter().for_each(|&row| is_inside[row as usize] = true);
        let crosses = |[a, b]: [u32; 2]| is_inside[a as usize] != is_inside[b as usize];
        // If the odd costs make a cut, the rows on one side of it add up to the length's parity.
        match forest.chords.iter().all(|&(it, ends)| ends.is_some_and(crosses) == is_odd(it)) {
            true => {
                let odd_rows = side.iter().filter(|&&row| is_odd_row(network, row)).count();
                Self { step: 2 * divisor, residue: divisor * (odd_rows % 2) as i64 }
            }
            false => Self { step: divisor, residue: 0 },
        }
    }

    /// The least length that is not under `bound`.
    pub(super) fn at_least(self, bound: i64) -> i64 {
        bound + (self.residue - bound).rem_euclid(self.step)
    }

    /// The greatest length under `length`.
    pub(super) fn under(self, length: i64) -> i64 {
        self.at_least(length) - self.step
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
