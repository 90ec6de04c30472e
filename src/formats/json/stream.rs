//! Takes any JSON value from either parser, so that a wrong type is our finding, with its room
//! and field, and not the end of the parse.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::value::Value;
use crate::formats::MAX_DEPTH;

/// What to do with each shape of value. By default a list or record is passed over, and only
/// its shape is handed to [`Self::other`]. `depth` is that of the items inside.
pub(super) trait Handler<'de>: Sized {
    type Output;

    fn other(self, value: Value<'de>) -> Self::Output;

    fn list<A: SeqAccess<'de>>(self, mut items: A, depth: usize) -> Result<Self::Output, A::Error> {
        while items.next_element_seed(Any::new(Skip, depth))?.is_some() {}
        Ok(self.other(Value::List(Vec::new())))
    }

    fn record<A: MapAccess<'de>>(
        self,
        mut fields: A,
        depth: usize,
    ) -> Result<Self::Output, A::Error> {
        while fields.next_entry_seed(Key, Any::new(Skip, depth))?.is_some() {}
        Ok(self.other(Value::Record(Vec::new())))
    }
}

/// Passes over a value.
pub(super) struct Skip;

impl Handler<'_> for Skip {
    type Output = ();

    fn other(self, _: Value<'_>) {}
}

impl<'de> Deserialize<'de> for Skip {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        Any::new(Self, 0).deserialize(parser).map(|()| Self)
    }
}

/// Keeps a value whole.
pub(super) struct Keep;

impl<'de> Handler<'de> for Keep {
    type Output = Value<'de>;

    #[inline]
    fn other(self, value: Value<'de>) -> Value<'de> {
        value
    }

    fn list<A: SeqAccess<'de>>(self, mut items: A, depth: usize) -> Result<Value<'de>, A::Error> {
        let mut kept = Vec::new();
        while let Some(item) = items.next_element_seed(Any::new(Self, depth))? {
            kept.push(item);
        }
        Ok(Value::List(kept))
    }

    fn record<A: MapAccess<'de>>(
        self,
        mut fields: A,
        depth: usize,
    ) -> Result<Value<'de>, A::Error> {
        let mut kept = Vec::new();
        while let Some(field) = fields.next_entry_seed(Key, Any::new(Self, depth))? {
            kept.push(field);
        }
        Ok(Value::Record(kept))
    }
}

/// Parses one value of any shape for a [`Handler`], and keeps nesting within [`MAX_DEPTH`].
pub(super) struct Any<H> {
    handler: H,
    depth: usize,
}

impl<H> Any<H> {
    pub(super) fn new(handler: H, depth: usize) -> Self {
        Self { handler, depth }
    }

    fn inner_depth<E: de::Error>(&self) -> Result<usize, E> {
        if self.depth >= MAX_DEPTH {
            return Err(E::custom(format_args!("nested past the limit of {MAX_DEPTH} levels")));
        }
        Ok(self.depth + 1)
    }
}

impl<'de, H: Handler<'de>> DeserializeSeed<'de> for Any<H> {
    type Value = H::Output;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<H::Output, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de, H: Handler<'de>> Visitor<'de> for Any<H> {
    type Value = H::Output;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<H::Output, E> {
        Ok(self.handler.other(Value::Null))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<H::Output, E> {
        Ok(self.handler.other(Value::Bool(truth)))
    }

    fn visit_i64<E>(self, number: i64) -> Result<H::Output, E> {
        Ok(self.handler.other(Value::Integer(number)))
    }

    #[inline]
    fn visit_u64<E>(self, number: u64) -> Result<H::Output, E> {
        let value = i64::try_from(number).map_or(Value::Float(number as f64), Value::Integer);
        Ok(self.handler.other(value))
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<H::Output, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<H::Output, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<H::Output, E> {
        Ok(self.handler.other(Value::Float(number)))
    }

    #[inline]
    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<H::Output, E> {
        Ok(self.handler.other(Value::Text(Cow::Borrowed(text))))
    }

    fn visit_str<E>(self, text: &str) -> Result<H::Output, E> {
        Ok(self.handler.other(Value::Text(text.to_owned().into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<H::Output, A::Error> {
        let depth = self.inner_depth()?;
        self.handler.list(items, depth)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<H::Output, A::Error> {
        let depth = self.inner_depth()?;
        self.handler.record(fields, depth)
    }
}

/// Parses a record's key, borrowing it where it can.
pub(super) struct Key;

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Cow<'de, str>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Key {
    type Value = Cow<'de, str>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a key")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(Cow::Borrowed(key))
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        Ok(key.to_owned().into())
    }
}
