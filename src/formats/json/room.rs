//! One room: its keys are gathered first, because its id may come last.

use std::borrow::Cow;

use serde::de::MapAccess;

use super::document::Reader;
use super::field::Field;
use super::value::{Any, Handler, Keep, Key, Skip, Value};
use crate::graph::{Cost, Room};
use crate::map::{Direction, Label, MapBuilder, Position, Problem, RoomId};
use crate::text::excerpt;

const MAX_COST: f64 = 1e9;
const A_COST: &str = "a whole number from 1 to 1,000,000,000";
const AN_ID: &str = "a whole number or a word";

struct Entry<'de> {
    field: Field,
    key: Cow<'de, str>,
    offset: Option<usize>,
    value: Value<'de>,
}

/// The keys of the room being read. One buffer serves every room.
#[derive(Default)]
pub(super) struct RoomFields<'de>(Vec<Entry<'de>>);

pub(super) struct RoomHandler<'r, 'de>(pub(super) &'r mut Reader<'de>);

impl<'de> Handler<'de> for RoomHandler<'_, 'de> {
    type Output = ();

    fn other(self, value: Value<'de>) {
        self.0.rooms_seen += 1;
        // A list of millions of numbers is one mistake, and a fault for each would fill the memory.
        if value != Value::Null && !std::mem::replace(&mut self.0.has_met_a_non_room, true) {
            let problem = bad_field("rooms", "a list of rooms, each within { }", &value);
            self.0.draft.builder.report(None, problem);
        }
    }

    fn record<A: MapAccess<'de>>(self, mut fields: A, depth: usize) -> Result<(), A::Error> {
        let reader = self.0;
        reader.rooms_seen += 1;
        reader.room.0.clear();
        while let Some(key) = fields.next_key_seed(Key)? {
            let field = reader.field(&key);
            if field == Field::Extra {
                fields.next_value_seed(Any::new(Skip, depth))?;
                continue;
            }
            let entry = Entry {
                field,
                offset: reader.offset_of(&key),
                key,
                value: fields.next_value_seed(Any::new(Keep, depth))?,
            };
            if !entry.value.is_absent() {
                reader.room.0.push(entry);
            }
        }
        add_room(&mut reader.draft.builder, &reader.room.0, reader.rooms_seen);
        Ok(())
    }
}

fn add_room(builder: &mut MapBuilder, entries: &[Entry<'_>], ordinal: usize) {
    let first = |field: Field| entries.iter().find(|entry| entry.field == field);
    let name = first(Field::Name).and_then(|entry| entry.value.text());
    let id = first(Field::Id);
    if let Some(offset) = id.or(entries.first()).and_then(|entry| entry.offset) {
        builder.at(offset);
    }
    let Some(room_id) = id.and_then(|entry| entry.value.id()) else {
        let room = match name {
            Some(name) => format!("the room \"{}\"", excerpt(&name)),
            None => format!("the room at place {ordinal} in the list"),
        };
        let problem = match id {
            Some(id) => bad_field(&id.key, AN_ID, format_args!("{}, in {room}", id.value)),
            None => Problem::MissingId { room },
        };
        return builder.report(None, problem);
    };
    let room = builder.add_room(room_id, name.as_deref().unwrap_or_default());
    let mut filler = RoomFiller { builder, room, given: 0 };
    for entry in entries {
        if let Some(offset) = entry.offset {
            filler.builder.at(offset);
        }
        filler.take(entry);
    }
}

struct RoomFiller<'b> {
    builder: &'b mut MapBuilder,
    room: Room,
    /// One bit for each field that may be given only once.
    given: u16,
}

impl RoomFiller<'_> {
    fn take(&mut self, entry: &Entry<'_>) {
        let Entry { key, value, .. } = entry;
        if self.is_repeat(entry.field) {
            let field = key.to_string();
            return self.report(Problem::RepeatedField { field });
        }
        match entry.field {
            Field::Name if value.text().is_none() => self.report(bad_field(key, "text", value)),
            Field::Id | Field::Name | Field::Extra => {}
            Field::Objects => self.objects(key, value),
            Field::Door(direction) => self.door(key, direction.into(), value),
            Field::Exits => self.exits(key, value),
            Field::Description => match value.text() {
                Some(text) => self.builder.set_description(self.room, &text),
                None => self.pass_over(key, "text", value),
            },
            Field::Area => match value.text() {
                Some(text) => self.builder.set_area(self.room, &text),
                None => self.pass_over(key, "text", value),
            },
            Field::Position => match position(value) {
                Some(position) => self.builder.set_position(self.room, position),
                None => self.pass_over(key, "[x, y] or [x, y, z]", value),
            },
            Field::MisspeltDirection(meant) => {
                let key = key.to_string();
                self.report(Problem::MisspeltDirection { key, meant });
            }
            Field::MisspeltObjects => {
                let (key, meant) = (key.to_string(), "objects");
                self.report(Problem::MisspeltField { key, meant });
            }
        }
    }

    fn is_repeat(&mut self, field: Field) -> bool {
        let bit = match field {
            Field::Door(direction) => 1 << direction as usize,
            Field::Id => 1 << Direction::COUNT,
            Field::Name => 2 << Direction::COUNT,
            _ => 0,
        };
        let is_repeat = self.given & bit != 0;
        self.given |= bit;
        is_repeat
    }

    fn objects(&mut self, key: &str, value: &Value<'_>) {
        for item in value.items().iter().filter(|item| !item.is_absent()) {
            match object_name(item) {
                Some(name) => self.builder.add_object(self.room, &name),
                None => self.report(bad_field(key, "a list of names or of {\"name\": ...}", item)),
            }
        }
    }

    /// A door is a room's id, or `{"to": id, "cost": number}`.
    fn door(&mut self, key: &str, label: Label<'_>, value: &Value<'_>) {
        if let Some(to) = value.id() {
            return self.builder.add_door(self.room, label, to, 1);
        }
        let is_puzzle_key =
            Direction::from_name(key.trim()).is_some_and(|it| it <= Direction::East);
        let Some(to) = value.get("to").and_then(Value::id) else {
            // To a map written for the puzzle alone, `"up": true` is just an extra key.
            return match is_puzzle_key {
                true => self.report(bad_field(key, "a room's id", value)),
                false => self.pass_over(key, "a room's id", value),
            };
        };
        self.costly_door(label, to, value.get("cost"));
    }

    fn costly_door(&mut self, label: Label<'_>, to: RoomId<'_>, given: Option<&Value<'_>>) {
        let is_cost = |cost: &f64| cost.fract() == 0.0 && (1.0..=MAX_COST).contains(cost);
        match given.map(|value| value.number().filter(is_cost).ok_or(value)) {
            None => self.builder.add_door(self.room, label, to, 1),
            Some(Ok(cost)) => self.builder.add_door(self.room, label, to, cost as Cost),
            Some(Err(value)) => self.report(bad_field("cost", A_COST, value)),
        }
    }

    /// Exits are a list of doors that each have a `name`, or a record of doors by name.
    fn exits(&mut self, key: &str, value: &Value<'_>) {
        if let Value::Record(exits) = value
            && value.get("to").is_none()
        {
            for (name, door) in exits.iter().filter(|(_, door)| !door.is_absent()) {
                self.door(name, Label::from_text(name), door);
            }
            return;
        }
        for exit in value.items() {
            let name = exit.get("name").and_then(Value::text);
            match (name, exit.get("to").and_then(Value::id)) {
                (Some(name), Some(to)) => {
                    self.costly_door(Label::from_text(&name), to, exit.get("cost"));
                }
                _ => self.pass_over(key, "a list of {\"name\": ..., \"to\": ...}", exit),
            }
        }
    }

    #[cold]
    fn pass_over(&mut self, key: &str, expected: &'static str, found: &Value<'_>) {
        self.report(Problem::IgnoredField {
            field: excerpt(key),
            expected,
            found: found.to_string(),
        });
    }

    #[cold]
    fn report(&mut self, problem: Problem) {
        self.builder.report(Some(self.room), problem);
    }
}

/// An object is its name, or a record with one.
pub(super) fn object_name<'v>(item: &'v Value<'_>) -> Option<Cow<'v, str>> {
    item.get("name").unwrap_or(item).text()
}

fn position(value: &Value<'_>) -> Option<Position> {
    let (x, y, z) = match value.items() {
        [x, y] => (x, y, None),
        [x, y, z] => (x, y, Some(z)),
        _ => (value.get("x")?, value.get("y")?, value.get("z")),
    };
    let whole = |value: &Value<'_>| Some(value.number()?.round() as i32);
    Some(Position { x: whole(x)?, y: whole(y)?, z: z.map_or(Some(0), whole)? })
}

#[cold]
fn bad_field(key: &str, expected: &'static str, found: impl ToString) -> Problem {
    Problem::BadField { field: excerpt(key), expected, found: found.to_string() }
}
