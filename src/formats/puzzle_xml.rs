//! The puzzle's XML edition: `<room id="hall" name="Hall" north="yard"><object name="Key"/></room>`.

use super::fields::{ignored, missing_id, misspelt_direction};
use super::source::Source;
use super::xml::Element;
use super::{Draft, ReadError, mmp};
use crate::graph::Room;
use crate::map::{Direction, Fault, RawBuilder, RoomId};

pub(super) fn recognises(source: &Source<'_>) -> bool {
    source.xml_root_called("map").is_some() && !mmp::recognises(source)
}

pub(super) fn read(source: &Source<'_>) -> Result<Draft, ReadError> {
    let root = source.xml_root()?;
    let mut draft = Draft::default();
    for room in root.children("room").chain(root.grandchildren(["rooms", "room"])) {
        add_room(&mut draft.builder, room);
    }
    Ok(draft)
}

fn add_room(builder: &mut RawBuilder, element: Element<'_>) {
    builder.at(element.offset());
    let name = element.attribute("name").unwrap_or_default();
    let Some(id) = element.attribute("id") else {
        return builder.report(None, missing_id(name));
    };
    let room = builder.add_room(RoomId::from_text(id), name);
    add_doors(builder, room, element);
    let wrapped = element.grandchildren(["objects", "object"]);
    for object in element.children("object").chain(wrapped) {
        builder.at(object.offset());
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
