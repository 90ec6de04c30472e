//! Reads JSON that a program wrote into types that spell out its shape.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::ReadError;
use super::detect::Format;
use crate::json::complaint;
use crate::text::excerpt;

/// A number, also as the text of one.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Number(pub(super) f64);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = number_in(&value).map(Self);
        number.ok_or_else(|| format!("{} is not a number", excerpt(&value.to_string())))
    }
}

/// A whole number, also as `2.0` or `"2"`, which other tools leave behind in a file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Whole(pub(super) i64);

impl TryFrom<Value> for Whole {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < 9e15;
        let whole = (value.as_i64()).or_else(|| Some(number_in(&value).filter(is_exact)? as i64));
        let not_whole = || format!("{} is not a whole number", excerpt(&value.to_string()));
        whole.map(Self).ok_or_else(not_whole)
    }
}

fn number_in(value: &Value) -> Option<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.is_finite())
}

/// Parses a text that is known to be JSON or JSON5, and to nest within the limit.
pub(super) fn parse<T: DeserializeOwned>(text: &str, format: Format) -> Result<T, ReadError> {
    match serde_json::from_str(text) {
        Err(error) if error.is_data() => {
            let (cause, stop) = complaint(text, &error);
            Err(ReadError::syntax(text, field_start(text, stop), &invalid(format, &cause)))
        }
        strict => strict.or_else(|_| json5::from_str(text)).map_err(|error| ReadError::Faulty {
            first: invalid(format, &error.to_string()),
            others: 0,
        }),
    }
}

fn invalid(format: Format, cause: &str) -> String {
    format!("not a valid {format} map: {cause}")
}

/// The start of the field at which the parser stopped.
fn field_start(text: &str, stop: usize) -> usize {
    // The parser may already have passed what closes the field.
    let before = text[..text.floor_char_boundary(stop)]
        .trim_end_matches(|c: char| c.is_whitespace() || ",{}[]".contains(c));
    let field = before.rsplit([',', '{', '\n', '\r']).next().unwrap_or_default();
    before.len() - field.trim_start().len()
}
