//! The rows of a table, whether bars, a delimiter or spaces part its cells.

use std::borrow::Cow;

use super::aligned::{Classic, Line, cells_under};
use super::bars::{BARS, barred_cells};
use super::cells::Shape;
use super::columns::{Column, Heading, Style};
use super::{RouteFileError, Row};
use crate::map::{Map, RoomId};
use crate::text::{LineCounter, lines};

pub(super) fn read(
    text: &str,
    heading: &Heading,
    map: &Map,
    take: &mut impl FnMut(Row<'_>),
) -> Result<(), RouteFileError> {
    let body = lines(text).zip(1..).skip(heading.line);
    match &heading.style {
        Style::Bars => {
            for (text, line) in body.filter(|(text, _)| text.contains(BARS) && !is_rule(text)) {
                heading.take_row(line, barred_cells(text), take)?;
            }
        }
        Style::Delimited(mark) => read_delimited(text, heading, *mark, map, take)?,
        Style::Gapped(titles) => {
            for (text, line) in body.filter(|(text, _)| !is_rule(text)) {
                let cells = cells_under(text, titles)
                    .ok_or_else(|| RouteFileError::unclear(Some(line), text))?;
                if cells.iter().filter(|it| !it.is_empty()).count() > 1
                    || !is_remark(text.trim(), map)
                {
                    heading.take_row(line, cells.into_iter().map(Cow::Borrowed), take)?;
                }
            }
        }
        Style::Classic => {
            let mut classic = Classic::new(map, heading.columns.contains(&Some(Column::Name)));
            for (text, line) in body {
                if is_rule(text) {
                    classic.pass_rule();
                    continue;
                }
                match classic.read(text.trim()) {
                    Line::Step(cells) => {
                        heading.take_row(line, cells.into_iter().map(Cow::Borrowed), take)?
                    }
                    Line::Unclear => return Err(RouteFileError::unclear(Some(line), text)),
                    Line::Remark => {}
                }
            }
        }
    }
    Ok(())
}

/// Whether a line that has no cells is a remark, such as `Total: 2` or `2 moves`, and no step.
fn is_remark(text: &str, map: &Map) -> bool {
    let is_worded = text.contains([' ', ':', '!']) && Shape::of(text) != Shape::Number;
    is_worded && !text.contains("  ") && map.room_with_id(RoomId::Word(text)).is_none()
}

impl Heading {
    fn take_row<'a>(
        &self,
        line: usize,
        cells: impl Iterator<Item = Cow<'a, str>>,
        take: &mut impl FnMut(Row<'_>),
    ) -> Result<(), RouteFileError> {
        let mut row = Row { line: Some(line), ..Row::default() };
        let mut is_blank = true;
        for (place, cell) in cells.enumerate() {
            is_blank &= cell.is_empty();
            match (self.columns.get(place), &mut row.collected) {
                (Some(Some(column)), _) => column.fill(&mut row, cell),
                (Some(None), _) => {}
                (None, _) if cell.is_empty() => {}
                // A list of objects that was not quoted runs on into further cells.
                (None, Some(names)) if self.columns.last() == Some(&Some(Column::Collected)) => {
                    names.to_mut().extend([",", &cell]);
                }
                (None, _) => return Err(RouteFileError::TooManyCells(line)),
            }
        }
        match (is_blank, row.id.is_empty()) {
            (true, _) => {}
            // A cell that lists its objects one below the other makes rows with nothing else.
            (false, true) if row.name.is_some() || row.collected.is_none() => {
                return Err(RouteFileError::NoId(line));
            }
            (false, _) => take(row),
        }
        Ok(())
    }
}

/// Whether a line is blank or only draws a border. A lone `-` could be an id.
fn is_rule(text: &str) -> bool {
    let is_drawn = |c| " \t-=+:|_`*~#".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let is_row = text.contains("| ") && !text.contains("--");
    text.chars().all(is_drawn) && !is_row
}

fn read_delimited(
    text: &str,
    heading: &Heading,
    mark: u8,
    map: &Map,
    take: &mut impl FnMut(Row<'_>),
) -> Result<(), RouteFileError> {
    let offset_of = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let body = lines(text).nth(heading.line).map_or(text.len(), offset_of);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(mark)
        .has_headers(false)
        .flexible(true)
        .from_reader(&text.as_bytes()[body..]);
    let (mut record, mut counter) = (csv::StringRecord::new(), LineCounter::new(text));
    // Text in memory, with rows of any length, leaves the reader nothing to fail on.
    while reader.read_record(&mut record).unwrap_or(false) {
        let start = body + record.position().map_or(0, |at| at.byte() as usize);
        let gap = text.as_bytes()[start..].iter().take_while(|it| b"\r\n".contains(it));
        let line = counter.line_at(start + gap.count());
        let cells = record.iter().map(str::trim);
        // Tabs may be repeated to line the columns up.
        let is_padded = mark == b'\t' && record.len() > heading.columns.len();
        let cells = cells.filter(|cell| !(is_padded && cell.is_empty()));
        let whole = record.as_slice().trim();
        let is_ruled = || record.iter().all(|cell| cell.contains("--") && is_rule(cell));
        if !is_ruled() && (record.len() > 1 || !(is_rule(whole) || is_remark(whole, map))) {
            heading.take_row(line, cells.map(Cow::Borrowed), take)?;
        }
    }
    Ok(())
}
