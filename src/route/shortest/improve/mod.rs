//! Finds short orders. Nothing here proves anything.

mod anneal;
mod crossover;
mod genetic;
mod or_opt;
mod tour;

use std::borrow::Cow;

use rand::SeedableRng;
use rayon::prelude::*;

use super::stops::Stop;
use super::table::{Order, Table, from_cycle, to_cycle};
use anneal::Annealer;
use genetic::Population;
pub(super) use or_opt::{LocalSearch, Metric};

/// Seeded, and the same on every platform, so that a proof always comes with the same route.
pub(super) type Random = rand_chacha::ChaCha8Rng;

const KICKS_PER_STOP: usize = 10;
const POPULATIONS: [usize; 4] = [30, 100, 200, 300];
/// With fewer groups, annealing orders them as well as breeding does.
const FEWEST_GROUPS_TO_BREED: usize = 80;

/// Runs one method after another, each for longer than the last time, in short turns.
pub(super) struct Improver<'t> {
    table: &'t Table,
    method: Method<'t>,
    anneals: u32,
    populations: usize,
}

enum Method<'t> {
    Kicking(Box<(LocalSearch, Random)>, usize),
    /// Breeding works on fixed stops. If there was a choice, the list says which were chosen.
    Breeding(Box<Population>, Cow<'t, Table>, Option<Vec<Stop>>),
    Annealing(Vec<Annealer>),
}

impl<'t> Improver<'t> {
    /// The table must have a group.
    pub(super) fn new(table: &'t Table, best: &Order) -> Self {
        let method = if table.has_choices() || table.size < 8 {
            annealing(table, best, 0)
        } else {
            let search = LocalSearch::new(to_cycle(&best.stops, table.sink));
            Method::Kicking(
                Box::new((search, Random::seed_from_u64(0))),
                KICKS_PER_STOP * table.size,
            )
        };
        Self {
            table,
            method,
            anneals: 0,
            populations: 0,
        }
    }

    /// Works for about `work` nanoseconds, and returns the current method's best.
    pub(super) fn advance(&mut self, best: &Order, work: usize) -> Option<Order> {
        if self.is_spent() {
            self.method = self.next_method(best);
        }
        let table = self.table;
        match &mut self.method {
            Method::Kicking(state, kicks_left) => {
                let (search, random) = &mut **state;
                let until = search.work() + work;
                while search.work() < until && *kicks_left > 0 {
                    if search.descend_once(table).is_none() {
                        search.kick(table, random);
                        *kicks_left -= 1;
                    }
                }
                table.order(from_cycle(search.cycle(), table.sink))
            }
            Method::Breeding(population, own_table, chosen) => {
                if chosen.is_none() {
                    population.adopt(table, best);
                }
                let mut done = 0;
                while done < work && !population.is_spent() {
                    done += population.advance(own_table);
                }
                let order = population.best(own_table)?;
                let Some(chosen) = chosen else {
                    return Some(order);
                };
                table.order(
                    order
                        .stops
                        .iter()
                        .map(|&stop| chosen[stop as usize - 1])
                        .collect(),
                )
            }
            Method::Annealing(annealers) => {
                annealers
                    .par_iter_mut()
                    .for_each(|it| it.advance(table, work / 2));
                annealers
                    .iter()
                    .filter_map(|it| it.best(table))
                    .min_by_key(|order| order.cost)
            }
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        match &self.method {
            Method::Kicking(_, kicks_left) => *kicks_left == 0,
            Method::Breeding(population, ..) => population.is_spent(),
            Method::Annealing(annealers) => annealers.iter().all(Annealer::is_spent),
        }
    }

    fn next_method(&mut self, best: &Order) -> Method<'t> {
        let table = self.table;
        let has_annealed = matches!(self.method, Method::Annealing(_));
        let (own_table, chosen) = match (table.has_choices(), has_annealed) {
            (false, false) => (Cow::Borrowed(table), None),
            (true, true) if table.groups.len() >= FEWEST_GROUPS_TO_BREED => (
                Cow::Owned(table.only(&best.stops)),
                Some(best.stops.clone()),
            ),
            _ => {
                self.anneals += 1;
                return annealing(table, best, self.anneals);
            }
        };
        let stage = if chosen.is_some() {
            self.populations / 4
        } else {
            self.populations
        };
        let size = POPULATIONS[stage.min(POPULATIONS.len() - 1)];
        self.populations += 1;
        let population = Population::new(&own_table, size, self.populations as u64);
        Method::Breeding(Box::new(population), own_table, chosen)
    }
}

fn annealing<'t>(table: &Table, best: &Order, earlier_runs: u32) -> Method<'t> {
    let rounds = (20 * table.groups.len()) << earlier_runs.min(5);
    let seeds = [0, 1].map(|chain| u64::from(2 * earlier_runs + chain));
    Method::Annealing(
        seeds
            .map(|seed| Annealer::new(table, best, rounds, seed))
            .into(),
    )
}
