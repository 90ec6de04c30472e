//! Finds a table's heading, and which column holds what.

use std::borrow::Cow;

use super::Row;
use super::bars::{BARS, barred_cells};
use crate::map::Map;
use crate::text::{fold, lines};

/// A program may print this many lines before its table.
const MOST_LINES_ABOVE: usize = 200;
const LONGEST_HEADING: usize = 2_000;

/// What a column of a table, or a field of a JSON step, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Id,
    Name,
    Direction,
    Collected,
    Actions,
}

impl Column {
    pub(super) fn titled(title: &str) -> Option<Self> {
        let mut title = fold(title);
        title.retain(char::is_alphanumeric);
        Some(match title.as_str() {
            "id" | "roomid" => Self::Id,
            "room" | "name" | "roomname" => Self::Name,
            "direction" | "door" => Self::Direction,
            "action" | "actions" => Self::Actions,
            "object" | "objects" | "items" => Self::Collected,
            title if title.starts_with("collected") || title.ends_with("collected") => {
                Self::Collected
            }
            _ => return None,
        })
    }

    pub(super) fn fill<'a>(self, row: &mut Row<'a>, cell: Cow<'a, str>) {
        let is_blank = cell.trim().is_empty();
        match self {
            Self::Id => row.id = cell,
            Self::Name => row.name = (!is_blank).then_some(cell),
            Self::Direction => row.direction = (!is_blank).then_some(cell),
            Self::Collected => row.collected = Some(cell),
            Self::Actions => row.actions = Some(cell),
        }
    }
}

/// What stands between a table's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Bars,
    Delimited(u8),
    /// The puzzle's classic table: id, name and objects, with only spaces between them.
    Aligned,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heading {
    pub(super) style: Style,
    pub(super) columns: Vec<Option<Column>>,
    /// The heading's line, counted from 1, or 0 if the table has none.
    pub(super) line: usize,
}

impl Heading {
    pub(super) fn find(text: &str, map: &Map) -> Option<Self> {
        let top = lines(text).zip(1..).take(MOST_LINES_ABOVE);
        top.filter(|(text, _)| text.len() <= LONGEST_HEADING)
            .find_map(|(text, line)| Self::read(text, line))
            .or_else(|| Self::implied(text, map))
    }

    fn read(text: &str, line: usize) -> Option<Self> {
        let styles = b",;\t".map(Style::Delimited);
        let styles = [Style::Bars].into_iter().chain(styles);
        styles.chain([Style::Aligned]).find_map(|style| {
            let columns = titles(text, style)?;
            let has_id = columns.contains(&Some(Column::Id));
            has_id.then_some(Self { style, columns, line })
        })
    }

    /// A table may lack its heading, if it begins with a room's id and that room's name.
    fn implied(text: &str, map: &Map) -> Option<Self> {
        let first = lines(text.trim_start()).next()?.trim_start_matches(BARS).trim_start();
        let (id, rest) = first.split_once(|c| " \t,;".contains(c) || BARS.contains(&c))?;
        let name = fold(map.name(map.find_room(id).ok()?));
        let style = match first[id.len()..].trim_start_matches(' ').chars().next()? {
            mark @ (',' | ';' | '\t') => Style::Delimited(mark as u8),
            mark if BARS.contains(&mark) => Style::Bars,
            _ => Style::Aligned,
        };
        let rest = fold(rest);
        let rest = rest.trim_start_matches(BARS).trim_start_matches('"');
        let is_named = name.contains(char::is_alphabetic) && rest.starts_with(&name);
        let columns = [Column::Id, Column::Name, Column::Collected];
        (is_named && name != fold(id)).then(|| Self {
            style,
            columns: columns.map(Some).to_vec(),
            line: 0,
        })
    }
}

fn titles(text: &str, style: Style) -> Option<Vec<Option<Column>>> {
    match style {
        Style::Bars if text.contains(BARS) => {
            let cells = barred_cells(text);
            Some(cells.map(|cell| Column::titled(&cell)).collect())
        }
        Style::Delimited(mark) if text.contains(char::from(mark)) => {
            Some(text.split(char::from(mark)).map(Column::titled).collect())
        }
        Style::Aligned => {
            let words = fold(text);
            let words = words.strip_prefix("room").unwrap_or(&words);
            let rest = words.strip_prefix("id")?;
            let name = ["roomname", "room", "name"].into_iter().find(|it| rest.starts_with(it));
            let last = &rest[name.map_or(0, str::len)..];
            let collected = Column::titled(last).filter(|&it| it == Column::Collected);
            let columns = [Some(Column::Id), name.map(|_| Column::Name), collected];
            (last.is_empty() || collected.is_some()).then(|| columns.to_vec())
        }
        _ => None,
    }
}
