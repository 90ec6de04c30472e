//! Exact answers for few groups, by dynamic programming over sets.
//!
//! The programme for a dozen groups takes milliseconds, and each further group doubles that.
//! So with more groups it is run on the most awkward few. Finishing those is a lower bound on
//! finishing all, and a close one, because the rest mostly lie on the way. A* does the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::stops::{START, Stop};
use super::table::{NO_WAY, Order, Table};
use crate::graph::bits;
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{
    FEW_GROUPS, FIRST_PATTERN, MOST_PATTERN_CELLS, MOST_SUBSET_GROUPS, PATTERN_GROWTH,
};

/// Stands for "cannot be finished". Twice this still fits.
const FAR: i32 = 1 << 29;

pub(super) fn suits(table: &Table) -> bool {
    let groups = table.groups.len();
    let is_few = groups <= FEW_GROUPS || (table.has_choices() && groups <= MOST_SUBSET_GROUPS);
    let costs = (0..table.size as Stop).flat_map(|stop| table.row(stop));
    let dearest = || costs.filter(|&&cost| cost != NO_WAY).map(|&cost| i64::from(cost).abs()).max();
    is_few && dearest().unwrap_or(0) * (groups as i64 + 2) < i64::from(FAR / 2)
}

/// Improves `best` and proves it, unless the monitor or the memory limit ends the search.
pub(super) fn solve(table: &Table, best: &mut Order, monitor: &Monitor<'_>) -> Option<()> {
    let mut subsets = Subsets::new(table);
    while !monitor.has_proven(best.cost) {
        subsets.next_work().filter(|_| !monitor.has_stopped())?;
        best.improve(subsets.try_next(best, monitor));
    }
    Some(())
}

/// Tries with ever larger patterns.
pub(super) struct Subsets<'t> {
    table: &'t Table,
    /// The most awkward groups, most awkward first.
    ranking: Vec<usize>,
    /// The groups in the next try's main pattern, if there is to be one, and in the last try's.
    size: Option<usize>,
    largest: usize,
}

impl<'t> Subsets<'t> {
    pub(super) fn new(table: &'t Table) -> Self {
        let groups = table.groups.len();
        let largest = groups.min((MOST_PATTERN_CELLS / table.size).ilog2() as usize);
        let size = largest.min(if groups <= FEW_GROUPS { groups } else { FIRST_PATTERN });
        Self { table, ranking: Vec::new(), size: Some(size), largest }
    }

    /// Roughly, the work of the next try, if there is one.
    pub(super) fn next_work(&self) -> Option<usize> {
        Some((self.table.size << self.size?) * (8 + self.table.size / 8))
    }

    /// Returns an order better than `best` if it comes to one. The monitor hears of any proof.
    pub(super) fn try_next(&mut self, best: &Order, monitor: &Monitor<'_>) -> Option<Order> {
        let (table, size) = (self.table, self.size?);
        self.size = (size < self.largest).then(|| self.largest.min(size + PATTERN_GROWTH));
        let mut patterns = vec![awkward_pattern(table, &mut self.ranking, size, monitor)?];
        // The groups left out get patterns of their own, filled up with the most awkward.
        let rest: Vec<usize> =
            (0..table.groups.len()).filter(|it| !self.ranking.contains(it)).collect();
        for others in rest.chunks(size.div_ceil(2).max(1)) {
            let members = others.iter().chain(&self.ranking).take(size - 1).copied().collect();
            patterns.push(Pattern::new(table, members, monitor)?);
        }
        let states =
            if self.size.is_none() { MOST_PATTERN_CELLS / 4 } else { (table.size << size) / 16 };
        let mut found = best.clone();
        a_star(table, &patterns, &mut found, states, monitor)?;
        monitor.found_bound(found.cost);
        Some(found)
    }
}

/// Lengthens `ranking` to `size`, each time by the group furthest off the best route so far.
fn awkward_pattern(
    table: &Table,
    ranking: &mut Vec<usize>,
    size: usize,
    monitor: &Monitor<'_>,
) -> Option<Pattern> {
    if size == table.groups.len() {
        *ranking = (0..size).collect();
    }
    loop {
        let pattern = Pattern::new(table, ranking.clone(), monitor)?;
        if ranking.len() == size {
            return Some(pattern);
        }
        let route = pattern.best_route(table);
        let detour = |&group: &usize| {
            let legs = route.windows(2).flat_map(|leg| {
                let via = move |&stop: &Stop| table.cost(leg[0], stop) + table.cost(stop, leg[1]);
                table.groups[group]
                    .iter()
                    .map(via)
                    .map(move |cost| cost - table.cost(leg[0], leg[1]))
            });
            legs.min()
        };
        let others = (0..table.groups.len()).filter(|group| !ranking.contains(group));
        let furthest = others.max_by_key(detour)?;
        ranking.push(furthest);
    }
}

/// For each set of some groups and each stop, the least cost of doing that set and finishing.
struct Pattern {
    groups: Vec<usize>,
    width: usize,
    costs: Vec<i32>,
}

impl Pattern {
    fn new(table: &Table, groups: Vec<usize>, monitor: &Monitor<'_>) -> Option<Self> {
        let width = table.groups.items().len() + 1;
        let column =
            |to: Stop| (0..width as Stop).map(move |from| table.row(from)[to as usize].min(FAR));
        let columns: Vec<Vec<(usize, Vec<i32>)>> = (groups.iter())
            .map(|&group| {
                table.groups[group].iter().map(|&to| (to as usize, column(to).collect())).collect()
            })
            .collect();
        let mut costs = vec![FAR; width << groups.len()];
        costs[..width].copy_from_slice(&finishing_costs(table, width));
        for set in 1..1_usize << groups.len() {
            if set % (1 + (1 << 22) / (width * width)) == 0 && monitor.should_stop() {
                return None;
            }
            let (earlier, row) = costs.split_at_mut(set * width);
            for member in bits(set as u64) {
                for (next, ways_there) in &columns[member] {
                    let onward = earlier[(set ^ 1 << member) * width + next];
                    // This loop is nearly all the work, and compiles to vector instructions.
                    for (cost, way) in row[..width].iter_mut().zip(ways_there) {
                        *cost = (*cost).min(way + onward);
                    }
                }
            }
        }
        Some(Self { groups, width, costs })
    }

    /// The pattern's own set for a set of all groups.
    fn project(&self, left: u32) -> usize {
        let members = self.groups.iter().enumerate();
        members.map(|(member, &group)| (left as usize >> group & 1) << member).sum()
    }

    #[inline]
    fn cost(&self, set: usize, stop: Stop) -> i32 {
        self.costs[set * self.width + stop as usize]
    }

    /// The best route for these groups alone, from the start to the sink.
    fn best_route(&self, table: &Table) -> Vec<Stop> {
        let (mut route, mut set) = (vec![START], (1 << self.groups.len()) - 1);
        let mut here = START;
        while let Some((_, next, rest)) = (bits(set as u64))
            .flat_map(|member| {
                table.groups[self.groups[member]].iter().map(move |&it| (it, set ^ 1 << member))
            })
            .map(|(next, rest)| {
                (table.cost(here, next) + i64::from(self.cost(rest, next)), next, rest)
            })
            .min()
        {
            route.push(next);
            (here, set) = (next, rest);
        }
        route.push(table.sink);
        route
    }
}

/// The least cost of finishing from each stop. A saving at a dead end can make it worth going
/// on to another stop first, and a pattern that leaves that stop out must still allow for it.
fn finishing_costs(table: &Table, width: usize) -> Vec<i32> {
    let last_legs = |from: Stop| {
        let via =
            (1..width as Stop).map(|last| table.cost(from, last) + table.cost(last, table.sink));
        via.min().unwrap_or(0).min(FAR.into()) as i32
    };
    (0..width as Stop).map(last_legs).collect()
}

/// The groups still to do, and the current stop.
type State = (u32, Stop);

/// Looks for an order cheaper than `best`. `None` if it needs more than `most_states`.
fn a_star(
    table: &Table,
    patterns: &[Pattern],
    best: &mut Order,
    most_states: usize,
    monitor: &Monitor<'_>,
) -> Option<()> {
    let to_beat = best.cost - table.fixed_cost;
    let everything = (u64::pow(2, table.groups.len() as u32) - 1) as u32;
    let mut reached: FxHashMap<State, (i32, State)> = FxHashMap::default();
    let mut frontier = BinaryHeap::from([(Reverse(i32::MIN), 0, (everything, START))]);
    let member_bits = |pattern: &Pattern| {
        (0..table.groups.len()).map(|group| pattern.project(1 << group)).collect()
    };
    let member_bits: Vec<Vec<usize>> = patterns.iter().map(member_bits).collect();
    let mut sets = Vec::new();
    for expanded in 1_usize.. {
        let Some((Reverse(estimate), spent, state @ (left, here))) = frontier.pop() else {
            break;
        };
        if expanded % 256 == 0 {
            monitor.found_bound(table.fixed_cost + i64::from(estimate));
            if reached.len() > most_states || monitor.should_stop() {
                return None;
            }
        }
        if left == 0 {
            let trail = std::iter::successors(Some(state), |state| Some(reached.get(state)?.1));
            let mut stops: Vec<Stop> =
                trail.map(|(_, stop)| stop).filter(|&it| it != START).collect();
            stops.reverse();
            best.improve(table.order(stops));
            break;
        }
        if reached.get(&state).is_some_and(|&(known, _)| known < spent) {
            continue;
        }
        sets.clear();
        sets.extend(patterns.iter().map(|pattern| pattern.project(left)));
        for group in bits(left.into()) {
            let left = left ^ 1 << group;
            'stops: for &next in &table.groups[group] {
                let spent = spent + table.row(here)[next as usize].min(FAR);
                let mut onward = i32::MIN;
                for ((pattern, set), member_bits) in patterns.iter().zip(&sets).zip(&member_bits) {
                    onward = onward.max(pattern.cost(set ^ member_bits[group], next));
                    if i64::from(spent + onward) >= to_beat {
                        continue 'stops;
                    }
                }
                if left == 0 {
                    onward = table.row(next)[table.sink as usize].min(FAR);
                }
                match reached.entry((left, next)) {
                    Entry::Occupied(known) if known.get().0 <= spent => continue,
                    entry => entry.insert_entry((spent, state)),
                };
                if i64::from(spent + onward) < to_beat {
                    frontier.push((Reverse(spent + onward), spent, (left, next)));
                }
            }
        }
    }
    Some(())
}
