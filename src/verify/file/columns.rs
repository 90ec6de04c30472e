//! Finds a table's heading, and which column holds what.

use std::borrow::Cow;
use std::ops::Range;

use super::Row;
use super::aligned::gapped_cells;
use super::bars::{BARS, barred_cells};
use super::cells::bare;
use crate::map::Map;
use crate::text::{excerpt, fold, lines};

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
            "object" | "objects" | "item" | "items" => Self::Collected,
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Bars,
    Delimited(u8),
    /// The puzzle's classic table: id, name and objects, with only spaces between them.
    Classic,
    /// Any columns, with tabs or several spaces between them. It has the place of each title.
    Gapped(Vec<Range<usize>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heading {
    pub(super) style: Style,
    pub(super) columns: Vec<Option<Column>>,
    /// The titles that are neither known nor blank.
    pub(super) unknown: Vec<String>,
    /// The heading's line, counted from 1, or 0 if the table has none.
    pub(super) line: usize,
}

impl Heading {
    pub(super) fn find(text: &str, map: &Map) -> Option<Self> {
        let top = Vec::from_iter(lines(text).take(MOST_LINES_ABOVE + 2));
        let headings = || {
            let short = (1..=top.len().min(MOST_LINES_ABOVE))
                .filter(|it| top[it - 1].len() <= LONGEST_HEADING);
            short.flat_map(|line| Self::readings(top[line - 1], &top[line..], line))
        };
        (headings().find(|it| it.columns.contains(&Some(Column::Id))))
            .or_else(|| Self::implied(text, map))
            .or_else(|| headings().find_map(Self::by_names))
    }

    /// `below` are the next lines.
    fn readings(text: &str, below: &[&str], line: usize) -> Vec<Self> {
        let of = |style, titles: Vec<Cow<'_, str>>| {
            let columns = Vec::from_iter(titles.iter().map(|it| Column::titled(it)));
            let unknown = titles.iter().zip(&columns).filter(|it| it.1.is_none());
            let unknown = unknown.map(|it| excerpt(it.0.trim())).filter(|it| !it.is_empty());
            Self { style, unknown: unknown.collect(), columns, line }
        };
        let mut readings = Vec::from_iter(
            text.contains(BARS).then(|| of(Style::Bars, barred_cells(text).collect())),
        );
        // Tabs that are repeated, or that the rows lack, only line the columns up.
        let is_tabbed =
            !text.trim().contains("\t\t") && below.iter().take(2).any(|it| it.contains('\t'));
        for mark in ",;\t".chars().filter(|&it| text.contains(it) && (it != '\t' || is_tabbed)) {
            readings
                .push(of(Style::Delimited(mark as u8), text.split(mark).map(Cow::from).collect()));
        }
        let classic = |columns| Self { style: Style::Classic, columns, unknown: Vec::new(), line };
        readings.extend(classic_columns(text).map(classic));
        let (places, titles): (_, Vec<_>) =
            gapped_cells(text).into_iter().map(|it| (it.0, it.1.into())).unzip();
        readings.extend((titles.len() > 1).then(|| of(Style::Gapped(places), titles)));
        readings
    }

    /// With no ids, the names say which rooms are meant. One known title could be chance.
    fn by_names(mut self) -> Option<Self> {
        let names = self.columns.iter().position(|&it| it == Some(Column::Name))?;
        self.columns[names] = Some(Column::Id);
        (self.columns.iter().flatten().count() > 1).then_some(self)
    }

    /// A table may lack its heading, if it begins with a room's id and that room's name.
    fn implied(text: &str, map: &Map) -> Option<Self> {
        let first = lines(text.trim_start()).next()?.trim_start_matches(BARS).trim_start();
        let (id, rest) = first.split_once(|c| " \t,;".contains(c) || BARS.contains(&c))?;
        let name = fold(map.name(map.find_room(id).or_else(|_| map.find_room(bare(id))).ok()?));
        let style = match first[id.len()..].trim_start_matches(' ').chars().next()? {
            mark @ (',' | ';' | '\t') => Style::Delimited(mark as u8),
            mark if BARS.contains(&mark) => Style::Bars,
            _ => Style::Classic,
        };
        let rest = fold(rest);
        let rest = rest.trim_start_matches(BARS).trim_start_matches(['"', '\'']);
        let is_named = name.contains(char::is_alphabetic) && rest.starts_with(&name);
        let columns = [Column::Id, Column::Name, Column::Collected].map(Some).to_vec();
        (is_named && name != fold(id)).then_some(Self {
            style,
            columns,
            unknown: Vec::new(),
            line: 0,
        })
    }
}

fn classic_columns(text: &str) -> Option<Vec<Option<Column>>> {
    let words = fold(text);
    let rest = words.strip_prefix("room").unwrap_or(&words).strip_prefix("id")?;
    let name = ["roomname", "room", "name"].into_iter().find(|it| rest.starts_with(it));
    let last = &rest[name.map_or(0, str::len)..];
    // Any words before `collected` make its title, but not those of a column of their own.
    let is_one_column = gapped_cells(text).len() <= 2 + usize::from(name.is_some());
    let collected = Column::titled(last).filter(|&it| it == Column::Collected && is_one_column);
    let columns = [Some(Column::Id), name.map(|_| Column::Name), collected];
    (last.is_empty() || collected.is_some()).then(|| columns.to_vec())
}
