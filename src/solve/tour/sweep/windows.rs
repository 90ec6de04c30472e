//! Improves a sweep by solving one small window of it after another exactly.
//!
//! The rest of the walk stays as it is. Each of its connected parts stands as one node, with
//! fixed edges where it meets the window.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::blocks::Blocks;
use super::circuit::directed;
use super::edges::{Edge, Step, Usage, edges, incidences};
use super::legs::Legs;
use super::walks::Walks;
use crate::graph::{Lists, Partition};
use crate::solve::monitor::Monitor;
use crate::solve::random::Random;
use crate::solve::tour::portfolio::Improver;
use crate::solve::tour::stops::{START, Stop};
use crate::solve::tour::table::Order;
use crate::solve::tuning::{FIRST_WINDOW, WINDOWS_PER_GAIN, WORK_PER_STOP_OF_A_WINDOW};

pub(in crate::solve::tour) struct Windows<'w> {
    legs: &'w Legs,
    monitor: &'w Monitor<'w>,
    walks: Walks<'w>,
    edges: Vec<Edge>,
    incidences: Lists<(u32, Stop)>,
    is_symmetric: bool,
    /// The walk. If the legs are symmetric, its steps may point either way.
    steps: Vec<Step>,
    cost: i64,
    /// How many stops a window has. It grows whenever a pass over the map gains little.
    size: usize,
    /// The stops that no window of this pass has had near its middle, and its windows that gained.
    centres: Vec<Stop>,
    gains: usize,
    current: Option<Window>,
    random: Random,
}

struct Window {
    /// The stop of each of its first nodes.
    stops: Vec<Stop>,
    blocks: Blocks,
    cost: i64,
    /// The walk's steps that are not inside it.
    rest: Vec<Step>,
    work_left: usize,
}

impl<'w> Windows<'w> {
    pub(in crate::solve::tour) fn new(legs: &'w Legs, monitor: &'w Monitor<'w>) -> Self {
        let edges = edges(legs);
        Self {
            legs,
            monitor,
            walks: Walks::new(legs),
            incidences: incidences(legs.node_count(), edges.iter().map(|edge| edge.ends)),
            is_symmetric: edges.iter().all(Edge::is_symmetric),
            edges,
            steps: Vec::new(),
            cost: i64::MAX,
            size: FIRST_WINDOW,
            centres: Vec::new(),
            gains: usize::MAX,
            current: None,
            random: Random::seed_from_u64(0),
        }
    }

    /// The stops nearest to the next centre, and for each node its place among them.
    fn next_stops(&mut self) -> (Vec<Stop>, Vec<Option<Stop>>) {
        if self.centres.is_empty() {
            if std::mem::take(&mut self.gains)
                <= self.legs.stop_count / self.size / WINDOWS_PER_GAIN
            {
                self.size = (self.size + self.size / 2).min(self.legs.stop_count);
            }
            self.centres
                .extend((0..self.legs.stop_count as Stop).filter(|&it| Some(it) != self.legs.twin));
            self.centres.shuffle(&mut self.random);
        }
        let mut stops = Vec::from_iter(self.centres.pop());
        let mut places = vec![None; self.legs.node_count()];
        places[stops[0] as usize] = Some(0);
        for next in 0..self.size {
            let Some(&stop) = stops.get(next) else { break };
            for &(_, other) in &self.incidences[stop as usize] {
                if stops.len() < self.size
                    && Some(other) != self.legs.sink
                    && places[other as usize].is_none()
                {
                    places[other as usize] = Some(stops.len() as Stop);
                    stops.push(other);
                }
            }
        }
        self.centres
            .retain(|&it| places[it as usize].is_none_or(|place| place as usize > self.size / 2));
        (stops, places)
    }

    fn open(&mut self) -> Window {
        let (stops, places) = self.next_stops();
        let place = |stop: Stop| places[stop as usize];
        let mut edges = Vec::new();
        for &stop in &stops {
            let own = self.incidences[stop as usize].iter().map(|it| self.edges[it.0 as usize]);
            let inside = |edge: Edge| {
                Some(Edge { ends: [place(edge.ends[0])?, place(edge.ends[1])?], ..edge })
            };
            edges.extend(own.filter(|edge| edge.ends[0] == stop).filter_map(inside));
        }
        let (mut parts, mut walk, mut rest) =
            (Partition::new(places.len()), Vec::new(), Vec::new());
        for &(from, to) in &self.steps {
            match (place(from), place(to)) {
                (Some(from), Some(to)) => walk.push((from, to)),
                (None, None) => {
                    parts.join(from as usize, to as usize);
                    rest.push((from, to));
                }
                _ => rest.push((from, to)),
            }
        }
        let (mut nodes, mut hubs) = (stops.len() as Stop.., vec![None; places.len()]);
        for &(from, to) in rest.iter().filter(|step| place(step.0).or(place(step.1)).is_some()) {
            let ends = [from, to].map(|stop| {
                let hub = &mut hubs[parts.leader(stop as usize)];
                *hub = hub.or(place(stop)).or_else(|| nodes.next());
                hub.unwrap_or_default()
            });
            edges.push(Edge {
                ends,
                cost: 0,
                back: None,
                usage: Usage::Fixed { may_turn: self.is_symmetric },
            });
            walk.push(ends.into());
        }
        let mut blocks = Blocks::new(nodes.start as usize, &edges);
        let work_left = WORK_PER_STOP_OF_A_WINDOW * stops.len();
        Window { cost: blocks.offer(&walk), stops, blocks, rest, work_left }
    }

    /// Takes a window's best walk, if that is better.
    fn close(&mut self, Window { stops, blocks, cost, mut rest, .. }: Window) {
        if blocks.cost() < cost {
            let stop = |node: Stop| stops.get(node as usize).copied();
            rest.extend(
                blocks.best().into_iter().filter_map(|(from, to)| stop(from).zip(stop(to))),
            );
            (self.steps, self.cost) = (rest, self.cost - cost + blocks.cost());
            self.gains += 1;
        }
    }
}

impl Improver for Windows<'_> {
    fn advance(&mut self, best: &Order, work: usize) -> Option<Order> {
        if best.cost < self.cost {
            (self.steps, self.cost, self.current) =
                (self.walks.steps(&best.stops), best.cost, None);
        }
        let mut done = 0;
        while done < work && !self.monitor.has_stopped() {
            let mut window = self.current.take().unwrap_or_else(|| {
                done += 30 * self.steps.len() + 3_000 * self.size;
                self.open()
            });
            let spent = window
                .blocks
                .advance(window.work_left.min(work.saturating_sub(done)), self.monitor);
            (done, window.work_left) = (done + spent, window.work_left.saturating_sub(spent));
            match window.work_left > 0 && window.blocks.open_trees() > 0 {
                true => self.current = Some(window),
                false => self.close(window),
            }
        }
        if self.cost >= best.cost {
            return None;
        }
        if self.is_symmetric {
            self.steps = directed(&self.steps, self.legs.sink.map(|sink| (sink, START)));
        }
        Some(self.walks.order(&self.steps))
    }
}
