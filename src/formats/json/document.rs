//! The outside of the document: where the rooms are, and what stands beside them.

use std::borrow::Cow;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess};

use super::puzzles::PuzzleReader;
use super::rooms::Rooms;
use super::stream::{Any, Handler, Skip};
use super::tape::{Tape, Value, offset_in};
use super::{adventure, mud};
use crate::formats::{Draft, Header};
use crate::json::plain_key;
use crate::map::Fault;
use crate::text::excerpt;

/// Reads the whole document, and hands each list of rooms on.
pub(super) struct Reader<'de> {
    rooms: Rooms<'de>,
    header: Header,
}

impl<'de> Reader<'de> {
    pub(super) fn read<D: Deserializer<'de>>(text: &'de str, parser: D) -> Result<Draft, D::Error> {
        let mut reader = Self { rooms: Rooms::new(text), header: Header::default() };
        Any::new(&mut reader, 0).deserialize(parser)?;
        Ok(Draft { builder: reader.rooms.builder, header: reader.header })
    }

    fn room_reference(&mut self, key: &str, value: Value<'_>) -> Option<String> {
        let id = value.get("id").unwrap_or(value).id();
        if id.is_none() && !value.is_absent() {
            self.pass_over(key, "a room's id or name", value);
        }
        id.map(|id| id.to_string())
    }

    fn quest_objects(&mut self, key: &str, value: Value<'_>) {
        for item in value.items().filter(|item| !item.is_absent()) {
            match item.name() {
                Some(name) => self.header.objects.push(name.into_owned()),
                None => self.pass_over(key, "a list of names", item),
            }
        }
    }

    fn pass_over(&mut self, key: &str, expected: &'static str, found: Value<'_>) {
        let fault = Fault::IgnoredField { field: excerpt(key), expected, found: found.to_string() };
        self.rooms.builder.report(None, fault);
    }
}

/// Handles the document, and again whatever stands under `map` or `rooms`.
impl<'de> Handler<'de> for &mut Reader<'de> {
    fn list<A: SeqAccess<'de>>(self, rooms: A, depth: usize) -> Result<(), A::Error> {
        self.rooms.read(rooms, depth)
    }

    fn record<A: MapAccess<'de>>(self, mut fields: A, depth: usize) -> Result<(), A::Error> {
        let kept = |fields: &mut A| {
            let mut tape = Tape::default();
            fields.next_value_seed(Any::new(&mut tape, depth)).map(|()| tape)
        };
        let mut keys = Tape::default();
        while fields.next_key_seed(Any::new(&mut keys, depth))?.is_some() {
            let key = keys.last_key();
            if let Some(offset) = offset_in(self.rooms.text, key) {
                self.rooms.builder.at(offset);
            }
            match plain_key(key).as_str() {
                "rooms" => fields.next_value_seed(Any::new(&mut *self, depth))?,
                "map" if self.rooms.seen == 0 => {
                    fields.next_value_seed(Any::new(&mut *self, depth))?;
                }
                "start" | "startroom" | "startroomid" => {
                    let start = kept(&mut fields)?;
                    self.header.start = self.room_reference(key, start.first());
                }
                "objects" | "objectstocollect" => {
                    self.quest_objects(key, kept(&mut fields)?.first());
                }
                "dais" => {
                    let dais = kept(&mut fields)?;
                    self.header.dais = self.room_reference(key, dais.first());
                }
                "amazeadventure" => {
                    let Rooms { builder, text, .. } = &mut self.rooms;
                    let reader = PuzzleReader { builder, room: None, text };
                    adventure::read(reader, &mut self.header, key, kept(&mut fields)?.first());
                }
                "amazemud" => {
                    let Rooms { builder, text, .. } = &mut self.rooms;
                    let reader = PuzzleReader { builder, room: None, text };
                    mud::read(reader, key, kept(&mut fields)?.first());
                }
                "title" => {
                    let title = kept(&mut fields)?;
                    self.header.title = title.first().text().map(Cow::into_owned);
                }
                _ => fields.next_value_seed(Any::new(Skip, depth))?,
            }
            keys.clear();
        }
        Ok(())
    }
}
