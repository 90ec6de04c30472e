//! Finds short orders. Nothing here proves anything.

mod anneal;
mod crossover;
mod genetic;
mod or_opt;
mod tour;

use rand::SeedableRng;
use rayon::prelude::*;

use super::stops::Stop;
use super::table::{Order, Table, from_cycle, to_cycle};
use crate::graph::Lists;
use anneal::Annealer;
use genetic::Population;
pub(super) use or_opt::{LocalSearch, Metric};

/// Seeded, and the same on every platform, so that a proof always comes with the same route.
pub(super) type Random = rand_chacha::ChaCha8Rng;

const KICKS_PER_STOP: usize = 10;
/// With fewer groups, annealing orders them as well as breeding does.
const FEWEST_GROUPS_TO_BREED: usize = 80;

/// Runs one method after another, each for longer than the last time, in short turns.
pub(super) struct Improver {
    table: Table,
    method: Method,
    anneals: u32,
    populations: usize,
}

enum Method {
    Kicking(Box<(LocalSearch, Random)>, usize),
    /// Breeding works on fixed stops. If there was a choice, it has their table and numbers.
    Breeding(Box<Population>, Option<Box<(Table, Vec<Stop>)>>),
    Annealing(Vec<Annealer>),
}

impl Improver {
    /// The table must have a group.
    pub(super) fn new(table: &Table, best: &Order) -> Self {
        let method = if table.has_choices() || table.size < 8 {
            annealing(table, best, 0)
        } else {
            let search = LocalSearch::new(to_cycle(&best.stops, table.sink));
            Method::Kicking(
                Box::new((search, Random::seed_from_u64(0))),
                KICKS_PER_STOP * table.size,
            )
        };
        Self { table: table.clone(), method, anneals: 0, populations: 0 }
    }

    /// Works for about `work` nanoseconds, and returns the current method's best.
    pub(super) fn advance(&mut self, best: &Order, work: usize) -> Option<Order> {
        if self.is_spent() {
            self.method = self.next_method(best);
        }
        let table = &self.table;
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
            Method::Breeding(population, None) => {
                population.adopt(table, best);
                population.advance(table, work)
            }
            Method::Breeding(population, Some(chosen)) => {
                let (own_table, stops) = &**chosen;
                let order = population.advance(own_table, work)?;
                table.order(order.stops.iter().map(|&stop| stops[stop as usize - 1]).collect())
            }
            Method::Annealing(annealers) => {
                annealers.par_iter_mut().for_each(|it| it.advance(table, work / 2));
                annealers.iter().filter_map(|it| it.best(table)).min_by_key(|order| order.cost)
            }
        }
    }

    /// From now on, tries these legs out of each node, and not the cheapest.
    pub(super) fn guide(&mut self, legs: &Lists<Stop>) {
        self.table.set_neighbours(legs);
    }

    fn is_spent(&self) -> bool {
        match &self.method {
            Method::Kicking(_, kicks_left) => *kicks_left == 0,
            Method::Breeding(population, ..) => population.is_spent(),
            Method::Annealing(annealers) => annealers.iter().all(Annealer::is_spent),
        }
    }

    fn next_method(&mut self, best: &Order) -> Method {
        let table = &self.table;
        let has_annealed = matches!(self.method, Method::Annealing(_));
        let chosen = match (table.has_choices(), has_annealed) {
            (false, false) => None,
            (true, true) if table.groups.len() >= FEWEST_GROUPS_TO_BREED => {
                Some(Box::new((table.only(&best.stops), best.stops.clone())))
            }
            _ => {
                self.anneals += 1;
                return annealing(table, best, self.anneals);
            }
        };
        let stage = if chosen.is_some() { self.populations / 4 } else { self.populations };
        self.populations += 1;
        let own_table = chosen.as_ref().map_or(table, |chosen| &chosen.0);
        let size = population_size(stage, own_table.size);
        let population = Population::new(own_table, size, self.populations as u64);
        Method::Breeding(Box::new(population), chosen)
    }
}

/// A population's time grows with its size and with the square of the nodes. The first gives a good
/// tour at once, and the second is as large as can finish in a few seconds.
fn population_size(stage: usize, nodes: usize) -> usize {
    match stage {
        0 => 12,
        1 => (800_000_000 / nodes.pow(2)).clamp(40, 220),
        _ => 300,
    }
}

fn annealing(table: &Table, best: &Order, earlier_runs: u32) -> Method {
    let rounds = (20 * table.groups.len()) << earlier_runs.min(5);
    let seeds = [0, 1].map(|chain| u64::from(2 * earlier_runs + chain));
    Method::Annealing(seeds.map(|seed| Annealer::new(table, best, rounds, seed)).into())
}
