//! The plain, slow answers that the solvers are tested against.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;

use super::random_map;
use crate::graph::Room;
use crate::map::Map;
use crate::problem::{Errand, Quest, Route, Target};

/// A random map, and a quest from room 0 for all objects that may also visit, avoid and end.
pub(crate) fn random_case(most_rooms: usize) -> impl Strategy<Value = (Map, Quest)> {
    let extras =
        (vec(0..most_rooms, 0..=2), weighted(0.3, 0..most_rooms), weighted(0.2, 0..most_rooms));
    (random_map(most_rooms), extras).prop_map(|(map, (visits, end, avoided))| {
        let id = |room: usize| (room % map.room_count()).to_string();
        let mut needed: Vec<String> = visits.into_iter().map(id).collect();
        let mut quest = Quest::new("0").collect_all().visit(&needed);
        if let Some(end) = end.map(id) {
            quest = quest.end_in(&end);
            needed.push(end);
        }
        let avoided = avoided.map(id).filter(|room| room != "0" && !needed.contains(room));
        (map, quest.avoid(avoided))
    })
}

/// For each set of targets that a route can do, as bits, the cost of the cheapest such route.
pub(crate) fn cheapest_by_deeds(map: &Map, errand: &Errand) -> HashMap<u32, u64> {
    let gains = |room: Room| -> u32 {
        let targets = errand.targets.iter().enumerate();
        targets.map(|(bit, target)| u32::from(target.rooms(map).contains(&room)) << bit).sum()
    };
    let (mut seen, mut cheapest) = (HashMap::new(), HashMap::new());
    let mut frontier = BinaryHeap::from([Reverse((0, errand.start, gains(errand.start)))]);
    while let Some(Reverse((cost, room, done))) = frontier.pop() {
        if seen.insert((room, done), ()).is_some() {
            continue;
        }
        if errand.end.is_none_or(|end| end == room) {
            cheapest.entry(done).or_insert(cost);
        }
        for door in map.doors(room) {
            let next = map.destination(door);
            if errand.may_enter(next) {
                let cost = cost + u64::from(map.graph().cost(door));
                frontier.push(Reverse((cost, next, done | gains(next))));
            }
        }
    }
    cheapest
}

/// The cost of the cheapest route that does everything, if there is one.
pub(crate) fn optimum(map: &Map, quest: &Quest) -> Option<u64> {
    let errand = Errand::new(map, quest).unwrap();
    cheapest_by_deeds(map, &errand).get(&((1 << errand.targets.len()) - 1)).copied()
}

/// Replays a route, and panics unless it is walkable, complete and no longer than it must be.
pub(crate) fn assert_valid(route: &Route<'_>, quest: &Quest) {
    let map = route.map();
    let errand = Errand::new(map, quest).unwrap();
    let mut missing = errand.targets.clone();
    missing.retain(|target| !route.skipped().contains(target));
    let rooms: Vec<Room> = route.rooms().collect();
    assert_eq!(rooms[0], errand.start);
    for (number, (step, &room)) in route.steps().zip(&rooms).enumerate() {
        assert!(errand.may_enter(room));
        let wanted =
            map.objects_in(room).iter().filter(|&&it| missing.contains(&Target::Collect(it)));
        assert_eq!(step.collected, wanted.map(|&it| map.object_name(it)).collect::<Vec<_>>());
        missing.retain(|target| !target.rooms(map).contains(&room));
        let is_finished = missing.is_empty() && errand.end.is_none_or(|end| end == room);
        assert_eq!(is_finished, number == route.moves());
        if let Some(&door) = route.doors().get(number) {
            assert!(map.doors(room).any(|own| own == door));
        }
    }
    let costs = route.doors().iter().map(|&door| u64::from(map.graph().cost(door)));
    assert_eq!(route.cost(), costs.sum::<u64>());
}
