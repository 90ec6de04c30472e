//! Puts a quest to the plain solvers, with every door open that can ever be opened.
//!
//! Their route must pass all that the quest cannot do without, keys included. Its cost is a bound,
//! and its order is often one that the locks allow.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed as Unordered};

use super::agenda::Errand;
use super::bound::{Outlook, Relaxed};
use super::game::{Fact, Game, Op};
use super::standing::{Aim, Standing};
use super::walker::Walker;
use crate::problem::{Problem, Reach, RoomSet, Route, Target, Turn};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{
    MOST_TARGETS_OF_A_PROOF, POLLS_OF_AN_OPEN_TOUR, POLLS_PER_TARGET, WORK_FOR_LANDMARKS,
};
use crate::solve::{Progress, RouteError, collector, tour};

pub(super) struct OpenTour<'g> {
    game: &'g Game<'g>,
    problem: Problem<'g>,
}

impl<'g> OpenTour<'g> {
    /// There is none if a task can move the player.
    pub(super) fn new(relaxed: &Relaxed<'g>) -> Option<Self> {
        let (game, real) = (relaxed.game, relaxed.game.problem);
        if game.ops.iter().any(|op| op.goto.is_some()) {
            return None;
        }
        let mut problem = real.without_rules();
        let (map, reach) = (real.map, Reach::new(real));
        let is_last = |room| map.puzzles().winning_rooms.contains(&room);
        let doors =
            map.room_indices().flat_map(|room| map.doors(room).map(move |door| (room, door)));
        problem.close(
            doors.filter(|&(room, door)| is_last(room) || !reach.can_open(door)).map(|it| it.1),
        );
        let last = relaxed.last_place().map(|place| RoomSet::of_one(game.network.room(place)));
        problem.ends = real.ends.clone().or(last);
        Some(Self { game, problem: problem.with_targets(landmarks(relaxed)) })
    }

    pub(super) fn solve(
        &self,
        walker: &mut Walker<'_>,
        aim: Aim,
        standing: &mut Standing,
        monitor: &Monitor<'_>,
    ) {
        if aim != Aim::Proof {
            return self.take_in(&collector::solve(&self.problem), walker, standing, monitor);
        }
        let count = self.problem.targets().len();
        let is_large = count > MOST_TARGETS_OF_A_PROOF;
        let first = self.shortest(POLLS_OF_AN_OPEN_TOUR + POLLS_PER_TARGET * count as u64, monitor);
        match &first {
            // Where it was cut off depends on timing, and the route of a proof must not.
            Ok(route) if !route.is_optimal() && !is_large && !monitor.has_stopped() => {
                standing.raise(route.lower_bound().unwrap_or(0));
            }
            _ => self.take_in(&first, walker, standing, monitor),
        }
        standing.report(monitor);
        let locks_cost_nothing = first.is_ok_and(|route| standing.ceiling() <= route.cost());
        if is_large && locks_cost_nothing && !standing.is_proven() && !monitor.should_stop() {
            self.take_in(&self.shortest(u64::MAX, monitor), walker, standing, monitor);
        }
    }

    fn shortest(&self, most_polls: u64, monitor: &Monitor<'_>) -> Result<Route<'g>, RouteError> {
        let polls = AtomicU64::new(0);
        let should_stop = |progress: Progress| {
            monitor.found_bound(progress.lower_bound as i64);
            monitor.should_stop() || polls.fetch_add(1, Unordered) >= most_polls
        };
        tour::solve(&self.problem, &Monitor::new(&should_stop))
    }

    fn take_in(
        &self,
        tour: &Result<Route<'_>, RouteError>,
        walker: &mut Walker<'_>,
        standing: &mut Standing,
        monitor: &Monitor<'_>,
    ) {
        match tour {
            Ok(route) => {
                let should_stop = || standing.best.is_some() && monitor.should_stop();
                let script = walker.script(&self.agenda(route), should_stop);
                script.into_iter().for_each(|script| standing.offer(script));
                standing.raise(route.lower_bound().unwrap_or(0));
            }
            Err(error) if error.proves_no_route() => standing.raise(u64::MAX),
            Err(_) => {}
        }
    }

    /// What ends the game is kept for last.
    fn agenda(&self, route: &Route<'_>) -> Vec<Errand> {
        let (game, rooms) = (self.game, Vec::from_iter(route.rooms()));
        let errands = route.achievements().iter().filter_map(|&(step, target)| {
            let place = game.network.find(rooms[step])?;
            Some(Errand {
                place,
                op: game.ops_at(place).find(|&op| target_of(game, op) == Some(target)),
            })
        });
        let end = rooms.last().filter(|_| self.problem.ends.is_some());
        let end = end.map(|&room| Errand { place: game.network.place(room), op: None });
        let wins = |errand: &Errand| errand.op.is_some_and(|op| game[op].wins);
        let mut agenda = Vec::from_iter(errands.chain(end));
        agenda.sort_by_key(wins);
        agenda
    }
}

fn target_of(game: &Game<'_>, op: Op) -> Option<Target> {
    match game[op].turn {
        Turn::Take(object) => Some(Target::Collect(object)),
        Turn::Do(offer) => Some(Target::Do(game.problem.map.puzzles().terms(offer).task)),
        Turn::Go(_) | Turn::Drop(_) => None,
    }
}

/// The things that every walkthrough does, and does in one of the thing's own rooms.
fn landmarks(relaxed: &Relaxed<'_>) -> Vec<Target> {
    let game = relaxed.game;
    let mut facts: Vec<Option<Target>> = vec![None; game.fact_count];
    for (number, rules) in game.ops.iter().enumerate() {
        let fact = if rules.is_taking() { game[rules.gives[0]].ever_held } else { rules.once };
        facts[fact.index()] = target_of(game, Op::new(number));
    }
    for rules in game.ops.iter().filter(|op| !op.is_taking()) {
        let is_done_elsewhere = rules.place.is_none() || rules.is_nested;
        let gifts = rules.gives.iter().map(|&item| game[item].ever_held);
        gifts
            .chain(is_done_elsewhere.then_some(rules.once))
            .for_each(|it| facts[it.index()] = None);
    }
    let mut outlook = Outlook::new(relaxed);
    let mut looks = 0..WORK_FOR_LANDMARKS / outlook.work().max(1);
    let mut is_needed = |fact: Fact| {
        game.is_goal.contains(fact.index()) || {
            looks.next().is_some() && {
                outlook.look_without(fact);
                !outlook.has_goals()
            }
        }
    };
    let things = facts.into_iter().enumerate().filter_map(|(at, it)| Some((Fact::new(at), it?)));
    let things =
        things.filter(|it| !relaxed.is_so_at_start(it.0) && is_needed(it.0)).map(|it| it.1);
    let visits = game.problem.targets().iter().filter(|it| it.is_visit());
    visits.copied().chain(things).collect()
}
