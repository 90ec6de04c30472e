//! Edge assembly crossover (Nagata and Kobayashi): a tour takes over one ring of another's legs.
//!
//! The legs in which two tours differ fall into rings that alternate between them. Swapping in
//! one ring leaves every node with two legs, but may split the tour. The pieces are then joined
//! again as cheaply as their neighbour lists allow.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Random;
use crate::map::Lists;
use crate::route::shortest::stops::Stop;
use crate::route::shortest::table::Table;

const NONE: Stop = Stop::MAX;
const CHILDREN: usize = 30;

pub(super) type Leg = (Stop, Stop);
/// For each node, the one before and the one after. On a symmetric table, in either order.
pub(super) type Links = [[Stop; 2]];

/// The difference between a child and its first parent.
#[derive(Clone, Default)]
pub(super) struct Change {
    pub(super) removed: Vec<Leg>,
    pub(super) added: Vec<Leg>,
    pub(super) gain: i64,
}

impl Change {
    pub(super) fn apply(&self, links: &mut Links) {
        relink(links, &self.removed, &self.added);
    }

    fn revert(&self, links: &mut Links) {
        relink(links, &self.added, &self.removed);
    }

    /// Records an exchange of legs. A leg that comes and goes again is forgotten.
    fn record(&mut self, table: &Table, removed: &[Leg], added: &[Leg]) {
        let cancel = |legs: &mut Vec<Leg>, leg @ (a, b): Leg| {
            let place =
                legs.iter().position(|&it| it == leg || (table.is_symmetric() && it == (b, a)));
            place.map(|place| legs.swap_remove(place)).is_some()
        };
        for &leg in removed {
            if !cancel(&mut self.added, leg) {
                self.removed.push(leg);
            }
        }
        for &leg in added {
            if !cancel(&mut self.removed, leg) {
                self.added.push(leg);
            }
        }
    }
}

fn relink(links: &mut Links, removed: &[Leg], added: &[Leg]) {
    // Each end tries its directed slot first, so a directed tour stays directed.
    let mut replace = |node: Stop, slot: usize, old: Stop, new: Stop| {
        let slots = &mut links[node as usize];
        slots[if slots[slot] == old { slot } else { 1 - slot }] = new;
    };
    for &(from, to) in removed {
        replace(from, 1, to, NONE);
        replace(to, 0, from, NONE);
    }
    for &(from, to) in added {
        replace(from, 1, NONE, to);
        replace(to, 0, NONE, from);
    }
}

pub(super) fn cycle_of(links: &Links) -> Vec<Stop> {
    let (mut before, mut node) = (links[0][0], 0);
    let advance = |_| {
        let [back, on] = links[node as usize];
        (before, node) = (node, if back == before { on } else { back });
        before
    };
    (0..links.len()).map(advance).collect()
}

/// Makes children of two tours, and returns the shorter one that `score` likes best, if any.
pub(super) fn best_child(
    table: &Table,
    [mother, father]: [&Links; 2],
    random: &mut Random,
    score: impl Fn(&Change) -> f64,
) -> Option<Change> {
    let rings = rings(table, [mother, father], random);
    let mut chosen: Vec<&[Stop]> = rings.iter().collect();
    chosen.shuffle(random);
    let mut nursery = Nursery::new(table, mother);
    let mut best: Option<(f64, Change)> = None;
    for ring in chosen.into_iter().take(CHILDREN) {
        nursery.conceive(ring);
        let child = &nursery.change;
        if child.gain > 0 {
            let score = score(child);
            if best.as_ref().is_none_or(|(best, _)| score > *best) {
                best = Some((score, child.clone()));
            }
        }
    }
    best.map(|(_, change)| change)
}

/// Splits the legs that only one parent has into rings. From a ring's even places, the next leg
/// is the mother's, walked forward; from its odd places the father's, walked backward.
fn rings(table: &Table, parents: [&Links; 2], random: &mut Random) -> Lists<Stop> {
    let is_symmetric = table.is_symmetric();
    let unshared = |own: &Links, other: &Links| -> Vec<[Stop; 2]> {
        let keep = |own: [Stop; 2], other: [Stop; 2], slot: usize| {
            let is_shared =
                own[slot] == other[slot] || (is_symmetric && own[slot] == other[1 - slot]);
            if is_shared { NONE } else { own[slot] }
        };
        own.iter()
            .zip(other)
            .map(|(&own, &other)| [keep(own, other, 0), keep(own, other, 1)])
            .collect()
    };
    let mut unused = [unshared(parents[0], parents[1]), unshared(parents[1], parents[0])];
    let size = table.size;
    let mut places = vec![[NONE; 2]; size];
    let (mut rings, mut trail) = (Lists::default(), Vec::new());
    let offset = random.random_range(0..size);
    for first in (offset..size).chain(0..offset) {
        if unused[0][first] == [NONE; 2] {
            continue;
        }
        trail.push(first as Stop);
        places[first][0] = 0;
        while let Some(&node) = trail.last() {
            let parent = (trail.len() - 1) % 2;
            let slots = unused[parent][node as usize];
            let slot = match slots {
                _ if !is_symmetric => 1 - parent,
                [NONE, _] => 1,
                [_, NONE] => 0,
                _ => usize::from(random.random::<bool>()),
            };
            let next = slots[slot];
            if next == NONE {
                places[node as usize][0] = NONE;
                trail.clear();
                break;
            }
            unused[parent][node as usize][slot] = NONE;
            let back = &mut unused[parent][next as usize];
            back[usize::from(back[1] == node)] = NONE;
            let place = &mut places[next as usize][1 - parent];
            if *place == NONE {
                *place = trail.len() as u32;
                trail.push(next);
                continue;
            }
            let from = *place as usize;
            let skew = from % 2;
            rings.push(trail[from + skew..].iter().chain(&trail[from..from + skew]).copied());
            for (place, node) in (from + 1..).zip(trail.drain(from + 1..)) {
                places[node as usize][place % 2] = NONE;
            }
        }
    }
    rings
}

/// Works out children of one mother, in time that depends on the ring and not on the tour.
struct Nursery<'t> {
    table: &'t Table,
    links: Vec<[Stop; 2]>,
    cycle: Vec<Stop>,
    places: Vec<u32>,
    /// The places at which the mother's unbroken stretches begin, in order.
    cuts: Vec<u32>,
    /// For each stretch, another of the same piece, or itself if it stands for the piece.
    pieces: Vec<usize>,
    sizes: Vec<usize>,
    members: Vec<Stop>,
    is_member: Vec<bool>,
    change: Change,
}

impl<'t> Nursery<'t> {
    fn new(table: &'t Table, mother: &Links) -> Self {
        let cycle = cycle_of(mother);
        let mut places = vec![0; cycle.len()];
        (0..).zip(&cycle).for_each(|(place, &node)| places[node as usize] = place);
        Self {
            table,
            links: mother.to_vec(),
            is_member: vec![false; cycle.len()],
            cycle,
            places,
            cuts: Vec::new(),
            pieces: Vec::new(),
            sizes: Vec::new(),
            members: Vec::new(),
            change: Change::default(),
        }
    }

    /// Sets `self.change` to the child that takes over a ring.
    fn conceive(&mut self, ring: &[Stop]) {
        let change = &mut self.change;
        change.removed.clear();
        change.added.clear();
        for place in (0..ring.len()).step_by(2) {
            change.removed.push((ring[place], ring[place + 1]));
            change.added.push((ring[(place + 2) % ring.len()], ring[place + 1]));
        }
        change.apply(&mut self.links);
        for _ in 1..self.find_pieces() {
            self.join_smallest_piece();
        }
        let total = |legs: &[Leg]| legs.iter().map(|&(a, b)| self.table.cost(a, b)).sum::<i64>();
        self.change.gain = total(&self.change.removed) - total(&self.change.added);
        self.change.revert(&mut self.links);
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
            self.sizes.push(self.stretch(stretch).len());
        }
        let mut count = self.cuts.len();
        for leg in 0..self.change.added.len() {
            let (a, b) = self.change.added[leg];
            count -= usize::from(self.unite(a, b));
        }
        count
    }

    /// A stretch's places. The last one runs on past the end of the cycle.
    fn stretch(&self, stretch: usize) -> std::ops::Range<usize> {
        let end =
            self.cuts.get(stretch + 1).copied().unwrap_or(self.cuts[0] + self.cycle.len() as u32);
        self.cuts[stretch] as usize..end as usize
    }

    fn piece_of(&self, mut stretch: usize) -> usize {
        while self.pieces[stretch] != stretch {
            stretch = self.pieces[stretch];
        }
        stretch
    }

    /// Makes the pieces of two nodes one, and says whether they were two.
    fn unite(&mut self, a: Stop, b: Stop) -> bool {
        let mut pieces = [a, b].map(|node| {
            let later = self.cuts.partition_point(|&cut| cut <= self.places[node as usize]);
            self.piece_of(later.checked_sub(1).unwrap_or(self.cuts.len() - 1))
        });
        pieces.sort_by_key(|&piece| self.sizes[piece]);
        let [small, large] = pieces;
        if small != large {
            self.pieces[small] = large;
            self.sizes[large] += self.sizes[small];
        }
        small != large
    }

    fn join_smallest_piece(&mut self) {
        let pieces = (0..self.cuts.len()).filter(|&stretch| self.pieces[stretch] == stretch);
        let smallest = pieces.min_by_key(|&piece| self.sizes[piece]).unwrap_or(0);
        self.members.clear();
        for stretch in 0..self.cuts.len() {
            if self.piece_of(stretch) == smallest {
                let size = self.cycle.len();
                let nodes = self
                    .stretch(stretch)
                    .map(|at| self.cycle[if at < size { at } else { at - size }]);
                self.members.extend(nodes);
            }
        }
        self.members.iter().for_each(|&node| self.is_member[node as usize] = true);
        let mut best = (i64::MAX, None);
        for &a in &self.members {
            for &(c, cost) in self.table.neighbours(a) {
                if !self.is_member[c as usize] {
                    self.try_joint(a, c, cost.into(), &mut best);
                }
            }
        }
        if best.1.is_none() {
            let a = self.members[0];
            for c in (0..self.cycle.len() as Stop).filter(|&c| !self.is_member[c as usize]) {
                self.try_joint(a, c, self.table.cost(a, c), &mut best);
            }
        }
        self.members.iter().for_each(|&node| self.is_member[node as usize] = false);
        if let Some([a, b, c, d]) = best.1 {
            let (removed, added) = ([(a, b), (d, c)], [(a, c), (d, b)]);
            relink(&mut self.links, &removed, &added);
            self.change.record(self.table, &removed, &added);
            self.unite(a, c);
        }
    }

    /// Prices a leg from `a` in the piece to `c` outside. It takes the place of `a`-`b` and
    /// `d`-`c`, together with `d`-`b`.
    #[inline]
    fn try_joint(&self, a: Stop, c: Stop, cost: i64, best: &mut (i64, Option<[Stop; 4]>)) {
        let table = self.table;
        let ([before_a, after_a], [before_c, after_c]) =
            (self.links[a as usize], self.links[c as usize]);
        let mut offer = |b: Stop, d: Stop| {
            let total = cost - table.cost(a, b) + table.cost(d, b) - table.cost(d, c);
            if total < best.0 {
                *best = (total, Some([a, b, c, d]));
            }
        };
        offer(after_a, before_c);
        if table.is_symmetric() {
            offer(after_a, after_c);
            offer(before_a, before_c);
            offer(before_a, after_c);
        }
    }
}
