//! Tables in the puzzle's pipe style.

use std::borrow::Cow;
use std::io::{self, Write};

use comfy_table::Table;
use comfy_table::presets::ASCII_MARKDOWN;
use unicode_width::UnicodeWidthStr;

use super::columns::{HEADINGS, WALKTHROUGH_HEADINGS, cells, walkthrough_rows};
use crate::problem::Route;
use crate::text::{escaped, is_hazardous};

/// comfy-table holds about a kilobyte a row, so longer tables are streamed in the same layout.
const MOST_ROWS_HELD: usize = 2_000;
/// A wider cell sticks out, so that one long name does not pad every row.
const WIDEST_COLUMN: usize = 120;

pub(super) fn write(out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
    match route.is_walkthrough() {
        true => write_rows(out, WALKTHROUGH_HEADINGS, walkthrough_rows(route, "None")),
        false => write_rows(out, HEADINGS, route.steps().map(|step| cells(&step, "None"))),
    }
}

/// Writes any table in flat memory, going over `rows` twice. Cells are escaped here.
pub(crate) fn write_rows<'a, const COLUMNS: usize>(
    out: &mut impl Write,
    headings: [&'a str; COLUMNS],
    rows: impl Iterator<Item = [Cow<'a, str>; COLUMNS]> + Clone,
) -> io::Result<()> {
    let rows = rows.map(|row| row.map(escape_cell));
    let (mut count, mut widths) = (0, headings.map(width));
    for row in rows.clone() {
        count += 1;
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = width(&cell).max(*widest);
        }
    }
    if count > MOST_ROWS_HELD || widths.iter().any(|&width| width > WIDEST_COLUMN) {
        return stream(out, widths.map(|width| width.min(WIDEST_COLUMN)), headings, rows);
    }
    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN).set_header(headings).add_rows(rows);
    writeln!(out, "{table}")
}

fn escape_cell(cell: Cow<'_, str>) -> Cow<'_, str> {
    match escaped(&cell, |c| c == '|' || c == '\\' || is_hazardous(c)) {
        Cow::Owned(shown) => Cow::Owned(shown),
        Cow::Borrowed(_) => cell,
    }
}

fn width(cell: &str) -> usize {
    if cell.is_ascii() { cell.len() } else { cell.width() }
}

fn stream<'a, const COLUMNS: usize>(
    out: &mut impl Write,
    widths: [usize; COLUMNS],
    headings: [&'a str; COLUMNS],
    rows: impl Iterator<Item = [Cow<'a, str>; COLUMNS]>,
) -> io::Result<()> {
    write_row(out, widths, headings.map(Cow::Borrowed))?;
    for width in widths {
        write!(out, "|{}", "-".repeat(width + 2))?;
    }
    out.write_all(b"|\n")?;
    rows.into_iter().try_for_each(|row| write_row(out, widths, row))
}

fn write_row<const COLUMNS: usize>(
    out: &mut impl Write,
    widths: [usize; COLUMNS],
    row: [Cow<'_, str>; COLUMNS],
) -> io::Result<()> {
    const SPACES: [u8; WIDEST_COLUMN + 1] = [b' '; WIDEST_COLUMN + 1];
    for (column_width, cell) in widths.into_iter().zip(row) {
        out.write_all(b"| ")?;
        out.write_all(cell.as_bytes())?;
        out.write_all(&SPACES[..=column_width.saturating_sub(width(&cell))])?;
    }
    out.write_all(b"|\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(cells: &[&str], times: usize) -> String {
        let rows = cells.iter().cycle().take(times * cells.len());
        let mut out = Vec::new();
        write_rows(&mut out, ["A", "B"], rows.map(|&cell| [cell.into(), "x".into()])).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_streamed_table_is_laid_out_like_a_held_one() {
        let cells = ["台所", "a|b\n", "", "cafe\u{301}", " 🗝️ "];
        assert!(table(&cells, MOST_ROWS_HELD).starts_with(&table(&cells, 1)));
    }

    #[test]
    fn one_very_long_cell_does_not_widen_every_row() {
        let text = table(&[&"x".repeat(100_000), "short"], 1);
        assert_eq!(text.lines().last().unwrap().len(), WIDEST_COLUMN + 8);
    }
}
