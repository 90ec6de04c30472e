//! Finds short orders. Nothing here proves anything.
//!
//! It starts with Or-opt and kicks, then breeds ever larger populations by edge assembly
//! crossover, guided by the table's reduced costs once there are any. The first population is
//! tiny, so that a short time limit still gets a good route. Where there are copies it ruins and
//! recreates routes under simulated annealing, and starts afresh when it is stuck. A sweep of over
//! 5,000 stops has no table. There Or-opt shares its time with solving windows of a few hundred
//! stops exactly, by which has lately gained more.

mod anneal;
mod crossover;
mod genetic;
mod or_opt;
mod tour;

use rand::SeedableRng;
use rayon::prelude::*;

use super::portfolio::Improver;
use super::stops::Stop;
use super::table::{Order, Table, from_cycle, to_cycle};
use crate::graph::Lists;
use crate::solve::random::Random;
use crate::solve::tuning::{
    ANNEALING_ROUNDS_PER_GROUP, ANNEALS_PER_FRESH_BREEDING, FEWEST_GROUPS_TO_BREED,
    FIRST_POPULATION, KICKS_PER_STOP, LATER_POPULATIONS, MOST_ANNEALING_DOUBLINGS,
    SECOND_POPULATION, SECOND_POPULATION_WORK,
};
use anneal::Annealer;
use genetic::Population;
pub(super) use or_opt::{LocalSearch, Metric};

/// Runs one method after another, each for longer than the last time, in short turns.
pub(super) struct TableImprover {
    table: Table,
    method: Method,
    anneals: u32,
    populations: usize,
    /// The best cost when annealing last began, and when breeding last chose its copies.
    annealed_from: i64,
    bred_from: i64,
}

enum Method {
    Kicking(Box<(LocalSearch, Random)>, usize),
    /// Breeding works on fixed stops. If there was a choice, it has their table and numbers.
    Breeding(Box<Population>, Option<Box<(Table, Vec<Stop>)>>),
    Annealing(Vec<Annealer>),
}

impl TableImprover {
    /// The table must have a group.
    pub(super) fn new(table: &Table, best: &Order) -> Self {
        let method = if table.has_choices() || table.size < 8 {
            annealing(table, best, 0, false)
        } else {
            let search = LocalSearch::new(to_cycle(&best.stops, table.sink));
            Method::Kicking(
                Box::new((search, Random::seed_from_u64(0))),
                KICKS_PER_STOP * table.size,
            )
        };
        Self {
            table: table.clone(),
            method,
            anneals: 0,
            populations: 0,
            annealed_from: best.cost,
            bred_from: i64::MAX,
        }
    }
}

impl Improver for TableImprover {
    fn advance(&mut self, best: &Order, work: usize) -> Option<Order> {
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

    fn guide(&mut self, legs: &Lists<Stop>) {
        // Annealing needs the stops that are near, to know which copies may stand in for others.
        if !self.table.has_choices() {
            self.table.set_neighbours(legs);
        }
    }
}

impl TableImprover {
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
            (true, true)
                if table.groups.len() >= FEWEST_GROUPS_TO_BREED
                    && (best.cost < self.bred_from
                        || self.anneals.is_multiple_of(ANNEALS_PER_FRESH_BREEDING)) =>
            {
                self.bred_from = best.cost;
                Some(Box::new((table.only(&best.stops), best.stops.clone())))
            }
            _ => {
                self.anneals += 1;
                let is_stuck = std::mem::replace(&mut self.annealed_from, best.cost) == best.cost;
                return annealing(table, best, self.anneals, is_stuck && table.has_choices());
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

fn population_size(stage: usize, nodes: usize) -> usize {
    match stage {
        0 => FIRST_POPULATION,
        1 => {
            (SECOND_POPULATION_WORK / nodes.pow(2)).clamp(SECOND_POPULATION.0, SECOND_POPULATION.1)
        }
        _ => LATER_POPULATIONS,
    }
}

/// Two chains. If earlier runs have found nothing, one starts afresh, and runs are short again.
fn annealing(table: &Table, best: &Order, earlier_runs: u32, is_stuck: bool) -> Method {
    let doublings = match is_stuck {
        true => earlier_runs.trailing_zeros(),
        false => earlier_runs,
    };
    let rounds = (ANNEALING_ROUNDS_PER_GROUP * table.groups.len())
        << doublings.min(MOST_ANNEALING_DOUBLINGS);
    let seeds = [0, 1].map(|chain| u64::from(2 * earlier_runs + chain));
    let mut annealers = seeds.map(|seed| Annealer::new(table, best, rounds, seed));
    if is_stuck {
        annealers[1].start_afresh(table);
    }
    Method::Annealing(annealers.into())
}
