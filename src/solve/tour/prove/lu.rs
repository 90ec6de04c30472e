//! Solves equations in a sparse square matrix whose columns are replaced one at a time:
//! an LU factorisation, followed by one eta matrix for each replacement.

use crate::graph::Lists;
use crate::solve::tuning::{NEGLIGIBLE, PIVOT_SHARE, SMALLEST_LU_PIVOT};

pub(super) type Entry = (u32, f64);

#[derive(Clone, Copy)]
struct Pivot {
    row: u32,
    column: u32,
    inverse: f64,
}

#[derive(Clone, Default)]
pub(super) struct Factors {
    pivots: Vec<Pivot>,
    /// For each pivot that had rows to clear: its row, and the multiples of it that they lost.
    lower_rows: Vec<u32>,
    lower: Lists<Entry>,
    /// For each pivot, the rest of its row, by column.
    upper_by_row: Lists<Entry>,
    /// For each column, the entries above its pivot, by row.
    upper_by_column: Lists<Entry>,
    /// For each replacement: its column and the inverse of its pivot, then its other entries.
    eta_pivots: Vec<Entry>,
    etas: Lists<Entry>,
    active: ActiveSubmatrix,
    scratch: Vec<f64>,
}

impl Factors {
    /// Factorises afresh. If the matrix is singular, returns pairs of a column and a row that
    /// found no pivot: with each such column replaced by its row's unit vector, it is not.
    pub(super) fn factorise<'c>(
        &mut self,
        columns: impl ExactSizeIterator<Item = &'c [Entry]>,
    ) -> Vec<(usize, usize)> {
        let size = columns.len();
        self.active.load(columns);
        self.pivots.clear();
        self.lower_rows.clear();
        self.lower.truncate(0);
        self.upper_by_row.truncate(0);
        self.undo_replacements(0);
        self.scratch.resize(size, 0.0);
        let mut multiples = Vec::new();
        while let Some((row, column)) = self.active.choose_pivot() {
            let inverse = self.active.eliminate(row, column, &mut multiples);
            self.pivots.push(Pivot { row, column, inverse });
            self.upper_by_row.push(self.active.rows[row as usize].drain(..));
            if !multiples.is_empty() {
                self.lower_rows.push(row);
                self.lower.push(multiples.drain(..));
            }
        }
        let entries = self.pivots.iter().zip(self.upper_by_row.iter()).flat_map(|(pivot, row)| {
            row.iter().map(|&(column, value)| (column as usize, (pivot.row, value)))
        });
        self.upper_by_column = Lists::grouped(size, entries);
        let rows = (0..size).filter(|&row| !self.active.is_row_done[row]);
        self.active.dependent.drain(..).map(|column| column as usize).zip(rows).collect()
    }

    /// Replaces a column by one for which [`Self::solve`] gave `solved`.
    pub(super) fn replace(&mut self, column: usize, solved: &[f64]) {
        self.eta_pivots.push((column as u32, 1.0 / solved[column]));
        let entries = (0..).zip(solved.iter().copied());
        self.etas
            .push(entries.filter(|&(at, value)| value.abs() > NEGLIGIBLE && at != column as u32));
    }

    pub(super) fn replacements(&self) -> usize {
        self.eta_pivots.len()
    }

    /// Forgets all but the first `kept` replacements.
    pub(super) fn undo_replacements(&mut self, kept: usize) {
        self.eta_pivots.truncate(kept);
        self.etas.truncate(kept);
    }

    /// How many numbers one solve may have to read.
    pub(super) fn weight(&self) -> usize {
        self.pivots.len()
            + self.lower.items().len()
            + self.upper_by_row.items().len()
            + self.etas.items().len()
    }

    /// Turns `b`, by row, into the `x`, by column, for which `B x = b`.
    pub(super) fn solve(&mut self, vector: &mut Vec<f64>) {
        for (&row, multiples) in self.lower_rows.iter().zip(self.lower.iter()) {
            subtract(vector[row as usize], multiples, vector);
        }
        for pivot in self.pivots.iter().rev() {
            let value = vector[pivot.row as usize] * pivot.inverse;
            self.scratch[pivot.column as usize] = value;
            if value.abs() > NEGLIGIBLE {
                subtract(value, &self.upper_by_column[pivot.column as usize], vector);
            }
        }
        std::mem::swap(vector, &mut self.scratch);
        for (&(column, inverse), entries) in self.eta_pivots.iter().zip(self.etas.iter()) {
            vector[column as usize] *= inverse;
            subtract(vector[column as usize], entries, vector);
        }
    }

    /// Turns `c`, by column, into the `y`, by row, for which `y B = c`.
    pub(super) fn solve_transposed(&mut self, vector: &mut Vec<f64>) {
        for (eta, &(column, inverse)) in self.eta_pivots.iter().enumerate().rev() {
            vector[column as usize] =
                (vector[column as usize] - dot(&self.etas[eta], vector)) * inverse;
        }
        for (step, pivot) in self.pivots.iter().enumerate() {
            let value = vector[pivot.column as usize] * pivot.inverse;
            self.scratch[pivot.row as usize] = value;
            if value.abs() > NEGLIGIBLE {
                subtract(value, &self.upper_by_row[step], vector);
            }
        }
        std::mem::swap(vector, &mut self.scratch);
        for (step, &row) in self.lower_rows.iter().enumerate().rev() {
            vector[row as usize] -= dot(&self.lower[step], vector);
        }
    }
}

#[inline]
pub(super) fn subtract(times: f64, entries: &[Entry], vector: &mut [f64]) {
    if times.abs() > NEGLIGIBLE {
        entries.iter().for_each(|&(at, value)| vector[at as usize] -= times * value);
    }
}

#[inline]
pub(super) fn dot(entries: &[Entry], vector: &[f64]) -> f64 {
    entries.iter().map(|&(at, value)| value * vector[at as usize]).sum()
}

/// The part of the matrix that is still to be eliminated. Its memory is kept between uses.
#[derive(Clone, Default)]
struct ActiveSubmatrix {
    rows: Vec<Vec<Entry>>,
    /// For each column, the rows that have or had an entry in it.
    columns: Vec<Vec<u32>>,
    counts: Vec<u32>,
    is_row_done: Vec<bool>,
    is_column_done: Vec<bool>,
    open_columns: Vec<u32>,
    lone_columns: Vec<u32>,
    lone_rows: Vec<u32>,
    dependent: Vec<u32>,
    /// For each column, where it stands in the row being changed.
    places: Vec<u32>,
}

impl ActiveSubmatrix {
    fn load<'c>(&mut self, columns: impl ExactSizeIterator<Item = &'c [Entry]>) {
        let size = columns.len();
        self.rows.resize_with(size, Vec::new);
        self.rows.iter_mut().for_each(Vec::clear);
        self.columns.resize_with(size, Vec::new);
        self.counts.clear();
        for ((column, entries), rows) in (0..).zip(columns).zip(&mut self.columns) {
            rows.clear();
            rows.extend(entries.iter().map(|entry| entry.0));
            entries.iter().for_each(|&(row, value)| self.rows[row as usize].push((column, value)));
            self.counts.push(entries.len() as u32);
        }
        self.is_row_done = vec![false; size];
        self.is_column_done = vec![false; size];
        self.places = vec![u32::MAX; size];
        let all = 0..size as u32;
        self.lone_columns = all.clone().filter(|&it| self.counts[it as usize] == 1).collect();
        self.lone_rows = all.clone().filter(|&it| self.rows[it as usize].len() == 1).collect();
        self.open_columns = all.collect();
    }

    /// Prefers pivots that cause no fill, and then the shortest row of the shortest column.
    fn choose_pivot(&mut self) -> Option<(u32, u32)> {
        loop {
            let column = self.next_column()?;
            let entries = self.columns[column as usize].iter().filter_map(|&row| {
                let entries = &self.rows[row as usize];
                let entry = entries.iter().find(|entry| entry.0 == column)?;
                Some((entries.len(), row, entry.1.abs()))
            });
            let largest = entries.clone().map(|entry| entry.2).fold(0.0, f64::max);
            let sound =
                entries.filter(|entry| entry.2 >= SMALLEST_LU_PIVOT.max(PIVOT_SHARE * largest));
            self.is_column_done[column as usize] = true;
            match sound.min_by_key(|entry| entry.0) {
                Some((_, row, _)) => return Some((row, column)),
                None => self.dependent.push(column),
            }
        }
    }

    fn next_column(&mut self) -> Option<u32> {
        while let Some(column) = self.lone_columns.pop() {
            if !self.is_column_done[column as usize] {
                return Some(column);
            }
        }
        while let Some(row) = self.lone_rows.pop() {
            if let [(column, _)] = self.rows[row as usize][..]
                && !self.is_column_done[column as usize]
            {
                return Some(column);
            }
        }
        let (mut fewest, mut at) = (None::<u32>, 0);
        while let Some(&column) = self.open_columns.get(at) {
            if self.is_column_done[column as usize] {
                self.open_columns.swap_remove(at);
                continue;
            }
            let count = self.counts[column as usize];
            if count <= 2 {
                return Some(column);
            }
            fewest = fewest.filter(|&it| self.counts[it as usize] <= count).or(Some(column));
            at += 1;
        }
        fewest
    }

    /// Clears the pivot's column from the other rows, and returns the pivot's inverse.
    /// The pivot's row is left holding its other entries.
    fn eliminate(&mut self, row: u32, column: u32, multiples: &mut Vec<Entry>) -> f64 {
        let take = |entries: &mut Vec<Entry>| {
            let place = entries.iter().position(|entry| entry.0 == column)?;
            Some(entries.swap_remove(place).1)
        };
        let mut pivot_row = std::mem::take(&mut self.rows[row as usize]);
        let inverse = 1.0 / take(&mut pivot_row).unwrap_or(1.0);
        self.is_row_done[row as usize] = true;
        for at in 0..self.columns[column as usize].len() {
            let other = self.columns[column as usize][at];
            let entries = &mut self.rows[other as usize];
            let Some(value) = take(entries) else { continue };
            let multiple = value * inverse;
            if multiple.abs() > NEGLIGIBLE {
                multiples.push((other, multiple));
                self.subtract_row(other, multiple, &pivot_row);
            }
            if self.rows[other as usize].len() == 1 {
                self.lone_rows.push(other);
            }
        }
        pivot_row.retain(|&(column, value)| {
            self.counts[column as usize] -= 1;
            if self.counts[column as usize] == 1 {
                self.lone_columns.push(column);
            }
            value.abs() > NEGLIGIBLE
        });
        self.rows[row as usize] = pivot_row;
        inverse
    }

    fn subtract_row(&mut self, row: u32, times: f64, pivot_row: &[Entry]) {
        if pivot_row.is_empty() {
            return;
        }
        let entries = &mut self.rows[row as usize];
        (0..).zip(&*entries).for_each(|(place, entry)| self.places[entry.0 as usize] = place);
        for &(column, value) in pivot_row {
            let place = self.places[column as usize] as usize;
            match entries.get_mut(place).filter(|entry| entry.0 == column) {
                Some(entry) => entry.1 -= times * value,
                None => {
                    entries.push((column, -times * value));
                    self.columns[column as usize].push(row);
                    self.counts[column as usize] += 1;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn sparse(column: &[i8]) -> Vec<Entry> {
        (0..).zip(column).filter(|entry| *entry.1 != 0).map(|(row, &it)| (row, it.into())).collect()
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn both_solves_hold_after_repair_and_replacement(
            dense in vec(vec(prop_oneof![3 => Just(0), 2 => -2..=2_i8], 8), 9),
            given in vec(-5.0..5.0, 8),
        ) {
            let mut columns: Vec<_> = dense[..8].iter().map(|column| sparse(column)).collect();
            let mut factors = Factors::default();
            for (column, row) in factors.factorise(columns.iter().map(Vec::as_slice)) {
                columns[column] = vec![(row as u32, 1.0)];
            }
            prop_assert_eq!(factors.factorise(columns.iter().map(Vec::as_slice)), []);
            let mut solved: Vec<f64> = dense[8].iter().map(|&value| value.into()).collect();
            factors.solve(&mut solved);
            if let Some(column) = solved.iter().position(|value| value.abs() > 0.1) {
                factors.replace(column, &solved);
                columns[column] = sparse(&dense[8]);
            }
            let (mut x, mut y, mut rest) = (given.clone(), given.clone(), given.clone());
            factors.solve(&mut x);
            factors.solve_transposed(&mut y);
            for (at, column) in columns.iter().enumerate() {
                prop_assert!((dot(column, &y) - given[at]).abs() < 1e-7);
                subtract(x[at], column, &mut rest);
            }
            prop_assert!(rest.iter().all(|left| left.abs() < 1e-7));
        }
    }
}
