//! How a JSON value is taken where text or a number is wanted.
//!
//! Spreadsheets, data frames and people write 2 as `2.0` or `"2"`, and every reader takes all
//! three.

use std::borrow::Cow;

use serde_json::Value;

/// From about here on, a float no longer holds every whole number.
const LARGEST_EXACT_FLOAT: f64 = 9e15;

/// A value, as far as it can stand for text or a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scalar<'a> {
    Integer(i128),
    Float(f64),
    Text(&'a str),
    /// Null, true, false, a list or a record.
    Other,
}

impl<'a> Scalar<'a> {
    /// An integer if the float is exactly one.
    #[inline]
    pub(crate) fn of_float(number: f64) -> Self {
        match number.fract() == 0.0 && number.abs() < LARGEST_EXACT_FLOAT {
            true => Self::Integer(number as i128),
            false => Self::Float(number),
        }
    }

    /// Text, or a number as text.
    #[inline(always)]
    pub(crate) fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Text(text) => Some(text.into()),
            other => other.digits().map(Cow::Owned),
        }
    }

    fn digits(self) -> Option<String> {
        match self {
            Self::Integer(number) => Some(number.to_string()),
            Self::Float(number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// A finite number, or text that is one.
    #[inline]
    pub(crate) fn number(self) -> Option<f64> {
        match self.parsed() {
            Self::Integer(number) => Some(number as f64),
            Self::Float(number) => Some(number).filter(|it| it.is_finite()),
            _ => None,
        }
    }

    /// A whole number that fits a `T`, or text that is one.
    #[inline]
    pub(crate) fn whole<T: TryFrom<i128>>(self) -> Option<T> {
        match self.parsed() {
            Self::Integer(number) => number.try_into().ok(),
            _ => None,
        }
    }

    #[inline]
    fn parsed(self) -> Self {
        let Self::Text(text) = self else { return self };
        let number = text.trim().parse().map(Self::Integer);
        number.or_else(|_| text.trim().parse().map(Self::of_float)).unwrap_or(Self::Other)
    }
}

impl<'a> From<&'a Value> for Scalar<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::String(text) => Self::Text(text),
            Value::Number(number) => (number.as_i128().map(Self::Integer))
                .or(number.as_f64().map(Self::of_float))
                .unwrap_or(Self::Other),
            _ => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn two_is_two_however_it_is_written() {
        for value in [json!(2), json!(2.0), json!("2"), json!(" 2.0 "), json!("2e0")] {
            let scalar = Scalar::from(&value);
            assert_eq!((scalar.whole(), scalar.number()), (Some(2), Some(2.0)), "{value}");
        }
        assert_eq!(Scalar::from(&json!(2.0)).text().unwrap(), "2");
    }

    #[test]
    fn nothing_is_rounded_or_wrapped_into_a_whole_number() {
        for value in [json!(2.5), json!(1e16), json!(-1), json!("two"), json!(true), json!([2])] {
            assert_eq!(Scalar::from(&value).whole::<u64>(), None, "{value}");
        }
        assert_eq!(Scalar::from(&json!(u64::MAX)).text().unwrap(), "18446744073709551615");
        assert_eq!(Scalar::Text("inf").number(), None);
    }
}
