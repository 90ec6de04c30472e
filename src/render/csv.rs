//! The table's columns as CSV that a spreadsheet opens as text.

use std::borrow::Cow;
use std::io::{self, Write};

use super::columns::{HEADINGS, WALKTHROUGH_HEADINGS, cells, walkthrough_rows};
use crate::map::RoomId;
use crate::problem::Route;
use crate::text::{escaped, is_hazardous};

pub(super) fn write(out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
    if route.is_walkthrough() {
        let ids = route.rooms().map(|room| route.map().id(room));
        return write_rows(out, WALKTHROUGH_HEADINGS, ids.zip(walkthrough_rows(route, "")));
    }
    write_rows(out, HEADINGS, route.steps().map(|step| (step.id, cells(&step, ""))))
}

/// Each row comes with the id that its first cell shows.
fn write_rows<'a, const COLUMNS: usize>(
    out: &mut impl Write,
    headings: [&str; COLUMNS],
    rows: impl Iterator<Item = (RoomId<'a>, [Cow<'a, str>; COLUMNS])>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(headings).map_err(cause)?;
    for (id, cells) in rows {
        let record: [Cow<'_, str>; COLUMNS] = std::array::from_fn(|column| match (column, id) {
            (0, RoomId::Number(_)) => cells[0].as_ref().into(),
            _ => inert(&cells[column]),
        });
        writer.write_record(record.iter().map(|cell| cell.as_bytes())).map_err(cause)?;
    }
    writer.flush()
}

/// The csv crate's own conversion would hide that a pipe has closed.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
fn inert(cell: &str) -> Cow<'_, str> {
    let cell = escaped(cell, |c| c != '\n' && is_hazardous(c));
    if cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        return format!("'{cell}").into();
    }
    cell
}
