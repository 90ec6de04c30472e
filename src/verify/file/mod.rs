//! Reads a route that any program wrote, a step at a time, without judging it.

mod columns;
mod json;
mod lists;
mod table;
mod wrapping;

use std::borrow::Cow;

use thiserror::Error;

use crate::formats::ReadError;
use crate::map::Map;
use columns::Heading;
pub(crate) use lists::{Separator, moves};
pub(crate) use wrapping::route_text;

/// One room of a route, in the file's own words.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Row<'a> {
    pub(crate) line: Option<usize>,
    pub(crate) id: Cow<'a, str>,
    pub(crate) name: Option<Cow<'a, str>>,
    pub(crate) direction: Option<Cow<'a, str>>,
    /// Names joined by commas, if the layout has a place for them.
    pub(crate) collected: Option<Cow<'a, str>>,
}

/// What a file says of its whole route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub(crate) moves: Option<u64>,
    pub(crate) cost: Option<u64>,
    pub(crate) is_optimal: bool,
    pub(crate) lower_bound: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum RouteFileError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "this is not a route: expected a table with an ID column, CSV, JSON, moves such as `north;west` or a list of room ids, not `{0}`"
    )]
    NotARoute(String),
    #[error("the route has no steps, not even its start")]
    NoSteps,
    #[error("line {0}: the row has no room id")]
    NoId(usize),
    #[error("line {0}: the row has more cells than the heading")]
    TooManyCells(usize),
    #[error(transparent)]
    Syntax(ReadError),
}

/// A way to read a text as a route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Rooms(RoomLayout),
    /// Doors alone, for [`moves`].
    Moves(Separator),
}

/// A layout that names each room entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RoomLayout {
    Json,
    Table(Heading),
    List(Separator),
}

/// The likeliest layout of a text, if any. Ids and commands can be any text, so it is a guess.
pub(crate) fn likeliest_layout(text: &str, map: &Map) -> Option<Layout> {
    if text.trim_start().starts_with(['{', '[']) {
        return Some(Layout::Rooms(RoomLayout::Json));
    }
    match Heading::find(text, map) {
        Some(heading) => Some(Layout::Rooms(RoomLayout::Table(heading))),
        None => lists::likeliest_layout(text, map),
    }
}

impl RoomLayout {
    /// Hands each row to `take`, in flat memory. The map tells where an unmarked cell ends.
    pub(crate) fn read(
        &self,
        text: &str,
        map: &Map,
        mut take: impl FnMut(Row<'_>),
    ) -> Result<Totals, RouteFileError> {
        let (mut totals, mut has_steps) = (Totals::default(), false);
        let mut take = |row: Row<'_>| {
            has_steps = true;
            take(row);
        };
        match self {
            Self::Json => totals = json::read(text, &mut take)?,
            Self::Table(heading) => table::read(text, heading, map, &mut take)?,
            Self::List(separator) => lists::rooms(text, *separator).for_each(take),
        }
        has_steps.then_some(totals).ok_or(RouteFileError::NoSteps)
    }
}
