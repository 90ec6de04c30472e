use proptest::prelude::*;

use crate::problem::{Problem, Route, Turn};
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

#[test]
#[ignore]
fn soak() {
    let from: u64 = std::env::var("FROM").unwrap().parse().unwrap();
    let to: u64 = std::env::var("TO").unwrap().parse().unwrap();
    let (mut bad, mut solvable, mut all) = (0, 0, 0);
    for seed in from..to {
        let (map, quest) = random_adventure(seed);
        let Ok(problem) = Problem::new(&map, &quest) else { continue };
        let Ok(cheapest) = cheapest_walkthrough(&problem) else {
            println!("big {seed}");
            continue;
        };
        all += 1;
        solvable += u32::from(cheapest.is_some());
        let ok = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let a = solve(&problem, Solver::Shortest(&|_| false));
            let b = solve(&problem, Solver::DepthFirst);
            let ok = match (&a, &b) {
                (Ok(a), Ok(b)) => {
                    Some(a.cost()) == cheapest
                        && a.is_optimal()
                        && has_nothing_to_spare(&problem, a)
                        && has_nothing_to_spare(&problem, b)
                }
                (Err(a), Err(b)) => {
                    cheapest.is_none() && a.proves_no_route() && b.proves_no_route()
                }
                _ => false,
            };
            if !ok || to == from + 1 {
                println!(
                    "{seed}: {cheapest:?} {:?} {:?}",
                    a.map(|it| (it.cost(), it.lower_bound(), Vec::from_iter(it.commands()))),
                    b.map(|it| it.cost())
                );
            }
            ok
        }))
        .unwrap_or(false);
        if to == from + 1 {
            let mut out = Vec::new();
            crate::formats::json::write(&mut out, &map, &Default::default()).unwrap();
            println!("{}\n{quest:?}", String::from_utf8(out).unwrap());
        }
        if !ok {
            println!("BAD {seed}");
            bad += 1;
            if bad > 12 {
                break;
            }
        }
    }
    println!("{all} cases, {solvable} solvable, {bad} bad");
}

proptest! {
    #![proptest_config(seeded(1500))]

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
                    if let Solver::Shortest(_) = solver {
                        prop_assert_eq!((Some(route.cost()), route.is_optimal()), (cheapest, true));
                    }
                }
                Err(error) => prop_assert!(cheapest.is_none() && error.proves_no_route(), "{error}"),
            }
        }
    }
}
