//! Takes any JSON value from either parser, so that a wrong type is our finding, with its room
//! and field, and not the end of the parse.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::tape::{Tape, Token};
use crate::formats::MAX_DEPTH;

/// What to do with each shape of value. By default all are passed over. `depth` is that of the
/// items inside.
pub(super) trait Handler<'de>: Sized {
    /// Where to keep a value that is neither a list nor a record.
    fn tape(&mut self) -> Option<&mut Tape<'de>> {
        None
    }

    fn list<A: SeqAccess<'de>>(self, mut items: A, depth: usize) -> Result<(), A::Error> {
        while items.next_element_seed(Any::new(Skip, depth))?.is_some() {}
        Ok(())
    }

    fn record<A: MapAccess<'de>>(self, mut fields: A, depth: usize) -> Result<(), A::Error> {
        while fields.next_entry_seed(Any::new(Skip, depth), Any::new(Skip, depth))?.is_some() {}
        Ok(())
    }
}

/// Passes over a value.
pub(super) struct Skip;

impl Handler<'_> for Skip {}

impl<'de> Deserialize<'de> for Skip {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        Any::new(Self, 0).deserialize(parser).map(|()| Self)
    }
}

/// Keeps a value whole.
impl<'de> Handler<'de> for &mut Tape<'de> {
    #[inline]
    fn tape(&mut self) -> Option<&mut Tape<'de>> {
        Some(self)
    }

    #[inline]
    fn list<A: SeqAccess<'de>>(self, mut items: A, depth: usize) -> Result<(), A::Error> {
        let place = self.open();
        while items.next_element_seed(Any::new(&mut *self, depth))?.is_some() {}
        self.close(place, Token::List);
        Ok(())
    }

    #[inline]
    fn record<A: MapAccess<'de>>(self, mut fields: A, depth: usize) -> Result<(), A::Error> {
        let place = self.open();
        while fields.next_key_seed(Any::new(&mut *self, depth))?.is_some() {
            fields.next_value_seed(Any::new(&mut *self, depth))?;
        }
        self.close(place, Token::Record);
        Ok(())
    }
}

/// Keeps the opening of a value that is not read, which can be of any size.
pub(super) struct Sample<'t, 'de> {
    tape: &'t mut Tape<'de>,
    /// The tape's length at which the rest is passed over.
    full: usize,
}

impl<'t, 'de> Sample<'t, 'de> {
    const TOKENS: usize = 128;

    pub(super) fn new(tape: &'t mut Tape<'de>) -> Self {
        Self { full: tape.len() + Self::TOKENS, tape }
    }

    /// An item gets half of what is left, so that a long one does not hide the next.
    fn item(&mut self, depth: usize) -> Any<Sample<'_, 'de>> {
        Any::new(Sample { full: self.full.midpoint(self.tape.len()), tape: self.tape }, depth)
    }
}

impl<'de> Handler<'de> for Sample<'_, 'de> {
    fn tape(&mut self) -> Option<&mut Tape<'de>> {
        Some(self.tape)
    }

    fn list<A: SeqAccess<'de>>(mut self, mut items: A, depth: usize) -> Result<(), A::Error> {
        let (place, mut has_more) = (self.tape.open(), true);
        while has_more && self.tape.len() < self.full {
            has_more = items.next_element_seed(self.item(depth))?.is_some();
        }
        self.tape.close(place, Token::List);
        if has_more { Skip.list(items, depth) } else { Ok(()) }
    }

    fn record<A: MapAccess<'de>>(mut self, mut fields: A, depth: usize) -> Result<(), A::Error> {
        let (place, mut has_more) = (self.tape.open(), true);
        while has_more && self.tape.len() < self.full {
            has_more = fields.next_key_seed(self.item(depth))?.is_some();
            if has_more {
                fields.next_value_seed(self.item(depth))?;
            }
        }
        self.tape.close(place, Token::Record);
        if has_more { Skip.record(fields, depth) } else { Ok(()) }
    }
}

/// Parses one value of any shape for a [`Handler`], and keeps nesting within [`MAX_DEPTH`].
pub(super) struct Any<H> {
    handler: H,
    depth: usize,
}

impl<'de, H: Handler<'de>> Any<H> {
    pub(super) fn new(handler: H, depth: usize) -> Self {
        Self { handler, depth }
    }

    #[inline]
    fn keep<E>(mut self, token: Token<'de>) -> Result<(), E> {
        if let Some(tape) = self.handler.tape() {
            tape.push(token);
        }
        Ok(())
    }

    #[inline]
    fn inner_depth<E: de::Error>(&self) -> Result<usize, E> {
        if self.depth >= MAX_DEPTH {
            return Err(E::custom(format_args!("nested past the limit of {MAX_DEPTH} levels")));
        }
        Ok(self.depth + 1)
    }
}

impl<'de, H: Handler<'de>> DeserializeSeed<'de> for Any<H> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de, H: Handler<'de>> Visitor<'de> for Any<H> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.keep(Token::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<(), E> {
        self.keep(Token::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.keep(Token::Integer(number))
    }

    #[inline]
    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.keep(
            i64::try_from(number).map_or_else(|_| Token::Float(number as f64), Token::Integer),
        )
    }

    fn visit_i128<E>(self, number: i128) -> Result<(), E> {
        self.keep(Token::Float(number as f64))
    }

    fn visit_u128<E>(self, number: u128) -> Result<(), E> {
        self.keep(Token::Float(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.keep(Token::Float(number))
    }

    #[inline]
    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<(), E> {
        self.keep(Token::Text(text))
    }

    fn visit_str<E>(mut self, text: &str) -> Result<(), E> {
        if let Some(tape) = self.handler.tape() {
            tape.push_copy(text);
        }
        Ok(())
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        let depth = self.inner_depth()?;
        self.handler.list(items, depth)
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        let depth = self.inner_depth()?;
        self.handler.record(fields, depth)
    }
}
