//! Reads a route that any program wrote, a step at a time, without judging it.

mod aligned;
mod bars;
mod cells;
mod columns;
mod json;
mod layout;
mod lists;
mod row;
mod table;
mod wrapping;

pub(crate) use cells::{Shape, bare, direction_in, means_nothing};
pub(crate) use layout::{Layout, RoomLayout, likeliest_layout, moves_in_json};
pub(crate) use lists::{Separator, moves};
pub(crate) use row::{RouteFileError, Row, Totals};
pub(crate) use wrapping::route_text;
