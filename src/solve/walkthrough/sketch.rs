//! A sketch of the game for one agenda, in which an order of its jobs is priced in a microsecond.
//!
//! It knows which jobs wait for which, and which doors each opens or shuts. It does not know
//! where things get left, so an order has to be played through before it is believed.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::agenda::{Job, does_itself};
use super::bound::{Outlook, Relaxed};
use super::game::{Game, Op, Place};
use crate::graph::{Door, Graph, Search};
use crate::solve::tuning::{MOST_DISTANCES_CACHED, WORK_PER_PLACE_SEEN};

/// Some kinds of gate, a bit for each. Any kinds past the last bit are taken to be open.
type Gates = u128;

/// Jobs go by their numbers. One more stands for the start, and for the end, which is anywhere.
pub(super) struct Sketch<'g> {
    game: &'g Game<'g>,
    pub(super) jobs: Vec<Job>,
    /// What each job walks from its first errand to its last, with the gates open.
    lengths: Vec<u32>,
    /// For each job, those that must come before it, and after it.
    pub(super) earlier: Vec<FixedBitSet>,
    pub(super) later: Vec<FixedBitSet>,
    pub(super) is_optional: FixedBitSet,
    /// For each job, the gates that are shut until it is run, and from then on.
    opens: Vec<Gates>,
    shuts: Vec<Gates>,
    never_open: Gates,
    gate_of_link: Vec<Gates>,
    graph: Graph,
    search: Search,
    /// From each job to each: with no gate shut that ever opens, and with some shut.
    open_distances: Vec<Vec<u32>>,
    distances: FxHashMap<(usize, Gates), Vec<u32>>,
    pub(super) work: u64,
}

impl<'g> Sketch<'g> {
    pub(super) fn new(
        relaxed: &Relaxed<'g>,
        jobs: Vec<Job>,
        should_stop: impl Fn() -> bool,
    ) -> Option<Self> {
        let (game, count) = (relaxed.game, jobs.len());
        let mut kinds = IndexSet::new();
        let gate_of_link = game.gates.iter().map(|gate| {
            let kind = gate.as_ref().map(|it| kinds.insert_full((&it.guard.all, &it.guard.none)).0);
            kind.and_then(|kind| Gates::checked_shl(1, kind as u32)).unwrap_or(0)
        });
        let mut sketch = Self {
            game,
            earlier: vec![FixedBitSet::with_capacity(count); count],
            later: vec![FixedBitSet::with_capacity(count); count],
            is_optional: FixedBitSet::with_capacity(count),
            opens: vec![0; count],
            shuts: vec![0; count],
            never_open: 0,
            gate_of_link: gate_of_link.collect(),
            graph: game.network.graph(),
            search: Search::default(),
            open_distances: Vec::new(),
            distances: FxHashMap::default(),
            work: 0,
            lengths: Vec::new(),
            jobs,
        };
        sketch.find_causes(relaxed, &should_stop)?;
        sketch.lengths = sketch.jobs.clone().iter().map(|job| sketch.length_of(job)).collect();
        let rows = (0..=count).map(|from| (!should_stop()).then(|| sketch.measure(from, 0)));
        sketch.open_distances = rows.collect::<Option<_>>()?;
        Some(sketch)
    }

    /// Leaves out each job in turn, to see what is then out of reach.
    fn find_causes(&mut self, relaxed: &Relaxed<'_>, should_stop: impl Fn() -> bool) -> Option<()> {
        let (game, jobs, mut outlook) = (self.game, self.jobs.clone(), Outlook::new(relaxed));
        let listed: FxHashSet<Op> = jobs.iter().flat_map(Job::ops).collect();
        let is_left_out = |op: Op| !listed.contains(&op) && !does_itself(game, op);
        outlook.look_without_ops(is_left_out);
        self.never_open = self.gates_where(|link| !outlook.could_open(link));
        let has_fixed_end = game.problem.must_win || !game.ends.is_empty() || game.depot.is_some();
        let last = jobs.len() - 1;
        for (number, job) in jobs.iter().enumerate() {
            if has_fixed_end && number < last {
                self.put_before(number, last);
            }
            let Some(op) = job.ops().next() else {
                let is_visit = !game.visits[job.first().place.index()].is_empty();
                self.is_optional.set(number, !is_visit && number < last);
                continue;
            };
            (!should_stop()).then_some(())?;
            outlook.look_without_ops(|other| job.ops().any(|it| it == other) || is_left_out(other));
            let is_end = has_fixed_end && number == last && !game[op].wins;
            self.is_optional.set(number, outlook.has_goals() && !is_end);
            self.opens[number] = self.gates_where(|link| !outlook.could_open(link));
            self.shuts[number] = self.gates_where(|link| {
                let mut stoppers = game.gates[link].iter().flat_map(|gate| &gate.guard.none);
                stoppers.any(|&fact| job.ops().any(|op| game[op].once == fact))
            });
            let waits = |other: Op| {
                !outlook.has(game[other].once) || job.ops().any(|op| spoils(game, other, op))
            };
            for (later, other) in jobs.iter().enumerate().skip(number + 1) {
                if !outlook.has_place(other.first().place) || other.ops().any(waits) {
                    self.put_before(number, later);
                }
            }
        }
        Some(())
    }

    fn put_before(&mut self, first: usize, second: usize) {
        self.later[first].insert(second);
        self.earlier[second].insert(first);
    }

    fn gates_where(&self, fits: impl Fn(usize) -> bool) -> Gates {
        let gated = self.gate_of_link.iter().enumerate().filter(|it| *it.1 != 0);
        gated.filter(|it| fits(it.0)).fold(0, |gates, it| gates | it.1)
    }

    /// From the end of a job to the end of each.
    fn measure(&mut self, from: usize, shut: Gates) -> Vec<u32> {
        let start = self.game.network.place(self.game.problem.start);
        self.search_from(self.jobs.get(from).map_or(start, |job| job.last().exit(self.game)), shut);
        let ways = self.jobs.iter().map(|job| self.distance_to(job.first().place));
        ways.zip(&self.lengths)
            .map(|(way, &length)| way.saturating_add(length))
            .chain([0])
            .collect()
    }

    fn length_of(&mut self, job: &Job) -> u32 {
        job.errands().windows(2).fold(0, |length: u32, pair| {
            self.search_from(pair[0].exit(self.game), 0);
            length.saturating_add(self.distance_to(pair[1].place))
        })
    }

    fn search_from(&mut self, from: Place, shut: Gates) {
        let is_open = |link: Door| self.gate_of_link[link.index()] & (shut | self.never_open) == 0;
        self.search.nearest(&self.graph, [from.as_room()], is_open, |_, _| false);
        self.work += WORK_PER_PLACE_SEEN * self.search.reached().len() as u64;
    }

    fn distance_to(&self, place: Place) -> u32 {
        self.search.distance(place.as_room()).unwrap_or(u32::MAX)
    }

    pub(super) fn open_distances(&self, from: usize) -> &[u32] {
        &self.open_distances[from]
    }

    /// What it adds, with the gates open, to put a job in at a place in an order.
    #[inline]
    pub(super) fn detour(&self, order: &[usize], at: usize, job: usize) -> i64 {
        let from = &self.open_distances[at.checked_sub(1).map_or(self.jobs.len(), |it| order[it])];
        let to = order.get(at).copied().unwrap_or(self.jobs.len());
        i64::from(from[job]) + i64::from(self.open_distances[job][to]) - i64::from(from[to])
    }

    /// What an order costs, unless that is more than `most`.
    pub(super) fn cost(&mut self, order: &[usize], most: u64) -> Option<u64> {
        let froms = std::iter::once(self.jobs.len()).chain(order.iter().copied());
        let legs = froms.zip(order.iter().copied());
        let mut cost =
            legs.clone().map(|(from, to)| u64::from(self.open_distances[from][to])).sum();
        (cost <= most).then_some(())?;
        self.work += 20 * order.len() as u64;
        if self.distances.len() * self.jobs.len() > MOST_DISTANCES_CACHED {
            self.distances.clear();
        }
        let mut left_out = FixedBitSet::with_capacity(self.jobs.len());
        left_out.extend(order.iter().copied());
        let mut unopened = vec![left_out.zeroes().fold(0, |gates, it| gates | self.opens[it])];
        for &job in order.iter().rev() {
            unopened.push(unopened[unopened.len() - 1] | self.opens[job]);
        }
        let mut closed = 0;
        for ((from, to), unopened) in legs.zip(unopened.into_iter().rev()) {
            let open_distance = self.open_distances[from][to];
            if open_distance > 0 {
                cost += u64::from(self.distance(from, to, unopened | closed) - open_distance);
                (cost <= most).then_some(())?;
            }
            closed |= self.shuts[to];
        }
        Some(cost)
    }

    fn distance(&mut self, from: usize, to: usize, shut: Gates) -> u32 {
        if let Some(row) = self.distances.get(&(from, shut)) {
            return row[to];
        }
        let row = self.measure(from, shut);
        self.distances.entry((from, shut)).or_insert(row)[to]
    }
}

/// Whether one op makes another impossible.
fn spoils(game: &Game<'_>, one: Op, other: Op) -> bool {
    let (one, other) = (&game[one], &game[other].guard);
    let mut spent = one.uses_up.iter().chain(&one.loses).chain(&one.drops);
    other.none.contains(&one.once)
        || spent.any(|it| game[*it].sources == 1 && other.needs.contains(it))
}
