//! Rooms as their ids or as dots, for maps whose boxes would not fit.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::badge::{LOCK, TASK, mark, symbol};
use super::canvas::{Canvas, Ink};
use super::lines::{Pen, arrowhead, put_lock, put_stub};
use crate::draw::Labels;
use crate::draw::caption::{Captions, EntryKind, clipped};
use crate::draw::layout::Sheet;
use crate::draw::page::{Page, Spacing};
use crate::draw::point::{Point, point};
use crate::draw::wiring::{Shape, Wiring};
use crate::graph::Room;

const WIDEST_ID: usize = 12;

/// Draws a sheet with rooms at least `gap` columns apart.
pub(super) fn draw(
    captions: &Captions<'_>,
    sheet: &Sheet,
    wiring: &Wiring,
    labels: Labels,
    gap: i32,
) -> Canvas {
    let label = |&room| (room, label(captions, wiring, room, labels));
    let texts: HashMap<Room, _> = sheet.cells.keys().map(label).collect();
    let extent = |room| texts[&room].0.width() as i32 - 1;
    let spacing = [(gap, gap / 2), (2, 1)].map(|(gap, track)| Spacing { gap, track, doorway: 0 });
    let page = Page::new(sheet, wiring, Shape::Dot, spacing, |room| point(extent(room), 0));
    // The first and last characters of a room's label.
    let span = |room| {
        let (low, high) = page.frame(sheet.cells[&room]);
        let first = low + point((high.x - low.x) / 2 - extent(room) / 2, 0);
        (first, first + point(extent(room), 0))
    };

    let mut canvas = Canvas::default();
    let mut arrowheads = Vec::new();
    for wire in &wiring.wires {
        let pen = Pen::for_link(&wire.link, captions.marks);
        let places = pen.line(&mut canvas, &page.corners(wire));
        let is_outside = |room, at: Point| {
            let (first, last) = span(room);
            at.y != first.y || at.x < first.x || at.x > last.x
        };
        let (from, to) = (wire.link.from, wire.link.to);
        if captions.is_locked(&wire.link) {
            let free = places.iter().filter(|&&at| is_outside(from, at) && is_outside(to, at));
            put_lock(&mut canvas, &Vec::from_iter(free.copied()));
        }
        let arrival = places.windows(2).rfind(|step| is_outside(to, step[0]));
        if let Some(step) = arrival.filter(|_| wire.link.back.is_none()) {
            arrowheads.push((step[0], arrowhead(step[1] - step[0]), pen.ink));
        }
    }
    for (at, glyph, ink) in arrowheads {
        canvas.put(at, glyph, ink);
    }
    for stub in &wiring.stubs {
        let ((first, last), facing) = (span(stub.room), stub.port.facing);
        let wall = [first, page.at(stub.port.at), last][(facing.x + 1) as usize];
        put_stub(&mut canvas, wall, facing);
    }
    for &room in sheet.cells.keys() {
        let ((first, last), (text, ink)) = (span(room), &texts[&room]);
        first.line_to(last).for_each(|at| canvas.erase(at));
        canvas.put(first, text, *ink);
    }
    canvas
}

fn label(captions: &Captions<'_>, wiring: &Wiring, room: Room, labels: Labels) -> (String, Ink) {
    let is_lit = captions.marks.lit.contains(&room);
    let doors = if wiring.rooms_with_hidden_doors.contains(&room) { "+" } else { "" };
    let (symbol, ink, _) = symbol(captions, room).unwrap_or_else(|| match (doors, is_lit) {
        ("", true) => ("●".to_owned(), Ink::Route, None),
        ("", false) => ("○".to_owned(), Ink::Plain, None),
        _ => (doors.to_owned(), if is_lit { Ink::Route } else { Ink::Plain }, None),
    });
    if labels == Labels::None {
        return (symbol, ink);
    }
    let badge = captions.marks.badges(room).next().map(|it| mark(it, labels).0).unwrap_or_default();
    let object = if captions.objects_left(room).is_empty() { "" } else { "*" };
    let task = if captions.tasks_left(room).is_empty() { "" } else { TASK };
    (format!("{badge}{}{object}{task}{doors}", short_id(captions, room)), ink)
}

fn short_id(captions: &Captions<'_>, room: Room) -> String {
    let id = clipped(&captions.id(room), WIDEST_ID);
    if id.width() == 0 { "?".to_owned() } else { id }
}

/// What a box would have said, for each room that has more to it than its id.
pub(super) fn key(
    captions: &Captions<'_>,
    sheets: &[Sheet],
    wirings: &[Wiring],
) -> Vec<(String, Ink, String)> {
    let rooms = sheets.iter().zip(wirings);
    let rooms =
        rooms.flat_map(|(sheet, wiring)| sheet.cells.keys().map(move |&room| (room, wiring)));
    let row = |(room, wiring): (Room, &Wiring)| {
        let entries = captions.entries(room, wiring).into_iter();
        let words = entries.filter_map(|entry| match entry.kind {
            EntryKind::Name => captions.has_own_name(room).then_some(entry.text),
            EntryKind::Waypoint(_) => None,
            EntryKind::Object => Some(format!("* {}", entry.text)),
            EntryKind::Task => Some(format!("{TASK} {}", entry.text)),
            EntryKind::Lock => Some(format!("{LOCK} {}", entry.text)),
            EntryKind::Note | EntryKind::Door { .. } | EntryKind::More => Some(entry.text),
        });
        (short_id(captions, room), Ink::Plain, words.collect::<Vec<_>>().join("; "))
    };
    rooms.map(row).filter(|row| !row.2.is_empty()).collect()
}
