//! The rows of a table, whether bars, a delimiter or spaces part its cells.

use std::borrow::Cow;
use std::collections::HashMap;

use super::bars::{BARS, barred_cells};
use super::columns::{Column, Heading, Style};
use super::{RouteFileError, Row};
use crate::graph::Room;
use crate::map::{Map, RoomId};
use crate::text::{LineCounter, fold, lines};

/// A name that is not found costs a search of the whole map for a near spelling. So once a table
/// has had this many remarks under it, only an id begins another row.
const MOST_REMARKS_LOOKED_UP: usize = 8;

/// Each room's count of words and folded name, as a name may be long and its room entered often.
type Spellings = HashMap<Room, (usize, String)>;

pub(super) fn read(
    text: &str,
    heading: &Heading,
    map: &Map,
    take: &mut impl FnMut(Row<'_>),
) -> Result<(), RouteFileError> {
    let body = lines(text).zip(1..).skip(heading.line);
    match heading.style {
        Style::Bars => {
            for (text, line) in body.filter(|(text, _)| text.contains(BARS) && !is_rule(text)) {
                heading.take_row(line, barred_cells(text), take)?;
            }
        }
        Style::Delimited(mark) => read_delimited(text, heading, mark, take)?,
        Style::Aligned => {
            let (mut has_begun, mut may_be_over) = (false, false);
            let (mut spellings, mut remarks) = (Spellings::new(), 0);
            for (text, line) in body {
                if is_rule(text) {
                    may_be_over = has_begun;
                    continue;
                }
                let cells = aligned_cells(text.trim(), heading, map, &mut spellings);
                // A remark under the table is no step, but a wrong id is one.
                let is_step = !may_be_over
                    || cells[0].parse::<i64>().is_ok()
                    || map.room_with_id(RoomId::Word(cells[0])).is_some()
                    || (remarks < MOST_REMARKS_LOOKED_UP && map.find_room(cells[0]).is_ok());
                remarks += usize::from(!is_step);
                if is_step {
                    heading.take_row(line, cells.into_iter().map(Cow::Borrowed), take)?;
                    (has_begun, may_be_over) = (true, false);
                }
            }
        }
    }
    Ok(())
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
            (false, true) => return Err(RouteFileError::NoId(line)),
            (false, false) => take(row),
        }
        Ok(())
    }
}

/// Whether a line is blank or only draws a border. A lone `-` could be an id.
fn is_rule(text: &str) -> bool {
    let is_drawn = |c| " \t-=+:|_`".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let is_row = text.contains("| ") && !text.contains("--");
    text.chars().all(is_drawn) && !is_row
}

fn read_delimited(
    text: &str,
    heading: &Heading,
    mark: u8,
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
        if record.len() > 1 || !is_rule(record.as_slice()) {
            heading.take_row(line, cells.map(Cow::Borrowed), take)?;
        }
    }
    Ok(())
}

/// Id, name and objects. One space may be all that parts them, so the map's own name is sought.
fn aligned_cells<'a>(
    text: &'a str,
    heading: &Heading,
    map: &Map,
    spellings: &mut Spellings,
) -> [&'a str; 3] {
    let room_with = |id| map.room_with_id(RoomId::Word(id));
    let (id, rest) = match split_at_gap(text) {
        (id, rest) if room_with(id).is_some() => (id, rest),
        _ => split_after_words(text, 1),
    };
    if !heading.columns.contains(&Some(Column::Name)) {
        return [id, "", rest];
    }
    if let Some(room) = room_with(id).filter(|&room| !map.name(room).is_empty()) {
        let known = map.name(room);
        let (words, folded) = spellings
            .entry(room)
            .or_insert_with(|| (known.split_whitespace().count(), fold(known)));
        let (name, objects) = split_after_words(rest, *words);
        if fold(name) == *folded {
            return [id, name, objects];
        }
    } else if !rest.contains("  ") {
        return [id, "", rest];
    }
    let (name, objects) = split_at_gap(rest);
    [id, name, objects]
}

fn split_at_gap(text: &str) -> (&str, &str) {
    let gap = [text.find("  "), text.find('\t')].into_iter().flatten().min();
    let (before, after) = text.split_at(gap.unwrap_or(text.len()));
    (before, after.trim_start())
}

fn split_after_words(text: &str, count: usize) -> (&str, &str) {
    let mut rest = text;
    for _ in text.split_whitespace().take(count) {
        rest = rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
    }
    (text[..text.len() - rest.len()].trim_end(), rest)
}
