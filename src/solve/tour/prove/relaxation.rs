//! The linear programme of a [`Table`]: choose legs so that every stop that is used has one way
//! in and one way out, and no set of stops is cut off from the start.
//!
//! On a symmetric table one variable stands for a leg in either direction.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::lu::Entry;
use super::programme::{Programme, keep};
use crate::solve::tour::stops::{START, Stop};
use crate::solve::tour::table::Table;
use crate::solve::tuning::{EPSILON, IDLE_ROUNDS};

/// What a variable means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Choice {
    Leg(Stop, Stop),
    /// Whether one of a group's copies is the one used.
    Copy(Stop),
    /// The value of a row.
    Logical,
}

/// A tour crosses into `members`, and out again, whenever it uses one of `copies`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Crossing {
    pub(super) members: FixedBitSet,
    /// Copies of one group, across the border from the start. If empty, it always crosses.
    pub(super) copies: Vec<Stop>,
}

#[derive(Clone)]
pub(super) enum Constraint {
    /// The number of legs at a stop, or of copies used in a group.
    Balance,
    Crossing(Crossing),
    /// Known only for the variables that existed when it was made.
    Parity,
}

#[derive(Clone)]
pub(super) struct Relaxation<'t> {
    pub(super) table: &'t Table,
    pub(super) programme: Programme,
    pub(super) choices: Vec<Choice>,
    /// For each variable, a cost that no tour that uses it can go below.
    pub(super) floors: Vec<f64>,
    pub(super) variables: FxHashMap<Choice, usize>,
    pub(super) constraints: Vec<Constraint>,
    idle_rounds: Vec<u32>,
    pub(super) is_optional: Vec<bool>,
}

impl<'t> Relaxation<'t> {
    /// The balance rows, with no legs yet but the tie between start and sink.
    pub(super) fn new(table: &'t Table) -> Self {
        let mut it = Self {
            table,
            programme: Programme::default(),
            choices: Vec::new(),
            floors: Vec::new(),
            variables: FxHashMap::default(),
            constraints: Vec::new(),
            idle_rounds: Vec::new(),
            is_optional: vec![false; table.size],
        };
        let choices = || table.groups.iter().filter(|copies| copies.len() > 1);
        choices().flatten().for_each(|&stop| it.is_optional[stop as usize] = true);
        for row in 0..it.stop_rows() {
            let legs = if it.is_optional[row % table.size] { 0.0 } else { it.legs_per_crossing() };
            it.add_row(Constraint::Balance, Vec::new(), (legs, legs));
        }
        for copies in choices() {
            let row = it.constraints.len() as u32;
            it.add_row(Constraint::Balance, Vec::new(), (1.0, 1.0));
            for &stop in copies {
                let own_rows = (stop..it.stop_rows() as u32).step_by(table.size);
                let column = own_rows.map(|row| (row, -it.legs_per_crossing())).chain([(row, 1.0)]);
                it.add_variable(Choice::Copy(stop), 0.0, column.collect());
            }
        }
        if table.is_symmetric() {
            it.add_leg(START, table.sink, f64::MIN);
        }
        it
    }

    /// Each stop has one balance row if the table is symmetric, else one for out and one for in.
    pub(super) fn stop_rows(&self) -> usize {
        self.table.size * if self.table.is_symmetric() { 1 } else { 2 }
    }

    /// The balance rows that count a leg.
    pub(super) fn rows_of_leg(&self, from: Stop, to: Stop) -> [usize; 2] {
        [from as usize, self.stop_rows() - self.table.size + to as usize]
    }

    /// A crossing row counts the legs out of a set, or on a symmetric table both in and out.
    pub(super) fn legs_per_crossing(&self) -> f64 {
        if self.table.is_symmetric() { 2.0 } else { 1.0 }
    }

    #[inline]
    pub(super) fn crosses(&self, members: &FixedBitSet, from: Stop, to: Stop) -> bool {
        let (from, to) = (members.contains(from as usize), members.contains(to as usize));
        from != to && (from || self.table.is_symmetric())
    }

    pub(super) fn leg(&self, from: Stop, to: Stop) -> Choice {
        match self.table.is_symmetric() && from > to {
            true => Choice::Leg(to, from),
            false => Choice::Leg(from, to),
        }
    }

    /// The bounds of a variable before any branching.
    pub(super) fn bounds(&self, choice: Choice) -> (f64, f64) {
        (f64::from(u8::from(choice == Choice::Leg(START, self.table.sink))), 1.0)
    }

    /// Adds a leg unless it is there already. There must be no parity rows yet.
    pub(super) fn add_leg(&mut self, from: Stop, to: Stop, floor: f64) {
        let leg = self.leg(from, to);
        if let Some(&variable) = self.variables.get(&leg) {
            self.floors[variable] = self.floors[variable].max(floor);
            return;
        }
        let crossed = self.constraints.iter().enumerate().skip(self.stop_rows()).filter(|(_, constraint)| {
            matches!(constraint, Constraint::Crossing(crossing) if self.crosses(&crossing.members, from, to))
        });
        let rows = self.rows_of_leg(from, to).into_iter().chain(crossed.map(|(row, _)| row));
        let column = rows.map(|row| (row as u32, 1.0)).collect();
        let is_tie = leg == Choice::Leg(START, self.table.sink);
        let cost = if is_tie { 0 } else { self.table.cost(from, to) };
        self.programme.work += 100 + 3 * (self.constraints.len() - self.stop_rows());
        let variable = self.add_variable(leg, cost as f64, column);
        self.floors[variable] = floor;
    }

    fn add_variable(&mut self, choice: Choice, cost: f64, column: Vec<Entry>) -> usize {
        let variable = self.programme.add_variable(cost, self.bounds(choice), column) as usize;
        self.choices.push(choice);
        self.floors.push(f64::MIN);
        self.variables.insert(choice, variable);
        variable
    }

    pub(super) fn add_row(
        &mut self,
        constraint: Constraint,
        entries: Vec<Entry>,
        bounds: (f64, f64),
    ) {
        self.programme.add_row(entries, bounds);
        self.choices.push(Choice::Logical);
        self.floors.push(f64::MIN);
        self.constraints.push(constraint);
        self.idle_rounds.push(0);
    }

    /// A crossing's coefficient for a variable.
    #[inline]
    pub(super) fn coefficient(&self, crossing: &Crossing, choice: Choice) -> f64 {
        match choice {
            Choice::Leg(from, to) if self.crosses(&crossing.members, from, to) => 1.0,
            Choice::Copy(stop) if crossing.copies.contains(&stop) => -self.legs_per_crossing(),
            _ => 0.0,
        }
    }

    /// The least value of a crossing's row.
    pub(super) fn least(&self, crossing: &Crossing) -> f64 {
        if crossing.copies.is_empty() { self.legs_per_crossing() } else { 0.0 }
    }

    pub(super) fn add_crossing(&mut self, crossing: Crossing) {
        let entries =
            (0..).zip(&self.choices).map(|(it, &choice)| (it, self.coefficient(&crossing, choice)));
        let entries = entries.filter(|entry| entry.1 != 0.0).collect();
        let most = self.legs_per_crossing() * crossing.members.count_ones(..) as f64;
        let bounds = (self.least(&crossing), most);
        self.programme.work += 3 * self.choices.len();
        self.add_row(Constraint::Crossing(crossing), entries, bounds);
    }

    /// The variables that the solution uses, with their values.
    pub(super) fn support(&self) -> impl Iterator<Item = (usize, Choice, f64)> + Clone {
        let all = self.choices.iter().zip(&self.programme.state.values).enumerate();
        all.map(|(variable, (&choice, &value))| (variable, choice, value))
            .filter(|&(_, choice, value)| value > EPSILON && choice != Choice::Logical)
    }

    /// Ages the rows that are not binding. Drops the old ones, and the legs that only tours
    /// dearer than `cutoff` can use, once there are enough of them to be worth the time.
    pub(super) fn tidy(&mut self, cutoff: f64) {
        let programme = &self.programme;
        let mut kept: Vec<bool> = (self.floors.iter().enumerate())
            .map(|(it, &floor)| {
                floor <= cutoff || programme.is_basic(it) || programme.lower[it] > 0.0
            })
            .collect();
        let dead_legs = kept.iter().filter(|&&is_kept| !is_kept).count();
        let mut kept_rows = Vec::new();
        for ((constraint, &logical), idle) in
            self.constraints.iter().zip(&programme.logicals).zip(&mut self.idle_rounds)
        {
            let is_idle =
                !matches!(constraint, Constraint::Balance) && programme.is_basic(logical as usize);
            *idle = if is_idle { *idle + 1 } else { 0 };
            kept[logical as usize] = *idle < IDLE_ROUNDS;
            kept_rows.push(*idle < IDLE_ROUNDS);
        }
        let dead_rows = kept_rows.iter().filter(|&&is_kept| !is_kept).count();
        if 20 * dead_rows < kept_rows.len() && 10 * dead_legs < kept.len() {
            return;
        }
        self.programme.retain(&kept);
        keep(&mut self.choices, &kept);
        keep(&mut self.floors, &kept);
        keep(&mut self.constraints, &kept_rows);
        keep(&mut self.idle_rounds, &kept_rows);
        let choices = self.choices.iter().copied().zip(0..);
        self.variables = choices.filter(|entry| entry.0 != Choice::Logical).collect();
        self.programme.work += 20 * kept.len();
    }

    /// The stops in order, if the solution is one whole tour.
    pub(super) fn tour(&self) -> Option<Vec<Stop>> {
        let mut onward = vec![Vec::new(); self.table.size];
        for (_, choice, value) in self.support() {
            match choice {
                _ if value < 1.0 - EPSILON => return None,
                Choice::Leg(from, to) if self.table.is_symmetric() => {
                    onward[from as usize].push(to);
                    onward[to as usize].push(from);
                }
                Choice::Leg(from, to) => onward[from as usize].push(to),
                _ => {}
            }
        }
        let (mut stops, mut before, mut here) = (Vec::new(), self.table.sink, START);
        for _ in 0..self.table.groups.len() {
            let next =
                *onward[here as usize].iter().find(|&&it| it != before && it != self.table.sink)?;
            (before, here) = (here, next);
            stops.push(next);
        }
        let used: FixedBitSet = stops.iter().map(|&stop| stop as usize).collect();
        let has_one = |copies: &[Stop]| copies.iter().any(|&stop| used.contains(stop as usize));
        self.table.groups.iter().all(has_one).then_some(stops)
    }
}
