//! Reads JSON that a program wrote into types that spell out its shape.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::ReadError;
use super::source::Source;
use crate::json::{Scalar, complaint};
use crate::map::FaultKind;
use crate::text::excerpt;

/// A number, also as the text of one.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Number(pub(super) f64);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let number = Scalar::from(&value).number().map(Self);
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
        let whole = Scalar::from(&value).whole();
        let not_whole = || format!("{} is not a whole number", excerpt(&value.to_string()));
        whole.map(Self).ok_or_else(not_whole)
    }
}

/// Whether a file is a JSON record with a value under one of these keys.
pub(super) fn has_key(source: &Source<'_>, keys: &[&str]) -> bool {
    let fields = || parse::<HashMap<String, Option<IgnoredAny>>>(source.text(), "JSON");
    let has_value = |(key, value): (String, Option<_>)| value.is_some() && keys.contains(&&*key);
    source.may_be_json() && fields().is_ok_and(|fields| fields.into_iter().any(has_value))
}

/// Parses a text that is known to be JSON or JSON5, and to nest within the limit.
pub(super) fn parse<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, ReadError> {
    match serde_json::from_str(text) {
        Err(error) if error.is_data() => {
            let (cause, stop) = complaint(text, &error);
            Err(ReadError::syntax(text, field_start(text, stop), &invalid(format, &cause)))
        }
        strict => strict.or_else(|_| json5::from_str(text)).map_err(|error| ReadError::Faulty {
            kind: FaultKind::BadValue,
            line: None,
            first: invalid(format, &error.to_string()),
            others: 0,
        }),
    }
}

fn invalid(format: &str, cause: &str) -> String {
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
