//! The dual simplex method, with steepest-edge pricing and long steps.
//!
//! Nothing here is trusted: bounds come from [`Programme::certificate`], and "infeasible" is only
//! said after [`Programme::is_contradiction`] agrees.

use super::lu::subtract;
use super::programme::{NONBASIC, Programme};
use crate::solve::tuning::{
    DUAL_TOLERANCE, PIVOTS_PER_FACTORISATION, PRIMAL_TOLERANCE, SMALLEST_SIMPLEX_PIVOT,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Optimal,
    Infeasible,
    /// The objective has passed the cutoff.
    CutOff,
    /// The allowed work is done. Solving again carries on.
    Paused,
    /// Rounding errors prevent progress.
    Stuck,
}

/// A variable that could enter the basis, with its entry in the pivot row, made positive.
#[derive(Clone, Copy)]
struct Candidate {
    variable: usize,
    slope: f64,
    reduced_cost: f64,
}

/// Vectors that every pivot needs.
#[derive(Default)]
struct Scratch {
    inverse_row: Vec<f64>,
    pivot_row: Vec<f64>,
    column: Vec<f64>,
    candidates: Vec<Candidate>,
    flips: Vec<usize>,
}

impl Programme {
    pub(super) fn solve(&mut self, cutoff: f64, work: usize) -> Status {
        let until = self.work.saturating_add(work);
        let mut scratch = Scratch::default();
        loop {
            self.needs_factors |= self.factors.replacements() >= PIVOTS_PER_FACTORISATION;
            self.refresh();
            match self.pivot(cutoff, &mut scratch) {
                Err(Status::Stuck) if self.factors.replacements() > 0 => self.needs_factors = true,
                Err(status) => return status,
                Ok(()) if self.work > until => return Status::Paused,
                Ok(()) => {}
            }
        }
    }

    /// Estimates the objective with one variable held at `value`, by a few pivots that are then
    /// undone. The programme must be solved.
    pub(super) fn probe(&mut self, variable: usize, value: f64, cutoff: f64, pivots: usize) -> f64 {
        let (state, replacements) = (self.state.clone(), self.factors.replacements());
        let bounds = (self.lower[variable], self.upper[variable]);
        (self.lower[variable], self.upper[variable]) = (value, value);
        let mut scratch = Scratch::default();
        let estimate = match (0..pivots).try_for_each(|_| self.pivot(cutoff, &mut scratch)) {
            Err(Status::Infeasible) => cutoff,
            _ => self.state.objective.min(cutoff),
        };
        (self.lower[variable], self.upper[variable]) = bounds;
        self.state = state;
        self.factors.undo_replacements(replacements);
        estimate
    }

    /// Brings the factors and the state's numbers up to date.
    pub(super) fn refresh(&mut self) {
        if std::mem::take(&mut self.needs_factors) {
            self.factorise();
            self.needs_values = true;
        }
        if std::mem::take(&mut self.needs_values) {
            self.compute_reduced_costs();
            self.compute_values();
        }
    }

    fn factorise(&mut self) {
        loop {
            let state = &mut self.state;
            let columns = state.basis.iter().map(|&it| &self.columns[it as usize][..]);
            let repairs = self.factors.factorise(columns);
            self.work += 40 * self.factors.weight();
            if repairs.is_empty() {
                return;
            }
            for (place, row) in repairs {
                let old = std::mem::replace(&mut state.basis[place], self.logicals[row]);
                state.places[old as usize] = NONBASIC;
                state.places[self.logicals[row] as usize] = place as u32;
            }
        }
    }

    fn compute_reduced_costs(&mut self) {
        let duals = self.duals();
        self.state.reduced_costs.clone_from(&self.state.perturbed_costs);
        for (row, dual) in self.rows.iter().zip(duals).filter(|(_, dual)| *dual != 0.0) {
            subtract(dual, row, &mut self.state.reduced_costs);
            self.work += row.len();
        }
    }

    /// Puts each variable outside the basis at the bound that its reduced cost calls for.
    fn compute_values(&mut self) {
        let state = &mut self.state;
        let mut rest = vec![0.0; self.rows.len()];
        for variable in 0..state.values.len() {
            let (lower, upper) = (self.lower[variable], self.upper[variable]);
            let reduced = &mut state.reduced_costs[variable];
            if state.places[variable] != NONBASIC {
                (*reduced, state.freedom[variable]) = (0.0, 0.0);
                continue;
            }
            let mut is_high = state.values[variable] >= upper;
            if lower < upper && is_high != (*reduced < 0.0) {
                // Bending the cost a little is gentler than jumping to the other bound.
                match reduced.abs() < 100.0 * DUAL_TOLERANCE {
                    true => state.perturbed_costs[variable] -= std::mem::take(reduced),
                    false => is_high = !is_high,
                }
            }
            state.values[variable] = if is_high { upper } else { lower };
            state.freedom[variable] = freedom(lower, upper, is_high);
            subtract(state.values[variable], &self.columns[variable], &mut rest);
        }
        self.factors.solve(&mut rest);
        for (&variable, value) in state.basis.iter().zip(rest) {
            state.values[variable as usize] = value;
        }
        state.objective = state.values.iter().zip(&state.perturbed_costs).map(|(x, c)| x * c).sum();
        self.work += 4 * state.values.len();
    }

    fn pivot(&mut self, cutoff: f64, scratch: &mut Scratch) -> Result<(), Status> {
        if self.state.objective > cutoff {
            return Err(Status::CutOff);
        }
        let (place, excess) = self.choose_leaving().ok_or(Status::Optimal)?;
        self.compute_pivot_row(place, scratch);
        let Some(entering) = self.choose_entering(excess, scratch) else {
            scratch.inverse_row.iter_mut().for_each(|it| *it *= -excess.signum());
            let is_proven = self.is_contradiction(&scratch.inverse_row);
            return Err(if is_proven { Status::Infeasible } else { Status::Stuck });
        };
        zero(&mut scratch.column, self.rows.len());
        subtract(-1.0, &self.columns[entering], &mut scratch.column);
        self.factors.solve(&mut scratch.column);
        let (by_column, by_row) = (scratch.column[place], scratch.pivot_row[entering]);
        let is_accurate = (by_column - by_row).abs() <= 1e-6 * by_row.abs();
        if !is_accurate {
            return Err(Status::Stuck);
        }
        self.flip(&scratch.flips);
        self.update_weights(place, scratch);
        self.exchange(place, entering, excess > 0.0, scratch);
        self.work += 3 * self.factors.weight() + 8 * self.rows.len() + 2 * self.columns.len();
        Ok(())
    }

    /// The place in the basis that is furthest out of bounds, and by how much it is too high.
    fn choose_leaving(&self) -> Option<(usize, f64)> {
        let (mut best, mut steepest) = (None, 0.0);
        for (place, (&variable, weight)) in
            self.state.basis.iter().zip(&self.state.weights).enumerate()
        {
            let (variable, value) = (variable as usize, self.state.values[variable as usize]);
            let excess =
                (value - self.upper[variable]).max(0.0) + (value - self.lower[variable]).min(0.0);
            if excess.abs() > PRIMAL_TOLERANCE && excess * excess > steepest * weight {
                (best, steepest) = (Some((place, excess)), excess * excess / weight);
            }
        }
        best
    }

    fn compute_pivot_row(&mut self, place: usize, scratch: &mut Scratch) {
        zero(&mut scratch.inverse_row, self.rows.len());
        scratch.inverse_row[place] = 1.0;
        self.factors.solve_transposed(&mut scratch.inverse_row);
        zero(&mut scratch.pivot_row, self.columns.len());
        for (row, &multiple) in self.rows.iter().zip(&scratch.inverse_row) {
            if multiple.abs() > 1e-11 {
                subtract(-multiple, row, &mut scratch.pivot_row);
                self.work += row.len();
            }
        }
    }

    /// Passes over variables that can simply flip to their other bound, and of those that tie
    /// within the tolerance takes the largest pivot (Harris's rule).
    fn choose_entering(&self, excess: f64, scratch: &mut Scratch) -> Option<usize> {
        let Scratch { pivot_row, candidates, flips, .. } = scratch;
        let (state, sign) = (&self.state, excess.signum());
        candidates.clear();
        flips.clear();
        for (variable, (entry, freedom)) in pivot_row.iter().zip(&state.freedom).enumerate() {
            let slope = sign * entry * freedom;
            if slope > SMALLEST_SIMPLEX_PIVOT {
                let reduced_cost = (state.reduced_costs[variable] * freedom).max(0.0);
                candidates.push(Candidate { variable, slope, reduced_cost });
            }
        }
        let mut excess = excess.abs();
        while !candidates.is_empty() {
            let ratios = candidates.iter().map(|it| (it.reduced_cost + DUAL_TOLERANCE) / it.slope);
            let step =
                ratios.fold(f64::MAX, |least, ratio| if ratio < least { ratio } else { least });
            let (flipped, mut largest) = (flips.len(), None::<Candidate>);
            candidates.retain(|it| {
                let is_reached = it.reduced_cost <= step * it.slope * (1.0 + 1e-12);
                if is_reached {
                    excess -= it.slope * (self.upper[it.variable] - self.lower[it.variable]);
                    flips.push(it.variable);
                    largest = largest.filter(|other| other.slope >= it.slope).or(Some(*it));
                }
                !is_reached
            });
            if excess <= PRIMAL_TOLERANCE || largest.is_none() {
                flips.truncate(flipped);
                return largest.map(|it| it.variable);
            }
        }
        None
    }

    fn flip(&mut self, variables: &[usize]) {
        if variables.is_empty() {
            return;
        }
        let state = &mut self.state;
        let mut change = vec![0.0; self.rows.len()];
        for &variable in variables {
            let step = state.freedom[variable] * (self.upper[variable] - self.lower[variable]);
            state.values[variable] += step;
            state.freedom[variable] *= -1.0;
            state.objective += step * state.reduced_costs[variable];
            subtract(step, &self.columns[variable], &mut change);
        }
        self.factors.solve(&mut change);
        for (&variable, change) in state.basis.iter().zip(change) {
            state.values[variable as usize] += change;
        }
    }

    fn update_weights(&mut self, place: usize, scratch: &mut Scratch) {
        let own: f64 = scratch.inverse_row.iter().map(|it| it * it).sum();
        self.factors.solve(&mut scratch.inverse_row);
        let inverse = 1.0 / scratch.column[place];
        let terms = scratch.column.iter().zip(&scratch.inverse_row);
        for (weight, (entry, overlap)) in self.state.weights.iter_mut().zip(terms) {
            let share = entry * inverse;
            *weight = (*weight + share * (share * own - 2.0 * overlap)).max(1e-3);
        }
        self.state.weights[place] = (own * inverse * inverse).max(1e-3);
    }

    fn exchange(&mut self, place: usize, entering: usize, is_high: bool, scratch: &Scratch) {
        let state = &mut self.state;
        let leaving = state.basis[place] as usize;
        let (lower, upper) = (self.lower[leaving], self.upper[leaving]);
        let bound = if is_high { upper } else { lower };
        let step = (state.values[leaving] - bound) / scratch.column[place];
        for (&variable, entry) in state.basis.iter().zip(&scratch.column) {
            state.values[variable as usize] -= step * entry;
        }
        state.values[leaving] = bound;
        state.values[entering] += step;

        if state.reduced_costs[entering] * state.freedom[entering] < 0.0 {
            state.perturbed_costs[entering] -= std::mem::take(&mut state.reduced_costs[entering]);
        }
        state.objective += step * state.reduced_costs[entering];
        let dual_step = state.reduced_costs[entering] / scratch.pivot_row[entering];
        for (reduced, entry) in state.reduced_costs.iter_mut().zip(&scratch.pivot_row) {
            *reduced -= dual_step * entry;
        }

        state.basis[place] = entering as u32;
        (state.places[entering], state.places[leaving]) = (place as u32, NONBASIC);
        (state.freedom[entering], state.freedom[leaving]) = (0.0, freedom(lower, upper, is_high));
        self.factors.replace(place, &scratch.column);
    }
}

fn freedom(lower: f64, upper: f64, is_high: bool) -> f64 {
    match (lower < upper, is_high) {
        (false, _) => 0.0,
        (true, true) => -1.0,
        (true, false) => 1.0,
    }
}

fn zero(vector: &mut Vec<f64>, length: usize) {
    vector.clear();
    vector.resize(length, 0.0);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Minimise `x + 2y + 2.5z` with each pair adding up to at least 1: all halves.
    fn triangle() -> Programme {
        let mut programme = Programme::default();
        let [x, y, z] =
            [1.0, 2.0, 2.5].map(|cost| programme.add_variable(cost, (0.0, 1.0), vec![]));
        for [a, b] in [[x, y], [y, z], [x, z]] {
            programme.add_row(vec![(a, 1.0), (b, 1.0)], (1.0, 2.0));
        }
        programme
    }

    #[test]
    fn the_certificate_is_just_under_the_optimum() {
        let mut programme = triangle();
        assert_eq!(programme.solve(f64::MAX, usize::MAX), Status::Optimal);
        assert!((2.749..=2.75).contains(&programme.certificate().bound));
    }

    #[test]
    fn a_probe_changes_nothing_and_a_clash_of_bounds_is_infeasible() {
        let mut programme = triangle();
        programme.solve(f64::MAX, usize::MAX);
        assert!((programme.probe(0, 0.0, 100.0, 10) - 4.5).abs() < 1e-3);
        assert!((programme.state.objective - 2.75).abs() < 1e-3);
        programme.set_bounds(0, (0.0, 0.0));
        programme.set_bounds(1, (0.0, 0.0));
        assert_eq!(programme.solve(f64::MAX, usize::MAX), Status::Infeasible);
    }
}
