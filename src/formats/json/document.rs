//! The outside of the document: where the rooms are, and what stands beside them.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess};

use super::field::Field;
use super::room::{RoomFields, RoomHandler, object_name};
use super::value::{Any, Handler, Keep, Key, Skip, Value};
use crate::formats::Draft;
use crate::json::plain_key;
use crate::map::Problem;
use crate::text::excerpt;

/// Streams rooms into a builder, so that the document is never held as a tree.
pub(super) struct Reader<'de> {
    text: &'de str,
    pub(super) draft: Draft,
    pub(super) room: RoomFields<'de>,
    pub(super) rooms_seen: usize,
    pub(super) has_met_a_non_room: bool,
    loose_keys: HashMap<Cow<'de, str>, Field>,
}

impl<'de> Reader<'de> {
    pub(super) fn read<D: Deserializer<'de>>(text: &'de str, parser: D) -> Result<Draft, D::Error> {
        let mut reader = Self {
            text,
            draft: Draft::default(),
            room: RoomFields::default(),
            rooms_seen: 0,
            has_met_a_non_room: false,
            loose_keys: HashMap::new(),
        };
        Any::new(&mut reader, 0).deserialize(parser)?;
        Ok(reader.draft)
    }

    /// Where a key stands. Neither parser says, but a borrowed key is a slice of the text.
    #[inline]
    pub(super) fn offset_of(&self, key: &str) -> Option<usize> {
        let offset = key.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        (offset < self.text.len()).then_some(offset)
    }

    #[inline]
    #[expect(clippy::ptr_arg, reason = "a borrowed key is kept without a copy")]
    pub(super) fn field(&mut self, key: &Cow<'de, str>) -> Field {
        Field::exact(key).unwrap_or_else(|| {
            let known = self.loose_keys.entry(key.clone());
            *known.or_insert_with(|| Field::loose(key))
        })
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
                Some(name) => self.draft.header.objects.push(name.into_owned()),
                None => self.pass_over(key, "a list of names", item),
            }
        }
    }

    fn pass_over(&mut self, key: &str, expected: &'static str, found: &Value<'_>) {
        let problem =
            Problem::IgnoredField { field: excerpt(key), expected, found: found.to_string() };
        self.draft.builder.report(None, problem);
    }
}

/// Handles the document, and again whatever stands under `map` or `rooms`.
impl<'de> Handler<'de> for &mut Reader<'de> {
    type Output = ();

    fn other(self, _: Value<'de>) {}

    fn list<A: SeqAccess<'de>>(self, mut rooms: A, depth: usize) -> Result<(), A::Error> {
        while (rooms.next_element_seed(Any::new(RoomHandler(self), depth))?).is_some() {}
        Ok(())
    }

    fn record<A: MapAccess<'de>>(self, mut fields: A, depth: usize) -> Result<(), A::Error> {
        let keep = || Any::new(Keep, depth);
        while let Some(key) = fields.next_key_seed(Key)? {
            if let Some(offset) = self.offset_of(&key) {
                self.draft.builder.at(offset);
            }
            match plain_key(&key).as_str() {
                "rooms" => fields.next_value_seed(Any::new(&mut *self, depth))?,
                "map" if self.rooms_seen == 0 => {
                    fields.next_value_seed(Any::new(&mut *self, depth))?;
                }
                "start" | "startroom" | "startroomid" => {
                    let start = fields.next_value_seed(keep())?;
                    self.draft.header.start = self.room_reference(&key, &start);
                }
                "objects" | "objectstocollect" => {
                    self.quest_objects(&key, &fields.next_value_seed(keep())?);
                }
                "dais" => {
                    let dais = fields.next_value_seed(keep())?;
                    self.draft.header.dais = self.room_reference(&key, &dais);
                }
                "title" => {
                    let title = fields.next_value_seed(keep())?;
                    self.draft.header.title = title.text().map(Cow::into_owned);
                }
                _ => fields.next_value_seed(Any::new(Skip, depth))?,
            }
        }
        Ok(())
    }
}
