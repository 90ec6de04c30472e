//! Shortens a route by simulated annealing over the order of its jobs.
//!
//! Orders are priced in a [`Sketch`]. One is played through if it seems the best yet, and now and
//! then besides, lest the search stray among orders that only work in the sketch.

use rand::{RngExt, SeedableRng};

use super::agenda::jobs_of;
use super::bound::Relaxed;
use super::game::Engine;
use super::reorder::reorder;
use super::sketch::Sketch;
use super::standing::Standing;
use super::walker::Walker;
use crate::solve::monitor::Monitor;
use crate::solve::random::Random;
use crate::solve::tuning::{
    COOLING_WORK_PER_PAIR, HOTTEST_AGENDA, MOST_JOBS, MOST_ROOMS_SEARCHED_FOR_LINKS,
    ORDERS_BETWEEN_PLAYS, WORK_BETWEEN_POLLS,
};

pub(super) struct Improver<'a> {
    relaxed: &'a Relaxed<'a>,
    walker: Walker<'a>,
    random: Random,
    /// The cost of the best route when it was last looked at.
    best_cost: u64,
    annealing: Option<Annealing<'a>>,
}

struct Annealing<'g> {
    sketch: Sketch<'g>,
    current: Order,
    /// The last order that was played through.
    trusted: Order,
    /// How many orders have been taken up since.
    unplayed: usize,
}

#[derive(Clone)]
struct Order {
    jobs: Vec<usize>,
    cost: u64,
}

impl<'a> Improver<'a> {
    pub(super) fn new(engine: &'a Engine<'a>, relaxed: &'a Relaxed<'a>, seed: u64) -> Self {
        let (walker, random) = (Walker::new(engine, relaxed), Random::seed_from_u64(seed));
        Self { relaxed, walker, random, best_cost: u64::MAX, annealing: None }
    }

    /// Heats and cools, again and again, until about so much work is done.
    pub(super) fn improve(&mut self, standing: &mut Standing, work: u64, monitor: &Monitor<'_>) {
        if standing.ceiling() < self.best_cost {
            self.best_cost = standing.ceiling();
            self.annealing = self.start_from(standing, monitor);
        }
        let Some(mut annealing) = self.annealing.take() else { return };
        let count = annealing.sketch.jobs.len() as u64;
        let (cycle, first) =
            (work.min(COOLING_WORK_PER_PAIR * count * count), self.work(&annealing));
        let hottest = HOTTEST_AGENDA * self.best_cost as f64 / count as f64;
        let (mut done, mut next_poll) = (0, 0);
        while done < work && !standing.is_proven() && (done < next_poll || !monitor.should_stop()) {
            next_poll = if done < next_poll { next_poll } else { done + WORK_BETWEEN_POLLS };
            let heat = hottest * (1.0 - (done % cycle) as f64 / cycle as f64);
            self.step(&mut annealing, heat, standing, monitor);
            done = self.work(&annealing) - first;
        }
        standing.report(monitor);
        self.annealing = Some(annealing);
    }

    fn work(&self, annealing: &Annealing<'_>) -> u64 {
        annealing.sketch.work + 2 * self.walker.work()
    }

    /// Under a limit on the load, hardly any new order would work.
    fn start_from(&self, standing: &Standing, monitor: &Monitor<'_>) -> Option<Annealing<'a>> {
        let game = self.relaxed.game;
        let script = standing.best.as_ref().filter(|_| game.problem.carry_limit.is_none())?;
        let jobs = jobs_of(game, script);
        let most = MOST_JOBS.min(MOST_ROOMS_SEARCHED_FOR_LINKS / game.network.place_count());
        (3..=most).contains(&jobs.len()).then_some(())?;
        let current = Order { jobs: (0..jobs.len()).collect(), cost: script.cost };
        let sketch = Sketch::new(self.relaxed, jobs, || monitor.should_stop())?;
        Some(Annealing { sketch, trusted: current.clone(), current, unplayed: 0 })
    }

    fn step(
        &mut self,
        annealing: &mut Annealing<'_>,
        heat: f64,
        standing: &mut Standing,
        monitor: &Monitor<'_>,
    ) {
        let Annealing { sketch, current, trusted, unplayed } = annealing;
        let jobs = reorder(sketch, &current.jobs, &mut self.random);
        let slack = -heat * (1.0 - self.random.random::<f64>()).ln();
        let Some(cost) = sketch.cost(&jobs, current.cost + slack as u64) else { return };
        *current = Order { jobs, cost };
        *unplayed += 1;
        if cost >= self.best_cost && *unplayed < ORDERS_BETWEEN_PLAYS {
            return;
        }
        *unplayed = 0;
        let agenda =
            Vec::from_iter(current.jobs.iter().flat_map(|&it| sketch.jobs[it].errands()).copied());
        let should_stop = || monitor.should_stop();
        let Some(cost) = self.walker.price(&agenda, cost, should_stop) else {
            return current.clone_from(trusted);
        };
        trusted.clone_from(current);
        if cost < self.best_cost {
            self.best_cost = cost;
            self.walker
                .script(&agenda, should_stop)
                .into_iter()
                .for_each(|script| standing.offer(script));
        }
    }
}
