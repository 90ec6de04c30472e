//! Works out children of one mother, in time that depends on the AB-cycle and not on the tour.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::links::{Change, Links, cycle_of, relink};
use crate::solve::tour::stops::Stop;
use crate::solve::tour::table::Table;

/// A leg from a piece to the rest of the tour, and its cost.
type Exit = (Stop, Stop, i32);

pub(super) struct OffspringBuilder<'t> {
    table: &'t Table,
    mother: &'t Links,
    /// The child's. Between children they are the mother's again.
    links: Vec<[Stop; 2]>,
    /// The mother's cycle, twice over, so that every stretch is a slice.
    cycle: Vec<Stop>,
    places: Vec<u32>,
    /// The places at which the mother's unbroken stretches begin, in order.
    cuts: Vec<u32>,
    /// For a node at either end of a stretch, that stretch.
    stretches: Vec<u32>,
    /// For each stretch, another of the same piece, or itself if it stands for the piece.
    pieces: Vec<usize>,
    sizes: Vec<usize>,
    members: Vec<Stop>,
    is_member: Vec<bool>,
    exits: Vec<Exit>,
    change: Change,
}

impl<'t> OffspringBuilder<'t> {
    pub(super) fn new(table: &'t Table, mother: &'t Links) -> Self {
        let mut cycle = cycle_of(mother);
        let mut places = vec![0; table.size];
        (0..).zip(&cycle).for_each(|(place, &node)| places[node as usize] = place);
        cycle.extend_from_within(..);
        Self {
            table,
            mother,
            links: mother.to_vec(),
            cycle,
            places,
            cuts: Vec::new(),
            stretches: vec![0; table.size],
            pieces: Vec::new(),
            sizes: Vec::new(),
            members: Vec::new(),
            is_member: vec![false; table.size],
            exits: Vec::new(),
            change: Change::default(),
        }
    }

    /// The child that takes over an AB-cycle, if it is shorter than its mother.
    pub(super) fn shorter_child(&mut self, ab_cycle: &[Stop]) -> Option<&Change> {
        self.take_over(ab_cycle);
        for _ in 1..self.find_pieces() {
            self.join_smallest_piece();
        }
        for node in self.change.removed.iter().flat_map(|&(a, b)| [a as usize, b as usize]) {
            self.links[node] = self.mother[node];
        }
        (self.change.gain > 0).then(|| {
            self.change.settle(self.table);
            &self.change
        })
    }

    fn take_over(&mut self, ab_cycle: &[Stop]) {
        let change = &mut self.change;
        change.removed.clear();
        change.added.clear();
        change.gain = 0;
        for place in (0..ab_cycle.len()).step_by(2) {
            let (from, to, new_from) =
                (ab_cycle[place], ab_cycle[place + 1], ab_cycle.get(place + 2));
            let new_from = *new_from.unwrap_or(&ab_cycle[0]);
            change.removed.push((from, to));
            change.added.push((new_from, to));
            change.gain += self.table.cost(from, to) - self.table.cost(new_from, to);
        }
        change.apply(&mut self.links);
    }

    /// Returns how many pieces there are.
    fn find_pieces(&mut self) -> usize {
        self.cuts.clear();
        self.cuts.extend(self.change.removed.iter().map(|&(a, b)| {
            let (a, b) = (self.places[a as usize], self.places[b as usize]);
            if a.abs_diff(b) == 1 { a.max(b) } else { 0 }
        }));
        self.cuts.sort_unstable();
        self.pieces.clear();
        self.pieces.extend(0..self.cuts.len());
        self.sizes.clear();
        for stretch in 0..self.cuts.len() {
            let span = self.span(stretch);
            for end in [span.start, span.end - 1] {
                self.stretches[self.cycle[end] as usize] = stretch as u32;
            }
            self.sizes.push(span.len());
        }
        let mut count = self.cuts.len();
        for leg in 0..self.change.added.len() {
            let (a, b) = self.change.added[leg];
            let (a, b) = (self.stretches[a as usize], self.stretches[b as usize]);
            count -= usize::from(self.unite(a as usize, b as usize));
        }
        count
    }

    fn span(&self, stretch: usize) -> Range<usize> {
        let round_to_first = self.cuts[0] + self.table.size as u32;
        let end = self.cuts.get(stretch + 1).copied().unwrap_or(round_to_first);
        self.cuts[stretch] as usize..end as usize
    }

    fn stretch_of(&self, node: Stop) -> usize {
        let later = self.cuts.partition_point(|&cut| cut <= self.places[node as usize]);
        later.checked_sub(1).unwrap_or(self.cuts.len() - 1)
    }

    fn piece_of(&self, mut stretch: usize) -> usize {
        while self.pieces[stretch] != stretch {
            stretch = self.pieces[stretch];
        }
        stretch
    }

    /// Makes the pieces of two stretches one, and says whether they were two.
    fn unite(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.piece_of(a), self.piece_of(b));
        let (small, large) = select_unpredictable(self.sizes[a] <= self.sizes[b], (a, b), (b, a));
        if small != large {
            self.pieces[small] = large;
            // A stretch that no longer stands for a piece must not pass for the smallest.
            self.sizes[large] += std::mem::replace(&mut self.sizes[small], usize::MAX);
        }
        small != large
    }

    fn join_smallest_piece(&mut self) {
        let smallest = (0..self.cuts.len()).min_by_key(|&piece| self.sizes[piece]).unwrap_or(0);
        self.members.clear();
        for stretch in 0..self.cuts.len() {
            if self.piece_of(stretch) == smallest {
                let span = self.span(stretch);
                self.members.extend_from_slice(&self.cycle[span]);
            }
        }
        let exits = self.find_exits();
        let (cost, [a, b, c, d]) = self.cheapest_joint(&self.exits[..exits]);
        let (removed, added) = ([(a, b), (d, c)], [(a, c), (d, b)]);
        relink(&mut self.links, &removed, &added);
        self.change.removed.extend(removed);
        self.change.added.extend(added);
        self.change.gain -= cost;
        self.unite(smallest, self.stretch_of(c));
    }

    /// Puts the likely legs out of the piece at the front of `exits`, and returns their number.
    fn find_exits(&mut self) -> usize {
        let (table, is_member) = (self.table, &mut self.is_member[..]);
        self.members.iter().for_each(|&node| is_member[node as usize] = true);
        let mut count = 0;
        for &a in &self.members {
            let neighbours = table.neighbours(a);
            if self.exits.len() < count + neighbours.len() {
                self.exits.resize(2 * (count + neighbours.len()), Exit::default());
            }
            let exits = &mut self.exits[..];
            // Every leg is written and only some are counted, as a branch would often guess wrong.
            for &(c, cost) in neighbours {
                exits[count] = (a, c, cost);
                count += usize::from(!is_member[c as usize]);
            }
        }
        if count == 0 {
            let a = self.members[0];
            let legs = (0..).zip(table.row(a)).map(|(c, &cost)| (a, c, cost));
            self.exits.clear();
            self.exits.extend(legs.filter(|leg| !is_member[leg.1 as usize]));
            count = self.exits.len();
        }
        self.members.iter().for_each(|&node| is_member[node as usize] = false);
        count
    }

    /// Prices each exit, from `a` to `c`. It takes the place of `a`-`b` and `d`-`c`, together
    /// with `d`-`b`.
    fn cheapest_joint(&self, exits: &[Exit]) -> (i64, [Stop; 4]) {
        let (table, links) = (self.table, &self.links[..]);
        let mut best = (i64::MAX, [0; 4]);
        for &(a, c, cost) in exits {
            let ([before_a, after_a], [before_c, after_c]) = (links[a as usize], links[c as usize]);
            let mut offer = |b: Stop, d: Stop| {
                let total =
                    i64::from(cost) - table.cost(a, b) + table.cost(d, b) - table.cost(d, c);
                best = select_unpredictable(total < best.0, (total, [a, b, c, d]), best);
            };
            offer(after_a, before_c);
            if table.is_symmetric() {
                offer(after_a, after_c);
                offer(before_a, before_c);
                offer(before_a, after_c);
            }
        }
        best
    }
}
