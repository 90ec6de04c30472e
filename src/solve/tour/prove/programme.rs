//! A linear programme: minimise `c x` where `A x = 0` and every variable has finite bounds.
//!
//! Each row has a *logical* variable of its own, with coefficient -1, which holds the row's value
//! and carries its bounds. With all bounds finite, any basis can be made dual feasible by putting
//! variables at the right bound, so rows, columns and bounds can change freely between solves.

use super::lu::{Entry, Factors, dot};
use crate::solve::tuning::PERTURBATION;

pub(super) const NONBASIC: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Programme {
    costs: Vec<f64>,
    pub(super) lower: Vec<f64>,
    pub(super) upper: Vec<f64>,
    pub(super) columns: Vec<Vec<Entry>>,
    pub(super) rows: Vec<Vec<Entry>>,
    pub(super) logicals: Vec<u32>,
    pub(super) state: State,
    pub(super) factors: Factors,
    /// Whether the factors, or just the state's numbers, are out of date.
    pub(super) needs_factors: bool,
    pub(super) needs_values: bool,
    /// The work done so far, in rough nanoseconds.
    pub(super) work: usize,
}

/// A basis, and all that a pivot changes.
#[derive(Clone, Default)]
pub(super) struct State {
    /// The basic variables.
    pub(super) basis: Vec<u32>,
    /// For each basic variable, the squared length of its row of the inverse.
    pub(super) weights: Vec<f64>,
    /// For each variable, its place in the basis.
    pub(super) places: Vec<u32>,
    pub(super) values: Vec<f64>,
    pub(super) perturbed_costs: Vec<f64>,
    pub(super) reduced_costs: Vec<f64>,
    /// For each variable, 1 if it may rise from a bound, -1 if it may fall, else 0.
    pub(super) freedom: Vec<f64>,
    pub(super) objective: f64,
}

/// A lower bound that holds whatever errors the simplex has made.
pub(super) struct Certificate {
    pub(super) bound: f64,
    /// For each row, the price that the bound rests on.
    pub(super) duals: Vec<f64>,
    /// For each variable, what moving it one unit off its better bound adds to the bound.
    pub(super) reduced_costs: Vec<f64>,
}

impl Programme {
    /// Adds a variable that starts out of the basis.
    pub(super) fn add_variable(
        &mut self,
        cost: f64,
        (lower, upper): (f64, f64),
        column: Vec<Entry>,
    ) -> u32 {
        let variable = self.costs.len() as u32;
        column.iter().for_each(|&(row, value)| self.rows[row as usize].push((variable, value)));
        // Multiples of the golden ratio spread evenly, and need no random generator.
        let noise = (f64::from(variable).powi(2) * 0.618_033_988_749_895).fract();
        self.state.perturbed_costs.push(cost + PERTURBATION * (0.5 + noise));
        self.costs.push(cost);
        self.lower.push(lower);
        self.upper.push(upper);
        self.columns.push(column);
        self.state.places.push(NONBASIC);
        self.state.values.push(lower);
        self.state.reduced_costs.push(0.0);
        self.state.freedom.push(0.0);
        self.needs_values = true;
        variable
    }

    /// Adds a row whose value must lie within `bounds`, and returns its logical variable.
    pub(super) fn add_row(&mut self, entries: Vec<Entry>, bounds: (f64, f64)) -> u32 {
        let row = self.rows.len() as u32;
        entries
            .iter()
            .for_each(|&(variable, value)| self.columns[variable as usize].push((row, value)));
        self.work += 10 * entries.len();
        self.rows.push(entries);
        let logical = self.add_variable(0.0, bounds, vec![(row, -1.0)]);
        self.logicals.push(logical);
        self.state.perturbed_costs[logical as usize] = 0.0;
        self.state.places[logical as usize] = row;
        self.state.basis.push(logical);
        self.state.weights.push(1.0);
        self.needs_factors = true;
        logical
    }

    pub(super) fn set_bounds(&mut self, variable: usize, (lower, upper): (f64, f64)) {
        (self.lower[variable], self.upper[variable]) = (lower, upper);
        self.needs_values = true;
    }

    pub(super) fn is_basic(&self, variable: usize) -> bool {
        self.state.places[variable] != NONBASIC
    }

    /// Drops the variables not marked in `kept`, and renumbers the rest in order. A logical
    /// variable takes its row with it and must be basic. Any other must not be.
    pub(super) fn retain(&mut self, kept: &[bool]) {
        let kept_rows: Vec<bool> = self.logicals.iter().map(|&it| kept[it as usize]).collect();
        let kept_places: Vec<bool> = self.state.basis.iter().map(|&it| kept[it as usize]).collect();
        let (variables, rows) = (renumbering(kept), renumbering(&kept_rows));
        let state = &mut self.state;
        for numbers in [&mut self.costs, &mut self.lower, &mut self.upper] {
            keep(numbers, kept);
        }
        for numbers in [
            &mut state.values,
            &mut state.perturbed_costs,
            &mut state.reduced_costs,
            &mut state.freedom,
        ] {
            keep(numbers, kept);
        }
        keep(&mut self.columns, kept);
        keep(&mut self.rows, &kept_rows);
        keep(&mut self.logicals, &kept_rows);
        keep(&mut state.basis, &kept_places);
        keep(&mut state.weights, &kept_places);
        for (lists, numbers) in [(&mut self.columns, &rows), (&mut self.rows, &variables)] {
            for entries in lists {
                self.work += 2 * entries.len();
                entries.retain_mut(|entry| {
                    numbers[entry.0 as usize].map(|new| entry.0 = new).is_some()
                });
            }
        }
        for variable in self.logicals.iter_mut().chain(&mut state.basis) {
            *variable = variables[*variable as usize].unwrap_or_default();
        }
        state.places = vec![NONBASIC; self.costs.len()];
        (0..).zip(&state.basis).for_each(|(place, &it)| state.places[it as usize] = place);
        self.needs_factors = true;
    }

    /// The row prices of the present basis. The factors must be up to date.
    pub(super) fn duals(&mut self) -> Vec<f64> {
        let basic_costs =
            self.state.basis.iter().map(|&it| self.state.perturbed_costs[it as usize]);
        let mut duals = basic_costs.collect();
        self.factors.solve_transposed(&mut duals);
        duals
    }

    /// For any prices `y`, `c x = (c - y A) x`, and each term of that is least at one bound.
    /// This uses the true costs and allows for its own rounding.
    pub(super) fn certificate(&mut self) -> Certificate {
        let duals = self.duals();
        let (mut reduced_costs, mut magnitude) = (self.costs.clone(), 0.0);
        for (row, &dual) in self.rows.iter().zip(&duals).filter(|(_, dual)| **dual != 0.0) {
            for &(variable, value) in row {
                reduced_costs[variable as usize] -= dual * value;
            }
            magnitude += dual.abs() * row.len() as f64;
            self.work += row.len();
        }
        let (least, size) = self.least_value(&reduced_costs);
        let bound = least - rounding_allowance(magnitude + size);
        Certificate {
            bound: if bound.is_finite() { bound } else { f64::MIN },
            duals,
            reduced_costs,
        }
    }

    /// Whether these multiples of the rows add up to an equation that no values can satisfy.
    pub(super) fn is_contradiction(&self, multiples: &[f64]) -> bool {
        let sums: Vec<f64> = self.columns.iter().map(|column| dot(column, multiples)).collect();
        let sizes = self.rows.iter().zip(multiples).map(|(row, it)| it.abs() * row.len() as f64);
        let (least, size) = self.least_value(&sums);
        least > rounding_allowance(size + sizes.sum::<f64>())
    }

    /// The least that a linear form can be within the bounds, and the size of its terms.
    fn least_value(&self, form: &[f64]) -> (f64, f64) {
        let bounds = self.lower.iter().zip(&self.upper);
        let terms = form
            .iter()
            .zip(bounds)
            .map(|(it, (lower, upper))| it * if *it < 0.0 { upper } else { lower });
        terms.fold((0.0, 0.0), |(sum, size), term| (sum + term, size + term.abs()))
    }
}

/// Far more than the rounding error in a sum whose terms have this total size.
pub(super) fn rounding_allowance(magnitude: f64) -> f64 {
    1e-6 + 1e-13 * magnitude
}

pub(super) fn keep<T>(items: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    items.retain(|_| kept.next() == Some(&true));
}

fn renumbering(kept: &[bool]) -> Vec<Option<u32>> {
    let mut numbers = 0..;
    kept.iter().map(|&is_kept| is_kept.then(|| numbers.next()).flatten()).collect()
}
