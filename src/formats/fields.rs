//! What the maps' readers do alike with a room's fields.

use crate::graph::Room;
use crate::map::{Direction, Fault, Position, RawBuilder};
use crate::text::excerpt;

/// A file names an area once for all its rooms, so a name without limit would cost its length
/// times their number.
const LONGEST_AREA_BYTES: usize = 256;

pub(super) fn set_area(builder: &mut RawBuilder, room: Room, name: &str) {
    let name = name[..name.floor_char_boundary(LONGEST_AREA_BYTES)].trim();
    if !name.is_empty() {
        builder.set_area(room, name);
    }
}

pub(super) fn rounded_position(x: f64, y: f64, z: f64) -> Position {
    let [x, y, z] = [x, y, z].map(|coordinate| coordinate.round() as i32);
    Position { x, y, z }
}

/// The fault of a room that has no id.
pub(super) fn missing_id(name: &str) -> Fault {
    let room = match name {
        "" => "a room".to_owned(),
        name => format!("the room \"{}\"", excerpt(name)),
    };
    Fault::MissingId { room }
}

/// The fault of a field that is passed over, because it holds `found` or is absent.
pub(super) fn ignored(field: &str, expected: &'static str, found: Option<&str>) -> Fault {
    Fault::IgnoredField {
        field: field.to_owned(),
        expected,
        found: found.map_or("empty".to_owned(), |it| format!("\"{}\"", excerpt(it))),
    }
}

/// The compass direction that a key is one slip from, or short for.
pub(super) fn misspelt_direction(key: &str) -> Option<Direction> {
    // `up`, `down`, `in` and `out` are one slip from too many ordinary keys, such as `hp`.
    let mut compass = Direction::all().filter(|&direction| direction < Direction::Up);
    compass.find(|way| is_slip_of(key, way.name()) || key.eq_ignore_ascii_case(way.short_name()))
}

/// Whether a key is one slip from a lower-case name of at least three letters.
pub(super) fn is_slip_of(key: &str, name: &str) -> bool {
    // One slip cannot change both ends, and that rules out most keys at little cost.
    let is_same = |typed: Option<u8>, meant| typed.map(|it| it.to_ascii_lowercase()) == meant;
    let (typed, meant) = (|| key.bytes(), || name.bytes());
    name.len().abs_diff(key.len()) <= 3
        && (is_same(typed().next(), meant().next()) || is_same(typed().last(), meant().last()))
        && strsim::osa_distance(&key.to_ascii_lowercase(), name) == 1
}
