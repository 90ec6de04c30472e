//! Puts the steps of a closed walk in order, by Hierholzer's method.

use rustc_hash::FxHashMap;

use super::edges::Step;
use crate::solve::tour::stops::Stop;

/// The nodes of a walk from `start` and back that takes each step once, either way if `may_turn`.
/// The steps must be connected, and balanced or, if they may turn, even at each node.
pub(super) fn circuit(steps: &[Step], start: Stop, may_turn: bool) -> Vec<Stop> {
    let mut ways_out: FxHashMap<Stop, Vec<(usize, Stop)>> = FxHashMap::default();
    for (step, &(from, to)) in steps.iter().enumerate() {
        ways_out.entry(from).or_default().push((step, to));
        if may_turn {
            ways_out.entry(to).or_default().push((step, from));
        }
    }
    let (mut is_taken, mut trail, mut nodes) = (vec![false; steps.len()], vec![start], Vec::new());
    while let Some(here) = trail.last() {
        match ways_out.get_mut(here).and_then(Vec::pop) {
            Some((step, next)) if !std::mem::replace(&mut is_taken[step], true) => trail.push(next),
            Some(_) => {}
            None => nodes.extend(trail.pop()),
        }
    }
    nodes.reverse();
    nodes
}

/// Turns steps so that they can be walked. `tie` keeps its direction, and only one other step may
/// meet the node that it leaves.
pub(super) fn directed(steps: &[Step], tie: Option<Step>) -> Vec<Step> {
    let mut nodes = circuit(steps, tie.unwrap_or(steps[0]).0, true);
    if tie.is_some_and(|tie| nodes[1] != tie.1) {
        nodes.reverse();
    }
    nodes.windows(2).map(|pair| (pair[0], pair[1])).collect()
}
