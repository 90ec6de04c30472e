//! Objects that were probably meant to be copies of one another.

use std::collections::HashMap;

use super::{Audit, Lint};
use crate::map::Map;
use crate::text::{fold, quoted};

const SIMILAR_OBJECTS: Lint = Lint::warning("similar-objects");

pub(crate) fn check_objects(map: &Map, audit: &mut Audit) {
    let mut first_by_name = HashMap::new();
    for object in map.object_indices() {
        let first = *first_by_name.entry(fold(map.object_name(object))).or_insert(object);
        if first != object {
            audit.note(SIMILAR_OBJECTS, map.holders(object)[0], || {
                let [name, other] = [object, first].map(|it| quoted(map.object_name(it)));
                let room = map.mention(map.holders(first)[0]);
                format!("{name} is spelt almost as {other} in {room}, but is another object")
            });
        }
    }
}
