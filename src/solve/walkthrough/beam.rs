//! A beam search that also bounds what it has left out, and so is a proof once it is wide enough.
//!
//! States are put in layers by their progress. Of each layer, only the most promising go on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::hash::BuildHasher;
use std::ops::ControlFlow;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::bound::{Outlook, Relaxed};
use super::game::{Engine, Event, Scout, State};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{LARGEST_BEAM_BYTES, WORK_BETWEEN_POLLS, WORK_PER_PLACE_SEEN};

/// A bound on what is left to pay from a state, or `None` if that is too much.
pub(super) type Estimate<'a> = &'a (dyn Fn(&State) -> Option<u64> + Sync);

/// What a search is given.
#[derive(Clone, Copy)]
pub(super) struct Beam<'a> {
    pub(super) relaxed: &'a Relaxed<'a>,
    pub(super) estimate: Estimate<'a>,
    pub(super) monitor: &'a Monitor<'a>,
    /// How many states of each layer go on.
    pub(super) width: usize,
    /// Only a route that costs less is wanted.
    pub(super) ceiling: u64,
}

pub(super) struct Findings {
    /// What happens in the cheapest route found.
    pub(super) route: Option<Vec<Event>>,
    /// The engine can play no route that costs less than both this and the ceiling.
    pub(super) bound: u64,
    /// Whether nothing was left out, so that a wider beam would find no more.
    pub(super) is_exhaustive: bool,
    pub(super) is_out_of_memory: bool,
    pub(super) work: u64,
}

/// Which state a state came from, by its place among those that went on, and by which stop.
#[derive(Clone, Copy)]
struct Origin {
    parent: u32,
    stop: u32,
}

const ROOT: Origin = Origin { parent: u32::MAX, stop: 0 };

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    origin: Origin,
    is_outdone: bool,
}

/// A node's cost with its estimate, then the estimate alone, then its place in its layer.
type Rank = (u64, u64, u32);

struct Layer {
    nodes: Vec<Node>,
    words: Vec<u32>,
    by_core: HashTable<u32>,
    open: BinaryHeap<Reverse<Rank>>,
    /// What ranks this low has been turned away before.
    cutoff: (u64, u64),
}

struct Search<'a> {
    beam: Beam<'a>,
    engine: &'a Engine<'a>,
    outlook: Outlook<'a>,
    size: usize,
    layers: BTreeMap<u32, Layer>,
    origins: Vec<Origin>,
    best: Option<Origin>,
    /// The least that a route through a state left out could cost.
    left_out: u64,
    work: u64,
    next_poll: u64,
    is_out_of_memory: bool,
}

impl Beam<'_> {
    pub(super) fn search(self, engine: &Engine<'_>) -> Findings {
        let mut state = engine.new_game(None);
        engine.settle(&mut state);
        let mut search = Search {
            beam: self,
            engine,
            outlook: Outlook::new(self.relaxed),
            size: state.words.len(),
            layers: BTreeMap::new(),
            origins: Vec::new(),
            best: None,
            left_out: u64::MAX,
            work: 0,
            next_poll: 0,
            is_out_of_memory: false,
        };
        search.admit(&state, 0, ROOT, true, None);
        search.run(&mut state);
        let ceiling = search.beam.ceiling;
        Findings {
            route: search.best.map(|last| search.replay(last)),
            bound: search.left_out.min(ceiling),
            is_exhaustive: search.left_out >= ceiling,
            is_out_of_memory: search.is_out_of_memory,
            work: search.work,
        }
    }
}

impl Search<'_> {
    fn run(&mut self, state: &mut State) {
        let (mut scout, mut child, mut way) = (Scout::new(self.engine), state.fork(), Vec::new());
        while let Some(&progress) = self.layers.keys().next() {
            for _ in 0..self.beam.width {
                if self.must_stop() {
                    break;
                }
                let Some(node) = self.take_best(progress, state) else { break };
                let (parent, mut stop_number) = (self.origins.len() as u32, 0);
                self.origins.push(node.origin);
                scout.explore(state, |scout, state, stop| {
                    let (cost, origin) =
                        (node.cost + stop.cost, Origin { parent, stop: stop_number });
                    stop_number += 1;
                    // One state of a large game can have more stops than there is time for.
                    if self.must_stop() {
                        let to_come = (self.beam.estimate)(state).unwrap_or(0);
                        self.left_out = self.left_out.min(node.cost + to_come);
                        return ControlFlow::Break(());
                    }
                    if cost < self.beam.ceiling {
                        child.load_from(&state.words);
                        if scout.advance(&mut child, stop, &mut way) {
                            self.admit(&child, cost, origin, stop.is_risky, Some(progress));
                        }
                    }
                    ControlFlow::Continue(())
                });
                self.work += WORK_PER_PLACE_SEEN * std::mem::take(&mut scout.places_seen);
            }
            let layer = self.layers.remove(&progress).expect("it is the first");
            let left = layer.open.iter().filter(|it| !layer.nodes[it.0.2 as usize].is_outdone);
            self.left_out = left.map(|it| it.0.0).fold(self.left_out, u64::min);
        }
    }

    fn must_stop(&mut self) -> bool {
        if self.work >= self.next_poll {
            self.next_poll = self.work + WORK_BETWEEN_POLLS;
            self.is_out_of_memory |= self.bytes() > LARGEST_BEAM_BYTES;
            self.beam.monitor.should_stop();
        }
        self.is_out_of_memory || self.beam.monitor.has_stopped()
    }

    fn bytes(&self) -> usize {
        let layers =
            self.layers.values().map(|it| 4 * it.words.capacity() + 56 * it.nodes.capacity());
        layers.sum::<usize>() + 8 * self.origins.capacity()
    }

    fn take_best(&mut self, progress: u32, state: &mut State) -> Option<Node> {
        let layer = self.layers.get_mut(&progress)?;
        loop {
            let Reverse((_, _, at)) = layer.open.pop().filter(|it| it.0.0 < self.beam.ceiling)?;
            let node = layer.nodes[at as usize];
            if !node.is_outdone {
                state.load_from(&layer.words[at as usize * self.size..][..self.size]);
                return Some(node);
            }
        }
    }

    /// Takes a settled state in, unless it is no use. `current` is the layer being expanded.
    fn admit(
        &mut self,
        state: &State,
        cost: u64,
        origin: Origin,
        is_risky: bool,
        current: Option<u32>,
    ) {
        self.work += 400 + 2 * self.size as u64;
        if self.engine.is_complete(state) {
            if cost < self.beam.ceiling {
                (self.beam.ceiling, self.best) = (cost, Some(origin));
            }
            return;
        }
        let to_come = (self.beam.estimate)(state).filter(|&it| cost + it < self.beam.ceiling);
        let Some(to_come) = to_come else { return };
        let layer = self.layers.entry(state.progress()).or_insert_with(Layer::new);
        if (cost + to_come, to_come) >= layer.cutoff {
            self.left_out = self.left_out.min(cost + to_come);
            return;
        }
        if layer.has_as_good(self.engine, state, cost) {
            return;
        }
        if is_risky {
            self.work += self.outlook.work();
            if self.outlook.is_dead_end(self.engine, state) {
                return;
            }
        }
        layer.add(self.engine, &state.words, Node { cost, origin, is_outdone: false }, to_come);
        if current != Some(state.progress()) && layer.nodes.len() > 2 * self.beam.width + 8 {
            self.left_out = self.left_out.min(layer.trim(self.engine, self.size, self.beam.width));
        }
    }

    /// Plays a route again from its stops, and keeps the log this time.
    fn replay(&self, last: Origin) -> Vec<Event> {
        let earlier = |origin: &Origin| self.origins.get(origin.parent as usize).copied();
        let trail = Vec::from_iter(std::iter::successors(Some(last), earlier));
        let (mut scout, mut state) =
            (Scout::new(self.engine), self.engine.new_game(Some(Vec::new())));
        self.engine.settle(&mut state);
        for origin in trail.into_iter().rev().skip(1) {
            let mut stops = 0..origin.stop;
            let stop = scout.find(&mut state, |_, _, _| stops.next().is_none());
            let is_allowed = stop.is_some_and(|it| scout.advance(&mut state, it, &mut Vec::new()));
            assert!(is_allowed, "a route plays the same the second time");
        }
        state.log.unwrap_or_default()
    }
}

impl Layer {
    fn new() -> Self {
        let (nodes, words, by_core, open) = Default::default();
        Self { nodes, words, by_core, open, cutoff: (u64::MAX, u64::MAX) }
    }

    fn has_as_good(&self, engine: &Engine<'_>, state: &State, cost: u64) -> bool {
        let size = state.words.len();
        self.by_core.iter_hash(hash_core(engine, &state.words)).any(|&at| {
            let words = &self.words[at as usize * size..][..size];
            engine.outdoes((words, self.nodes[at as usize].cost), (&state.words, cost))
        })
    }

    fn add(&mut self, engine: &Engine<'_>, new: &[u32], node: Node, to_come: u64) {
        let Self { nodes, words, by_core, open, .. } = self;
        let (hash, at) = (hash_core(engine, new), nodes.len() as u32);
        words.extend(new);
        nodes.push(node);
        let words_of = |at: u32| &words[at as usize * new.len()..][..new.len()];
        while let Ok(entry) = by_core.find_entry(hash, |&old| {
            engine.outdoes((new, node.cost), (words_of(old), nodes[old as usize].cost))
        }) {
            nodes[entry.remove().0 as usize].is_outdone = true;
        }
        by_core.insert_unique(hash, at, |&it| hash_core(engine, words_of(it)));
        open.push(Reverse((node.cost + to_come, to_come, at)));
    }

    /// Keeps the best, and returns the least that a route through the others could cost.
    fn trim(&mut self, engine: &Engine<'_>, size: usize, width: usize) -> u64 {
        let old = std::mem::replace(self, Self::new());
        let ranks = old.open.into_iter().map(|it| it.0);
        let mut ranks = Vec::from_iter(ranks.filter(|it| !old.nodes[it.2 as usize].is_outdone));
        ranks.sort_unstable();
        self.cutoff = ranks.get(width).map_or(old.cutoff, |it| (it.0, it.1));
        for &(_, to_come, at) in ranks.iter().take(width) {
            self.add(
                engine,
                &old.words[at as usize * size..][..size],
                old.nodes[at as usize],
                to_come,
            );
        }
        ranks.get(width).map_or(u64::MAX, |it| it.0)
    }
}

fn hash_core(engine: &Engine<'_>, words: &[u32]) -> u64 {
    FxBuildHasher.hash_one(&words[..engine.game.core_words])
}
