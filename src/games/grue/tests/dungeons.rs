//! Which maps are dungeons. `fixtures/grue/refusals.case` has the wording of each refusal.

use proptest::prelude::*;

use super::default_dungeon;
use crate::formats::Header;
use crate::games::grue::Dungeon;
use crate::games::grue::dungeon::WALLS;
use crate::graph::Room;
use crate::map::Label;
use crate::testing::{oracle_graph, random_map, seeded};

#[test]
fn the_default_dungeon_is_the_specifications() {
    let dungeon = default_dungeon();
    let name = |room| dungeon.name(room).replace(" Room", "");
    let rooms = dungeon.corridors.rooms().map(|room| {
        let doors = WALLS.map(|way| dungeon.beyond(room, way).map_or("-".into(), name));
        format!("{}: {}", name(room), doors.join(", "))
    });
    let north_east_south_west = [
        "Vermillion: -, Ochre, Aquamarine, -",
        "Ochre: -, Chartreuse, -, Vermillion",
        "Chartreuse: -, Ochre, Emerald, -",
        "Lavender: Chartreuse, -, Burnt Sienna, -",
        "Emerald: -, Lavender, Aquamarine, Cobalt",
        "Aquamarine: -, -, Violet, Cobalt",
        "Cobalt: Vermillion, -, Burnt Sienna, -",
        "Violet: -, Burnt Sienna, Chartreuse, -",
        "Burnt Sienna: Emerald, Lavender, -, -",
    ];
    assert_eq!(rooms.collect::<Vec<_>>(), north_east_south_west);
    assert_eq!(dungeon.corridors.door_count(), 19);
    assert_eq!(name(dungeon.dais), "Cobalt");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_map_is_a_dungeon_just_if_its_compass_doors_join_three_rooms_or_more(map in random_map(6)) {
        let compass_doors = map.room_indices().flat_map(|room| map.doors(room).map(move |door| (room, door)));
        let mut seen = std::collections::HashSet::new();
        let kept: Vec<(Room, Room, u32)> = compass_doors
            .filter(|&(_, door)| WALLS.map(Label::from).contains(&map.label(door)))
            .filter(|&(room, door)| seen.insert((room, map.label(door))))
            .map(|(room, door)| (room, map.destination(door), 1))
            .collect();
        let graph = crate::graph::Graph::new(map.room_count(), kept.into_iter());
        let components = petgraph::algo::kosaraju_scc(&oracle_graph(&graph, |_| true)).len();
        let is_playable = map.room_count() >= 3 && components == 1;
        let header = Header { dais: Some("0".into()), ..Header::default() };
        prop_assert_eq!(Dungeon::new(map.clone(), header).is_ok(), is_playable);
    }
}
