//! Rooms as boxes with their names inside.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::badge::{LOCK, TASK};
use super::canvas::{Canvas, Ink};
use super::lines::{Pen, Stroke, arrowhead, put_lock, put_stub};
use crate::draw::caption::{Captions, EntryKind, wrapped};
use crate::draw::layout::Sheet;
use crate::draw::page::{Page, Spacing};
use crate::draw::point::point;
use crate::draw::wiring::{Shape, Wiring};
use crate::graph::Room;

const SPACING: [Spacing; 2] =
    [Spacing { gap: 4, track: 2, doorway: 2 }, Spacing { gap: 2, track: 1, doorway: 1 }];
const MOST_LINES_OF_AN_ENTRY: usize = 3;

/// Draws a sheet with its words wrapped at `columns`.
pub(super) fn draw(
    captions: &Captions<'_>,
    sheet: &Sheet,
    wiring: &Wiring,
    columns: usize,
) -> Canvas {
    let rooms = sheet.cells.keys();
    let texts: HashMap<Room, _> =
        rooms.map(|&room| (room, text(captions, wiring, room, columns))).collect();
    let page = Page::new(sheet, wiring, Shape::Box, SPACING, |room| {
        let widest = texts[&room].iter().map(|line| line.0.width()).max();
        // The id must end before the top wall's first doorway.
        let for_id =
            frame_id(captions, room).map_or(0, |id| 2 * (id.len() as i32 + 1 + SPACING[0].doorway));
        point(for_id.max(widest.unwrap_or(0) as i32 + 3), texts[&room].len() as i32 + 1)
    });

    let mut canvas = Canvas::default();
    let marks = captions.marks;
    let wall_stroke = |room| match Some(room) {
        it if it == marks.here || marks.badges(room).next().is_some() => Stroke::Heavy,
        it if it == marks.goal => Stroke::Double,
        _ => Stroke::Light,
    };
    let wall_ink = |room| {
        if marks.lit.contains(&room) { Ink::Route } else { Ink::Plain }
    };
    for (&room, &cell) in &sheet.cells {
        let (low, high) = page.frame(cell);
        let pen = Pen { stroke: wall_stroke(room), is_dashed: false, ink: wall_ink(room) };
        pen.frame(&mut canvas, low, high);
        if let Some(id) = frame_id(captions, room) {
            canvas.put(low + point(1, 0), id, Ink::Plain);
        }
        let top = low.y + 1 + (high.y - low.y - 1 - texts[&room].len() as i32) / 2;
        for ((line, ink), y) in texts[&room].iter().zip(top..) {
            canvas.put(point(low.x + 2, y), line, *ink);
        }
    }
    let leave = |canvas: &mut Canvas, room, pen: Pen, at, facing| {
        if let Some(glyph) = pen.doorway(facing, wall_stroke(room)) {
            canvas.put(at, glyph, wall_ink(room));
        }
    };
    for wire in &wiring.wires {
        let (link, pen) = (wire.link, Pen::for_link(&wire.link, captions.marks));
        let corners = page.corners(wire);
        let places = pen.line(&mut canvas, &corners);
        if captions.is_locked(&link) {
            put_lock(&mut canvas, &places[1..places.len() - 1]);
        }
        let last = corners.len() - 1;
        let arrival = (corners[last] - corners[last - 1]).signum();
        leave(&mut canvas, link.from, pen, corners[0], (corners[1] - corners[0]).signum());
        match link.back {
            Some(_) => leave(&mut canvas, link.to, pen, corners[last], -arrival),
            None => {
                let tip = places[places.len() - 1 - usize::from(arrival.is_diagonal())];
                canvas.put(tip, arrowhead(arrival), pen.ink);
            }
        }
    }
    for stub in &wiring.stubs {
        let (wall, facing) = (page.at(stub.port.at), stub.port.facing);
        leave(&mut canvas, stub.room, Pen::default(), wall, facing);
        put_stub(&mut canvas, wall, facing);
    }
    canvas
}

/// The id, if it is worth showing and short enough to be set in the top wall.
fn frame_id(captions: &Captions<'_>, room: Room) -> Option<String> {
    let is_short = |id: &String| id.is_ascii() && id.len() <= 6;
    captions.extra_id(room).filter(is_short)
}

fn text(
    captions: &Captions<'_>,
    wiring: &Wiring,
    room: Room,
    columns: usize,
) -> Vec<(String, Ink)> {
    let entries = captions.entries(room, wiring);
    let mut lines = Vec::new();
    let mut add = |bullet: &str, text: &str, ink| {
        let indent = " ".repeat(bullet.width());
        let columns = columns.saturating_sub(indent.len()).max(4);
        for (index, line) in wrapped(text, columns, MOST_LINES_OF_AN_ENTRY).iter().enumerate() {
            lines.push((format!("{}{line}", if index == 0 { bullet } else { &indent }), ink));
        }
    };
    for entry in entries {
        match entry.kind {
            EntryKind::Name => {
                let name = frame_id(captions, room).map_or(captions.mention(room), |_| entry.text);
                add("", &name, Ink::Plain);
                if let Some(role) = captions.marks.role(room) {
                    let is_start = captions.marks.start == Some(room);
                    add("", role, if is_start { Ink::Start } else { Ink::End });
                }
            }
            EntryKind::Note => add("", &entry.text, Ink::Plain),
            EntryKind::Waypoint(number) => add(&format!("[{number}] "), &entry.text, Ink::Waypoint),
            EntryKind::Object => add("* ", &entry.text, Ink::Object),
            EntryKind::Task => add(&format!("{TASK} "), &entry.text, Ink::Puzzle),
            EntryKind::Lock => add(&format!("{LOCK} "), &entry.text, Ink::Puzzle),
            EntryKind::Door { is_walked: true } => add("", &entry.text, Ink::Route),
            EntryKind::Door { is_walked: false } | EntryKind::More => {
                add("", &entry.text, Ink::Faint)
            }
        }
    }
    lines
}
