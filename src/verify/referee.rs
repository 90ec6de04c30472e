//! Steps another program's route through the rules, and says what it leaves undone.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::doors::Doors;
use super::{Flaw, FlawKind, Rejection};
use crate::graph::Door;
use crate::map::Object;
use crate::problem::{Problem, State, Target};
use crate::solve::Plan;
use crate::text::list;

/// A problem, ready for routes to be held against it.
pub(super) struct Referee<'p> {
    pub(super) problem: &'p Problem<'p>,
    pub(super) doors: Doors<'p>,
}

/// A route so far.
#[derive(Clone)]
pub(super) struct Replay {
    pub(super) state: State,
    pub(super) moves: usize,
    pub(super) cost: u64,
    dearest_cost: u64,
}

/// A valid route.
#[derive(Clone, Debug)]
pub(crate) struct Walked {
    pub(crate) moves: usize,
    /// Several doors may fit a step. The route is given the benefit of the cheapest.
    pub(crate) costs: RangeInclusive<u64>,
    /// What it does. It can fairly be compared with the other routes that do these.
    pub(crate) done: Vec<Target>,
    /// What it leaves out, with leave to do so.
    pub(crate) skipped: Vec<Target>,
}

impl<'p> Referee<'p> {
    pub(super) fn new(problem: &'p Problem<'p>) -> Self {
        Self { problem, doors: Doors::new(problem.map) }
    }

    pub(super) fn begin(&self) -> Replay {
        Replay { state: self.problem.begin(drop), moves: 0, cost: 0, dearest_cost: 0 }
    }

    /// Goes through one of some doors that lead to the same room, given cheapest first.
    pub(super) fn go(&self, replay: &mut Replay, doors: &[Door]) -> Result<(), Flaw> {
        let (problem, graph) = (self.problem, self.problem.graph());
        let mut open = doors.iter().copied().filter(|&door| problem.allows(door));
        let cheapest = open.next().unwrap_or(doors[0]);
        replay.moves += 1;
        replay.cost += u64::from(graph.cost(cheapest));
        replay.dearest_cost += u64::from(graph.cost(open.next_back().unwrap_or(cheapest)));
        problem.go(&mut replay.state, cheapest, drop).map_err(|_| {
            let room = problem.map.mention(graph.destination(cheapest));
            Flaw::new(FlawKind::AvoidedRoom, format!("{room} is to be avoided"))
                .at_step(replay.moves)
        })
    }

    /// Judges a route that has ended. If it says what it picks up, nothing else is collected.
    pub(super) fn finish(
        &self,
        replay: &Replay,
        picked_up: Option<&HashSet<Object>>,
    ) -> Result<Walked, Rejection> {
        let (problem, here) = (self.problem, replay.state.room());
        let (mut done, mut missed, mut passed) = (Vec::new(), Vec::new(), Vec::new());
        for (number, &target) in problem.targets().iter().enumerate() {
            match (replay.state.has_done(number), target, picked_up) {
                (false, ..) => missed.push(target),
                (true, Target::Collect(it), Some(taken)) if !taken.contains(&it) => {
                    passed.push(target);
                }
                (true, ..) => done.push(target),
            }
        }
        if done.len() < problem.targets().len() {
            self.excuse(done.len(), &missed, &passed)?;
        }
        if let Some(end) = problem.end.filter(|_| !problem.may_end_in(here)) {
            let [here, end] = [here, end].map(|room| problem.map.mention(room));
            let message = format!("the route ends in {here}, not in {end}");
            return Err(Flaw::new(FlawKind::WrongEnd, message).into());
        }
        missed.append(&mut passed);
        let costs = replay.cost..=replay.dearest_cost;
        Ok(Walked { moves: replay.moves, costs, done, skipped: missed })
    }

    /// A quest that may skip things is met by doing as many as the solver's own plan does.
    fn excuse(&self, done: usize, missed: &[Target], passed: &[Target]) -> Result<(), Rejection> {
        let (objects, rooms): (Vec<Target>, Vec<Target>) =
            missed.iter().partition(|it| it.object().is_some());
        let complaints = [
            ("never collected", &objects[..]),
            ("passed but never picked up", passed),
            ("never visited", &rooms[..]),
        ];
        let complaints = complaints.iter().filter(|it| !it.1.is_empty());
        let mut complaints: Vec<String> = complaints
            .map(|(what, targets)| {
                let names = targets.iter().map(|target| target.mention(self.problem.map));
                format!("{what}: {}", list(names, "and"))
            })
            .collect();
        if self.problem.may_skip {
            let plan = Plan::new(self.problem).map_err(Rejection::Unplanned)?;
            let (possible, asked) = (plan.problem().targets().len(), self.problem.targets().len());
            if done >= possible {
                return Ok(());
            }
            let shortfall = format!("it does {done} of {asked}, and one route can do {possible}");
            complaints.insert(0, shortfall);
        }
        Err(Flaw::new(FlawKind::Incomplete, complaints.join("; ")).into())
    }
}
