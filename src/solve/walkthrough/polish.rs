//! Spends a moment on the order of a first walkthrough, which on a small map saves many moves.

use super::bound::Relaxed;
use super::game::{Engine, Game};
use super::improver::Improver;
use super::standing::Standing;
use crate::problem::{Problem, Turn};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{MOST_POLISHING_WORK, MOST_ROOMS_POLISHED, POLISHING_WORK_PER_PAIR};

pub(super) fn polish(problem: &Problem<'_>, standing: &mut Standing, monitor: &Monitor<'_>) {
    let turns = standing.best.iter().flat_map(|script| &script.turns);
    let jobs = turns.filter(|turn| !matches!(turn, Turn::Go(_))).count() + problem.targets().len();
    if jobs * problem.map.room_count() > MOST_ROOMS_POLISHED {
        return;
    }
    let whole = Game::new(problem);
    let game = &whole.condensed(|| false).unwrap_or(whole);
    let work = MOST_POLISHING_WORK.min(POLISHING_WORK_PER_PAIR * (jobs as u64).pow(2));
    Improver::new(&Engine::exact(game), &Relaxed::new(game), 0).improve(standing, work, monitor);
}
