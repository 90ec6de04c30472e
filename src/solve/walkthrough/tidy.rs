//! Leaves out of a walkthrough what it does not need. The searches do all that is harmless.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::graph::Room;
use crate::problem::{Problem, Target, Turn};
use crate::solve::tuning::MOST_TURNS_REPLAYED;

/// Tries the walkthrough without each action in turn, from the last to the first, and then
/// without the walks that were for those alone.
pub(super) fn tidy(problem: &Problem<'_>, mut turns: Vec<Turn>) -> Vec<Turn> {
    let mut allowance = MOST_TURNS_REPLAYED;
    loop {
        let (length, is_vital) = (turns.len(), vital_turns(problem, &turns));
        for at in (0..length).rev() {
            if turns
                .get(at)
                .is_some_and(|turn| !matches!(turn, Turn::Go(_)) && !is_vital.contains(turn))
            {
                let Some(left) = allowance.checked_sub(turns.len()) else { return turns };
                allowance = left;
                let rest = turns[..at].iter().chain(&turns[at + 1..]).copied();
                turns = replayed(problem, rest).unwrap_or(turns);
            }
        }
        turns = without_loops(problem, &turns).unwrap_or(turns);
        if turns.len() == length {
            return turns;
        }
    }
}

/// The turns less each walk that only comes back to where it began, if they still do the quest.
fn without_loops(problem: &Problem<'_>, turns: &[Turn]) -> Option<Vec<Turn>> {
    let (mut play, mut kept) = (problem.new_game(), Vec::with_capacity(turns.len()));
    // The rooms since the last thing that mattered, which are each one kept turn apart.
    let mut trail: IndexSet<Room, FxBuildHasher> = IndexSet::from_iter([play.room()]);
    for &turn in turns {
        let visit = match turn {
            Turn::Go(door) => Some(Target::Visit(problem.map.destination(door))),
            _ => None,
        };
        let was_visited = visit.map(|it| problem.has_achieved(&play, it));
        problem.play(&mut play, turn).ok()?;
        kept.push(turn);
        if visit.is_none_or(|it| was_visited != Some(problem.has_achieved(&play, it))) {
            trail = IndexSet::default();
        }
        if let (at, false) = trail.insert_full(play.room()) {
            kept.truncate(kept.len() - (trail.len() - at));
            trail.truncate(at + 1);
        }
    }
    (kept.len() < turns.len()).then(|| replayed(problem, kept.into_iter()))?
}

/// The turns less every action that fails, if they still do the quest.
fn replayed(problem: &Problem<'_>, turns: impl Iterator<Item = Turn>) -> Option<Vec<Turn>> {
    let (mut play, mut kept) = (problem.new_game(), Vec::with_capacity(turns.size_hint().0));
    for turn in turns {
        match problem.play(&mut play, turn) {
            Ok(_) => kept.push(turn),
            Err(_) if matches!(turn, Turn::Go(_)) => return None,
            Err(_) => {}
        }
    }
    problem.is_complete(&play).then_some(kept)
}

/// The turns that alone provide something that the quest or a door asks for. There is no need to
/// try doing without them, which on a large map saves nearly all the time.
fn vital_turns(problem: &Problem<'_>, turns: &[Turn]) -> FxHashSet<Turn> {
    let (map, puzzles) = (problem.map, problem.map.puzzles());
    let mut wanted = FxHashSet::from_iter(problem.targets().iter().copied());
    let mut providers: FxHashMap<Target, Option<Turn>> = FxHashMap::default();
    let mut provide =
        |thing, turn| *providers.entry(thing).and_modify(|it| *it = None).or_insert(turn);
    for &object in &problem.held_at_start {
        provide(Target::Collect(object), None);
    }
    for terms in &puzzles.offers {
        for thing in Target::provided_by(terms) {
            provide(thing, None);
        }
    }
    for &turn in turns {
        match turn {
            Turn::Go(door) => {
                let gates = puzzles.gates(door, map.destination(door));
                wanted.extend(gates.flat_map(Target::asked_by));
            }
            Turn::Take(object) => {
                let lies_delivered =
                    problem.deliver_to.is_some_and(|it| map.holders(object).contains(&it));
                provide(Target::Collect(object), (!lies_delivered).then_some(turn));
            }
            Turn::Do(offer) => drop(provide(Target::Do(puzzles.terms(offer).task), Some(turn))),
            Turn::Drop(_) => {}
        }
    }
    wanted.iter().filter_map(|thing| *providers.get(thing)?).collect()
}
