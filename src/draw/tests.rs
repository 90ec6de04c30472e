use std::collections::HashSet;

use proptest::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::layout::{Sheet, lay_out};
use super::point::{Point, point};
use super::scene::{Passages, Scene};
use super::wiring::{Medium, Shape, wire};
use super::*;
use crate::formats::MapFile;
use crate::graph::Room;
use crate::map::{Direction, Label, Map, Position, RawBuilder, RoomId};
use crate::problem::Quest;
use crate::solve::depth_first;
use crate::testing::{random_map, seeded};

const DUNGEON: &[u8] = include_bytes!("../../fixtures/dungeon.json");

/// Rooms with the ids 0, 1..., perhaps at `[x, y, z]`, and `(from, label, to)` doors.
fn map_of(positions: &[Option<[i32; 3]>], doors: &[(usize, &str, usize)]) -> Map {
    named_map_of(positions, |_| String::new(), doors)
}

pub(super) fn named_map_of(
    positions: &[Option<[i32; 3]>],
    name: impl Fn(usize) -> String,
    doors: &[(usize, &str, usize)],
) -> Map {
    let mut builder = RawBuilder::default();
    for (id, position) in (0..).zip(positions) {
        let room = builder.add_room(RoomId::Number(id), &name(id as usize));
        if let Some([x, y, z]) = *position {
            builder.set_position(room, Position { x, y, z });
        }
    }
    for &(from, label, to) in doors {
        builder.add_door(Room::new(from), Label::from_text(label), RoomId::Number(to as i64), 1);
    }
    builder.build().0
}

fn whole(map: &Map) -> Scene<'_> {
    Scene::new(map, &map.room_indices().collect::<Vec<_>>(), Passages::TwoWay)
}

fn cells(sheet: &Sheet) -> Vec<(i32, i32)> {
    sheet.cells.values().map(|cell| (cell.x, cell.y)).collect()
}

/// Maps where some rooms have coordinates, which may clash or be extreme.
fn placed_map() -> impl Strategy<Value = Map> {
    let value = || prop_oneof![8 => -20..20, 1 => Just(i32::MIN), 1 => Just(i32::MAX)];
    let position = proptest::option::weighted(0.85, (value(), value(), 0..2).prop_map(Into::into));
    let labels = Direction::all().map(Direction::name).chain(["jump"]);
    let label = proptest::sample::select(labels.collect::<Vec<_>>());
    proptest::collection::vec(position, 1..40).prop_flat_map(move |positions| {
        let door = (0..positions.len(), label.clone(), 0..positions.len());
        proptest::collection::vec(door, 0..12).prop_map(move |doors| map_of(&positions, &doors))
    })
}

#[test]
fn doors_that_fit_a_grid_give_that_grid() {
    let doors = [(0, "east", 1), (2, "north", 1), (2, "west", 3), (3, "southwest", 4)];
    let sheets = lay_out(&whole(&map_of(&[None; 5], &doors)));
    assert_eq!(cells(&sheets[0]), [(1, 0), (2, 0), (2, 1), (1, 1), (0, 2)]);
}

#[test]
fn few_of_the_doors_into_a_hub_get_lines_and_the_rest_are_named() {
    let doors: Vec<_> = (1..100).map(|room| (room, "north", 0)).collect();
    let map = map_of(&[None; 100], &doors);
    assert_eq!(whole(&map).links_of(Room::new(0)).len(), 24);
    let subject = Subject { labels: Some(Labels::Names), ..Subject::new(&map) };
    assert!(subject.to_text(1000, false).text.matches("north → 0").count() >= 99 - 24);
}

#[test]
fn a_sparse_sheet_is_packed_closer_unless_it_is_a_true_grid() {
    let size = |step: i32| {
        // Twenty pairs of rooms, set along a diagonal.
        let pair = |n: i32| [Some([4 * n, n, 0]), Some([4 * n + 1, n + step, 0])];
        let positions: Vec<_> = (0..20).flat_map(|n| pair(2 * n)).collect();
        let doors: Vec<_> = (0..20).map(|n| (2 * n, "east", 2 * n + 1)).collect();
        lay_out(&whole(&map_of(&positions, &doors)))[0].size.x
    };
    assert_eq!((size(0), size(1)), (40, 2));
}

#[test]
fn coordinates_in_any_unit_outrank_doors_and_near_misses_line_up() {
    let positions = [[0, 0, 0], [-160, 8, 0], [-150, 128, 0]].map(Some);
    let sheets = lay_out(&whole(&map_of(&positions, &[(0, "east", 1), (1, "north", 2)])));
    assert_eq!(cells(&sheets[0]), [(1, 1), (0, 1), (0, 0)]);
}

#[test]
fn stairs_make_floors_with_the_top_one_first() {
    let map = map_of(&[None; 4], &[(0, "up", 1), (2, "up", 0), (1, "in", 3)]);
    let sheets = lay_out(&whole(&map));
    let floors: Vec<_> = sheets.iter().map(|it| (&*it.title, it.cells.len())).collect();
    assert_eq!(floors, [("Floor 1", 2), ("Floor 0", 1), ("Floor -1", 1)]);
}

#[test]
fn every_door_of_the_dungeon_gets_a_line() {
    let map = MapFile::parse(DUNGEON).unwrap().map;
    let scene = whole(&map);
    let medium = Medium { shape: Shape::Box, has_free_slants: false };
    assert_eq!(wire(&scene, &lay_out(&scene), medium)[0].wired.len(), 19);
}

#[test]
fn a_sketch_shows_the_whole_dungeon_in_80_columns() {
    let map = MapFile::parse(DUNGEON).unwrap().map;
    let notes = [(0, "you are here"), (0, "shut: n, w"), (6, "dais")];
    let notes = notes.map(|(room, note)| (Room::new(room), note.to_owned()));
    let text = sketch(&map, Room::new(0), None, &notes, 80);
    let names = map.room_indices().flat_map(|room| map.name(room).split(' '));
    for word in names.chain(["you are here", "shut: n, w", "dais"]) {
        assert!(text.contains(word), "{word} is missing from\n{text}");
    }
    assert!(text.lines().all(|line| line.width() <= 80));
}

#[test]
fn a_narrow_sketch_keeps_the_players_room_and_counts_the_rest() {
    let doors: Vec<_> = (0..99).map(|room| (room, "east", room + 1)).collect();
    let text = sketch(&map_of(&[None; 100], &doors), Room::new(50), None, &[], 50);
    assert!(text.contains(" 50 ┠"), "{text}");
    let drawn = text.matches(['┌', '┏']).count();
    assert!(text.ends_with(&format!("({} rooms not shown)\n", 100 - drawn)));
}

#[test]
fn a_sketch_draws_a_door_and_the_door_back_as_two_arrows() {
    for (there, back) in [("east", "west"), ("south", "north"), ("east", "east")] {
        let map = map_of(&[None; 2], &[(0, there, 1), (1, back, 0)]);
        let text = sketch(&map, Room::new(0), None, &[], 80);
        assert_eq!(text.matches(['►', '◄', '▲', '▼']).count(), 2, "{text}");
    }
}

#[test]
fn a_sketch_frames_the_goal_and_keeps_it_however_far_off() {
    let doors: Vec<_> = (0..99).map(|room| (room, "east", room + 1)).collect();
    let text = sketch(&map_of(&[None; 100], &doors), Room::new(50), Some(Room::new(3)), &[], 80);
    assert!(text.contains(" 50 ┠") && text.contains("║ 3 "), "{text}");
    assert_eq!(text.matches('╔').count(), 1);
}

#[test]
fn colour_changes_nothing_but_colour() {
    let map = MapFile::parse(DUNGEON).unwrap().map;
    let route = depth_first(&map, &Quest::new("Ochre Room").visit(["Cobalt Room"])).unwrap();
    let subject = Subject { route: Some(&route), ..Subject::new(&map) };
    let [plain, coloured] = [false, true].map(|has_colour| subject.to_text(100, has_colour).text);
    let mut runs = coloured.split('\x1b');
    let first = runs.next().unwrap().to_owned();
    assert_eq!(runs.fold(first, |text, run| text + run.split_once('m').unwrap().1), plain);
    assert_ne!(coloured, plain);
}

fn check_lines(map: &Map, medium: Medium) -> Result<(), TestCaseError> {
    let scene = whole(map);
    let sheets = lay_out(&scene);
    for (sheet, wiring) in sheets.iter().zip(wire(&scene, &sheets, medium)) {
        let middle = |room| medium.shape.middle(sheet.cells[&room]);
        let is_in = |room, at: Point| (at - middle(room)).steps() <= medium.shape.radius();
        let mut taken = HashSet::new();
        for wire in &wiring.wires {
            let (link, corners) = (wire.link, &wire.corners);
            let last = corners.len() - 1;
            prop_assert!(is_in(link.from, corners[0]) && is_in(link.to, corners[last]));
            let leaving = (corners[1] - corners[0]).signum();
            let returning = (corners[last - 1] - corners[last]).signum();
            prop_assert!(link.heading.is_none_or(|it| it == leaving));
            prop_assert!(link.back_heading.is_none_or(|it| it == returning));
            for leg in corners.windows(2).filter(|leg| !(leg[1] - leg[0]).is_diagonal()) {
                let is_level = leg[0].y == leg[1].y;
                for at in
                    leg[0].line_to(leg[1]).filter(|&at| at != corners[0] && at != corners[last])
                {
                    prop_assert!(taken.insert((at, is_level)), "lines overlap at {at}");
                    prop_assert!(!sheet.cells.keys().any(|&room| is_in(room, at)));
                }
            }
        }
    }
    Ok(())
}

/// The top left corner and the size of each room's rectangle, and the size of the picture.
fn rectangles(svg: &str) -> (Vec<(Point, Point)>, Point) {
    let document = roxmltree::Document::parse(svg).unwrap();
    let pair = |node: roxmltree::Node<'_, '_>, names: [&str; 2]| {
        let [x, y] = names.map(|name| node.attribute(name).unwrap().parse().unwrap());
        point(x, y)
    };
    let shift = |node: roxmltree::Node<'_, '_>| {
        let numbers = node.attribute("transform")?.strip_prefix("translate(")?.strip_suffix(')')?;
        let (x, y) = numbers.split_once(' ')?;
        Some(point(x.parse().unwrap(), y.parse().unwrap()))
    };
    let rooms = document
        .descendants()
        .filter(|node| node.attribute("class").is_some_and(|it| it.starts_with("room")));
    let rooms = rooms.map(|node| {
        let corner = node.ancestors().filter_map(shift).fold(pair(node, ["x", "y"]), |a, b| a + b);
        (corner, pair(node, ["width", "height"]))
    });
    (rooms.collect(), pair(document.root_element(), ["width", "height"]))
}

pub(super) fn any_map() -> impl Strategy<Value = Map> {
    prop_oneof![random_map(6), placed_map()]
}

fn any_labels() -> impl Strategy<Value = Labels> {
    prop_oneof![Just(Labels::Names), Just(Labels::Ids), Just(Labels::None)]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn lines_leave_by_their_own_side_and_never_overlap_or_enter_a_room(
        map in any_map(),
        shape in prop_oneof![Just(Shape::Box), Just(Shape::Dot)],
        has_free_slants: bool,
    ) {
        check_lines(&map, Medium { shape, has_free_slants })?;
    }

    #[test]
    fn a_picture_has_every_room_and_none_on_top_of_another(map in any_map(), labels in any_labels()) {
        let subject = Subject { labels: Some(labels), ..Subject::new(&map) };
        let (rooms, size) = rectangles(&subject.to_svg().text);
        prop_assert_eq!(rooms.len(), map.room_count());
        let is_before = |a: Point, b: Point| a.x < b.x && a.y < b.y;
        for (index, &(corner, extent)) in rooms.iter().enumerate() {
            prop_assert!(is_before(Point::default(), corner) && is_before(corner + extent, size));
            for &(other, its_extent) in &rooms[..index] {
                prop_assert!(!(is_before(corner, other + its_extent) && is_before(other, corner + extent)));
            }
        }
    }

    #[test]
    fn text_keeps_to_its_width(map in any_map(), labels in any_labels(), width in 32..100_usize) {
        let route = depth_first(&map, &Quest::new("0").collect_all().skip_unreachable()).ok();
        let subject = Subject { route: route.as_ref(), labels: Some(labels), ..Subject::new(&map) };
        let drawing = subject.to_text(width, false);
        prop_assert!(!drawing.rooms.is_empty());
        prop_assert!(drawing.text.lines().all(|line| line.width() <= width), "{}", drawing.text);
    }
}
