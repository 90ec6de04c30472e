//! Ruin and recreate under simulated annealing, for when there are copies to choose between.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::solve::random::Random;
use crate::solve::tour::stops::{START, Stop};
use crate::solve::tour::table::{Order, Table};
use crate::solve::tuning::{HEAT, MOST_RUINED};

pub(super) struct Annealer {
    /// The start, the stops and the sink.
    path: Vec<Stop>,
    length: i64,
    best: (Vec<Stop>, i64),
    rounds: usize,
    rounds_done: usize,
    random: Random,
    work: usize,
}

impl Annealer {
    pub(super) fn new(table: &Table, order: &Order, rounds: usize, seed: u64) -> Self {
        let path = [&[START], &order.stops[..], &[table.sink]].concat();
        let length = length_of(table, &path);
        Self {
            best: (path.clone(), length),
            path,
            length,
            rounds,
            rounds_done: 0,
            random: Random::seed_from_u64(seed),
            work: 0,
        }
    }

    /// Forgets its order for a new one, as annealing alone seldom changes a route's overall shape.
    pub(super) fn start_afresh(&mut self, table: &Table) {
        let (mut path, mut groups) =
            (vec![START, table.sink], Vec::from_iter(0..table.groups.len()));
        groups.shuffle(&mut self.random);
        groups.into_iter().for_each(|group| self.insert(table, &mut path, group));
        self.length = self.choose_copies(table, &mut path);
        self.path = path;
    }

    pub(super) fn is_spent(&self) -> bool {
        self.rounds_done >= self.rounds
    }

    pub(super) fn best(&self, table: &Table) -> Option<Order> {
        table.order(self.best.0[1..self.best.0.len() - 1].to_vec())
    }

    /// Runs for about `work` nanoseconds.
    pub(super) fn advance(&mut self, table: &Table, work: usize) {
        let until = self.work + work;
        let (mut path, mut removed) = (Vec::new(), Vec::new());
        while self.work < until && !self.is_spent() {
            path.clone_from(&self.path);
            self.ruin(table, &mut path, &mut removed);
            removed.shuffle(&mut self.random);
            for group in removed.drain(..) {
                self.insert(table, &mut path, group);
            }
            let cooled = self.rounds_done as f64 / self.rounds as f64;
            let leg = self.best.1.abs() as f64 / path.len() as f64;
            let heat = leg * HEAT.0 * (HEAT.1 / HEAT.0).powf(cooled);
            let allowed = self.length - (heat * self.random.random::<f64>().max(1e-9).ln()) as i64;
            let mut length = length_of(table, &path);
            if length != self.length && length <= allowed + (2.0 * leg) as i64 {
                length = self.choose_copies(table, &mut path);
            }
            if length <= allowed {
                std::mem::swap(&mut self.path, &mut path);
                self.length = length;
                if length < self.best.1 {
                    self.best = (self.path.clone(), length);
                }
            }
            self.rounds_done += 1;
            self.work += 300 + 4 * self.path.len();
        }
    }

    /// Removes a few runs of stops, and notes their groups.
    fn ruin(&mut self, table: &Table, path: &mut Vec<Stop>, removed: &mut Vec<usize>) {
        let random = &mut self.random;
        let stops = path.len() - 2;
        let mut centres = vec![path[random.random_range(1..=stops)]];
        // The other runs are around groups with a copy near the first, or near one of its copies.
        let copies = &table.groups[table.group_of[centres[0] as usize]];
        let seed =
            [centres[0], copies[random.random_range(0..copies.len())]][random.random_range(0..2)];
        let near = table.neighbours(seed);
        for _ in 0..random.random_range(0..=3_usize).min(near.len()) {
            let (stop, _) = near[random.random_range(0..near.len())];
            let is_its_group =
                |&&it: &&Stop| table.group_of[it as usize] == table.group_of[stop as usize];
            centres.extend(path[1..=stops].iter().find(is_its_group));
        }
        // Now and then the order changes on a larger scale than reinsertion could reach.
        if random.random_ratio(1, 6) {
            let place = |stop| path.iter().position(|&it| it == stop).unwrap_or(1);
            let other =
                if random.random_ratio(1, 4) { stops } else { place(centres[centres.len() - 1]) };
            let (low, high) = (place(centres[0]).min(other), place(centres[0]).max(other));
            match table.is_symmetric() && random.random() {
                true => path[low..=high].reverse(),
                false => {
                    let middle = random.random_range(low..=high);
                    centres.push(path[middle]);
                    path[low..=high].rotate_left(middle - low);
                }
            }
        }
        let longest = (MOST_RUINED / centres.len()).min(stops);
        for centre in centres {
            let Some(place) = path[..path.len() - 1].iter().position(|&stop| stop == centre) else {
                continue;
            };
            let length = random.random_range(1..=longest);
            let first = place.saturating_sub(random.random_range(0..length)).max(1);
            let run = path.drain(first..(first + length).min(path.len() - 1));
            removed.extend(run.map(|stop| table.group_of[stop as usize]));
        }
    }

    /// Puts a group back where it costs least, sometimes passing over one of its copies.
    fn insert(&mut self, table: &Table, path: &mut Vec<Stop>, group: usize) {
        let copies = &table.groups[group];
        let blinked = self.random.random_range(0..4 * copies.len());
        let (mut least, mut best) = (i64::MAX, (1, copies[0]));
        for (copy, &stop) in copies.iter().enumerate() {
            if copy == blinked && copies.len() > 1 {
                continue;
            }
            for (place, leg) in (1..).zip(path.windows(2)) {
                let detour = table.cost(leg[0], stop) + table.cost(stop, leg[1])
                    - table.cost(leg[0], leg[1]);
                if detour < least {
                    (least, best) = (detour, (place, stop));
                }
            }
        }
        self.work += 2 * copies.len() * path.len();
        path.insert(best.0, best.1);
    }

    /// Picks the best copies for the groups in their present order, and returns the length.
    fn choose_copies(&mut self, table: &Table, path: &mut [Stop]) -> i64 {
        // Each entry is a stop, the cost of getting there, and the entry before.
        let mut entries = vec![(START, 0, 0)];
        let mut layer = 0..1;
        for place in 1..path.len() {
            let stops = match place + 1 == path.len() {
                true => &path[place..],
                false => &table.groups[table.group_of[path[place] as usize]],
            };
            for &stop in stops {
                let ways =
                    layer.clone().map(|at| (entries[at].1 + table.cost(entries[at].0, stop), at));
                let (cost, before) = ways.min().unwrap_or_default();
                entries.push((stop, cost, before));
            }
            self.work += 3 * stops.len() * layer.len();
            layer = layer.end..entries.len();
        }
        let mut at = layer.start;
        for stop in path.iter_mut().rev() {
            (*stop, at) = (entries[at].0, entries[at].2);
        }
        entries[layer.start].1
    }
}

fn length_of(table: &Table, path: &[Stop]) -> i64 {
    path.windows(2).map(|leg| table.cost(leg[0], leg[1])).sum()
}
