//! A route as JSON.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::formats::json_text::write_json;
use crate::route::Route;

pub(super) fn write(out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
    write_json(out, &RouteJson(route))
}

/// Serializes a route without holding its steps.
pub(crate) struct RouteJson<'r>(pub(crate) &'r Route<'r>);

impl Serialize for RouteJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let route = self.0;
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("moves", &route.moves())?;
        record.serialize_entry("cost", &route.cost())?;
        record.serialize_entry("optimal", &route.is_optimal())?;
        record.serialize_entry("lower_bound", &route.lower_bound())?;
        if !route.skipped().is_empty() {
            record.serialize_entry("skipped_objects", &Items(route.skipped_objects()))?;
            record.serialize_entry("skipped_rooms", &Items(route.skipped_rooms()))?;
        }
        record.serialize_entry("steps", &Items(route.steps()))?;
        record.end()
    }
}

struct Items<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Items<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
