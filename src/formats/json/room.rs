//! One room: its keys are gathered first, because its id may come last.

use std::borrow::Cow;

use serde::de::MapAccess;

use super::field::{Field, FieldCache};
use super::stream::{Any, Handler, Keep, Key, Skip};
use super::value::Value;
use crate::graph::{Cost, Room};
use crate::map::{Direction, Fault, Label, MAX_DOOR_COST, Position, RawBuilder, RoomId};
use crate::text::excerpt;

const A_COST: &str = "a whole number from 1 to 1,000,000,000";
const AN_ID: &str = "a whole number or a word";

struct Entry<'de> {
    field: Field,
    key: Cow<'de, str>,
    offset: Option<usize>,
    value: Value<'de>,
}

/// Reads rooms one after another into a builder.
pub(super) struct RoomReader<'de> {
    text: &'de str,
    pub(super) builder: RawBuilder,
    /// The keys of the room being read. One buffer serves every room.
    entries: Vec<Entry<'de>>,
    meanings: FieldCache<'de>,
    pub(super) rooms_seen: usize,
    has_met_a_non_room: bool,
}

impl<'de> RoomReader<'de> {
    pub(super) fn new(text: &'de str) -> Self {
        Self {
            text,
            builder: RawBuilder::default(),
            entries: Vec::new(),
            meanings: FieldCache::default(),
            rooms_seen: 0,
            has_met_a_non_room: false,
        }
    }

    /// Where a key stands. Neither parser says, but a borrowed key is a slice of the text.
    #[inline]
    pub(super) fn offset_of(&self, key: &str) -> Option<usize> {
        let offset = key.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        (offset < self.text.len()).then_some(offset)
    }
}

impl<'de> Handler<'de> for &mut RoomReader<'de> {
    type Output = ();

    fn other(self, value: Value<'de>) {
        self.rooms_seen += 1;
        // A list of millions of numbers is one mistake, and a fault for each would fill the memory.
        if value != Value::Null && !std::mem::replace(&mut self.has_met_a_non_room, true) {
            self.builder
                .report(None, bad_field("rooms", "a list of rooms, each within { }", &value));
        }
    }

    fn record<A: MapAccess<'de>>(self, mut fields: A, depth: usize) -> Result<(), A::Error> {
        self.rooms_seen += 1;
        self.entries.clear();
        while let Some(key) = fields.next_key_seed(Key)? {
            let field = self.meanings.field(&key);
            if field == Field::Extra {
                fields.next_value_seed(Any::new(Skip, depth))?;
                continue;
            }
            let value = fields.next_value_seed(Any::new(Keep, depth))?;
            if !value.is_absent() {
                self.entries.push(Entry { field, offset: self.offset_of(&key), key, value });
            }
        }
        add_room(&mut self.builder, &self.entries, self.rooms_seen);
        Ok(())
    }
}

fn add_room(builder: &mut RawBuilder, entries: &[Entry<'_>], ordinal: usize) {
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
        let fault = match id {
            Some(id) => bad_field(&id.key, AN_ID, format_args!("{}, in {room}", id.value)),
            None => Fault::MissingId { room },
        };
        return builder.report(None, fault);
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
    builder: &'b mut RawBuilder,
    room: Room,
    /// One bit for each field that may be given only once.
    given: u16,
}

impl RoomFiller<'_> {
    fn take(&mut self, entry: &Entry<'_>) {
        let Entry { key, value, .. } = entry;
        if self.is_repeat(entry.field) {
            let field = key.to_string();
            return self.report(Fault::RepeatedField { field });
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
                self.report(Fault::MisspeltDirection { key, meant });
            }
            Field::MisspeltObjects => {
                let (key, meant) = (key.to_string(), "objects");
                self.report(Fault::MisspeltField { key, meant });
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
        let is_cost = |cost: &Cost| (1..=MAX_DOOR_COST).contains(cost);
        match given.map(|value| value.scalar().whole().filter(is_cost).ok_or(value)) {
            None => self.builder.add_door(self.room, label, to, 1),
            Some(Ok(cost)) => self.builder.add_door(self.room, label, to, cost),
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
        self.report(Fault::IgnoredField {
            field: excerpt(key),
            expected,
            found: found.to_string(),
        });
    }

    #[cold]
    fn report(&mut self, fault: Fault) {
        self.builder.report(Some(self.room), fault);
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
    let whole = |value: &Value<'_>| Some(value.scalar().number()?.round() as i32);
    Some(Position { x: whole(x)?, y: whole(y)?, z: z.map_or(Some(0), whole)? })
}

#[cold]
fn bad_field(key: &str, expected: &'static str, found: impl ToString) -> Fault {
    Fault::BadField { field: excerpt(key), expected, found: found.to_string() }
}
