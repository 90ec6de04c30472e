//! A closed walk is one closed walk in each block of the graph, so the blocks are solved apart.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::edges::{Edge, Step, biconnected};
use super::model::Model;
use crate::solve::monitor::Monitor;
use crate::solve::tour::branch::Forest;
use crate::solve::tuning::{LEAST_WORK_PER_BLOCK, MOST_TREES};

pub(super) struct Blocks {
    blocks: Vec<Block>,
    /// The block and the cost of each step.
    steps: FxHashMap<Step, (usize, i64)>,
    cores: usize,
}

struct Block {
    model: Model,
    /// It is made when the block's turn first comes, and dropped once it has finished.
    forest: Option<Forest>,
    is_finished: bool,
    best: Vec<Step>,
    cost: i64,
    bound: i64,
}

impl Blocks {
    /// A walk must be [offered](Self::offer) before anything else.
    pub(super) fn new(nodes: usize, edges: &[Edge]) -> Self {
        let (blocks, mut steps) = (biconnected(nodes, edges), FxHashMap::default());
        for (block, edges) in blocks.iter().enumerate() {
            let ways = edges.iter().flat_map(Edge::ways);
            steps.extend(ways.map(|(step, cost)| (step, (block, cost))));
        }
        Self { blocks: blocks.iter().map(|edges| Block::new(edges)).collect(), steps, cores: 1 }
    }

    /// Keeps, in each block, the better of its own walk and this one. Returns this one's cost.
    pub(super) fn offer(&mut self, walk: &[Step]) -> i64 {
        let mut parts = vec![(Vec::new(), 0); self.blocks.len()];
        for step in walk {
            let (block, cost) = self.steps[step];
            parts[block].0.push(*step);
            parts[block].1 += cost;
        }
        let total = parts.iter().map(|part| part.1).sum();
        for (block, part) in self.blocks.iter_mut().zip(parts).filter(|it| it.1.1 < it.0.cost) {
            (block.best, block.cost) = part;
        }
        total
    }

    /// The steps of the best walk, in no order.
    pub(super) fn best(&self) -> Vec<Step> {
        self.blocks.iter().flat_map(|block| &block.best).copied().collect()
    }

    pub(super) fn cost(&self) -> i64 {
        self.blocks.iter().map(|block| block.cost).sum()
    }

    pub(super) fn bound(&self) -> i64 {
        self.blocks.iter().map(|block| block.bound).sum()
    }

    pub(super) fn open_trees(&self) -> usize {
        let open = self.blocks.iter().filter(|block| block.is_open());
        open.map(|block| block.forest.as_ref().map_or(1, Forest::tree_count)).sum()
    }

    /// Lets the next turns use more cores if there is work for them, and says how many.
    pub(super) fn widen(&mut self) -> usize {
        self.blocks.iter_mut().filter_map(|block| block.forest.as_mut()).for_each(Forest::widen);
        self.cores = self.open_trees().clamp(1, MOST_TREES);
        self.cores
    }

    /// Works for about `work` nanoseconds on each core, and returns the work done.
    pub(super) fn advance(&mut self, work: usize, monitor: &Monitor<'_>) -> usize {
        let share =
            (work * self.cores / self.open_trees().max(self.cores)).max(LEAST_WORK_PER_BLOCK);
        let open: Vec<&mut Block> = self.blocks.iter_mut().filter(|it| it.is_open()).collect();
        open.into_par_iter().map(|block| block.advance(share, monitor)).sum()
    }
}

impl Block {
    fn new(edges: &[Edge]) -> Self {
        // Each node is left at least once. Only finishing can cost less than nothing, and just once.
        let (mut cheapest, mut saving) = (FxHashMap::default(), 0);
        for ((from, _), cost) in edges.iter().flat_map(Edge::ways) {
            let least = cheapest.entry(from).or_insert(i64::MAX);
            (*least, saving) = (cost.max(0).min(*least), cost.min(saving));
        }
        let (model, bound) = (Model::new(edges), cheapest.values().sum::<i64>() + saving);
        Self { model, forest: None, is_finished: false, best: Vec::new(), cost: i64::MAX, bound }
    }

    fn is_open(&self) -> bool {
        self.bound < self.cost && !self.is_finished
    }

    fn advance(&mut self, work: usize, monitor: &Monitor<'_>) -> usize {
        if monitor.should_stop() {
            return 0;
        }
        let (model, base) = (&self.model, self.model.base_cost);
        let forest =
            self.forest.get_or_insert_with(|| Forest::new(model.network(), self.bound - base));
        let mut done = 0;
        while done < work && !forest.is_finished() && !monitor.should_stop() {
            let (found, spent) = forest.advance(self.cost - base, work - done, monitor);
            done += spent;
            if let Some(solution) = found {
                (self.best, self.cost) = (model.steps(&solution), base + solution.length);
            }
        }
        self.bound = self.bound.max(base + forest.bound(self.cost - base));
        self.is_finished = forest.is_finished();
        if !self.is_open() {
            self.forest = None;
        }
        done
    }
}
