//! The distances between all stops, arranged so that a route is a cycle.
//!
//! A route's last stop leads to the *sink*, at the cost of finishing there. Where distances
//! differ by direction, the sink is the start itself. Where they do not, it is one more node,
//! tied to the start by a negative cost, so that the whole table stays symmetric.

use std::sync::Arc;

use rayon::prelude::*;

use super::stops::{START, Stop};
use crate::graph::Lists;
use crate::solve::tuning::{FIRST_LEGS_PER_NODE, TABLE_NEIGHBOURS};

pub(super) const NO_WAY: i32 = i32::MAX;

/// Stops in walking order, without the start, and the whole cost of that route.
#[derive(Clone, Debug)]
pub(super) struct Order {
    pub(super) stops: Vec<Stop>,
    pub(super) cost: i64,
}

impl Order {
    /// Takes the other's place if that is cheaper, and says whether it was.
    pub(super) fn improve(&mut self, other: Option<Self>) -> bool {
        other.filter(|other| other.cost < self.cost).map(|other| *self = other).is_some()
    }
}

#[derive(Clone)]
pub(super) struct Table {
    /// How many nodes there are, the start and the sink included.
    pub(super) size: usize,
    costs: Arc<Vec<i32>>,
    pub(super) sink: Stop,
    pub(super) groups: Lists<Stop>,
    /// For each node, its group. The start and the sink have numbers of their own.
    pub(super) group_of: Vec<usize>,
    pub(super) fixed_cost: i64,
    /// For each node, the likeliest to go on to, cheapest first.
    neighbours: Lists<(Stop, i32)>,
}

impl Table {
    /// `costs` has a row for each stop: its distance to every stop, then its cost of finishing.
    pub(super) fn new(mut costs: Vec<i32>, groups: Lists<Stop>, fixed_cost: i64) -> Self {
        let stops = groups.items().len() + 1;
        let width = stops + 1;
        let is_symmetric = (1..stops)
            .into_par_iter()
            .with_min_len(256)
            .all(|a| (1..a).all(|b| costs[a * width + b] == costs[b * width + a]));
        // The tie is worth more than any detour that a cycle could avoid by doing without it.
        let dearest = costs.iter().map(|cost| i64::from(*cost).abs()).enumerate();
        let dearest = dearest.filter(|(at, _)| at % width != 0).map(|(_, cost)| cost).max();
        let tie = i32::try_from(3 * dearest.unwrap_or(0) + 1).ok().filter(|_| is_symmetric);
        let (size, sink) = if let Some(tie) = tie {
            costs[stops] = -tie;
            for stop in 0..stops {
                costs[stop * width] = costs[stop];
                costs.push(costs[stop * width + stops]);
            }
            costs.push(0);
            (width, stops as Stop)
        } else {
            for stop in 0..stops {
                costs[stop * width] = costs[stop * width + stops];
                costs.copy_within(stop * width..stop * width + stops, stop * stops);
            }
            costs.truncate(stops * stops);
            (stops, START)
        };
        let mut group_of: Vec<usize> = (groups.len()..).take(size).collect();
        for (group, stops) in groups.iter().enumerate() {
            stops.iter().for_each(|&stop| group_of[stop as usize] = group);
        }
        let mut table = Self {
            group_of,
            size,
            costs: Arc::new(costs),
            sink,
            groups,
            fixed_cost,
            neighbours: Lists::default(),
        };
        let nodes = (0..size as Stop).into_par_iter().with_min_len(128);
        let lists: Vec<_> = nodes.map(|node| table.cheapest_from(node)).collect();
        lists.into_iter().for_each(|list| table.neighbours.push(list));
        table
    }

    /// The table of some stops alone, each now compulsory. They are numbered from 1, as given.
    pub(super) fn only(&self, stops: &[Stop]) -> Self {
        let rows = [START].iter().chain(stops);
        let columns = rows.clone().chain([&self.sink]);
        let costs = rows.flat_map(|&a| columns.clone().map(move |&b| self.row(a)[b as usize]));
        let mut groups = Lists::default();
        (1..=stops.len() as Stop).for_each(|stop| groups.push([stop]));
        Self::new(costs.collect(), groups, self.fixed_cost)
    }

    pub(super) fn set_neighbours(&mut self, lists: &Lists<Stop>) {
        self.neighbours = Lists::default();
        for (from, list) in (0..).zip(lists.iter()) {
            let mut list: Vec<_> =
                list.iter().map(|&to| (to, self.row(from)[to as usize])).collect();
            list.sort_by_key(|near| near.1);
            self.neighbours.push(list);
        }
    }

    fn cheapest_from(&self, from: Stop) -> Vec<(Stop, i32)> {
        let ways = (0..).zip(self.row(from).iter().copied());
        let mut ways: Vec<_> =
            ways.filter(|&(to, cost)| self.may_follow(from, to) && cost != NO_WAY).collect();
        let by_cost = |&(to, cost): &(Stop, i32)| (cost, to);
        if ways.len() > TABLE_NEIGHBOURS {
            ways.select_nth_unstable_by_key(TABLE_NEIGHBOURS, by_cost);
        }
        let mut cheapest = ways[..ways.len().min(TABLE_NEIGHBOURS)].to_vec();
        cheapest.sort_unstable_by_key(by_cost);
        cheapest
    }

    #[inline]
    pub(super) fn is_symmetric(&self) -> bool {
        self.sink != START
    }

    /// A route has just one stop of each group.
    #[inline]
    pub(super) fn may_follow(&self, from: Stop, to: Stop) -> bool {
        self.group_of[from as usize] != self.group_of[to as usize]
    }

    pub(super) fn has_choices(&self) -> bool {
        self.groups.items().len() > self.groups.len()
    }

    #[inline]
    pub(super) fn row(&self, from: Stop) -> &[i32] {
        &self.costs[from as usize * self.size..][..self.size]
    }

    /// [`NO_WAY`] counts as a very large cost here. Only [`Self::order`] refuses it.
    #[inline]
    pub(super) fn cost(&self, from: Stop, to: Stop) -> i64 {
        self.costs[from as usize * self.size + to as usize].into()
    }

    #[inline]
    pub(super) fn neighbours(&self, from: Stop) -> &[(Stop, i32)] {
        &self.neighbours[from as usize]
    }

    /// The cheapest few legs out of each node and into it, and every leg to the sink.
    pub(super) fn likely_legs(&self) -> Vec<(Stop, Stop)> {
        let mut legs = Vec::new();
        let mut arrivals = vec![[(NO_WAY, START); FIRST_LEGS_PER_NODE]; self.size];
        for from in 0..self.size as Stop {
            let near = self.neighbours(from);
            let dearest = near.get(FIRST_LEGS_PER_NODE - 1).map_or(NO_WAY, |near| near.1);
            legs.extend(near.iter().filter(|near| near.1 <= dearest).map(|near| (from, near.0)));
            for ((to, &cost), cheapest) in (0..).zip(self.row(from)).zip(&mut arrivals) {
                if to == self.sink && to != from && cost != NO_WAY {
                    legs.push((from, to));
                } else if cost < cheapest[FIRST_LEGS_PER_NODE - 1].0
                    && self.may_follow(from, to)
                    && !self.is_symmetric()
                {
                    cheapest[FIRST_LEGS_PER_NODE - 1] = (cost, from);
                    cheapest.sort_unstable();
                }
            }
        }
        for (to, cheapest) in (0..).zip(arrivals) {
            legs.extend(cheapest.iter().filter(|it| it.0 != NO_WAY).map(|it| (it.1, to)));
        }
        legs
    }

    /// Prices one stop of each group, in walking order, if they can be walked so.
    pub(super) fn order(&self, stops: Vec<Stop>) -> Option<Order> {
        let froms = [START].iter().chain(&stops);
        let legs = froms.zip(stops.iter().chain([&self.sink]));
        let legs =
            legs.map(|(&a, &b)| Some(self.cost(a, b)).filter(|&cost| cost != i64::from(NO_WAY)));
        let cost = self.fixed_cost + legs.sum::<Option<i64>>()?;
        Some(Order { stops, cost })
    }
}

/// The cycle through the start, the stops and the sink.
pub(super) fn to_cycle(stops: &[Stop], sink: Stop) -> Vec<Stop> {
    let sink = (sink != START).then_some(sink);
    [START].into_iter().chain(stops.iter().copied()).chain(sink).collect()
}

/// The stops of a cycle in walking order, wherever it begins and, if symmetric, whichever way.
pub(super) fn from_cycle(mut cycle: Vec<Stop>, sink: Stop) -> Vec<Stop> {
    let start = cycle.iter().position(|&node| node == START).unwrap_or(0);
    cycle.rotate_left(start);
    if cycle.get(1) == Some(&sink) {
        cycle.reverse();
    }
    cycle.retain(|&node| node != START && node != sink);
    cycle
}
