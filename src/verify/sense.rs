//! Whether a bare list was read rightly. Its layout is only a guess from its first words, so a flaw
//! in it counts only if all the rest fits that guess.

use super::doors::Doors;
use super::file::{Layout, RoomLayout, RouteFileError, Shape, bare};
use crate::map::{Map, RoomId};
use crate::text::lines;

/// What stands between moves in a sentence.
const JOINING_WORDS: [&str; 5] = ["and", "go", "move", "then", "to"];
/// Lines that each have the same few items are the rows of a table.
const MOST_COLUMNS: usize = 4;

/// The first thing in a list that is not of a kind with the rest.
pub(super) fn nonsense(
    text: &str,
    layout: &Layout,
    map: &Map,
    doors: &Doors<'_>,
) -> Option<RouteFileError> {
    let (Layout::Moves(separator) | Layout::Rooms(RoomLayout::List(separator))) = *layout else {
        return None;
    };
    let items_of = |line| separator.split(line).map(str::trim).filter(|it| !it.is_empty());
    let rows = || lines(text).zip(1..).filter(|it| !it.0.trim().is_empty());
    let mut items = rows().flat_map(|(text, line)| items_of(text).map(move |item| (item, line)));
    let odd = if let Layout::Moves(_) = layout {
        items.find(|&(item, _)| !doors.knows(item) && !may_be_a_move(item))
    } else {
        let shape = Shape::of(items_of(rows().next()?.0).next()?);
        let is_id = |item| map.room_with_id(RoomId::Word(item)).is_some();
        let mut widths = rows().map(|it| items_of(it.0).count());
        let width = widths.next().filter(|it| (2..=MOST_COLUMNS).contains(it));
        let is_table = rows().nth(1).is_some() && widths.all(|it| Some(it) == width);
        let odd = items.find(|&(item, _)| Shape::of(item) != shape && !is_id(item));
        odd.or(rows().next().filter(|_| is_table))
    };
    odd.map(|(item, line)| RouteFileError::unclear(Some(line), item))
}

/// A few words, or a run such as TinTin++'s `2n3e`.
fn may_be_a_move(item: &str) -> bool {
    let is_run = item.chars().all(char::is_alphanumeric);
    let is_joining = JOINING_WORDS.iter().any(|it| it.eq_ignore_ascii_case(item));
    let is_short = item.split_whitespace().count() <= 3 && bare(item) == item;
    !is_joining && (is_run || (is_short && Shape::of(item) == Shape::Words))
}
