//! A route to something to read or paste, one file a format.

mod columns;
mod commands;
mod csv;
mod format;
mod json;
mod moves;
mod story;
mod table;

pub(crate) use columns::JUMP;
pub(crate) use format::{Format, ReportFormat, write_route, write_route_line};
pub(crate) use moves::moves_by_command;
pub(crate) use table::write_rows;
