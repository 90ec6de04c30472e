//! The exact cost of finishing a [`Pattern`]'s game, from each set of its facts and each place.
//!
//! Most such cells lie on no route that could beat the best known. The table of a smaller pattern
//! tells which, and they are never made. This is Ibaraki's successive sublimation.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Relaxed;
use super::pattern::{Mask, Pattern, Rule, project};
use super::relaxed::Way;
use crate::graph::Lists;
use crate::solve::walkthrough::game::{Fact, Place, State};

/// Costs stop growing just below this, which only weakens a bound.
const NO_WAY: u32 = u32::MAX;

pub(crate) struct Table {
    facts: Vec<Fact>,
    rows: FxHashMap<Mask, Range<u32>>,
    /// Each row's are in order of place.
    cells: Vec<(Place, u32)>,
}

/// A way as the pattern sees it.
#[derive(Clone, Copy)]
struct Move {
    rule: Rule,
    /// `None` is anywhere, or for `to` the same place.
    from: Option<Place>,
    to: Option<Place>,
    cost: u32,
    way: Way,
}

fn plus(a: u32, b: u32) -> u32 {
    a.saturating_add(b).min(NO_WAY - 1)
}

impl Table {
    /// A bound on what is left to pay, or `None` if no route from here beats the ceiling that the
    /// table was made under.
    #[inline]
    pub(crate) fn estimate(&self, state: &State) -> Option<u64> {
        self.cost(project(&self.facts, state), state.place()).map(u64::from)
    }

    pub(crate) fn size(&self) -> usize {
        self.cells.len() + 6 * self.rows.len()
    }

    fn row(&self, mask: Mask) -> &[(Place, u32)] {
        let known = Mask::MAX.checked_shr(Mask::BITS - self.facts.len() as u32).unwrap_or(0);
        self.rows
            .get(&(mask & known))
            .map_or(&[], |it| &self.cells[it.start as usize..it.end as usize])
    }

    #[inline]
    fn cost(&self, mask: Mask, place: Place) -> Option<u32> {
        let row = self.row(mask);
        row.binary_search_by_key(&place, |cell| cell.0).ok().map(|at| row[at].1)
    }
}

/// Makes tables for one pattern.
pub(super) struct Builder<'a> {
    relaxed: &'a Relaxed<'a>,
    pattern: &'a Pattern,
    /// A list for each place, and a last one for anywhere.
    moves_from: Lists<Move>,
    moves_into: Lists<Move>,
    /// For the row in hand, each place's cost so far and its cost to come.
    spent: Vec<u32>,
    to_come: Vec<u32>,
    frontier: BinaryHeap<Reverse<(u32, Place)>>,
    pub(super) work: u64,
}

impl<'a> Builder<'a> {
    pub(super) fn new(relaxed: &'a Relaxed<'a>, pattern: &'a Pattern) -> Self {
        let (network, places) = (&relaxed.game.network, relaxed.game.network.place_count());
        let links =
            network.links().iter().zip(&pattern.links).enumerate().map(|(at, (link, &rule))| {
                Move {
                    rule,
                    from: Some(link.from),
                    to: Some(link.to),
                    cost: link.cost,
                    way: Way::Link(at),
                }
            });
        let steps =
            relaxed.steps.iter().zip(&pattern.steps).enumerate().map(|(at, (step, &rule))| Move {
                rule,
                from: step.place,
                to: step.goto,
                cost: 0,
                way: Way::Step(at),
            });
        let moves =
            Vec::from_iter(steps.filter(|it| it.rule.adds != 0 || it.to.is_some()).chain(links));
        let by_start = moves.iter().map(|&it| (it.from.map_or(places, Place::index), it));
        let by_end = moves.iter().filter_map(|&it| Some((it.to?.index(), it)));
        Self {
            relaxed,
            pattern,
            moves_from: Lists::grouped(places + 1, by_start),
            moves_into: Lists::grouped(places, by_end),
            spent: vec![NO_WAY; places],
            to_come: vec![NO_WAY; places],
            frontier: BinaryHeap::new(),
            work: 100 * moves.len() as u64,
        }
    }

    fn moves(moves_from: &Lists<Move>, place: Place, mask: Mask) -> impl Iterator<Item = &Move> {
        let moves = moves_from[place.index()].iter().chain(&moves_from[moves_from.len() - 1]);
        moves.filter(move |it| it.rule.allows(mask))
    }

    fn is_goal(&self, mask: Mask, place: Place) -> bool {
        self.pattern.goals & !mask == 0 && self.relaxed.game.may_end_in(place)
    }

    /// The table for routes that cost less than `ceiling`. `coarser` is that of a first part of the
    /// pattern, under a ceiling no lower. `gives_up` is told the size so far.
    pub(super) fn build(
        &mut self,
        coarser: Option<&Table>,
        ceiling: u64,
        gives_up: impl Fn(usize) -> bool,
    ) -> Option<Table> {
        let (masks, mut table) = self.reach_cells(coarser, ceiling, &gives_up)?;
        for (count, &mask) in masks.iter().rev().enumerate() {
            if count % 1024 == 1023 && gives_up(0) {
                return None;
            }
            self.price_row(&mut table, mask, ceiling);
        }
        let mut kept = 0;
        for mask in &masks {
            let Some(row) = table.rows.remove(mask) else { continue };
            table.cells.copy_within(row.start as usize..row.end as usize, kept as usize);
            table.rows.insert(*mask, kept..kept + row.len() as u32);
            kept += row.len() as u32;
        }
        table.cells.truncate(kept as usize);
        table.cells.shrink_to_fit();
        table.rows.shrink_to_fit();
        Some(table)
    }

    /// Finds the cost of getting to each cell, and lists the rows so that none leads to an earlier.
    fn reach_cells(
        &mut self,
        coarser: Option<&Table>,
        ceiling: u64,
        gives_up: impl Fn(usize) -> bool,
    ) -> Option<(Vec<Mask>, Table)> {
        let facts = self.pattern.facts.clone();
        let mut seeds: Vec<Vec<(Mask, Place, u32)>> = vec![Vec::new(); facts.len() + 1];
        let (mut masks, mut table) =
            (Vec::new(), Table { facts, rows: FxHashMap::default(), cells: Vec::new() });
        let fits = |spent: u32, to_come: u32| {
            to_come != NO_WAY && u64::from(spent) + u64::from(to_come) < ceiling
        };
        seeds[0].push((0, self.relaxed.start.place(), 0));
        self.to_come.fill(if coarser.is_some() { NO_WAY } else { 0 });
        for count in 0..seeds.len() {
            let mut layer = std::mem::take(&mut seeds[count]);
            layer.sort_unstable_by_key(|seed| seed.0);
            self.work += 150 * layer.len() as u64;
            for group in layer.chunk_by(|a, b| a.0 == b.0) {
                let (mask, first) = (group[0].0, table.cells.len());
                if masks.len() % 256 == 255
                    && gives_up(
                        table.size()
                            + 4 * (layer.len() + seeds.iter().map(Vec::len).sum::<usize>()),
                    )
                {
                    return None;
                }
                let known = coarser.map_or(&[][..], |it| it.row(mask));
                known.iter().for_each(|&(place, cost)| self.to_come[place.index()] = cost);
                for &(_, place, cost) in group {
                    offer(&mut self.spent, &mut self.frontier, place, cost);
                }
                while let Some(Reverse((cost, place))) = self.frontier.pop() {
                    if cost > self.spent[place.index()] {
                        continue;
                    }
                    table.cells.push((place, cost));
                    for way in Self::moves(&self.moves_from, place, mask) {
                        let (next, to, cost) =
                            (mask | way.rule.adds, way.to.unwrap_or(place), plus(cost, way.cost));
                        if next == mask {
                            if fits(cost, self.to_come[to.index()]) {
                                offer(&mut self.spent, &mut self.frontier, to, cost);
                            }
                        } else if coarser
                            .map_or(Some(0), |it| it.cost(next, to))
                            .is_some_and(|it| fits(cost, it))
                        {
                            seeds[next.count_ones() as usize].push((next, to, cost));
                        }
                    }
                }
                known.iter().for_each(|&(place, _)| self.to_come[place.index()] = NO_WAY);
                let row = &mut table.cells[first..];
                row.iter().for_each(|&(place, _)| self.spent[place.index()] = NO_WAY);
                row.sort_unstable_by_key(|cell| cell.0);
                self.work += 150 * row.len() as u64;
                table.rows.insert(mask, first as u32..table.cells.len() as u32);
                masks.push(mask);
            }
        }
        self.to_come.fill(NO_WAY);
        Some((masks, table))
    }

    /// Turns a row's costs so far into costs to come, and keeps the cells that fit the ceiling.
    fn price_row(&mut self, table: &mut Table, mask: Mask, ceiling: u64) {
        let span = table.rows[&mask].clone();
        let cells = span.start as usize..span.end as usize;
        for &(place, spent) in &table.cells[cells.clone()] {
            self.spent[place.index()] = spent;
            let gains =
                Self::moves(&self.moves_from, place, mask).filter(|it| it.rule.adds & !mask != 0);
            let costs =
                gains.filter_map(|it| table.cost(mask | it.rule.adds, it.to.unwrap_or(place)));
            if let Some(cost) = costs.chain(self.is_goal(mask, place).then_some(0)).min() {
                offer(&mut self.to_come, &mut self.frontier, place, cost);
            }
        }
        while let Some(Reverse((cost, place))) = self.frontier.pop() {
            if cost > self.to_come[place.index()] {
                continue;
            }
            let ways = self.moves_into[place.index()].iter();
            for way in ways.filter(|it| it.rule.allows(mask) && it.rule.adds & !mask == 0) {
                let everywhere = if way.from.is_none() { &table.cells[cells.clone()] } else { &[] };
                for from in way.from.into_iter().chain(everywhere.iter().map(|cell| cell.0)) {
                    if self.spent[from.index()] != NO_WAY {
                        offer(&mut self.to_come, &mut self.frontier, from, plus(cost, way.cost));
                    }
                }
            }
        }
        let mut end = cells.start;
        for at in cells.clone() {
            let place = table.cells[at].0;
            let spent = std::mem::replace(&mut self.spent[place.index()], NO_WAY);
            let to_come = std::mem::replace(&mut self.to_come[place.index()], NO_WAY);
            table.cells[end] = (place, to_come);
            end +=
                usize::from(to_come != NO_WAY && u64::from(spent) + u64::from(to_come) < ceiling);
        }
        match end == cells.start {
            true => table.rows.remove(&mask),
            false => table.rows.insert(mask, span.start..end as u32),
        };
    }

    /// A cheapest route of the pattern's game.
    pub(super) fn plan(&self, table: &Table) -> Option<Vec<Way>> {
        let start = (0, self.relaxed.start.place());
        let (mut trail, mut seen) = (vec![(start, None)], FxHashSet::from_iter([start]));
        while let Some(&((mask, place), _)) = trail.last() {
            if self.is_goal(mask, place) {
                return Some(trail.into_iter().filter_map(|it| it.1).collect());
            }
            let to_come = table.cost(mask, place)?;
            let next = Self::moves(&self.moves_from, place, mask).find_map(|way| {
                let cell = (mask | way.rule.adds, way.to.unwrap_or(place));
                let is_tight = plus(table.cost(cell.0, cell.1)?, way.cost) == to_come;
                (is_tight && seen.insert(cell)).then_some((cell, Some(way.way)))
            });
            match next {
                Some(next) => trail.push(next),
                None => drop(trail.pop()),
            }
        }
        None
    }
}

#[inline]
fn offer(
    costs: &mut [u32],
    frontier: &mut BinaryHeap<Reverse<(u32, Place)>>,
    place: Place,
    cost: u32,
) {
    if cost < costs[place.index()] {
        costs[place.index()] = cost;
        frontier.push(Reverse((cost, place)));
    }
}
