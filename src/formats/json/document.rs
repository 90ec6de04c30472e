//! The outside of the document: where the rooms are, and what stands beside them.

use std::borrow::Cow;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess};

use super::room::{RoomReader, object_name};
use super::stream::{Any, Handler, Keep, Key, Skip};
use super::value::Value;
use crate::formats::{Draft, Header};
use crate::json::plain_key;
use crate::map::Fault;
use crate::text::excerpt;

/// Streams rooms into a builder, so that the document is never held as a tree.
pub(super) struct Reader<'de> {
    rooms: RoomReader<'de>,
    header: Header,
}

impl<'de> Reader<'de> {
    pub(super) fn read<D: Deserializer<'de>>(text: &'de str, parser: D) -> Result<Draft, D::Error> {
        let mut reader = Self { rooms: RoomReader::new(text), header: Header::default() };
        Any::new(&mut reader, 0).deserialize(parser)?;
        Ok(Draft { builder: reader.rooms.builder, header: reader.header })
    }

    fn room_reference(&mut self, key: &str, value: &Value<'_>) -> Option<String> {
        let id = value.get("id").unwrap_or(value).id();
        if id.is_none() && !value.is_absent() {
            self.pass_over(key, "a room's id or name", value);
        }
        id.map(|id| id.to_string())
    }

    fn quest_objects(&mut self, key: &str, value: &Value<'_>) {
        for item in value.items().iter().filter(|item| !item.is_absent()) {
            match object_name(item) {
                Some(name) => self.header.objects.push(name.into_owned()),
                None => self.pass_over(key, "a list of names", item),
            }
        }
    }

    fn pass_over(&mut self, key: &str, expected: &'static str, found: &Value<'_>) {
        let fault = Fault::IgnoredField { field: excerpt(key), expected, found: found.to_string() };
        self.rooms.builder.report(None, fault);
    }
}

/// Handles the document, and again whatever stands under `map` or `rooms`.
impl<'de> Handler<'de> for &mut Reader<'de> {
    type Output = ();

    fn other(self, _: Value<'de>) {}

    fn list<A: SeqAccess<'de>>(self, mut rooms: A, depth: usize) -> Result<(), A::Error> {
        while (rooms.next_element_seed(Any::new(&mut self.rooms, depth))?).is_some() {}
        Ok(())
    }

    fn record<A: MapAccess<'de>>(self, mut fields: A, depth: usize) -> Result<(), A::Error> {
        let keep = || Any::new(Keep, depth);
        while let Some(key) = fields.next_key_seed(Key)? {
            if let Some(offset) = self.rooms.offset_of(&key) {
                self.rooms.builder.at(offset);
            }
            match plain_key(&key).as_str() {
                "rooms" => fields.next_value_seed(Any::new(&mut *self, depth))?,
                "map" if self.rooms.rooms_seen == 0 => {
                    fields.next_value_seed(Any::new(&mut *self, depth))?;
                }
                "start" | "startroom" | "startroomid" => {
                    let start = fields.next_value_seed(keep())?;
                    self.header.start = self.room_reference(&key, &start);
                }
                "objects" | "objectstocollect" => {
                    self.quest_objects(&key, &fields.next_value_seed(keep())?);
                }
                "dais" => {
                    let dais = fields.next_value_seed(keep())?;
                    self.header.dais = self.room_reference(&key, &dais);
                }
                "title" => {
                    let title = fields.next_value_seed(keep())?;
                    self.header.title = title.text().map(Cow::into_owned);
                }
                _ => fields.next_value_seed(Any::new(Skip, depth))?,
            }
        }
        Ok(())
    }
}
