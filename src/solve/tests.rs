use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use super::random::Random;
use super::{RouteError, Solver, depth_first, solve};
use crate::graph::Room;
use crate::map::{Direction, Label, Map, RawBuilder, RoomId};
use crate::problem::Quest;
use crate::testing::oracle::{Case, random_case};
use crate::testing::{oracle_graph, seeded};

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_valid_route_is_found_exactly_when_one_exists(case in random_case(12)) {
        match solve(&case.problem(), Solver::DepthFirst) {
            Ok(route) => case.assert_valid(&route),
            Err(error) => {
                prop_assert!(error.proves_no_route());
                prop_assert_eq!(case.optimum(), None);
            }
        }
    }

    #[test]
    fn the_last_leg_is_the_shortest_way_with_any_solver(case in random_case(12)) {
        let (problem, graph) = (case.problem(), case.map.graph());
        for solver in [Solver::DepthFirst, Solver::Shortest(&|_| true), Solver::Shortest(&|_| false)] {
            let Ok(route) = solve(&problem, solver) else { continue };
            let last = route.achievements().last().map_or(0, |it| it.0);
            let from = route.rooms().nth(last).unwrap().index() as u32;
            let oracle = oracle_graph(graph, |door| problem.allows(door));
            let distances = petgraph::algo::dijkstra(&oracle, from.into(), None, |it| *it.weight());
            let ends = distances.iter().filter(|it| problem.may_end_in(Room::new(it.0.index())));
            let leg = route.doors()[last..].iter().map(|&door| graph.cost(door));
            prop_assert_eq!(Some(leg.sum()), ends.map(|it| *it.1).min());
        }
    }

    #[test]
    fn skipping_leaves_nothing_that_could_be_added(case in random_case(12)) {
        let (mut problem, possible) = (case.problem(), case.cheapest_by_targets_done());
        problem.may_skip = true;
        let Ok(route) = solve(&problem, Solver::DepthFirst) else {
            prop_assert!(possible.is_empty());
            return Ok(());
        };
        case.assert_valid(&route);
        let kept = problem.targets().iter().enumerate();
        let kept: u32 = kept.map(|(bit, it)| u32::from(!route.skipped().contains(it)) << bit).sum();
        prop_assert!(!possible.keys().any(|&done| done != kept && done & kept == kept));
        if problem.targets().iter().all(|target| problem.rooms_of(target).len() == 1) {
            prop_assert_eq!(possible.keys().map(|done| done.count_ones()).max(), Some(kept.count_ones()));
        }
    }
}

/// A row of forks, each choosing a variable's value. A clause is an object that lies on the
/// branches that satisfy it, so there is a route exactly when the formula can be satisfied.
fn formula_map(variables: i64, clauses: &[Vec<(i64, bool)>]) -> Map {
    let mut builder = RawBuilder::default();
    let id = RoomId::Number;
    for variable in 0..variables {
        let fork = builder.add_room(id(3 * variable), "");
        for (value, way) in [(false, Direction::West), (true, Direction::East)] {
            let branch_id = id(3 * variable + 1 + i64::from(value));
            let branch = builder.add_room(branch_id, "");
            builder.add_door(fork, way.into(), branch_id, 1);
            builder.add_door(branch, Direction::North.into(), id(3 * variable + 3), 1);
            for (number, clause) in clauses.iter().enumerate() {
                if clause.contains(&(variable, value)) {
                    builder.add_object(branch, &format!("c{number}"));
                }
            }
        }
    }
    builder.add_room(id(3 * variables), "");
    builder.build().0
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn backtracking_decides_small_formulas(
        clauses in proptest::collection::vec(proptest::collection::vec((0..6_i64, any::<bool>()), 2..=3), 5..24)
    ) {
        let holds = |values: i64, clause: &Vec<(i64, bool)>| {
            clause.iter().any(|&(variable, value)| (values >> variable & 1 == 1) == value)
        };
        let satisfiable = (0..64).any(|values| clauses.iter().all(|clause| holds(values, clause)));
        let case = Case::new(formula_map(6, &clauses), Quest::new("0").collect_all());
        match depth_first(&case.map, &case.quest) {
            Ok(route) => case.assert_valid(&route),
            Err(error) => prop_assert!(!satisfiable && matches!(error, RouteError::Conflict(_))),
        }
    }
}

#[test]
fn a_conflict_names_only_the_objects_that_clash() {
    let clauses = [
        vec![(1, true)],
        vec![(0, true)],
        vec![(1, true), (2, true)],
        vec![(0, false), (2, false)],
        vec![(0, false), (2, true)],
    ];
    let map = formula_map(3, &clauses);
    let error = depth_first(&map, &Quest::new("0").collect(["c0,c1,c2,c3,c4"]));
    assert_eq!(
        error.unwrap_err().to_string(),
        "no route: \"c1\", \"c3\" and \"c4\" lie behind different one-way doors, so no route has them all"
    );
}

#[test]
fn a_map_large_enough_to_explore_before_planning_still_keeps_out_of_a_trap() {
    let rooms = crate::graph::ROOMS_WORTH_A_THREAD as i64;
    for has_trap in [false, true] {
        let mut builder = RawBuilder::default();
        builder.add_room(RoomId::Word("trap"), "");
        for id in 0..rooms {
            let room = builder.add_room(RoomId::Number(id), "");
            builder.add_door(room, Direction::East.into(), RoomId::Number((id + 1) % rooms), 1);
            if has_trap {
                builder.add_door(room, Direction::North.into(), RoomId::Word("trap"), 1);
            }
        }
        let map = builder.build().0;
        assert_eq!(depth_first(&map, &Quest::new("0").visit(["70"])).unwrap().moves(), 70);
        assert_eq!(depth_first(&map, &Quest::new("0").visit(["trap"])).is_ok(), has_trap);
    }
}

#[test]
fn wrong_doors_that_lead_back_to_the_start_do_not_make_the_route_quadratic() {
    let rooms = 20_000;
    let mut builder = RawBuilder::default();
    for id in 0..rooms {
        let room = builder.add_room(RoomId::Number(id), "");
        builder.add_door(room, Direction::North.into(), RoomId::Number(0), 1);
        builder.add_door(room, Direction::East.into(), RoomId::Number((id + 1) % rooms), 1);
    }
    let map = builder.build().0;
    let route = depth_first(&map, &Quest::new("0").visit([(rooms - 1).to_string()])).unwrap();
    assert!(route.moves() < 200 * rooms as usize);
}

#[test]
fn a_route_made_in_a_hurry_among_one_way_doors_is_still_fair() {
    const ROOMS: usize = 60_000;
    let (mut builder, mut random) = (RawBuilder::default(), Random::seed_from_u64(1));
    for id in 0..ROOMS {
        let room = builder.add_room(id.into(), "");
        for to in [random.random_range(0..ROOMS), random.random_range(0..ROOMS), (id + 1) % ROOMS] {
            builder.add_door(room, Label::Command("on"), to.into(), 1);
        }
        if id % 2 == 0 {
            builder.add_object(room, &id.to_string());
        }
    }
    let map = builder.build().0;
    let route = super::shortest(&map, &Quest::new("0").collect_all(), |_| true).unwrap();
    assert!(route.moves() < 2 * ROOMS, "{} moves", route.moves());
}
