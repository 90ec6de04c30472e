//! A test for each of the nine rules, then all of them at once over random games.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::games::grue::deal;
use crate::games::grue::dungeon::WALLS;
use crate::games::grue::tests::{any_difficulty, default_dungeon, dungeon_from, random_dungeon};
use crate::map::Direction::{East, North, South, Up, West};
use crate::testing::{oracle_graph, seeded};

const VERMILLION: Room = Room::new(0);
const OCHRE: Room = Room::new(1);
const CHARTREUSE: Room = Room::new(2);
const LAVENDER: Room = Room::new(3);
const EMERALD: Room = Room::new(4);
const AQUAMARINE: Room = Room::new(5);
const COBALT: Room = Room::new(6);
const VIOLET: Room = Room::new(7);

/// The default dungeon, without gems.
fn staged(player: Room, grue: Room, seed: u64) -> World {
    let world = World::new(default_dungeon(), Difficulty::Hard, seed);
    World { player, grue, ..world }
}

fn act(world: &mut World, action: Action) -> Vec<Event> {
    let mut events = Vec::new();
    world.act(action, &mut events);
    events
}

fn go(world: &mut World, way: Direction) -> Vec<Event> {
    act(world, Action::Go(way))
}

/// By another library's search.
fn distance(dungeon: &Dungeon, from: Room, to: Room) -> u32 {
    let node = |room: Room| (room.index() as u32).into();
    petgraph::algo::dijkstra(&oracle_graph(&dungeon.corridors, |_| true), node(from), None, |_| 1)
        [&node(to)]
}

#[test]
fn rule_1_corridors_are_one_way() {
    for way in WALLS {
        let mut world = staged(VERMILLION, LAVENDER, 0);
        go(&mut world, South);
        assert_eq!(world.player, AQUAMARINE);
        go(&mut world, way);
        assert_ne!(world.player, VERMILLION);
    }
}

#[test]
fn rule_2_a_room_has_up_to_four_doors_one_to_each_compass_point() {
    let dungeon = dungeon_from(
        r#"{"start": 1, "dais": 2, "rooms": [
            {"id": 1, "north": 2, "east": 3, "south": 2, "west": 3, "up": 2},
            {"id": 2, "north": 1}, {"id": 3, "north": 1}]}"#,
    );
    let world = World::new(dungeon.unwrap(), Difficulty::Hard, 0);
    let opens = |&way: &Direction| go(&mut world.clone(), way) != [Event::DoorShut(way)];
    assert_eq!(Direction::all().filter(opens).collect::<Vec<_>>(), Direction::CARDINAL);
    assert!(!opens(&Up));
}

#[test]
fn rule_3_the_door_you_arrive_by_never_leads_back() {
    // Ochre's west door leads to Vermillion, so the corridor from there must arrive by another.
    let mut world = staged(VERMILLION, LAVENDER, 0);
    let Event::Walked { arrival, .. } = go(&mut world, East)[0] else {
        panic!("the door opens");
    };
    assert_eq!(arrival, Some(North));
    assert_eq!(go(&mut world, North), [Event::DoorShut(North)]);
    go(&mut world, West);
    assert_eq!(world.player, VERMILLION);
}

#[test]
fn rule_4_doors_are_known_only_by_trying_and_no_room_is_a_dead_end() {
    for room in default_dungeon().corridors.rooms() {
        let grue = if room == OCHRE { VIOLET } else { OCHRE };
        let world = staged(room, grue, 0);
        let tries = WALLS.map(|way| go(&mut world.clone(), way)[0]);
        assert!(tries.iter().any(|it| matches!(it, Event::Walked { .. })));
    }
    // A door with a corridor arriving behind it is shut just as one with nothing behind it is.
    let mut world = staged(AQUAMARINE, OCHRE, 0);
    assert_eq!(go(&mut world, North), [Event::DoorShut(North)]);
    assert_eq!(go(&mut world, East), [Event::DoorShut(East)]);
    let dead_end = r#"{"dais": 1, "rooms": [{"id": 1, "east": 2}, {"id": 2, "west": 1, "east": 3}, {"id": 3}]}"#;
    assert!(dungeon_from(dead_end).unwrap_err().starts_with("dead end"));
}

#[test]
fn rule_5_a_move_or_a_gem_costs_a_turn_and_a_failed_try_none() {
    let mut world = staged(VERMILLION, LAVENDER, 0);
    world.lying[OCHRE.index()] = Some(Gem::Opal);
    let actions = [Action::Go(North), Action::Take, Action::Go(East), Action::Take, Action::Take];
    let turns = actions.map(|action| {
        act(&mut world, action);
        world.turns
    });
    assert_eq!(turns, [0, 0, 1, 2, 2]);
    assert_eq!(world.carried, [Gem::Opal]);
}

#[test]
fn rule_6_every_fifth_turn_is_a_rest() {
    let mut world = staged(VERMILLION, LAVENDER, 0);
    let mut rests = Vec::new();
    for way in WALLS.into_iter().cycle() {
        if go(&mut world, way).contains(&Event::Rested) {
            rests.push(world.turns);
        }
        if world.turns >= 20 {
            break;
        }
    }
    assert_eq!(rests, [5, 10, 15, 20]);
}

#[test]
fn rule_7_the_grue_starts_far_off_hunts_while_you_rest_and_kills() {
    let world = World::new(default_dungeon(), Difficulty::Hard, 0);
    let from = |room| distance(&world.dungeon, room, world.player);
    assert_eq!(Some(from(world.grue)), world.dungeon.corridors.rooms().map(from).max());

    // Emerald is one corridor from Chartreuse, but against its direction.
    let mut world = World { turns: 3, ..staged(OCHRE, EMERALD, 0) };
    go(&mut world, East);
    assert_eq!((world.grue, world.deaths), (LAVENDER, 0));

    let respawns = (0..60).map(|seed| {
        let mut world = World { turns: 3, ..staged(OCHRE, LAVENDER, seed) };
        world.carried = vec![Gem::Ruby; 2];
        assert!(go(&mut world, East).contains(&Event::Eaten {
            from: LAVENDER,
            way: North,
            gems_lost: 2
        }));
        assert_eq!((world.grue, world.deaths, world.carried.len()), (CHARTREUSE, 1, 0));
        world.player
    });
    let respawns: BTreeSet<Room> = respawns.collect();
    assert!(respawns.len() == 8 && !respawns.contains(&CHARTREUSE));
}

#[test]
fn rule_8_a_startled_grue_drops_a_gem_and_flees_one_random_corridor() {
    let refuges = (0..20).map(|seed| {
        let mut world = staged(CHARTREUSE, EMERALD, seed);
        let events = go(&mut world, South);
        assert_eq!(events[1..], [Event::Startled(world.carried[0]), Event::Sniffed(true)]);
        assert_eq!((world.turns, world.carried.len()), (1, 1));
        world.grue
    });
    assert_eq!(BTreeSet::from_iter(refuges), [LAVENDER, AQUAMARINE, COBALT].into());
}

#[test]
fn rule_9_five_gems_on_the_dais_take_you_home() {
    let arrive = |gems, grue| {
        let mut world = World { turns: 3, ..staged(EMERALD, grue, 0) };
        world.carried = vec![Gem::Topaz; gems];
        go(&mut world, West).contains(&Event::WentHome)
    };
    assert!(!arrive(4, OCHRE));
    assert!(arrive(5, AQUAMARINE), "home comes before the rest that would kill");
    assert!(arrive(4, COBALT), "the Grue drops the fifth on the dais");

    let mut world = staged(COBALT, OCHRE, 0);
    (world.carried, world.lying[COBALT.index()]) = (vec![Gem::Topaz; 4], Some(Gem::Ruby));
    assert!(world.sight().has_dais);
    assert_eq!(act(&mut world, Action::Take), [Event::Took(Gem::Ruby), Event::WentHome]);
    assert_eq!(go(&mut world, North), []);
}

#[test]
fn of_equally_distant_lairs_the_grue_takes_one_out_of_smell() {
    // Violet and Lavender are both three corridors from Aquamarine, which has a door to Violet.
    let worlds = (0..100).map(|seed| World::new(default_dungeon(), Difficulty::Hard, seed));
    let lairs = worlds.filter(|world| world.player == AQUAMARINE).map(|world| world.grue);
    assert_eq!(BTreeSet::from_iter(lairs), [LAVENDER].into());
}

#[test]
fn difficulty_sets_how_many_gems_lie_about() {
    let gems = |level| World::new(default_dungeon(), level, 3).lying.iter().flatten().count();
    assert_eq!(Difficulty::ALL.map(gems), [5, 2, 0]);
}

fn dealt_dungeon() -> impl Strategy<Value = Arc<Dungeon>> {
    (3..25_usize, any::<u64>()).prop_map(|(rooms, seed)| Arc::new(deal(rooms, seed).into_dungeon()))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_rules_hold_in_any_dungeon_whatever_is_done(
        dungeon in prop_oneof![random_dungeon(), dealt_dungeon()],
        difficulty in any_difficulty(),
        seed: u64,
        choices in vec(0..5_usize, 80),
    ) {
        let mut world = World::new(Arc::clone(&dungeon), difficulty, seed);
        let distance = |from, to| distance(&dungeon, from, to);
        let farthest = dungeon.corridors.rooms().map(|room| distance(room, world.player)).max();
        prop_assert_eq!(Some(distance(world.grue, world.player)), farthest);
        for choice in choices {
            let (mut player, mut gems, mut turns) = (world.player, world.carried.len(), world.turns);
            let (grue, mut fled) = (world.grue, 0);
            let action = WALLS.get(choice).map_or(Action::Take, |&way| Action::Go(way));
            let events = act(&mut world, action);
            for &event in &events {
                match event {
                    Event::Walked { way, arrival, sight } => {
                        prop_assert_eq!(dungeon.beyond(player, way), Some(sight.room));
                        let back = arrival.and_then(|door| dungeon.beyond(sight.room, door));
                        prop_assert_ne!(back, Some(player));
                        (player, turns) = (sight.room, turns + 1);
                    }
                    Event::Took(_) => (gems, turns) = (gems + 1, turns + 1),
                    Event::Startled(_) => (gems, fled) = (gems + 1, 1),
                    Event::Eaten { .. } => gems = 0,
                    Event::Rested => {
                        turns += 1;
                        prop_assert_eq!(turns % 5, 0);
                        if fled == 0 {
                            prop_assert_eq!(distance(world.grue, player), distance(grue, player) - 1);
                        }
                    }
                    _ => {}
                }
            }
            prop_assert_eq!(fled == 1, player == grue);
            if !events.contains(&Event::Rested) {
                prop_assert_eq!(distance(grue, world.grue), fled);
            }
            prop_assert_eq!((world.carried.len(), world.turns), (gems, turns));
            prop_assert_ne!(world.player, world.grue);
            let nearness = distance(world.player, world.grue).min(distance(world.grue, world.player));
            prop_assert_eq!(world.smells_grue(), nearness == 1);
        }
    }
}
