//! Legs paired up into edges, and those split into blocks at the nodes that cut the graph apart.

use rustc_hash::FxHashMap;

use super::legs::Legs;
use crate::graph::Lists;
use crate::solve::tour::stops::{START, Stop};

/// One step of a walk, from a node to a node.
pub(super) type Step = (Stop, Stop);

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [Stop; 2],
    pub(super) cost: i64,
    /// The cost of walking it backwards, if one can.
    pub(super) back: Option<i64>,
    pub(super) usage: Usage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    Free,
    /// It leads to the sink. A walk takes just one such edge, once.
    Finish,
    /// A walk takes it just once.
    Fixed {
        may_turn: bool,
    },
}

impl Edge {
    /// The steps along it, with their costs.
    pub(super) fn ways(&self) -> impl Iterator<Item = (Step, i64)> + use<> {
        let [a, b] = self.ends;
        self.back.map(|cost| ((b, a), cost)).into_iter().chain([((a, b), self.cost)])
    }

    /// Whether it needs no direction, if no other edge does.
    pub(super) fn is_symmetric(&self) -> bool {
        match self.usage {
            Usage::Free => self.back == Some(self.cost),
            Usage::Finish => true,
            Usage::Fixed { may_turn } => may_turn,
        }
    }
}

pub(super) fn edges(legs: &Legs) -> Vec<Edge> {
    let (mut edges, mut places) = (Vec::<Edge>::new(), FxHashMap::<Step, usize>::default());
    for &(from, to, cost) in &legs.all {
        let usage = match legs.sink {
            Some(sink) if sink == to => Usage::Finish,
            Some(sink) if sink == from => Usage::Fixed { may_turn: true },
            _ => Usage::Free,
        };
        match places.get(&(to, from)).filter(|_| usage == Usage::Free) {
            Some(&place) => edges[place].back = Some(cost),
            None => {
                places.insert((from, to), edges.len());
                edges.push(Edge { ends: [from, to], cost, back: None, usage });
            }
        }
    }
    edges
}

/// For each node, its edges, each with the node at the other end.
pub(super) fn incidences(
    nodes: usize,
    ends: impl Iterator<Item = [Stop; 2]> + Clone,
) -> Lists<(u32, Stop)> {
    let pairs =
        ends.zip(0..).flat_map(|([a, b], edge)| [(a as usize, (edge, b)), (b as usize, (edge, a))]);
    Lists::grouped(nodes, pairs)
}

/// The biconnected components, by Hopcroft and Tarjan's search.
pub(super) fn biconnected(nodes: usize, edges: &[Edge]) -> Vec<Vec<Edge>> {
    let incidences = incidences(nodes, edges.iter().map(|edge| edge.ends));
    let (mut depths, mut blocks, mut pending) = (vec![None; nodes], Vec::new(), Vec::new());
    depths[START as usize] = Some(0);
    // For each node on the trail: its edges left, the edge in, how many were pending before that,
    // and the least depth that its subtree has an edge to.
    let mut trail = vec![(incidences[START as usize].iter(), u32::MAX, 0, 0)];
    while let Some(depth) = trail.len().checked_sub(1) {
        let (left, way_in, earlier, low) = &mut trail[depth];
        let Some(&(edge, next)) = left.next() else {
            let (earlier, low) = (*earlier, *low);
            trail.pop();
            if let Some(parent) = trail.last_mut() {
                parent.3 = low.min(parent.3);
                blocks.extend((low + 1 >= depth).then(|| pending.split_off(earlier)));
            }
            continue;
        };
        match depths[next as usize] {
            None => {
                depths[next as usize] = Some(depth + 1);
                trail.push((incidences[next as usize].iter(), edge, pending.len(), depth + 1));
            }
            Some(other) if other < depth && edge != *way_in => *low = other.min(*low),
            Some(_) => continue,
        }
        pending.push(edges[edge as usize]);
    }
    blocks
}
