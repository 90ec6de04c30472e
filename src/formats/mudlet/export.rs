//! Mudlet's JSON export.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::NAME;
use super::rooms::{MudletExit, MudletRoom, add_rooms, is_of_use};
use crate::formats::fields::{missing_id, rounded_position};
use crate::formats::source::Source;
use crate::formats::typed_json::{Number, Whole};
use crate::formats::{Draft, ReadError, typed_json};
use crate::map::DoorState;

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
    door: Value,
}

pub(in crate::formats) fn recognises(source: &Source<'_>) -> bool {
    typed_json::has_key(source, &["areas"])
}

pub(in crate::formats) fn read(source: &Source<'_>) -> Result<Draft, ReadError> {
    let export: Export = typed_json::parse(source.text(), NAME)?;
    if let Some(Number(version)) = export.format_version.filter(|it| it.0.trunc() != 1.0) {
        return Err(ReadError::OtherKind {
            kind: format!("a Mudlet export in format version {version}"),
            remedy: "only version 1 is read",
        });
    }
    let records = export.areas.iter().flat_map(|area| area.rooms.iter().map(move |it| (it, area)));
    let rooms = records.clone().filter_map(|(record, area)| Some(room(record.id?.0, record, area)));
    let mut draft = Draft::default();
    add_rooms(&mut draft, &Vec::from_iter(rooms), export.players_room_id.values().map(|id| id.0));
    for (record, _) in records.filter(|(record, _)| record.id.is_none()) {
        draft.builder.report(None, missing_id(record.name.as_deref().unwrap_or_default().trim()));
    }
    Ok(draft)
}

fn room<'a>(id: i64, record: &RoomRecord, area: &'a Area) -> MudletRoom<'a> {
    let exits = record.exits.iter().map(|exit| MudletExit {
        name: exit.name.clone(),
        to: exit.exit_id.0,
        weight: exit.weight.unwrap_or_default().0,
        is_locked: exit.locked,
        door: exit.door.as_str().and_then(DoorState::from_name),
    });
    let user_data = record.user_data.iter().flatten().filter(|(key, _)| is_of_use(key));
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    MudletRoom {
        id,
        name: record.name.clone().unwrap_or_default(),
        area: area.name.as_deref().unwrap_or_default(),
        position: record.coordinates.map(|[x, y, z]| rounded_position(x.0, y.0, z.0)),
        weight: record.weight.unwrap_or_default().0,
        is_locked: record.locked,
        exits: exits.collect(),
        user_data: user_data.map(|(key, value)| (key.clone(), text(value))).collect(),
    }
}
