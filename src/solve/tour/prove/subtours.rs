//! Finds sets of stops that a fractional solution crosses into too little, or only just enough.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::relaxation::{Choice, Crossing, Relaxation};
use crate::graph::Lists;
use crate::solve::tour::stops::{START, Stop};
use crate::solve::tuning::{EPSILON, NEARLY_TIGHT};

/// A crossing, and how many more times the solution crosses it than it must.
pub(super) type Measured = (Crossing, f64);

/// Returns the crossings found, and the work that it took.
pub(super) fn tight_crossings(relaxation: &Relaxation<'_>) -> (Vec<Measured>, usize) {
    let mut finder = Finder::new(relaxation);
    finder.shrink();
    let mut network = Network::new(relaxation.table.size, &finder.edges);
    network.is_source[finder.leaders[START as usize] as usize] = true;
    for copies in relaxation.table.groups.iter().filter(|copies| copies.len() > 1) {
        let used = copies.iter().filter(|&&stop| finder.uses[stop as usize] > EPSILON);
        let supplies = used.map(|&stop| (stop, 2.0 * finder.uses[stop as usize])).collect();
        if let Some((side, flow)) = network.smallest_cut(supplies) {
            finder.note(&side, copies, flow);
        }
    }
    for stop in 0..relaxation.table.size {
        if finder.leaders[stop] == stop as Stop
            && !relaxation.is_optional[stop]
            && !network.is_source[stop]
        {
            if let Some((side, flow)) = network.smallest_cut(vec![(stop as Stop, f64::MAX)]) {
                finder.note(&side, &[], flow);
            }
            // Any other cut that parts this stop from the start is no smaller.
            network.is_source[stop] = true;
        }
    }
    let work = 8 * network.steps
        + (200 + relaxation.table.size / 4) * finder.seen.len()
        + 300 * relaxation.table.size;
    (finder.found, work)
}

/// Adds the rows of violated crossings, the smallest first, and says how many.
pub(super) fn add_violated(relaxation: &mut Relaxation<'_>, mut violated: Vec<Measured>) -> usize {
    violated.sort_by_cached_key(|(crossing, _)| crossing.members.count_ones(..));
    violated.truncate(20 + relaxation.table.size / 4);
    let count = violated.len();
    violated.into_iter().for_each(|(crossing, _)| relaxation.add_crossing(crossing));
    count
}

struct Finder<'r> {
    relaxation: &'r Relaxation<'r>,
    /// How much of each stop the solution uses.
    uses: Vec<f64>,
    /// The solution's legs between clumps, with both directions added up.
    edges: Vec<(Stop, Stop, f64)>,
    /// For each stop, the one that stands for its clump.
    leaders: Vec<Stop>,
    clumps: Vec<Vec<Stop>>,
    found: Vec<Measured>,
    seen: FxHashSet<Crossing>,
}

impl<'r> Finder<'r> {
    fn new(relaxation: &'r Relaxation<'r>) -> Self {
        let (table, mut edges) = (relaxation.table, Vec::new());
        let mut uses: Vec<f64> =
            relaxation.is_optional.iter().map(|&it| f64::from(u8::from(!it))).collect();
        for (_, choice, value) in relaxation.support() {
            match choice {
                Choice::Leg(from, to) => edges.push((from, to, value)),
                Choice::Copy(stop) => uses[stop as usize] = value,
                Choice::Logical => {}
            }
        }
        let mut clumps: Vec<Vec<Stop>> = (0..table.size as Stop).map(|stop| vec![stop]).collect();
        // An unused copy goes with the stop nearest to it, or it would be the way round each cut.
        for stop in (0..table.size as Stop).filter(|&stop| uses[stop as usize] <= EPSILON) {
            let used = (1..table.size as Stop)
                .filter(|&it| it != table.sink && uses[it as usize] > EPSILON);
            let nearest = used.min_by_key(|&it| table.cost(stop, it) + table.cost(it, stop));
            clumps[nearest.unwrap_or(START) as usize].push(stop);
        }
        Self {
            relaxation,
            uses,
            edges,
            leaders: (0..table.size as Stop).collect(),
            clumps,
            found: Vec::new(),
            seen: FxHashSet::default(),
        }
    }

    /// Merges compulsory stops that are joined by a whole leg, again and again. No violated cut
    /// needs to part them (Padberg and Rinaldi), and what is left is far smaller.
    fn shrink(&mut self) {
        for round in 0.. {
            let mut sums: FxHashMap<(Stop, Stop), f64> = FxHashMap::default();
            let mut borders = vec![0.0; self.leaders.len()];
            for &(a, b, value) in &self.edges {
                let (a, b) = (self.leaders[a as usize], self.leaders[b as usize]);
                if a != b {
                    *sums.entry((a.min(b), a.max(b))).or_default() += value;
                    borders[a as usize] += value;
                    borders[b as usize] += value;
                }
            }
            self.edges = sums.into_iter().map(|((a, b), value)| (a, b, value)).collect();
            self.edges.sort_unstable_by_key(|&(a, b, _)| (a, b));
            let is_optional = &self.relaxation.is_optional;
            let mut whole = self.edges.clone();
            whole.retain(|&(a, b, value)| {
                value > 1.0 - EPSILON && !is_optional[a as usize] && !is_optional[b as usize]
            });
            if whole.is_empty() {
                return;
            }
            for &(a, b, value) in whole.iter().filter(|edge| round > 0 || edge.2 > 1.0 + EPSILON) {
                self.note(&[a, b], &[], borders[a as usize] + borders[b as usize] - 2.0 * value);
            }
            whole.iter().for_each(|&(a, b, _)| self.merge(a, b));
        }
    }

    fn merge(&mut self, a: Stop, b: Stop) {
        let mut pair = [a, b].map(|stop| self.leaders[stop as usize] as usize);
        pair.sort_by_key(|&leader| self.clumps[leader].len());
        if let [small, large] = pair
            && small != large
        {
            let moved = std::mem::take(&mut self.clumps[small]);
            moved.iter().for_each(|&stop| self.leaders[stop as usize] = large as Stop);
            self.clumps[large].extend(moved);
        }
    }

    /// Keeps the crossing around some clumps. `group` is the one that calls for it, if that has
    /// copies, and `flow` is what crosses the border plus twice the copies used outside.
    fn note(&mut self, leaders: &[Stop], group: &[Stop], flow: f64) {
        let size = self.leaders.len();
        let mut members = FixedBitSet::with_capacity(size);
        members.extend(
            leaders.iter().flat_map(|&it| &self.clumps[it as usize]).map(|&it| it as usize),
        );
        let unused = group.iter().filter(|&&stop| self.uses[stop as usize] <= EPSILON);
        members.extend(unused.map(|&stop| stop as usize));
        let mut copies: Vec<Stop> =
            group.iter().copied().filter(|&it| members.contains(it as usize)).collect();
        // What makes the crossing true of every tour is checked here, not assumed.
        let is_far = |stop: usize| members.contains(stop) != members.contains(START as usize);
        let is_compulsory = |stop: usize| !self.relaxation.is_optional[stop];
        if !copies.iter().all(|&stop| is_far(stop as usize)) {
            return;
        } else if (!group.is_empty() && copies.len() == group.len())
            || (0..size).any(|it| is_compulsory(it) && is_far(it))
        {
            copies.clear();
        } else if copies.is_empty() {
            return;
        }
        if 2 * members.count_ones(..) > size {
            members.toggle_range(..);
        }
        let crossing = Crossing { members, copies };
        if crossing.members.count_ones(..) > 1 && self.seen.insert(crossing.clone()) {
            self.found.push((crossing, flow / 2.0 - 1.0));
        }
    }
}

/// Undirected edges with capacities, each as two arcs whose numbers differ in the last bit.
struct Network {
    arcs_from: Lists<u32>,
    heads: Vec<Stop>,
    capacities: Vec<f64>,
    is_source: Vec<bool>,
    /// For each node that the latest search reached, the arc into it.
    came_by: Vec<Option<u32>>,
    steps: usize,
}

impl Network {
    fn new(nodes: usize, edges: &[(Stop, Stop, f64)]) -> Self {
        let heads: Vec<Stop> = edges.iter().flat_map(|&(a, b, _)| [b, a]).collect();
        let tails = (0..heads.len()).map(|arc| (heads[arc ^ 1] as usize, arc as u32));
        Self {
            arcs_from: Lists::grouped(nodes, tails),
            capacities: edges.iter().flat_map(|edge| [edge.2; 2]).collect(),
            heads,
            is_source: vec![false; nodes],
            came_by: vec![None; nodes],
            steps: 0,
        }
    }

    /// Sends the supplies to the sources along augmenting paths. Unless plenty gets through,
    /// returns the nodes that what is left can still reach, and how much got through.
    fn smallest_cut(&mut self, mut supplies: Vec<(Stop, f64)>) -> Option<(Vec<Stop>, f64)> {
        const SUPPLY: u32 = u32::MAX;
        let (mut room, mut flow) = (self.capacities.clone(), 0.0);
        let (mut reached, mut queue) = (Vec::new(), VecDeque::new());
        while flow < NEARLY_TIGHT {
            reached.clear();
            queue.clear();
            queue.extend(supplies.iter().filter(|it| it.1 > EPSILON).map(|it| (it.0, SUPPLY)));
            let mut source = None;
            while source.is_none()
                && let Some((node, arc)) = queue.pop_front()
            {
                if self.came_by[node as usize].is_none() {
                    self.came_by[node as usize] = Some(arc);
                    reached.push(node);
                    source = self.is_source[node as usize].then_some(node);
                    let open = self.arcs_from[node as usize]
                        .iter()
                        .filter(|&&arc| room[arc as usize] > EPSILON);
                    queue.extend(open.map(|&arc| (self.heads[arc as usize], arc)));
                }
            }
            let (mut path, mut origin) = (Vec::new(), source);
            while let Some(arc) =
                origin.and_then(|it| self.came_by[it as usize]).filter(|&arc| arc != SUPPLY)
            {
                path.push(arc as usize);
                origin = Some(self.heads[arc as usize ^ 1]);
            }
            reached.iter().for_each(|&node| self.came_by[node as usize] = None);
            self.steps += 4 * reached.len() + 10;
            let Some(supply) = supplies.iter_mut().find(|it| Some(it.0) == origin) else {
                return (!reached.is_empty()).then_some((reached, flow));
            };
            let amount = path.iter().map(|&arc| room[arc]).fold(supply.1, f64::min);
            for arc in path {
                room[arc] -= amount;
                room[arc ^ 1] += amount;
            }
            supply.1 -= amount;
            flow += amount;
        }
        None
    }
}
