//! Routes that are a bare list, of rooms or of moves.

use super::Row;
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
    pub(crate) const ALL: [Self; 4] = [Self::Semicolon, Self::Arrow, Self::Comma, Self::Space];

    pub(crate) fn split(self, line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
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

pub(super) fn unquoted(item: &str) -> &str {
    let item = item.trim();
    let inside = item.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inside.unwrap_or(item)
}
