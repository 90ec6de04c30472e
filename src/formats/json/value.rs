//! The values of a map's fields, taken as loosely as people write them.

use std::borrow::Cow;
use std::fmt;

use crate::json::Scalar;
use crate::map::RoomId;
use crate::text::excerpt;

/// A small piece of the document, borrowing its text where it can.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Value<'a> {
    #[default]
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Record(Vec<(Cow<'a, str>, Value<'a>)>),
}

impl<'a> Value<'a> {
    /// Whether this stands for "nothing here": `null`, or blank text.
    #[inline]
    pub(super) fn is_absent(&self) -> bool {
        match self {
            Self::Text(text) => text.trim_start().is_empty(),
            value => matches!(value, Self::Null),
        }
    }

    #[inline]
    pub(super) fn scalar(&self) -> Scalar<'_> {
        match self {
            Self::Integer(number) => Scalar::Integer((*number).into()),
            Self::Float(number) => Scalar::of_float(*number),
            Self::Text(text) => Scalar::Text(text),
            _ => Scalar::Other,
        }
    }

    /// A whole number or a word. An id keeps its type, so text is never taken for a number here.
    #[inline]
    pub(super) fn id(&self) -> Option<RoomId<'_>> {
        match self.scalar() {
            Scalar::Text(word) => Some(word.trim()).filter(|it| !it.is_empty()).map(RoomId::Word),
            other => other.whole().map(RoomId::Number),
        }
    }

    #[inline]
    pub(super) fn text(&self) -> Option<Cow<'_, str>> {
        self.scalar().text()
    }

    /// A record's field, whatever the letter case of its key, unless it is absent.
    pub(super) fn get(&self, name: &str) -> Option<&Self> {
        let Self::Record(fields) = self else {
            return None;
        };
        let field = fields.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name));
        field.map(|(_, value)| value).filter(|it| !it.is_absent())
    }

    /// The items of a list. Some tools write a list of one as just that item.
    pub(super) fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            item => std::slice::from_ref(item),
        }
    }
}

/// The value as a message shows it.
impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => formatter.write_str("null"),
            Self::Bool(truth) => truth.fmt(formatter),
            Self::Integer(number) => number.fmt(formatter),
            Self::Float(number) => match self.scalar() {
                Scalar::Integer(whole) => whole.fmt(formatter),
                _ => write!(formatter, "{number:?}"),
            },
            Self::Text(text) => write!(formatter, "\"{}\"", excerpt(text)),
            Self::List(_) => formatter.write_str("a list"),
            Self::Record(fields) => match fields.first() {
                Some((key, _)) => write!(formatter, "{{\"{}\": ...}}", excerpt(key)),
                None => formatter.write_str("{}"),
            },
        }
    }
}
