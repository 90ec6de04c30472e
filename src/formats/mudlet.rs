//! Mudlet's JSON export, with the costs and locks that Mudlet itself routes by.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Deserialize;
use serde_json::Value;

use super::fields::{ignored, missing_id, rounded_position, set_area};
use super::source::Source;
use super::typed_json::{Number, Whole};
use super::{Draft, ReadError, typed_json};
use crate::graph::{Cost, Room};
use crate::map::{Fault, Label, MAX_DOOR_COST, RawBuilder, RoomId};

pub(super) const NAME: &str = "Mudlet";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map within { }")]
struct Export {
    format_version: Option<Number>,
    areas: Vec<Area>,
    /// The room that each profile was last in.
    #[serde(default)]
    players_room_id: BTreeMap<String, Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an area within { }")]
struct Area {
    name: Option<String>,
    rooms: Vec<RoomRecord>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a room within { }")]
struct RoomRecord {
    id: Option<Whole>,
    name: Option<String>,
    coordinates: Option<[Number; 3]>,
    weight: Option<Whole>,
    locked: bool,
    exits: Vec<Exit>,
    user_data: Option<BTreeMap<String, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an exit within { }")]
struct Exit {
    name: String,
    /// The room that the exit leads to.
    exit_id: Whole,
    weight: Option<Whole>,
    locked: bool,
}

type RoomsById<'e> = HashMap<i64, &'e RoomRecord>;

pub(super) fn recognises(source: &Source<'_>) -> bool {
    typed_json::has_key(source, &["areas"])
}

pub(super) fn read(source: &Source<'_>) -> Result<Draft, ReadError> {
    let export: Export = typed_json::parse(source.text(), NAME)?;
    if let Some(Number(version)) = export.format_version.filter(|it| it.0.trunc() != 1.0) {
        return Err(ReadError::OtherKind {
            kind: format!("a Mudlet export in format version {version}"),
            remedy: "only version 1 is read",
        });
    }
    let records = export.areas.iter().flat_map(|area| &area.rooms);
    let by_id: RoomsById<'_> = records.filter_map(|room| Some((room.id?.0, room))).collect();
    let mut draft = Draft::default();
    for area in &export.areas {
        for record in &area.rooms {
            add_room(&mut draft.builder, record, area, &by_id);
        }
    }
    // A shared map holds other people's profiles, and nothing says which is the reader's.
    let players = export.players_room_id.values().map(|id| id.0);
    let players: BTreeSet<_> = players.filter(|id| by_id.contains_key(id)).collect();
    if players.len() == 1 {
        draft.header.start = players.first().map(ToString::to_string);
    }
    Ok(draft)
}

fn add_room(builder: &mut RawBuilder, record: &RoomRecord, area: &Area, by_id: &RoomsById<'_>) {
    let name = record.name.as_deref().unwrap_or_default().trim();
    let Some(Whole(id)) = record.id else {
        return builder.report(None, missing_id(name));
    };
    let room = builder.add_room(RoomId::Number(id), name);
    set_area(builder, room, area.name.as_deref().unwrap_or_default());
    if let Some([Number(x), Number(y), Number(z)]) = record.coordinates {
        builder.set_position(room, rounded_position(x, y, z));
    }
    for feature in features(record) {
        builder.add_object(room, feature);
    }
    if !record.locked {
        for exit in record.exits.iter().filter(|it| !it.locked && it.exit_id.0 > 0) {
            add_exit(builder, room, exit, by_id.get(&exit.exit_id.0).copied());
        }
    }
}

fn add_exit(builder: &mut RawBuilder, room: Room, exit: &Exit, entered: Option<&RoomRecord>) {
    if entered.is_some_and(|entered| entered.locked) {
        return;
    }
    let weights = [exit.weight, entered.and_then(|entered| entered.weight)];
    let weight = weights.into_iter().flatten().find(|it| it.0 > 0).map_or(1, |it| it.0);
    match exit.name.trim() {
        "" => builder.report(Some(room), ignored("exit", "named", None)),
        name if weight > MAX_DOOR_COST.into() => {
            let fault = Fault::BadField {
                field: "weight".to_owned(),
                expected: "at most 1,000,000,000",
                found: format!("{weight}, on the way \"{name}\" to room {}", exit.exit_id.0),
            };
            builder.report(Some(room), fault);
        }
        name => {
            let to = RoomId::Number(exit.exit_id.0);
            builder.add_door(room, Label::from_text(name), to, weight as Cost);
        }
    }
}

/// `"feature-shop": "true"` marks a shop. A feature that was removed stays behind as `""`.
fn features(record: &RoomRecord) -> impl Iterator<Item = &str> {
    let entries = record.user_data.iter().flatten();
    entries
        .filter(|(_, value)| **value == "true" || **value == true)
        .filter_map(|(key, _)| Some(key.strip_prefix("feature-")?.trim()))
        .filter(|kind| !kind.is_empty())
}
