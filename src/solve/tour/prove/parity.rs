//! Zero-half cuts, which include the blossoms and combs of tour problems.
//!
//! Add up some rows, with their slacks, modulo 2. If the sum says that an odd number of certain
//! variables and slacks are odd, then in a real tour at least one of them is 1 or more. A
//! fractional solution that gives them less than 1 in all is cut off. Gaussian elimination looks
//! for such sums by cancelling the largest values first.

use fixedbitset::FixedBitSet;
use rand::RngExt;

use super::lu::Entry;
use super::relaxation::{Choice, Constraint, Crossing, Relaxation};
use super::subtours::Measured;
use crate::solve::random::Random;
use crate::solve::tuning::{
    EPSILON, LEAST_VIOLATION, MOST_PARITY_CUTS_ADDED, MOST_PARITY_CUTS_BUILT, MOST_PARITY_SLACK,
};

/// A sum of rows, modulo 2.
#[derive(Clone)]
struct Sum {
    /// The unknowns that it has an odd number of.
    odd: FixedBitSet,
    rows: FixedBitSet,
    is_total_odd: bool,
}

/// A fractional variable, counted from its nearer bound, or a crossing's slack.
#[derive(Clone, Copy)]
struct Unknown {
    value: f64,
    variable: Option<usize>,
}

struct Cut {
    entries: Vec<Entry>,
    least: f64,
    violation: f64,
}

/// Adds cuts that the solution violates, and says how many. `tight` must hold no violated set.
pub(super) fn add_parity_cuts(
    relaxation: &mut Relaxation<'_>,
    tight: &[Measured],
    random: &mut Random,
) -> usize {
    let system = System::new(relaxation, tight);
    let (mut sums, unknowns) = system.sums();
    let mut work = sums.len() * (200 + 2 * unknowns.len())
        + 3 * system.crossings.len() * relaxation.table.size;
    work += eliminate(&mut sums, &unknowns, random);

    let mut hopeful: Vec<_> =
        sums.iter().filter_map(|sum| Some((sum, violation(sum, &unknowns)?))).collect();
    let size = |sum: &Sum| {
        (4 * sum.rows.count_ones(system.balance_rows..) + sum.rows.count_ones(..) / 8 + 8) as f64
    };
    hopeful.sort_by(|(a, (first, _)), (b, (second, _))| {
        (second / size(b)).total_cmp(&(first / size(a)))
    });
    let mut cuts: Vec<Cut> = Vec::new();
    for (sum, (_, recounted)) in hopeful.into_iter().take(MOST_PARITY_CUTS_BUILT) {
        work += relaxation.choices.len() * (4 + 3 * sum.rows.count_ones(system.balance_rows..));
        let cut = system.cut(&sum.rows, recounted);
        cuts.extend(cut.filter(|cut| cuts.iter().all(|other| other.entries != cut.entries)));
    }
    let depth =
        |cut: &Cut| cut.violation / cut.entries.iter().map(|it| it.1 * it.1).sum::<f64>().sqrt();
    cuts.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    cuts.truncate(MOST_PARITY_CUTS_ADDED);
    let count = cuts.len();
    for Cut { entries, least, .. } in cuts {
        // A tour has no more legs and copies than twice the number of nodes.
        let largest = entries.iter().map(|entry| entry.1).fold(0.0, f64::max);
        let most = least.max(0.0) + 2.0 * largest * relaxation.table.size as f64;
        relaxation.add_row(Constraint::Parity, entries, (least, most));
    }
    relaxation.programme.work += work;
    count
}

/// Gauss-Jordan elimination, largest unknown first. Returns the work.
fn eliminate(sums: &mut [Sum], unknowns: &[Unknown], random: &mut Random) -> usize {
    let mut order: Vec<(f64, usize)> = (unknowns.iter().zip(0..))
        .map(|(unknown, at)| (unknown.value + 0.05 * random.random::<f64>(), at))
        .collect();
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut pivots, mut work) = (0, 0);
    for (_, unknown) in order {
        let holders = (pivots..sums.len()).filter(|&at| sums[at].odd.contains(unknown));
        let Some(simplest) = holders.min_by_key(|&at| sums[at].rows.count_ones(..)) else {
            continue;
        };
        sums.swap(pivots, simplest);
        let pivot = sums[pivots].clone();
        for (at, sum) in sums.iter_mut().enumerate() {
            if at != pivots && sum.odd.contains(unknown) {
                sum.odd ^= &pivot.odd;
                sum.rows ^= &pivot.rows;
                sum.is_total_odd ^= pivot.is_total_odd;
                work += 20 + pivot.rows.len() / 32;
            }
        }
        pivots += 1;
        work += 3 * sums.len();
    }
    work
}

/// How far a sum's cut is violated. An even sum is made odd by counting one of its variables
/// from the other bound, and that variable is returned too.
fn violation(sum: &Sum, unknowns: &[Unknown]) -> Option<(f64, Option<usize>)> {
    let odd = || sum.odd.ones().map(|at| unknowns[at]);
    let (mut total, mut recounted) = (odd().map(|it| it.value).sum::<f64>(), None);
    if !sum.is_total_odd {
        let largest =
            odd().filter(|it| it.variable.is_some()).max_by(|a, b| a.value.total_cmp(&b.value))?;
        (total, recounted) = (total + 1.0 - 2.0 * largest.value, largest.variable);
    }
    (1.0 - total > LEAST_VIOLATION).then_some((1.0 - total, recounted))
}

/// The balance rows, and after them some nearly tight crossings, as equations in whole numbers.
///
/// A crossing's slack is the stops used inside it, less the legs inside it, less the crossings due.
struct System<'r> {
    relaxation: &'r Relaxation<'r>,
    balance_rows: usize,
    crossings: Vec<(&'r Crossing, f64)>,
}

impl<'r> System<'r> {
    fn new(relaxation: &'r Relaxation<'r>, tight: &'r [Measured]) -> Self {
        let programme = &relaxation.programme;
        let mut crossings: Vec<_> =
            tight.iter().map(|(crossing, slack)| (crossing, *slack)).collect();
        for (constraint, &logical) in relaxation.constraints.iter().zip(&programme.logicals) {
            if let Constraint::Crossing(crossing) = constraint {
                let excess = programme.state.values[logical as usize] - relaxation.least(crossing);
                crossings.push((crossing, excess / relaxation.legs_per_crossing()));
            }
        }
        crossings.retain(|&(_, slack)| slack < MOST_PARITY_SLACK);
        Self {
            relaxation,
            balance_rows: relaxation
                .constraints
                .iter()
                .take_while(|it| matches!(it, Constraint::Balance))
                .count(),
            crossings,
        }
    }

    /// A variable's balance rows in which its coefficient is odd.
    fn odd_balance_rows(&self, variable: usize) -> impl Iterator<Item = usize> {
        let column = self.relaxation.programme.columns[variable].iter();
        let own = column.take_while(|entry| (entry.0 as usize) < self.balance_rows);
        own.filter(|entry| entry.1.abs() == 1.0).map(|entry| entry.0 as usize)
    }

    #[inline]
    fn is_odd_in(crossing: &Crossing, choice: Choice) -> bool {
        let is_inside = |stop| crossing.members.contains(stop as usize);
        match choice {
            Choice::Leg(from, to) => is_inside(from) && is_inside(to),
            Choice::Copy(stop) => is_inside(stop) != crossing.copies.contains(&stop),
            Choice::Logical => false,
        }
    }

    fn has_odd_total(&self, row: usize) -> bool {
        let relaxation = self.relaxation;
        let Some(crossing) = row.checked_sub(self.balance_rows).map(|at| self.crossings[at].0)
        else {
            return relaxation.programme.lower[relaxation.programme.logicals[row] as usize] == 1.0;
        };
        let compulsory = crossing.members.ones().filter(|&stop| !relaxation.is_optional[stop]);
        (compulsory.count() % 2 == 1) != crossing.copies.is_empty()
    }

    /// Each row as a sum of one, in the unknowns that are not zero.
    fn sums(&self) -> (Vec<Sum>, Vec<Unknown>) {
        let rows = self.balance_rows + self.crossings.len();
        let mut sums: Vec<Sum> = (0..rows)
            .map(|row| Sum {
                odd: FixedBitSet::new(),
                rows: FixedBitSet::with_capacity(rows),
                is_total_odd: self.has_odd_total(row),
            })
            .collect();
        sums.iter_mut().enumerate().for_each(|(row, sum)| sum.rows.insert(row));
        let mut unknowns = Vec::new();
        for (variable, choice, value) in self.relaxation.support() {
            let crossings = (self.balance_rows..).zip(&self.crossings);
            let crossings =
                crossings.filter(|(_, it)| Self::is_odd_in(it.0, choice)).map(|(row, _)| row);
            let is_fractional = value < 1.0 - EPSILON;
            for row in self.odd_balance_rows(variable).chain(crossings) {
                sums[row].is_total_odd ^= value > 0.5;
                if is_fractional {
                    sums[row].odd.grow_and_insert(unknowns.len());
                }
            }
            if is_fractional {
                unknowns.push(Unknown { value: value.min(1.0 - value), variable: Some(variable) });
            }
        }
        for (sum, &(_, slack)) in sums[self.balance_rows..].iter_mut().zip(&self.crossings) {
            if slack > EPSILON {
                sum.odd.grow_and_insert(unknowns.len());
                unknowns.push(Unknown { value: slack, variable: None });
            }
        }
        (sums, unknowns)
    }

    /// Builds the cut of some rows from scratch, so that its truth rests on this function alone:
    /// their slacks and odd variables add up to at least 1.
    fn cut(&self, rows: &FixedBitSet, recounted: Option<usize>) -> Option<Cut> {
        let relaxation = self.relaxation;
        let (values, unit) = (&relaxation.programme.state.values, relaxation.legs_per_crossing());
        let crossings = rows
            .ones()
            .filter_map(|row| Some(self.crossings[row.checked_sub(self.balance_rows)?].0));
        let crossings: Vec<&Crossing> = crossings.collect();
        let mut is_total_odd = rows.ones().filter(|&row| self.has_odd_total(row)).count() % 2 == 1;
        let mut least = unit + crossings.iter().map(|it| relaxation.least(it)).sum::<f64>();
        let (mut entries, mut value) = (Vec::new(), 0.0);
        for (variable, &choice) in relaxation.choices.iter().enumerate() {
            let mut is_odd = match choice {
                Choice::Logical => continue,
                Choice::Leg(from, to) => {
                    let [out, into] = relaxation.rows_of_leg(from, to);
                    rows.contains(out) != rows.contains(into)
                }
                Choice::Copy(_) => {
                    self.odd_balance_rows(variable).filter(|&row| rows.contains(row)).count() % 2
                        == 1
                }
            };
            let mut coefficient = 0.0;
            for crossing in &crossings {
                is_odd ^= Self::is_odd_in(crossing, choice);
                coefficient += relaxation.coefficient(crossing, choice);
            }
            if is_odd && (values[variable] > 0.5) != (recounted == Some(variable)) {
                (coefficient, least, is_total_odd) =
                    (coefficient - unit, least - unit, !is_total_odd);
            } else if is_odd {
                coefficient += unit;
            }
            if coefficient != 0.0 {
                entries.push((variable as u32, coefficient));
                value += coefficient * values[variable];
            }
        }
        let violation = (least - value) / unit;
        (is_total_odd && violation > LEAST_VIOLATION).then_some(Cut { entries, least, violation })
    }
}
