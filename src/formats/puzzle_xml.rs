//! The puzzle's XML edition: `<room id="hall" name="Hall" north="yard"><object name="Key"/></room>`.

use super::fields::{ignored, missing_id, misspelt_direction};
use super::other_kinds::is_mmapper;
use super::source::Source;
use super::xml::Element;
use super::{Draft, ReadError, mmp};
use crate::graph::Room;
use crate::map::{Direction, Fault, Part, RawBuilder, RoomId, Site, Vocabulary};

pub(super) const VOCABULARY: Vocabulary = [
    r#"a room's doors as north="ID""#,
    r#"a room's objects as <object name="Key"/>"#,
    r#"a lock as "needs" in the JSON from `amaze convert`"#,
    r#"a cost as "cost" in the JSON from `amaze convert`"#,
];
const ROOM_PARTS: [&str; 2] = ["object", "objects"];
/// An element that is not read can be of any size.
const MOST_PARTS: usize = 128;

pub(super) fn recognises(source: &Source<'_>) -> bool {
    source.xml_root_called("map").is_some_and(|root| !is_mmapper(root)) && !mmp::recognises(source)
}

pub(super) fn read(source: &Source<'_>) -> Result<Draft, ReadError> {
    let root = source.xml_root()?;
    let mut draft = Draft::default();
    for room in root.children("room").chain(root.grandchildren(["rooms", "room"])) {
        add_room(&mut draft.builder, room);
    }
    note_unread(&mut draft.builder, (Site::File, None), root, &["room", "rooms"]);
    Ok(draft)
}

fn add_room(builder: &mut RawBuilder, element: Element<'_>) {
    builder.at(element.offset());
    let name = element.attribute("name").unwrap_or_default();
    let Some(id) = element.attribute("id") else {
        note_unread(builder, (Site::Thing, None), element, &ROOM_PARTS);
        return builder.report(None, missing_id(name));
    };
    let room = builder.add_room(RoomId::from_text(id), name);
    add_doors(builder, room, element);
    note_unread(builder, (Site::Room, Some(room)), element, &ROOM_PARTS);
    let wrapped = element.grandchildren(["objects", "object"]);
    for object in element.children("object").chain(wrapped) {
        builder.at(object.offset());
        note_unread(builder, (Site::Thing, Some(room)), object, &[]);
        match object.attribute("name").map(str::to_owned).or_else(|| object.text()) {
            Some(name) => builder.add_object(room, &name),
            None => builder.report(Some(room), ignored("object", "named", None)),
        }
    }
}

fn add_doors(builder: &mut RawBuilder, room: Room, element: Element<'_>) {
    let mut is_given = [false; Direction::COUNT];
    for (key, target) in element.attributes() {
        if let Some(direction) = Direction::from_name(key) {
            if std::mem::replace(&mut is_given[direction as usize], true) {
                let field = key.to_owned();
                builder.report(Some(room), Fault::RepeatedField { field });
            } else {
                builder.add_door(room, direction.into(), RoomId::from_text(target), 1);
            }
        } else if let Some(meant) = misspelt_direction(key) {
            let key = key.to_owned();
            builder.report(Some(room), Fault::MisspeltDirection { key, meant });
        }
    }
}

/// Notes an element's attributes that mean nothing here, and its children but those `known`.
fn note_unread(
    builder: &mut RawBuilder,
    (site, room): (Site, Option<Room>),
    element: Element<'_>,
    known: &[&str],
) {
    let is_known = |key: &str| {
        ["id", "name"].iter().any(|it| it.eq_ignore_ascii_case(key))
            || Direction::from_name(key).or_else(|| misspelt_direction(key)).is_some()
    };
    for (key, value) in element.attributes().filter(|it| !is_known(it.0)) {
        builder.unread.note(site, key, (room, Some(element.offset())), &[Part::Text(value)]);
    }
    for child in element.all_children().filter(|child| !known.iter().any(|it| child.is(it))) {
        let parts = child.words().map(|(key, text)| [Part::Key(key), Part::Text(text)]);
        let mut parts = Vec::from_iter(parts.flatten().take(MOST_PARTS));
        // `<locked/>` says something too.
        parts.extend(parts.is_empty().then_some(Part::Truth(true)));
        builder.unread.note(site, child.name(), (room, Some(child.offset())), &parts);
    }
}
