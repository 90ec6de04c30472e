//! The table's columns as CSV that a spreadsheet opens as text.

use std::borrow::Cow;
use std::io::{self, Write};

use super::columns::{HEADINGS, cells};
use crate::map::RoomId;
use crate::problem::Route;
use crate::text::{escaped, is_hazardous};

pub(super) fn write(out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(HEADINGS).map_err(cause)?;
    for step in route.steps() {
        let [id, room, collected] = cells(&step, "");
        let id = match step.id {
            RoomId::Number(_) => id.as_ref().into(),
            RoomId::Word(word) => inert(word),
        };
        let record = [id, inert(&room), inert(&collected)];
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
