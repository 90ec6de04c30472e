//! Improves a layout whose doors fit no grid, by threshold accepting: a room is moved whenever
//! that makes things worse by no more than an allowance, which shrinks to nothing.
//!
//! The arithmetic is in whole numbers and the seed is fixed, so a map always looks the same.

use foldhash::HashMap;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::sheet::Cells;
use crate::draw::point::{Point, point};
use crate::draw::scene::Scene;
use crate::graph::Lists;

/// A piece this small is shaken up several times, and a larger one only tidied.
const SMALL_PIECE: usize = 40;
const SHAKES: [i32; 8] = [4, 8, 12, 16, 20, 20, 24, 24];
const TIDYING: [i32; 1] = [4];
const TRIES_FOR_A_ROOM: usize = 400;
/// For all the pieces of a drawing together.
const MOST_TRIES: usize = 2_000_000;

const LENGTH: i32 = 2;
const BEND: i32 = 5;
const WRONG_WAY: i32 = 3;
const CROSSING: i32 = 4;

/// A link between two rooms of the piece, which are numbered as in its [`Cells`].
#[derive(Clone, Copy)]
struct Tie {
    ends: [usize; 2],
    headings: [Option<Point>; 2],
}

#[derive(Clone)]
struct Arrangement {
    cells: Vec<Point>,
    occupants: HashMap<Point, usize>,
}

pub(super) fn untangle(scene: &Scene<'_>, cells: &mut Cells) {
    let ties = ties(scene, cells);
    let first = Arrangement {
        cells: cells.values().copied().collect(),
        occupants: cells.values().copied().zip(0..).collect(),
    };
    if ties.iter().all(|tie| first.strain(tie) == 0) {
        return;
    }
    let ends = ties.iter().flat_map(|tie| tie.ends.map(|end| (end, *tie)));
    let ties_by_room = Lists::grouped(cells.len(), ends);
    let is_small = cells.len() <= SMALL_PIECE;
    let allowances: &[i32] = if is_small { &SHAKES } else { &TIDYING };
    let share = MOST_TRIES / scene.rooms.len() / allowances.len();
    let tries = cells.len() * TRIES_FOR_A_ROOM.min(share);

    let mut random = ChaCha8Rng::seed_from_u64(0);
    let shaken = allowances.iter().map(|&allowance| {
        let mut arrangement = first.clone();
        for left in (0..tries).rev() {
            let allowance = (allowance as usize * left / tries) as i32;
            arrangement.try_a_move(&ties_by_room, allowance, &mut random);
        }
        arrangement
    });
    let score = |it: &Arrangement| {
        let strain: i64 = ties.iter().map(|tie| i64::from(it.strain(tie))).sum();
        strain + if is_small { it.crossings(&ties) * i64::from(CROSSING) } else { 0 }
    };
    let best = [first.clone()].into_iter().chain(shaken).min_by_key(score);
    for (cell, better) in cells.values_mut().zip(best.unwrap_or(first).cells) {
        *cell = better;
    }
}

fn ties(scene: &Scene<'_>, cells: &Cells) -> Vec<Tie> {
    let links = cells.keys().flat_map(|&room| {
        let links = scene.links_of(room).iter();
        links.filter(move |link| link.from == room && link.to != room && link.heading.is_some())
    });
    links
        .filter_map(|link| {
            Some(Tie {
                ends: [cells.get_index_of(&link.from)?, cells.get_index_of(&link.to)?],
                headings: [link.heading, link.back_heading],
            })
        })
        .collect()
}

impl Arrangement {
    /// Moves a room next to one of its neighbours or one step, swapping with whatever is there.
    fn try_a_move(&mut self, ties: &Lists<Tie>, allowance: i32, random: &mut ChaCha8Rng) {
        let mut pick = |count: usize| random.random_range(0..count as u32) as usize;
        let room = pick(self.cells.len());
        let anchor = ties[room][pick(ties[room].len())].ends[pick(2)];
        let source = self.cells[room];
        let target = self.cells[anchor] + point(pick(3) as i32 - 1, pick(3) as i32 - 1);
        let evicted = self.occupants.get(&target).copied();
        let moved = [Some(room), evicted].into_iter().flatten();
        let affected = moved.flat_map(|room| &ties[room]);
        let strain = |it: &Self| affected.clone().map(|tie| i64::from(it.strain(tie))).sum::<i64>();
        let before = strain(self);
        self.swap(source, target);
        if strain(self) > before + i64::from(allowance) {
            self.swap(source, target);
        }
    }

    fn swap(&mut self, a: Point, b: Point) {
        let occupants = [a, b].map(|cell| self.occupants.remove(&cell));
        for (occupant, cell) in occupants.into_iter().zip([b, a]) {
            if let Some(room) = occupant {
                self.cells[room] = cell;
                self.occupants.insert(cell, room);
            }
        }
    }

    /// How far a link is from one straight step in its door's direction.
    fn strain(&self, tie: &Tie) -> i32 {
        const MOST_CELLS_CHECKED: usize = 8;
        let [from, to] = tie.ends.map(|end| self.cells[end]);
        let is_clear = || {
            let between = from.line_to(to).skip(1).take_while(|&cell| cell != to);
            let mut between = between.take(MOST_CELLS_CHECKED);
            between.all(|cell| !self.occupants.contains_key(&cell))
        };
        let of_end = |heading: Option<Point>, offset: Point| match heading {
            None => 0,
            Some(heading) if heading * offset.steps() == offset && is_clear() => 0,
            Some(heading) => BEND + WRONG_WAY * (1 - heading.dot(offset).signum()),
        };
        let offset = to - from;
        let length = match tie.headings[0].is_some_and(Point::is_diagonal) {
            true => offset.steps(),
            false => offset.x.abs() + offset.y.abs(),
        };
        LENGTH * (length - 1) + of_end(tie.headings[0], offset) + of_end(tie.headings[1], -offset)
    }

    /// How many pairs of links would cross if they were straight.
    fn crossings(&self, ties: &[Tie]) -> i64 {
        let ends = |tie: &Tie| tie.ends.map(|end| self.cells[end]);
        let straddles = |[a, b]: [Point; 2], others: [Point; 2]| {
            let [c, d] = others.map(|other| (b - a).to_the_right().dot(other - a).signum());
            c * d < 0
        };
        let pairs = (0..ties.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let pairs = pairs.map(|(a, b)| (ends(&ties[a]), ends(&ties[b])));
        pairs.filter(|&(a, b)| straddles(a, b) && straddles(b, a)).count() as i64
    }
}
