//! A tour as each node's two neighbours, which a few changed legs leave mostly as it is.

use crate::solve::tour::stops::Stop;
use crate::solve::tour::table::Table;

pub(super) const NONE: Stop = Stop::MAX;

pub(in crate::solve::tour) type Leg = (Stop, Stop);
/// For each node, the one before and the one after. On a symmetric table, in either order.
pub(in crate::solve::tour) type Links = [[Stop; 2]];

/// The difference between a child and its first parent.
#[derive(Clone, Default)]
pub(in crate::solve::tour) struct Change {
    pub(in crate::solve::tour) removed: Vec<Leg>,
    pub(in crate::solve::tour) added: Vec<Leg>,
    pub(in crate::solve::tour) gain: i64,
}

impl Change {
    pub(in crate::solve::tour) fn apply(&self, links: &mut Links) {
        relink(links, &self.removed, &self.added);
    }

    /// Forgets the legs that came and went again, or went and came.
    pub(super) fn settle(&mut self, table: &Table) {
        self.added.retain(|&leg @ (a, b)| {
            let is_same = |&it: &Leg| it == leg || (table.is_symmetric() && it == (b, a));
            let place = self.removed.iter().position(is_same);
            place.map(|place| self.removed.swap_remove(place)).is_none()
        });
    }
}

#[inline]
pub(super) fn relink(links: &mut Links, removed: &[Leg], added: &[Leg]) {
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

pub(in crate::solve::tour) fn cycle_of(links: &Links) -> Vec<Stop> {
    let (mut before, mut node) = (links[0][0], 0);
    let advance = |_| {
        let [back, on] = links[node as usize];
        (before, node) = (node, if back == before { on } else { back });
        before
    };
    (0..links.len()).map(advance).collect()
}

pub(in crate::solve::tour) fn links_of(cycle: &[Stop]) -> Vec<[Stop; 2]> {
    let mut links = vec![[NONE; 2]; cycle.len()];
    for (from, to) in legs(cycle) {
        (links[from as usize][1], links[to as usize][0]) = (to, from);
    }
    links
}

pub(in crate::solve::tour) fn legs(cycle: &[Stop]) -> impl Iterator<Item = Leg> {
    cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1))
}
