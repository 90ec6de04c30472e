//! A route as JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::json::write_json;
use crate::map::RoomId;
use crate::problem::Route;

pub(super) fn write(out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
    write_json(out, &RouteJson::of(route))
}

/// All that is said of a route besides its steps.
#[derive(Serialize)]
pub(super) struct Totals<'m> {
    moves: usize,
    cost: u64,
    optimal: bool,
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_objects: Option<Vec<&'m str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_rooms: Option<Vec<RoomId<'m>>>,
}

impl<'m> Totals<'m> {
    pub(super) fn of(route: &Route<'m>) -> Self {
        let has_skipped = !route.skipped().is_empty();
        Self {
            moves: route.moves(),
            cost: route.cost(),
            optimal: route.is_optimal(),
            lower_bound: route.lower_bound(),
            skipped_objects: has_skipped.then(|| route.skipped_objects().collect()),
            skipped_rooms: has_skipped.then(|| route.skipped_rooms().collect()),
        }
    }
}

/// Serializes a route without holding its steps.
#[derive(Serialize)]
pub(super) struct RouteJson<'m> {
    #[serde(flatten)]
    totals: Totals<'m>,
    #[serde(rename = "steps", serialize_with = "steps")]
    route: &'m Route<'m>,
}

impl<'m> RouteJson<'m> {
    pub(super) fn of(route: &'m Route<'m>) -> Self {
        Self { totals: Totals::of(route), route }
    }
}

fn steps<S: Serializer>(route: &Route<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(route.steps())
}
