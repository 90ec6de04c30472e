//! The choice of a format.

use std::io::{self, Write};

use super::{commands, csv, json, moves, story, table};
use crate::problem::Route;

/// The ways to print a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Moves,
    Commands,
    Story,
    Json,
}

/// Writes a route in flat memory.
pub(crate) fn write_route(
    out: &mut impl Write,
    route: &Route<'_>,
    format: Format,
) -> io::Result<()> {
    match format {
        Format::Table => table::write(out, route),
        Format::Csv => csv::write(out, route),
        Format::Moves => moves::write(out, route),
        Format::Commands => commands::write(out, route),
        Format::Story => story::write(out, route),
        Format::Json => json::write(out, route),
    }
}

/// Writes a route as one line of JSON. Any other format is given as its `text`.
pub(crate) fn write_route_line(
    out: &mut impl Write,
    route: &Route<'_>,
    format: Format,
) -> io::Result<()> {
    if format == Format::Json {
        return json::write_on_one_line(out, route);
    }
    let mut text = Vec::new();
    write_route(&mut text, route, format)?;
    let text = str::from_utf8(&text).map_err(io::Error::other)?;
    let left_out = if format == Format::Moves { route.actions().len() } else { 0 };
    json::write_with_text(out, route, text.trim_end_matches('\n'), left_out)
}

/// The ways to print what a tool found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ReportFormat {
    #[default]
    Text,
    Json,
}
