//! Guesses how a route's file is laid out, and reads it that way.

use super::cells::direction_in;
use super::columns::Heading;
use super::lists::unquoted;
use super::{RouteFileError, Row, Separator, Totals, json, lists, moves, table};
use crate::map::{Label, Map};
use crate::text::lines;

/// A way to read a text as a route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Rooms(RoomLayout),
    /// Doors alone, for [`moves`].
    Moves(Separator),
}

/// A layout that names each room entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RoomLayout {
    Json,
    Table(Heading),
    List(Separator),
}

/// The likeliest layout of a text, if any. Ids and commands can be any text, so it is a guess.
pub(crate) fn likeliest_layout(text: &str, map: &Map) -> Option<Layout> {
    let start = text.trim_start();
    if start.starts_with(['{', '[', '/']) && json::is_json(text) {
        return Some(Layout::Rooms(RoomLayout::Json));
    }
    // A program may print its input above its table.
    match Heading::find(text, map) {
        Some(heading) => Some(Layout::Rooms(RoomLayout::Table(heading))),
        None if start.starts_with(['{', '[']) => Some(Layout::Rooms(RoomLayout::Json)),
        None => likeliest_list(text, map),
    }
}

/// The moves that JSON lists in place of rooms, joined as we print them, and what it says besides.
pub(crate) fn moves_in_json(text: &str, map: &Map) -> Option<(String, Totals)> {
    let (mut moves, mut are_moves) = (String::new(), None);
    let totals = json::read(text, &mut |row| {
        if *are_moves.get_or_insert_with(|| {
            is_move(map, row.id.split(';').next().unwrap_or_default().trim())
                && map.find_room(&row.id).is_err()
        }) {
            moves.extend([&row.id, ";"]);
        }
    });
    are_moves.filter(|&it| it).and(Some((moves, totals.ok()?)))
}

impl Layout {
    /// Whether brackets or a heading show it, so that it is more than a guess from a few words.
    pub(crate) fn is_marked(&self) -> bool {
        matches!(self, Self::Rooms(RoomLayout::Json | RoomLayout::Table(_)))
    }
}

impl RoomLayout {
    /// Hands each row to `take`, in flat memory. The map tells where an unmarked cell ends.
    pub(crate) fn read(
        &self,
        text: &str,
        map: &Map,
        mut take: impl FnMut(Row<'_>),
    ) -> Result<Totals, RouteFileError> {
        let (mut totals, mut has_steps) = (Totals::default(), false);
        let mut take = |row: Row<'_>| {
            has_steps = true;
            take(row);
        };
        match self {
            Self::Json => totals = json::read(text, &mut take)?,
            Self::Table(heading) => {
                table::read(text, heading, map, &mut take)?;
                totals.unchecked.extend(heading.unknown.iter().cloned());
            }
            Self::List(separator) => lists::rooms(text, *separator).for_each(take),
        }
        has_steps.then_some(totals).ok_or(RouteFileError::NoSteps)
    }
}

/// Goes by the first items: they are rooms or moves only if the right separator cut them out.
fn likeliest_list(text: &str, map: &Map) -> Option<Layout> {
    const ITEMS_COMPARED: usize = 8;
    let is_room = |item: &&str| item.parse::<i64>().is_ok() || map.find_room(item).is_ok();
    let mut best = (0, None);
    for separator in Separator::ALL {
        let items = moves(text, separator).map(unquoted);
        let items = items.filter(|item| !item.is_empty()).take(ITEMS_COMPARED);
        let items: Vec<&str> = items.collect();
        let rooms = items.iter().copied().take_while(is_room).count();
        let moves = items.iter().copied().take_while(|it| is_move(map, it)).count();
        if rooms > best.0 {
            best = (rooms, Some(Layout::Rooms(RoomLayout::List(separator))));
        }
        if moves > best.0 {
            best = (moves, Some(Layout::Moves(separator)));
        }
    }
    let has_semicolon = lines(text.trim_start()).next()?.contains(';');
    best.1.or(has_semicolon.then_some(Layout::Moves(Separator::Semicolon)))
}

fn is_move(map: &Map, item: &str) -> bool {
    direction_in(item).is_some() || begins_command(map, item)
}

fn begins_command(map: &Map, item: &str) -> bool {
    let mut doors = map.room_indices().flat_map(|room| map.doors(room));
    doors.any(|door| match map.label(door) {
        Label::Command(command) => {
            let first = command.split(';').next().unwrap_or_default();
            first.trim().eq_ignore_ascii_case(item)
        }
        Label::Direction(_) => false,
    })
}
