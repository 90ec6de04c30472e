//! Corridors become single passages between junctions.
//!
//! A walk that does not go through a corridor must still enter all of it, from the two ends, and
//! leaves out just its dearest edge. That much is always paid, so going through costs little more,
//! and mostly less.

use indexmap::IndexSet;

use super::edges::{Edge, Step, Usage, incidences};
use crate::solve::tour::branch::Node;
use crate::solve::tour::stops::Stop;

pub(super) struct Passage {
    pub(super) ends: [Node; 2],
    /// In order, each turned to lead from the first end towards the second.
    edges: Vec<Edge>,
}

impl Passage {
    pub(super) fn usage(&self) -> Usage {
        self.edges[0].usage
    }

    /// The cost of going through, forwards and backwards.
    pub(super) fn costs(&self) -> [Option<i64>; 2] {
        [Some(self.edges.iter().map(|it| it.cost).sum()), self.edges.iter().map(|it| it.back).sum()]
    }

    /// The edge that is left out, and what going there and back on it costs.
    pub(super) fn gap(&self) -> (usize, i64) {
        let round_trips = self.edges.iter().map(|edge| edge.cost + edge.back.unwrap_or(0));
        round_trips.enumerate().max_by_key(|it| it.1).unwrap_or_default()
    }

    /// What a walk pays that does not go through.
    pub(super) fn base_cost(&self) -> i64 {
        self.costs().iter().flatten().sum::<i64>() - self.gap().1
    }

    pub(super) fn steps(&self, is_forwards: bool) -> impl Iterator<Item = Step> {
        self.edges
            .iter()
            .map(move |&Edge { ends: [a, b], .. }| if is_forwards { (a, b) } else { (b, a) })
    }

    /// The steps of a walk that does not go through.
    pub(super) fn base_steps(&self) -> impl Iterator<Item = Step> {
        let (gap, both_ways) = (self.gap().0, self.steps(true).zip(self.steps(false)));
        both_ways.enumerate().filter(move |it| it.0 != gap).flat_map(|it| <[Step; 2]>::from(it.1))
    }
}

/// The passages of a block, and how many junctions they join. The busiest is the first.
pub(super) fn passages(block: &[Edge]) -> (Vec<Passage>, usize) {
    let stops: IndexSet<Stop, foldhash::fast::FixedState> =
        block.iter().flat_map(|it| it.ends).collect();
    let place = |stop: Stop| stops.get_index_of(&stop).unwrap_or_default() as u32;
    let incidences = incidences(stops.len(), block.iter().map(|edge| edge.ends.map(place)));
    let is_in_corridor = |&node: &usize| {
        incidences[node].len() == 2
            && incidences[node].iter().all(|it| block[it.0 as usize].back.is_some())
    };
    let (corridors, mut junctions): (Vec<usize>, Vec<usize>) =
        (0..stops.len()).partition(is_in_corridor);
    // A ring needs two junctions, or a passage would lead from one to itself.
    junctions.extend(corridors.into_iter().take(2_usize.saturating_sub(junctions.len())));
    let busiest = (0..junctions.len()).max_by_key(|&it| incidences[junctions[it]].len());
    junctions.swap(0, busiest.unwrap_or(0));
    let mut numbers = vec![None; stops.len()];
    (0..).zip(&junctions).for_each(|(number, &node)| numbers[node] = Some(number));

    let (mut passages, mut is_taken) = (Vec::new(), vec![false; block.len()]);
    for (number, &junction) in (0..).zip(&junctions) {
        for &(mut edge, mut next) in &incidences[junction] {
            let mut edges = Vec::new();
            while !is_taken[edge as usize]
                && let Some(turned) = towards(block[edge as usize], stops[next as usize])
            {
                is_taken[edge as usize] = true;
                edges.push(turned);
                if let Some(end) = numbers[next as usize] {
                    passages.push(Passage { ends: [number, end], edges });
                    break;
                }
                let onward = &incidences[next as usize];
                (edge, next) = onward[usize::from(onward[0].0 == edge)];
            }
        }
    }
    (passages, junctions.len())
}

/// An edge, turned to lead to one of its ends, if it can be walked that way.
fn towards(edge: Edge, end: Stop) -> Option<Edge> {
    match edge.ends {
        [_, to] if to == end => Some(edge),
        [from, to] => {
            Some(Edge { ends: [to, from], cost: edge.back?, back: Some(edge.cost), ..edge })
        }
    }
}
