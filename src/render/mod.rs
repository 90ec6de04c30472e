//! A result to something to read, one file a format.

pub(crate) mod audit;
mod csv;
pub(crate) mod draw;
mod json;
pub(crate) mod json_lines;
mod moves;
mod plain;
mod story;
mod table;
pub(crate) mod verdict;

use std::borrow::Cow;
use std::io::{self, Write};

pub(crate) use moves::moves_by_command;
pub(crate) use plain::plain;
pub(crate) use table::write_rows;

use crate::route::{Route, Step};

const HEADINGS: [&str; 3] = ["ID", "Room", "Object collected"];

/// The ways to print a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// A row for each room entered
    #[default]
    Table,
    /// The table, for a spreadsheet
    Csv,
    /// The doors alone: south;north;west
    Moves,
    /// Plain sentences
    Story,
    /// Everything, for a program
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
        Format::Story => story::write(out, route),
        Format::Json => json::write(out, route),
    }
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A step's cells under [`HEADINGS`].
fn cells<'m>(step: &Step<'m>, nothing: &'m str) -> [Cow<'m, str>; 3] {
    let collected = match step.collected[..] {
        [] => nothing.into(),
        _ => step.collected.join(", ").into(),
    };
    [step.id.to_string().into(), step.room.into(), collected]
}
