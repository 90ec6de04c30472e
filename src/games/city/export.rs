//! The town as a map of rooms, for the rest of `amaze` to route through and draw.

use super::model::{Access, Spot, Structure, Town};
use crate::formats::{Header, json};
use crate::games::{Reply, Text};
use crate::map::{Map, Position, RawBuilder, RoomId};
use crate::text::{capitalised, counted};

pub(super) fn reply(town: &Town, file: &str) -> Reply {
    let access = Access::of(town);
    let length = |&road: &Spot| access.network(road).map(|network| access.length(network));
    let Some(start) =
        (town.all(Structure::Road)).min_by_key(|road| std::cmp::Reverse(length(road)))
    else {
        return Reply::halt("There is nothing to export until the town has a road.");
    };
    let map = map(town, &access);
    let mut bytes = Vec::new();
    json::write(&mut bytes, &map, &errand(town, &access, start)).expect("it is written to memory");

    let mut done = Text::from(format!("Wrote {} to {file}.", counted(map.room_count(), "room")));
    if let left_out @ 1.. = town.built().count() - map.room_count() {
        done.say(format!("Left out: {} with no road.", counted(left_out, "building")));
    }
    done.say("Give the file to \"amaze\" for an errand, or to \"amaze draw\" for a picture.");
    Reply::export(file, bytes, done)
}

/// The specification's number for a lot: `x + (y - 1) * width`.
fn id(town: &Town, spot: Spot) -> RoomId<'static> {
    RoomId::Number(town.size().index(spot) as i64 + 1)
}

fn map(town: &Town, access: &Access) -> Map {
    let mut builder = RawBuilder::default();
    for (spot, kind) in town.built() {
        let Some(network) = access.network(spot) else {
            continue;
        };
        let name = capitalised(kind.name());
        let room = builder.add_room(id(town, spot), &format!("{name} {spot}"));
        // Rows are counted down the page, and a map's y grows to the north.
        let (x, y) = (spot.x, town.size().height() as i32 + 1 - spot.y);
        builder.set_position(room, Position { x, y, z: 0 });
        if kind != Structure::Road {
            builder.add_object(room, &name);
        }
        for (direction, next) in town.size().beside(spot) {
            let has_road = kind == Structure::Road || town.lots[next].kind == Some(Structure::Road);
            if has_road && access.network(next) == Some(network) {
                builder.add_door(room, direction.into(), id(town, next), 1);
            }
        }
    }
    builder.build().0
}

/// A visit to each kind of building that can be reached from `start`.
fn errand(town: &Town, access: &Access, start: Spot) -> Header {
    let is_near = |spot| access.network(spot) == access.network(start);
    let kinds = Structure::ALL.into_iter().filter(|&kind| kind != Structure::Road);
    Header {
        title: Some("Rubyville".to_owned()),
        start: Some(id(town, start).to_string()),
        objects: (kinds.filter(|&kind| town.all(kind).any(is_near)))
            .map(|kind| capitalised(kind.name()))
            .collect(),
        ..Header::default()
    }
}
