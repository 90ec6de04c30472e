use super::*;
use crate::formats::MapFile;

const DUNGEON: &[u8] = include_bytes!("../../../fixtures/draw/dungeon.json");

#[test]
fn a_sketch_shows_every_room_of_a_dungeon_that_fits_no_grid() {
    let map = MapFile::parse(DUNGEON).unwrap().map;
    let notes = [(0, "you are here"), (0, "shut: n, w"), (6, "dais")];
    let notes = notes.map(|(room, note)| (Room::new(room), note.to_owned()));
    let text = sketch(&map, Room::new(0), &notes, 80);
    for word in ["Vermillion", "Aquamarine", "Sienna", "you are here", "dais"] {
        assert!(text.contains(word), "{word} is missing from\n{text}");
    }
    assert!(!text.contains("not shown"));
    assert!(text.lines().all(|line| line.chars().count() <= 80));
}
