//! A population of tours, bred by [edge assembly](super::crossover) until they all agree.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::crossover::{Change, Leg, best_child, cycle_of, legs, links_of};
use super::or_opt::LocalSearch;
use crate::solve::random::Random;
use crate::solve::tour::stops::{START, Stop};
use crate::solve::tour::table::{Order, Table, from_cycle, to_cycle};
use crate::solve::tuning::{MOST_PLACES_SCANNED, NODES_PER_FOUNDER_KICK, STALE_GENERATIONS};

struct Individual {
    links: Vec<[Stop; 2]>,
    length: i64,
}

pub(super) struct Population {
    members: Vec<Individual>,
    size: usize,
    /// For each leg, how many members have it.
    frequencies: Vec<u16>,
    /// For each count, that leg's share of the population's entropy.
    entropy: Vec<f64>,
    shortest: i64,
    stale_generations: usize,
    random: Random,
}

impl Population {
    pub(super) fn new(table: &Table, size: usize, seed: u64) -> Self {
        let share = |count| (count as f64 / size as f64).max(f64::MIN_POSITIVE);
        Self {
            members: Vec::new(),
            size,
            frequencies: vec![0; table.size * table.size],
            entropy: (0..=size + 2).map(share).map(|share| -share * share.ln()).collect(),
            shortest: i64::MAX,
            stale_generations: 0,
            random: Random::seed_from_u64(seed),
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.stale_generations > STALE_GENERATIONS
    }

    /// Works for about `work` nanoseconds, and returns the best member.
    pub(super) fn advance(&mut self, table: &Table, work: usize) -> Option<Order> {
        let mut done = 0;
        while done < work && !self.is_spent() {
            done += if self.members.len() < self.size {
                self.add_founders(table)
            } else {
                self.breed(table)
            };
        }
        self.best(table)
    }

    /// Breeds one generation, and returns the work.
    fn breed(&mut self, table: &Table) -> usize {
        self.members.shuffle(&mut self.random);
        let seed: u64 = self.random.random();
        let children: Vec<Option<Change>> = (0..self.members.len())
            .into_par_iter()
            .with_min_len(4)
            .map(|mother| {
                let parents = [mother, (mother + 1) % self.members.len()]
                    .map(|at| &self.members[at].links[..]);
                let mut random = Random::seed_from_u64(seed.wrapping_add(mother as u64));
                best_child(table, parents, &mut random, |child| self.score(table, child))
            })
            .collect();
        let mut births = 0;
        for (member, child) in self.members.iter_mut().zip(children) {
            let Some(child) = child else { continue };
            child.apply(&mut member.links);
            member.length -= child.gain;
            child.removed.iter().for_each(|&leg| self.frequencies[slot(table, leg)] -= 1);
            child.added.iter().for_each(|&leg| self.frequencies[slot(table, leg)] += 1);
            births += 1;
        }
        let shortest = self.members.iter().map(|member| member.length).min().unwrap_or(0);
        self.stale_generations = match (shortest < self.shortest, births) {
            (true, _) => 0,
            (false, 0) => self.stale_generations + STALE_GENERATIONS / 2,
            (false, _) => self.stale_generations + usize::from(4 * births < self.size),
        };
        self.shortest = shortest;
        self.size * 12 * table.size + births * (12_000 + 25 * table.size)
    }

    fn best(&self, table: &Table) -> Option<Order> {
        let best = self.members.iter().min_by_key(|member| member.length)?;
        table.order(from_cycle(cycle_of(&best.links), table.sink))
    }

    /// Adds a few founders, and returns the work.
    fn add_founders(&mut self, table: &Table) -> usize {
        let count = (8_000 / table.size).clamp(2, 8).min(self.size - self.members.len());
        let seeds: Vec<u64> = (0..count).map(|_| self.random.random()).collect();
        let founders: Vec<_> = seeds.into_par_iter().map(|seed| founder(table, seed)).collect();
        founders.iter().for_each(|founder| self.enrol(table, &founder.cycle()));
        founders.iter().map(LocalSearch::work).sum()
    }

    /// Takes in a tour from elsewhere, once the population has all but stopped improving. Any
    /// sooner, and it would take over before the others had anything to add to it.
    pub(super) fn adopt(&mut self, table: &Table, order: &Order) {
        if self.members.len() == self.size && self.stale_generations > 0 {
            self.enrol(table, &to_cycle(&order.stops, table.sink));
            self.stale_generations = 0;
        }
    }

    fn enrol(&mut self, table: &Table, cycle: &[Stop]) {
        legs(cycle).for_each(|leg| self.frequencies[slot(table, leg)] += 1);
        let length = legs(cycle).map(|(from, to)| table.cost(from, to)).sum();
        self.members.push(Individual { links: links_of(cycle), length });
    }

    /// Gain for each unit of diversity lost, so that the population does not agree too soon.
    fn score(&self, table: &Table, child: &Change) -> f64 {
        let shift = |&leg: &Leg, by: isize| {
            let count = usize::from(self.frequencies[slot(table, leg)]);
            self.entropy[count] - self.entropy[count.saturating_add_signed(by)]
        };
        let removed = child.removed.iter().map(|leg| shift(leg, -1));
        let lost: f64 = removed.chain(child.added.iter().map(|leg| shift(leg, 1))).sum();
        child.gain as f64 / lost.max(1e-9)
    }
}

fn slot(table: &Table, (from, to): Leg) -> usize {
    let (from, to) = if table.is_symmetric() && from > to { (to, from) } else { (from, to) };
    from as usize * table.size + to as usize
}

fn founder(table: &Table, seed: u64) -> LocalSearch {
    let mut random = Random::seed_from_u64(seed);
    let mut search = LocalSearch::new(random_cycle(table, &mut random));
    search.descend(table);
    for _ in 0..table.size / NODES_PER_FOUNDER_KICK {
        search.kick(table, &mut random);
    }
    search
}

/// Inserts the stops in random order, each where it costs least among its neighbours' places.
fn random_cycle(table: &Table, random: &mut Random) -> Vec<Stop> {
    const OUTSIDE: Stop = Stop::MAX;
    let mut stops = table.groups.items().to_vec();
    stops.shuffle(random);
    let (mut after, mut before) = (vec![OUTSIDE; table.size], vec![OUTSIDE; table.size]);
    (after[START as usize], before[table.sink as usize]) = (table.sink, START);
    let mut placed = vec![START];
    for stop in stops {
        let detour = |&from: &Stop| {
            let to = after[from as usize];
            table.cost(from, stop) + table.cost(stop, to) - table.cost(from, to)
        };
        let near =
            table.neighbours(stop).iter().flat_map(|&(near, _)| [before[near as usize], near]);
        let near = near.filter(|&from| from != OUTSIDE && after[from as usize] != OUTSIDE);
        let near = near
            .min_by_key(detour)
            .filter(|from| placed.len() > MOST_PLACES_SCANNED && detour(from) < 1 << 30);
        let from = near.or_else(|| placed.iter().copied().min_by_key(detour)).unwrap_or(START);
        let to = std::mem::replace(&mut after[from as usize], stop);
        (before[stop as usize], after[stop as usize], before[to as usize]) = (from, to, stop);
        placed.push(stop);
    }
    let onward = std::iter::successors(Some(START), |&node| Some(after[node as usize]));
    to_cycle(&onward.skip(1).take(placed.len() - 1).collect::<Vec<_>>(), table.sink)
}
