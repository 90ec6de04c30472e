//! A route as JSON: a record with `steps`, or a bare list of steps or of ids.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::columns::Column;
use super::{RouteFileError, Row, Totals};
use crate::formats::ReadError;
use crate::formats::json::is_json5;
use crate::json::{Scalar, complaint};
use crate::text::excerpt;

/// Each step may have new keys.
const MOST_NAMED: usize = 100;

pub(super) fn read(text: &str, take: &mut dyn FnMut(Row<'_>)) -> Result<Totals, RouteFileError> {
    // What Python or Node prints is JSON5. Strict JSON's errors are the clearer.
    if serde_json::from_str::<IgnoredAny>(text).is_err()
        && let Some(value) = lenient(text)
    {
        let totals = value.deserialize_any(Document(take));
        return totals.map_err(|error| {
            RouteFileError::Syntax(ReadError::syntax(text, 0, &error.to_string()))
        });
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    let totals = parser.deserialize_any(Document(take));
    let totals = totals.and_then(|totals| parser.end().map(|()| totals));
    totals.map_err(|error| RouteFileError::Syntax(placed(text, &error)))
}

pub(super) fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok() || lenient(text).is_some()
}

fn lenient(text: &str) -> Option<Value> {
    is_json5(text).then(|| json5::from_str(text).ok())?
}

fn placed(text: &str, error: &serde_json::Error) -> ReadError {
    let (cause, stop) = complaint(text, error);
    let offset = stop.saturating_sub(1);
    match error.is_data() {
        true => ReadError::syntax(text, offset, &cause),
        false => ReadError::syntax(text, offset, &format!("not valid JSON: {cause}")),
    }
}

struct Document<'t>(&'t mut dyn FnMut(Row<'_>));

impl<'de> Visitor<'de> for Document<'_> {
    type Value = Totals;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a route")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, steps: A) -> Result<Totals, A::Error> {
        let mut totals = Totals::default();
        Steps(self.0, &mut totals).visit_seq(steps).map(|()| totals)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Totals, A::Error> {
        let (mut totals, mut has_steps) = (Totals::default(), false);
        let mut listed_moves = None;
        while let Some(key) = fields.next_key::<String>()? {
            match key.trim().to_ascii_lowercase().as_str() {
                "steps" | "route" | "path" | "directions" if !has_steps => {
                    fields.next_value_seed(Steps(self.0, &mut totals))?;
                    has_steps = true;
                }
                "moves" => match fields.next_value()? {
                    list @ Value::Array(_) => listed_moves = Some(list),
                    count => totals.moves = claim(&count),
                },
                "cost" => totals.cost = claim(&fields.next_value()?),
                "lower_bound" => totals.lower_bound = claim(&fields.next_value()?),
                "optimal" => totals.is_optimal = fields.next_value::<Value>()? == true,
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        match listed_moves {
            _ if has_steps => {}
            Some(list) => {
                Steps(self.0, &mut totals).deserialize(list).map_err(de::Error::custom)?
            }
            None => return Err(de::Error::custom("a route needs a list of \"steps\"")),
        }
        Ok(totals)
    }
}

struct Steps<'t>(&'t mut dyn FnMut(Row<'_>), &'t mut Totals);

impl<'de> DeserializeSeed<'de> for Steps<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Steps<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of steps")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut steps: A) -> Result<(), A::Error> {
        while let Some(step) = steps.next_element::<Value>()? {
            let row = row(&step, self.1).ok_or_else(|| {
                let found = excerpt(&step.to_string());
                de::Error::custom(format_args!("a step needs a room \"id\": {found}"))
            })?;
            self.0(row);
        }
        Ok(())
    }
}

fn row<'v>(step: &'v Value, totals: &mut Totals) -> Option<Row<'v>> {
    let mut row = Row::default();
    match step {
        Value::Object(fields) => {
            for (key, value) in fields {
                match Column::titled(key) {
                    Some(Column::Actions) => row.actions = Some(actions(value).into()),
                    Some(column) => column.fill(&mut row, cell(value)),
                    None if totals.unchecked.len() < MOST_NAMED => {
                        totals.unchecked.insert(excerpt(key));
                    }
                    None => {}
                }
            }
            if row.id.is_empty() {
                row.id = row.name.take()?;
            }
        }
        Value::Array(_) => return None,
        id => row.id = cell(id),
    }
    (!row.id.is_empty()).then_some(row)
}

/// A value as a table would show it. The parser has already bounded its depth.
fn cell(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(",").into(),
        Value::Object(fields) if fields.contains_key("name") => cell(&fields["name"]),
        other => Scalar::from(other).text().unwrap_or_else(|| other.to_string().into()),
    }
}

/// Actions as a table would show them, each with its number: `take Key#2;open grate#1`.
fn actions(value: &Value) -> String {
    let action = |value: &Value| {
        let Value::Object(fields) = value else { return cell(value).into_owned() };
        let field = |key| fields.get(key).map(cell).unwrap_or_default();
        let [kind, name, number] = ["kind", "name", "number"].map(field);
        let verb = if kind.eq_ignore_ascii_case("task") { "" } else { &kind };
        let mark = if number.is_empty() { "" } else { "#" };
        format!("{verb} {name}{mark}{number}")
    };
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().map(action).collect::<Vec<_>>().join(";")
}

/// A total that the route claims. One too large to be exact is still a claim, and a false one.
fn claim(value: &Value) -> Option<u64> {
    let scalar = Scalar::from(value);
    scalar
        .whole()
        .or(scalar.number().filter(|it| it.fract() == 0.0 && *it > 0.0).map(|it| it as u64))
}
