//! A route as a list of errands, with the ways between them left open.

use rustc_hash::FxHashSet;

use super::game::{Engine, Game, Op, Place, State};
use super::script::Script;
use crate::problem::Turn;

/// Somewhere to go, and perhaps something to do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Errand {
    pub(super) place: Place,
    pub(super) op: Option<Op>,
}

impl Errand {
    pub(super) fn is_done(self, engine: &Engine<'_>, state: &State) -> bool {
        let game = engine.game;
        match self.op {
            Some(op) => state.has(game[op].once) || engine.is_pointless(state, &game[op]),
            None => {
                let visits = &game.visits[self.place.index()];
                self.is_mere_visit(game)
                    && !visits.is_empty()
                    && visits.iter().all(|&it| state.has(it))
            }
        }
    }

    fn is_mere_visit(self, game: &Game<'_>) -> bool {
        game.depot != Some(self.place) && game.ends.binary_search(&self.place).is_err()
    }

    /// Where the player is afterwards.
    pub(super) fn exit(self, game: &Game<'_>) -> Place {
        self.op.and_then(|op| game[op].goto).unwrap_or(self.place)
    }
}

/// An errand, with those that must follow it at once.
#[derive(Clone)]
pub(super) struct Job(Vec<Errand>);

impl Job {
    pub(super) fn errands(&self) -> &[Errand] {
        &self.0
    }

    pub(super) fn first(&self) -> Errand {
        self.0[0]
    }

    pub(super) fn last(&self) -> Errand {
        self.0[self.0.len() - 1]
    }

    pub(super) fn ops(&self) -> impl Iterator<Item = Op> {
        self.0.iter().filter_map(|errand| errand.op)
    }
}

pub(super) fn jobs_of(game: &Game<'_>, script: &Script) -> Vec<Job> {
    let mut jobs: Vec<Job> = Vec::new();
    let is_unfinished =
        |job: &&mut Job| job.ops().last().is_some_and(|op| game[op].follower.is_some());
    for errand in agenda_of(game, script) {
        match jobs.last_mut().filter(is_unfinished) {
            Some(job) => job.0.push(errand),
            None => jobs.push(Job(vec![errand])),
        }
    }
    jobs
}

/// The errands of a walkthrough. Where it puts something down or fetches it, one is to be there.
fn agenda_of(game: &Game<'_>, script: &Script) -> Vec<Errand> {
    let (problem, mut agenda) = (game.problem, Vec::new());
    let (mut play, mut seen) = (problem.new_game(), FxHashSet::default());
    for &turn in &script.turns {
        let before = game.network.find(play.room());
        problem.play(&mut play, turn).expect("a script keeps the rules");
        if let Some(place) = before.filter(|_| !matches!(turn, Turn::Go(_))) {
            let op =
                game.ops_at(place).find(|&op| game[op].turn == turn && seen.insert(game[op].once));
            agenda.extend(
                Some(Errand { place, op }).filter(|_| !op.is_some_and(|it| does_itself(game, it))),
            );
        }
        if let Some(place) = game.network.find(play.room())
            && game.visits[place.index()].iter().filter(|&&visit| seen.insert(visit)).count() > 0
        {
            agenda.push(Errand { place, op: None });
        }
    }
    let last = game.network.find(play.room());
    if let Some(place) = last.filter(|_| agenda.last().map(|it| it.exit(game)) != last) {
        agenda.push(Errand { place, op: None });
    }
    agenda.dedup();
    agenda
}

/// Whether an op is harmless and needs no walking, so that it is done as soon as it can be.
pub(super) fn does_itself(game: &Game<'_>, op: Op) -> bool {
    let rules = &game[op];
    let spent = rules.uses_up.len() + rules.loses.len() + rules.drops.len();
    rules.place.is_none()
        && !rules.is_fateful
        && spent == 0
        && rules.follower.or(rules.follows).is_none()
}
