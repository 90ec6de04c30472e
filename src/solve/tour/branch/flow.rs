//! The smallest cut between some nodes and the sources, by augmenting paths.

use super::network::{Network, Node, ROOT};
use crate::graph::Lists;
use crate::solve::tuning::{EPSILON, LEAST_BREACH};

/// Where a search began.
const DEMAND: u32 = u32::MAX;

/// The latest solution's links, each as two arcs whose numbers differ in the last bit. A whole way
/// into a set has a capacity of 1.
pub(super) struct Flow {
    arcs_into: Lists<u32>,
    tails: Vec<Node>,
    capacities: Vec<f64>,
    room: Vec<f64>,
    pub(super) is_source: Vec<bool>,
    /// For each node that the search has reached, the arc by which it sends.
    sends_by: Vec<Option<u32>>,
    pub(super) work: usize,
}

impl Flow {
    /// The root is the only source at first.
    pub(super) fn new(network: &Network) -> Self {
        let (links, nodes) = (network.used_links(), network.shape.nodes);
        let tails: Vec<Node> = links.iter().flat_map(|(link, ..)| [link.from, link.to]).collect();
        let heads = (0..tails.len()).map(|arc| (tails[arc ^ 1] as usize, arc as u32));
        let capacity =
            |weight: i32, value: f64| value * f64::from(weight) / f64::from(network.unit());
        let capacities: Vec<f64> = (links.iter())
            .flat_map(|&(link, _, value)| network.weights(link).map(|it| capacity(it, value)))
            .collect();
        Self {
            arcs_into: Lists::grouped(nodes, heads),
            work: 20 * (nodes + tails.len()),
            tails,
            room: capacities.clone(),
            capacities,
            is_source: (0..nodes as Node).map(|node| node == ROOT).collect(),
            sends_by: vec![None; nodes],
        }
    }

    /// Sends flow from the sources to meet demands that add up to 1. If it falls short, returns
    /// the nodes that could still pass some on.
    pub(super) fn short_side(&mut self, demands: &mut [(Node, f64)]) -> Option<Vec<Node>> {
        let (mut reached, mut used, mut flow) = (Vec::new(), Vec::new(), 0.0);
        while flow < 1.0 - LEAST_BREACH {
            let source = self.search(demands, &mut reached);
            let (start, mut node) = (used.len(), source);
            while let Some(arc) =
                node.and_then(|it| self.sends_by[it as usize]).filter(|&it| it != DEMAND)
            {
                used.push(arc as usize);
                node = Some(self.tails[arc as usize ^ 1]);
            }
            reached.iter().for_each(|&node| self.sends_by[node as usize] = None);
            self.work += 25 * reached.len() + 30;
            let Some(demand) = demands.iter_mut().find(|it| Some(it.0) == node) else { break };
            let amount = used[start..].iter().map(|&arc| self.room[arc]).fold(demand.1, f64::min);
            for &arc in &used[start..] {
                self.room[arc] -= amount;
                self.room[arc ^ 1] += amount;
            }
            demand.1 -= amount;
            flow += amount;
        }
        for arc in used.into_iter().flat_map(|arc| [arc, arc ^ 1]) {
            self.room[arc] = self.capacities[arc];
        }
        (flow < 1.0 - LEAST_BREACH && !reached.is_empty()).then_some(reached)
    }

    /// Searches backwards from the unmet demands until it comes to a source.
    fn search(&mut self, demands: &[(Node, f64)], reached: &mut Vec<Node>) -> Option<Node> {
        reached.clear();
        reached.extend(demands.iter().filter(|it| it.1 > EPSILON).map(|it| it.0));
        reached.iter().for_each(|&node| self.sends_by[node as usize] = Some(DEMAND));
        let mut next = 0;
        while let Some(&node) = reached.get(next) {
            for &arc in &self.arcs_into[node as usize] {
                let tail = self.tails[arc as usize];
                if self.room[arc as usize] > EPSILON && self.sends_by[tail as usize].is_none() {
                    self.sends_by[tail as usize] = Some(arc);
                    reached.push(tail);
                    if self.is_source[tail as usize] {
                        return Some(tail);
                    }
                }
            }
            next += 1;
        }
        None
    }
}
