//! Routes that are a bare list, of rooms or of moves.

use super::{Layout, RoomLayout, Row};
use crate::map::{Direction, Label, Map};
use crate::text::lines;

/// What stands between the items of a list, besides line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Semicolon,
    Arrow,
    Comma,
    Space,
}

impl Separator {
    const ALL: [Self; 4] = [Self::Semicolon, Self::Arrow, Self::Comma, Self::Space];

    fn split(self, line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Semicolon => Box::new(line.split(';')),
            Self::Arrow => Box::new(line.split('→').flat_map(|part| part.split("->"))),
            Self::Comma => Box::new(line.split(',')),
            Self::Space => Box::new(line.split_whitespace()),
        }
    }
}

/// The pieces of a list, blank ones too. A command that holds a `;` comes in several.
pub(crate) fn moves(text: &str, separator: Separator) -> impl Iterator<Item = &str> {
    lines(text).flat_map(move |line| separator.split(line))
}

pub(super) fn rooms(text: &str, separator: Separator) -> impl Iterator<Item = Row<'_>> {
    let items = lines(text).zip(1..).flat_map(move |(line, number)| {
        separator.split(line).map(move |item| Row {
            line: Some(number),
            id: unquoted(item).into(),
            ..Row::default()
        })
    });
    items.filter(|row| !row.id.is_empty())
}

fn unquoted(item: &str) -> &str {
    let item = item.trim();
    let inside = item.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inside.unwrap_or(item)
}

/// Goes by the first items: they are rooms or moves only if the right separator cut them out.
pub(super) fn likeliest_layout(text: &str, map: &Map) -> Option<Layout> {
    const ITEMS_COMPARED: usize = 8;
    let is_room = |item: &&str| item.parse::<i64>().is_ok() || map.find_room(item).is_ok();
    let is_move = |item: &&str| Direction::from_word(item).is_some() || begins_command(map, item);
    let mut best = (0, None);
    for separator in Separator::ALL {
        let items = moves(text, separator).map(unquoted);
        let items = items.filter(|item| !item.is_empty()).take(ITEMS_COMPARED);
        let items: Vec<&str> = items.collect();
        let rooms = items.iter().copied().take_while(is_room).count();
        let moves = items.iter().copied().take_while(is_move).count();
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

fn begins_command(map: &Map, item: &str) -> bool {
    let mut doors = map.rooms().flat_map(|room| map.doors(room));
    doors.any(|door| match map.label(door) {
        Label::Command(command) => {
            let first = command.split(';').next().unwrap_or_default();
            first.trim().eq_ignore_ascii_case(item)
        }
        Label::Direction(_) => false,
    })
}
