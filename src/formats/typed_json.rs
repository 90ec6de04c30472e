//! Reads JSON that a program wrote into types that spell out its shape.

use serde::de::DeserializeOwned;

use super::ReadError;
use super::detect::Format;

/// Parses a text that is known to be JSON or JSON5, and to nest within the limit.
pub(super) fn parse<T: DeserializeOwned>(text: &str, format: Format) -> Result<T, ReadError> {
    let (cause, offset) = match serde_json::from_str(text) {
        Ok(document) => return Ok(document),
        Err(error) if error.is_data() => (error.to_string(), Some(offset_of(text, &error))),
        Err(_) => match json5::from_str(text) {
            Ok(document) => return Ok(document),
            Err(error) => (error.to_string(), None),
        },
    };
    Err(match offset {
        Some(offset) => {
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |it| it.0);
            ReadError::syntax(text, offset, &complaint(format, cause))
        }
        None => ReadError::Faulty {
            first: complaint(format, &cause),
            others: 0,
        },
    })
}

fn complaint(format: Format, cause: &str) -> String {
    let cause = cause.replace("expected i64", "expected a whole number");
    let cause = cause.replace("expected f64", "expected a number");
    format!("not a valid {format} map: {cause}")
}

/// The start of the field at which the parser stopped.
fn offset_of(text: &str, error: &serde_json::Error) -> usize {
    let earlier_lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let stop = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let before = &text[..text.floor_char_boundary(stop)];
    let field = before.rsplit([',', '{', '\n']).next().unwrap_or_default();
    before.len() - field.trim_start().len()
}
