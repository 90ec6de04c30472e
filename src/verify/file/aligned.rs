//! The rows of a table whose cells only spaces part.

use std::collections::HashMap;
use std::ops::Range;

use super::cells::{Shape, bare};
use crate::graph::Room;
use crate::map::{Map, RoomId};
use crate::text::fold;

/// A name that is not found costs a search of the whole map for a near spelling. So once a table
/// has had this many remarks under it, only an id begins another row.
const MOST_REMARKS_LOOKED_UP: usize = 8;

/// Each run of text between tabs or several spaces, with its place in characters.
pub(super) fn gapped_cells(line: &str) -> Vec<(Range<usize>, &str)> {
    let (mut cells, mut rest, mut at) = (Vec::new(), line, 0);
    while !rest.trim_start().is_empty() {
        let text = rest.trim_start();
        let cell = split_at_gap(text).0.trim_end();
        let start = at + rest[..rest.len() - text.len()].chars().count();
        (at, rest) = (start + cell.chars().count(), &text[cell.len()..]);
        cells.push((start..at, cell));
    }
    cells
}

/// A cell for each title. Where some are blank, the others go by which title they stand under.
pub(super) fn cells_under<'a>(line: &'a str, titles: &[Range<usize>]) -> Option<Vec<&'a str>> {
    let cells = gapped_cells(line);
    if cells.len() >= titles.len() || line.contains('\t') {
        return Some(cells.into_iter().map(|it| it.1).collect());
    }
    let mut placed = vec![""; titles.len()];
    for (span, cell) in cells {
        let offset =
            |it: &Range<usize>| it.start.abs_diff(span.start).min(it.end.abs_diff(span.end));
        let (_, slot) = titles.iter().zip(&mut placed).min_by_key(|it| offset(it.0))?;
        std::mem::replace(slot, cell).is_empty().then_some(())?;
    }
    Some(placed)
}

/// What a line under the heading of the puzzle's classic table is.
pub(super) enum Line<'a> {
    /// Id, name and objects.
    Step([&'a str; 3]),
    Remark,
    /// It begins with a number, but is not laid out as the rows before it are.
    Unclear,
}

/// Reads the puzzle's classic table. One space may be all that parts its cells, so the map's own
/// name is sought.
pub(super) struct Classic<'m> {
    map: &'m Map,
    has_names: bool,
    /// Each room's count of words and folded name, as a name may be long and its room entered often.
    spellings: HashMap<Room, (usize, String)>,
    /// Whether every row so far has a gap, if there is any row.
    have_gaps: Option<bool>,
    may_be_over: bool,
    remarks: usize,
}

impl<'m> Classic<'m> {
    pub(super) fn new(map: &'m Map, has_names: bool) -> Self {
        let spellings = HashMap::new();
        Self { map, has_names, spellings, have_gaps: None, may_be_over: false, remarks: 0 }
    }

    pub(super) fn pass_rule(&mut self) {
        self.may_be_over = self.have_gaps.is_some();
    }

    /// A remark is no step, but a wrong id is one.
    pub(super) fn read<'a>(&mut self, text: &'a str) -> Line<'a> {
        let (cells, is_named) = self.cells(text);
        let has_gap = !split_at_gap(text).1.is_empty();
        let has_id = Shape::of(cells[0]) == Shape::Number || self.room_with(cells[0]).is_some();
        let is_out_of_line = self.have_gaps == Some(true) && !has_gap && text.contains(' ');
        let is_remark = match has_id {
            true => !is_named && !has_gap && self.may_be_over,
            false if is_out_of_line || text.contains(':') || text.ends_with(['.', '!']) => true,
            false => {
                self.may_be_over
                    && (self.remarks >= MOST_REMARKS_LOOKED_UP
                        || self.map.find_room(cells[0]).is_err())
            }
        };
        if is_remark {
            self.remarks += 1;
            return Line::Remark;
        } else if is_out_of_line && !is_named {
            return Line::Unclear;
        }
        (self.have_gaps, self.may_be_over) =
            (Some(has_gap && self.have_gaps != Some(false)), false);
        Line::Step(cells)
    }

    fn room_with(&self, id: &str) -> Option<Room> {
        [id, bare(id)].into_iter().find_map(|id| self.map.room_with_id(RoomId::Word(id)))
    }

    /// The cells, and whether nothing speaks against the name.
    fn cells<'a>(&mut self, text: &'a str) -> ([&'a str; 3], bool) {
        let (id, rest) = match split_at_gap(text) {
            (id, rest) if self.room_with(id).is_some() => (id, rest),
            _ => split_after_words(text, 1),
        };
        if !self.has_names || rest.is_empty() {
            return ([id, "", rest], true);
        }
        let room = self.room_with(id);
        if let Some(room) = room.filter(|&room| !self.map.name(room).is_empty()) {
            let known = self.map.name(room);
            let (words, folded) = (self.spellings.entry(room))
                .or_insert_with(|| (known.split_whitespace().count(), fold(known)));
            let (name, objects) = split_after_words(rest, *words);
            if fold(name) == *folded || fold(bare(name)) == *folded {
                return ([id, name, objects], true);
            }
            let (name, objects) = split_at_gap(rest);
            return ([id, name, objects], false);
        }
        let (name, objects) = if rest.contains("  ") { split_at_gap(rest) } else { ("", rest) };
        ([id, name, objects], room.is_some())
    }
}

fn split_at_gap(text: &str) -> (&str, &str) {
    let is_gap = |&(at, space): &(usize, &str)| space == "\t" || text[at + 1..].starts_with(' ');
    let gap = text.match_indices([' ', '\t']).find(is_gap);
    let (before, after) = text.split_at(gap.map_or(text.len(), |it| it.0));
    (before, after.trim_start())
}

fn split_after_words(text: &str, count: usize) -> (&str, &str) {
    let mut rest = text;
    for _ in text.split_whitespace().take(count) {
        rest = rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
    }
    (text[..text.len() - rest.len()].trim_end(), rest)
}
