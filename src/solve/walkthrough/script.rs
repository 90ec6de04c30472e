//! From what happens in a search's game to the turns that a player takes.

use super::game::{Event, Game, Item};
use super::stash;
use crate::problem::Turn;

/// A walkthrough that keeps the rules.
#[derive(Clone, Debug)]
pub(super) struct Script {
    pub(super) turns: Vec<Turn>,
    pub(super) cost: u64,
}

impl Script {
    /// Fails with the floating items that the route needs where they cannot be.
    pub(super) fn of(game: &Game<'_>, events: &[Event]) -> Result<Self, Vec<Item>> {
        let (problem, puzzles) = (game.problem, game.problem.map.puzzles());
        let mut stashes = stash::plan(game, events)?.into_iter().peekable();
        let (mut unfold, mut planned) = (game.network.unfolder(problem), Vec::new());
        for (number, &event) in events.iter().enumerate() {
            planned
                .extend(std::iter::from_fn(|| stashes.next_if(|it| it.0 == number)).map(|it| it.1));
            match event {
                Event::Pass(link) => {
                    planned.extend(unfold(game.network.links()[link]).into_iter().map(Turn::Go))
                }
                Event::Act(turn) => planned.push(turn),
                Event::Fetch(object) => planned.push(Turn::Take(object)),
                Event::Effect(..) | Event::Pause(_) => {}
            }
        }
        // A search does not follow what is of no use, but a door may still bar it.
        let (mut play, mut script) = (problem.new_game(), Self { turns: Vec::new(), cost: 0 });
        for turn in planned {
            let first = script.turns.len();
            if let Turn::Go(door) = turn {
                let gates = puzzles.gates(door, problem.map.destination(door));
                let barred = gates.filter(|it| !it.leave.is_empty()).collect::<Vec<_>>();
                if !barred.is_empty() {
                    let left =
                        play.hand().filter(|&it| barred.iter().any(|gate| gate.leave.contains(it)));
                    script.turns.extend(left.map(Turn::Drop));
                }
                script.cost += u64::from(problem.graph().cost(door));
            }
            script.turns.push(turn);
            for &turn in &script.turns[first..] {
                problem.play(&mut play, turn).expect("a search keeps the rules");
            }
        }
        Ok(script)
    }
}
