//! Sweeps against a plain search, and larger ones against dynamic programming and the table.

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::graph::Room;
use crate::map::{Direction, Map, RawBuilder, RoomId};
use crate::problem::{Problem, Quest};
use crate::solve::monitor::Monitor;
use crate::solve::plan::Plan;
use crate::solve::random::Random;
use crate::solve::tour::distances::Distances;
use crate::solve::tour::portfolio::Improver;
use crate::solve::tour::stops::Stops;
use crate::solve::tour::subsets;
use crate::solve::tour::table::Order;
use crate::solve::tour::tests::{prove_alone, run_portfolio};
use crate::solve::tuning::FIRST_WINDOW;
use crate::testing::oracle::Case;
use crate::testing::{random_map, seeded};

/// Visits the rooms, and ends anywhere, at the start, in room 1 or in one area.
fn sweep(rooms: impl Iterator<Item = usize>, ending: usize) -> Quest {
    let quest = Quest::new("0").visit(Vec::from_iter(rooms.map(|room| room.to_string())));
    [None, Some("0"), Some("1"), Some("area:1")][ending].into_iter().fold(quest, Quest::end_in)
}

/// Proves the optimum by a sweep alone, and returns the cost of the route that it walks out to.
fn swept(stops: &Stops<'_, '_>, optimum: i64, is_wide: bool) -> u64 {
    let legs = Legs::find(stops, &Monitor::new(&|_| false)).unwrap();
    let first = Order { stops: stops.walkable_order(), cost: i64::MAX - 1 };
    let best = prove_alone(SweepProver::new(&legs), first, optimum, is_wide);
    stops.route(&best.stops, |_, _| None).unwrap().cost()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_sweep_agrees_with_the_plain_search(
        map in random_map(10), skipped in 0..1024_usize, ending in 0..4_usize, folds: bool,
    ) {
        prop_assume!(map.room_count() > 1);
        let rooms = (0..map.room_count()).filter(|room| (skipped & skipped >> 1) >> room & 1 == 0);
        let case = Case::new(map, sweep(rooms, ending));
        let problem = case.problem();
        let Ok(plan) = Plan::new(&problem) else { return Ok(()) };
        let (stops, optimum) = (Stops::folded(&plan, if folds { 0 } else { 99 }), case.optimum().unwrap());
        prop_assert_eq!(swept(&stops, optimum as i64, folds), optimum);
    }
}

/// A random tree on a grid with some more passages, of which a few may be one-way or lead far.
fn area(rooms: usize, dearest: u32, is_symmetric: bool, random: &mut Random) -> Map {
    let (mut builder, width) = (RawBuilder::default(), rooms.isqrt());
    for room in 0..rooms {
        let added = builder.add_room(RoomId::Number(room as i64), "");
        builder.set_area(added, &(room % 7).to_string());
    }
    let mut ways = vec![Direction::all().cycle(); rooms];
    for room in 1..rooms {
        let mut others = vec![room - 1, room.saturating_sub(width)];
        others.swap(0, random.random_range(0..2));
        others.truncate(random.random_range(1..=2));
        others.extend(random.random_ratio(1, 12).then(|| random.random_range(0..room)));
        for (place, other) in others.into_iter().enumerate() {
            let mut cost = random.random_range(1..=dearest);
            let lost = (place > 0 && !is_symmetric).then(|| random.random_range(0..5));
            for (side, (from, to)) in [(room, other), (other, room)].into_iter().enumerate() {
                if lost != Some(side) {
                    let way = ways[from].next().unwrap();
                    builder.add_door(Room::new(from), way.into(), RoomId::Number(to as i64), cost);
                }
                cost = if is_symmetric { cost } else { random.random_range(1..=dearest) };
            }
        }
    }
    builder.build().0
}

#[test]
fn larger_sweeps_agree_with_the_methods_that_use_a_table() {
    let mut random = Random::seed_from_u64(1);
    let cases: usize = std::env::var("PROPTEST_CASES").map_or(120, |cases| cases.parse().unwrap());
    for case in 0..cases {
        let (rooms, dearest) = ([15, 24, 36][case % 3], [1, 1, 3, 9, 100_000][case % 5]);
        let map = area(rooms, dearest, random.random(), &mut random);
        let ending = random.random_range(0..4);
        let quest = sweep((0..rooms).filter(|_| random.random_ratio(9, 10)), ending);
        let problem = Problem::new(&map, &quest).unwrap();
        let plan = Plan::new(&problem).unwrap();
        let (stops, monitor) = (Stops::new(&plan), Monitor::new(&|_| false));
        let table = Distances::measure(&stops, &monitor).unwrap().table;
        let mut best = table.order(stops.walkable_order()).unwrap();
        match subsets::suits(&table) {
            true => subsets::solve(&table, &mut best, &monitor).unwrap(),
            false => run_portfolio(&table, &mut best),
        }
        assert_eq!(swept(&stops, best.cost, case % 2 == 0), best.cost as u64, "case {case}");
    }
}

#[test]
fn windows_shorten_a_large_sweep_and_keep_it_walkable() {
    let mut random = Random::seed_from_u64(2);
    for ending in 0..4 {
        let map = area(FIRST_WINDOW * 3 / 2, 3, ending % 2 == 1, &mut random);
        let problem = Problem::new(&map, &sweep(0..map.room_count(), ending)).unwrap();
        let plan = Plan::new(&problem).unwrap();
        let (stops, monitor) = (Stops::new(&plan), Monitor::new(&|_| false));
        let legs = Legs::find(&stops, &monitor).unwrap();
        assert!(legs.stop_count > FIRST_WINDOW);
        let table = Distances::measure(&stops, &monitor).unwrap().table;
        let first = table.order(stops.walkable_order()).unwrap();
        let mut windows = Windows::new(&legs, &monitor);
        let found = (0..20).find_map(|_| windows.advance(&first, 10_000_000)).unwrap();
        assert!(found.cost < first.cost);
        assert_eq!(found.stops.len(), first.stops.len());
        assert_eq!(table.order(found.stops.clone()).unwrap().cost, found.cost);
        assert!(stops.route(&found.stops, |_, _| None).unwrap().cost() as i64 <= found.cost);
    }
}

#[test]
fn a_sweep_is_chosen_where_most_stops_have_a_neighbour() {
    let map = area(100, 1, true, &mut Random::seed_from_u64(3));
    let suits = |step: usize| {
        let problem = Problem::new(&map, &sweep((0..100).step_by(step), 1)).unwrap();
        Legs::suit(&Stops::new(&Plan::new(&problem).unwrap()))
    };
    assert!(suits(1) && !suits(7));
}
