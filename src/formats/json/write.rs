//! Writes a map as our JSON, one room a line, in flat memory.

use std::io::{self, Write};

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use crate::formats::Header;
use crate::graph::{Cost, Door, Room};
use crate::json::write_json;
use crate::map::{Label, Map, Position, RoomId};

/// Writes a map so that reading it back gives the same rooms, doors and objects in the same order.
pub(crate) fn write(out: &mut impl Write, map: &Map, header: &Header) -> io::Result<()> {
    let reference = |typed| match map.room_with_id(RoomId::Word(typed)) {
        Some(room) => map.id(room),
        None => RoomId::Word(typed),
    };
    let document = Document {
        title: header.title.as_deref(),
        start: header.start.as_deref().map(reference),
        objects: &header.objects,
        dais: header.dais.as_deref().map(reference),
        rooms: Rooms(map),
    };
    write_json(out, &document)
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<RoomId<'a>>,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    objects: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    dais: Option<RoomId<'a>>,
    rooms: Rooms<'a>,
}

struct Rooms<'a>(&'a Map);

impl Serialize for Rooms<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.room_indices().map(|room| RoomRecord(self.0, room)))
    }
}

#[derive(Serialize)]
struct Exit<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    to: RoomId<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
}

struct RoomRecord<'a>(&'a Map, Room);

impl Serialize for RoomRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(map, room) = self;
        let exit = |door: Door, name| Exit {
            name,
            to: map.id(map.destination(door)),
            cost: Some(map.graph().cost(door)).filter(|&cost| cost != 1),
        };
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("id", &map.id(room))?;
        record.serialize_entry("name", map.name(room))?;
        if let Some(description) = map.description(room) {
            record.serialize_entry("description", description)?;
        }
        if let Some(area) = map.area(room) {
            record.serialize_entry("area", area)?;
        }
        if let Some(Position { x, y, z }) = map.position(room) {
            record.serialize_entry("position", &[x, y, z])?;
        }
        // A direction's first door gets the key. Its others, and commands, are listed as exits.
        let (mut listed, mut last_keyed) = (Vec::new(), None);
        for door in map.doors(room) {
            match map.label(door) {
                Label::Direction(way) if last_keyed.replace(way) != Some(way) => {
                    match exit(door, None) {
                        Exit { to, cost: None, .. } => record.serialize_entry(way.name(), &to)?,
                        costly => record.serialize_entry(way.name(), &costly)?,
                    }
                }
                label => listed.push(exit(door, Some(label.text()))),
            }
        }
        if !listed.is_empty() {
            record.serialize_entry("exits", &listed)?;
        }
        let names = map.objects_in(room).iter().map(|&it| map.object_name(it));
        let objects: Vec<Named<'_>> = names.map(|name| Named { name }).collect();
        record.serialize_entry("objects", &objects)?;
        record.end()
    }
}
