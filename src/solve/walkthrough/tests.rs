use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::json;

use super::bound::{Outlook, Relaxed};
use super::game::{Engine, Game};
use super::script::Script;
use super::walker::Walker;
use crate::MapFile;
use crate::problem::{Problem, Quest, Route, Target, Turn};
use crate::solve::tuning::WORK_BEFORE_A_ROUND;
use crate::solve::{Solver, solve};
use crate::testing::adventure::{cheapest_walkthrough, random_adventure};
use crate::testing::seeded;

/// Whether the turns keep the rules and do the quest.
fn works(problem: &Problem<'_>, turns: impl IntoIterator<Item = Turn>) -> bool {
    let mut play = problem.new_game();
    turns.into_iter().all(|turn| problem.play(&mut play, turn).is_ok())
        && problem.is_complete(&play)
}

fn has_nothing_to_spare(problem: &Problem<'_>, route: &Route<'_>) -> bool {
    let turns = Vec::from_iter(route.turns());
    let mut actions = (0..turns.len()).filter(|&at| !matches!(turns[at], Turn::Go(_)));
    actions.all(|at| !works(problem, turns[..at].iter().chain(&turns[at + 1..]).copied()))
}

fn never_goes_in_a_circle(problem: &Problem<'_>, route: &Route<'_>) -> bool {
    let mut play = problem.new_game();
    let mut seen = HashSet::from([play.clone()]);
    route.turns().all(|turn| problem.play(&mut play, turn).is_ok() && seen.insert(play.clone()))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_round_keeps_the_rules_and_leaves_a_game_as_winnable_as_it_was(seed: u64) {
        let (map, quest) = random_adventure(seed);
        let Ok(problem) = Problem::new(&map, &quest) else { return Ok(()) };
        let game = Game::new(&problem);
        let (engine, relaxed) = (Engine::exact(&game), Relaxed::new(&game));
        let (mut walker, mut state) = (Walker::new(&engine, &relaxed), engine.new_game(Some(Vec::new())));
        engine.settle(&mut state);
        let was_dead_end = Outlook::new(&relaxed).is_dead_end(&engine, &state);
        prop_assert!(walker.go_round(&mut state, || false).is_some());
        prop_assert_eq!(Outlook::new(&relaxed).is_dead_end(&engine, &state), was_dead_end);
        if walker.finish(&mut state, || false).is_some() {
            let script = Script::of(&game, &state.log.unwrap()).unwrap();
            prop_assert!(works(&problem, script.turns));
        }
    }

    #[test]
    fn both_solvers_agree_with_a_plain_search(seed: u64) {
        let (map, quest) = random_adventure(seed);
        let Ok(problem) = Problem::new(&map, &quest) else { return Ok(()) };
        let Ok(cheapest) = cheapest_walkthrough(&problem) else { return Ok(()) };
        for solver in [Solver::DepthFirst, Solver::Shortest(&|_| false)] {
            match solve(&problem, solver) {
                Ok(route) => {
                    prop_assert!(works(&problem, route.turns()));
                    prop_assert!(has_nothing_to_spare(&problem, &route));
                    prop_assert!(never_goes_in_a_circle(&problem, &route));
                    if let Solver::Shortest(_) = solver {
                        prop_assert_eq!((Some(route.cost()), route.is_optimal()), (cheapest, true));
                    }
                }
                Err(error) => prop_assert!(cheapest.is_none() && error.proves_no_route(), "{error}"),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn nothing_is_skipped_that_could_be_added(seed: u64) {
        let (map, quest) = random_adventure(seed);
        let Ok(problem) = Problem::new(&map, &quest.skip_unreachable()) else { return Ok(()) };
        let cheapest = |targets: Vec<Target>| cheapest_walkthrough(&problem.with_targets(targets));
        match solve(&problem, Solver::Shortest(&|_| false)) {
            Ok(route) => {
                let targets = problem.targets().iter().copied();
                let kept = Vec::from_iter(targets.filter(|it| !route.skipped().contains(it)));
                prop_assert!(works(&problem.with_targets(kept.clone()), route.turns()));
                let Ok(cost) = cheapest(kept.clone()) else { return Ok(()) };
                prop_assert_eq!((Some(route.cost()), route.is_optimal()), (cost, true));
                for &skipped in route.skipped() {
                    prop_assert!(!matches!(cheapest([&kept[..], &[skipped]].concat()), Ok(Some(_))));
                }
            }
            Err(error) => {
                prop_assert!(error.proves_no_route(), "{error}");
                prop_assert!(!matches!(cheapest(Vec::new()), Ok(Some(_))), "{error}");
            }
        }
    }
}

#[test]
fn a_hub_with_a_lock_is_not_searched_once_for_each_spoke() {
    const SPOKES: u64 = 4000;
    let exits = Vec::from_iter((1..=SPOKES).map(|to| json!({"name": to.to_string(), "to": to})));
    let hub = json!({"id": 0, "exits": exits});
    let spokes = (1..=SPOKES).map(|id| json!({"id": id, "up": 0, "objects": [format!("o{id}")]}));
    let mut rooms = Vec::from_iter([hub].into_iter().chain(spokes));
    rooms[0]["exits"][0]["needs"] = json!([format!("o{SPOKES}")]);
    let map = MapFile::parse(json!(rooms).to_string().as_bytes()).unwrap().map;
    let problem = Problem::new(&map, &Quest::new("0").collect_all()).unwrap();
    let game = Game::new(&problem);
    let (engine, relaxed) = (Engine::exact(&game), Relaxed::new(&game));
    let mut walker = Walker::new(&engine, &relaxed);
    let script = walker.script(&[], || false).unwrap();
    assert_eq!(script.cost, 2 * SPOKES - 1);
    assert!(works(&problem, script.turns));
    assert!(walker.work() < 2 * WORK_BEFORE_A_ROUND);
}
