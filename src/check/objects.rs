//! Objects that were probably meant to be copies of one another.

use std::collections::HashMap;

use super::{Audit, Lint};
use crate::map::Map;
use crate::text::{fold, quoted};

const SIMILAR_OBJECTS: Lint = Lint::warning("similar-objects");

pub(crate) fn check_objects(map: &Map, audit: &mut Audit) {
    let mut first_by_name = HashMap::new();
    // A numbered object is never meant as a copy.
    for object in map.object_indices().filter(|&it| map.puzzles().traits(it).number.is_none()) {
        let first = *first_by_name.entry(fold(map.object_name(object))).or_insert(object);
        if first != object {
            audit.note_at(SIMILAR_OBJECTS, map.holders(object).first().copied(), None, || {
                let [name, other] = [object, first].map(|it| quoted(map.object_name(it)));
                let room = map.holders(first).first().map(|&it| format!(" in {}", map.mention(it)));
                let room = room.unwrap_or_default();
                format!("{name} is spelt almost as {other}{room}, but is another object")
            });
        }
    }
}
