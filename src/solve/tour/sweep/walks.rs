//! Turns an order of stops into steps along legs, and back.

use rustc_hash::FxHashMap;

use super::circuit::circuit;
use super::edges::Step;
use super::legs::Legs;
use crate::graph::{Graph, Room, Search};
use crate::solve::tour::stops::{START, Stop};
use crate::solve::tour::table::Order;

pub(super) struct Walks<'l> {
    legs: &'l Legs,
    costs: FxHashMap<Step, i64>,
    /// The legs as doors. Those to the sink cost 1 more, as no door is free.
    graph: Graph,
    search: Search,
}

impl<'l> Walks<'l> {
    pub(super) fn new(legs: &'l Legs) -> Self {
        let doors =
            legs.all.iter().filter(|leg| Some(leg.0) != legs.sink).map(|&(from, to, cost)| {
                (room(from), room(to), (cost.max(0) + i64::from(Some(to) == legs.sink)) as u32)
            });
        Self {
            legs,
            costs: legs.all.iter().map(|&(from, to, cost)| ((from, to), cost)).collect(),
            graph: Graph::new(legs.node_count(), doors),
            search: Search::default(),
        }
    }

    /// The closed walk through the stops in an order that can be walked.
    pub(super) fn steps(&mut self, order: &[Stop]) -> Vec<Step> {
        let stops =
            order.iter().map(|&stop| if Some(stop) == self.legs.twin { START } else { stop });
        let (mut steps, mut here) = (Vec::new(), START);
        for goal in stops.chain(self.legs.sink).chain([START]) {
            if self.costs.contains_key(&(here, goal)) {
                steps.push((here, goal));
            } else if here != goal {
                self.search.nearest(&self.graph, [room(here)], |_| true, |it, _| it == room(goal));
                for door in self.search.way_to(room(goal)) {
                    let next = self.graph.destination(door).index() as Stop;
                    steps.push((std::mem::replace(&mut here, next), next));
                }
            }
            here = goal;
        }
        steps
    }

    /// The stops in the order in which a closed walk first meets them, except that the one that it
    /// finishes from comes last.
    pub(super) fn order(&mut self, steps: &[Step]) -> Order {
        let nodes = circuit(steps, self.legs.sink.unwrap_or(START), false);
        let last = self.legs.sink.map(|_| nodes[nodes.len() - 2]);
        let mut is_met = vec![false; self.legs.node_count()];
        last.into_iter().chain(self.legs.sink).for_each(|node| is_met[node as usize] = true);
        let firsts =
            nodes.into_iter().filter(|&node| !std::mem::replace(&mut is_met[node as usize], true));
        let stop = |node: Stop| if node == START { self.legs.twin } else { Some(node) };
        let stops: Vec<Stop> = firsts.chain(last).filter_map(stop).collect();
        // Going straight from each to the next may cost less than the walk did.
        let cost = self.steps(&stops).iter().map(|step| self.costs[step]).sum::<i64>();
        Order { stops, cost: self.legs.fixed_cost + cost }
    }
}

fn room(node: Stop) -> Room {
    Room::new(node as usize)
}
