//! The words that go with a room.

use std::collections::HashSet;

use textwrap::WordSeparator;
use textwrap::core::Word;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::marks::{Marks, Waypoint};
use super::point::Point;
use super::wiring::Wiring;
use crate::graph::{Door, Room};
use crate::map::Map;
use crate::text::plain;

/// Of a room's waypoints, objects and listed doors, this many each are named and the rest counted.
const MOST_OF_A_KIND: usize = 4;
const MOST_CHARACTERS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EntryKind {
    Name,
    Note,
    Waypoint(usize),
    Object,
    /// A door whose line is missing, or does not say what the door is called.
    Door {
        is_walked: bool,
    },
    /// A count of what is left unsaid.
    More,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) kind: EntryKind,
    pub(super) text: String,
}

pub(super) struct Captions<'a> {
    pub(super) map: &'a Map,
    pub(super) marks: &'a Marks<'a>,
    /// A map's author knows rooms by their ids, and a player by their names.
    shows_ids: bool,
}

impl<'a> Captions<'a> {
    pub(super) fn for_author(map: &'a Map, marks: &'a Marks<'a>) -> Self {
        Self { map, marks, shows_ids: true }
    }

    pub(super) fn for_player(map: &'a Map, marks: &'a Marks<'a>) -> Self {
        Self { map, marks, shows_ids: false }
    }

    /// Whether the name says more than the id, as `Room 12` does not.
    pub(super) fn has_own_name(&self, room: Room) -> bool {
        let name = self.name(room);
        name.strip_prefix("Room ").unwrap_or(&name) != self.id(room)
    }

    /// Whether something lies in the room that the route does not pick up there.
    pub(super) fn has_object_left(&self, room: Room) -> bool {
        let waypoints = self.marks.waypoints_in(room).iter();
        waypoints.filter_map(|waypoint| waypoint.object).count() < self.map.objects_in(room).len()
    }

    /// The room's name, or its id if it has none.
    pub(super) fn name(&self, room: Room) -> String {
        match self.map.name(room).trim() {
            "" => self.id(room),
            name => shown(name),
        }
    }

    pub(super) fn id(&self, room: Room) -> String {
        shown(&self.map.id(room).to_string())
    }

    /// `Kitchen (3)`, or less where that would repeat itself.
    pub(super) fn mention(&self, room: Room) -> String {
        match self.extra_id(room) {
            Some(id) => format!("{} ({id})", self.name(room)),
            None => self.name(room),
        }
    }

    /// The id, if it belongs beside the name.
    pub(super) fn extra_id(&self, room: Room) -> Option<String> {
        (self.shows_ids && self.has_own_name(room)).then(|| self.id(room))
    }

    pub(super) fn purpose(&self, waypoint: &Waypoint) -> String {
        waypoint.object.map_or("visit".to_owned(), |object| shown(self.map.object_name(object)))
    }

    /// `up → Attic (12)`, without the name if it is long or a line or stub shows the way.
    fn door(&self, door: Door, has_line: bool) -> String {
        const LONGEST_NAME: usize = 14;
        const LONGEST_LABEL: usize = 24;
        let to = self.map.destination(door);
        let is_brief = self.shows_ids && (has_line || self.name(to).width() > LONGEST_NAME);
        let to = if is_brief { self.id(to) } else { self.mention(to) };
        let label = clipped(&shown(self.map.label(door).text()), LONGEST_LABEL);
        format!("{label} → {to}")
    }

    /// Everything to say of a room that its lines do not.
    pub(super) fn entries(&self, room: Room, wiring: &Wiring) -> Vec<Entry> {
        let is_compass = |door| Point::heading(self.map.label(door)).is_some();
        let needs_words = |door| !is_compass(door) || !wiring.wired.contains(&door);
        let entry = |kind, text| Entry { kind, text };
        let mut entries = vec![entry(EntryKind::Name, self.name(room))];
        let notes = self.marks.notes_in(room).iter();
        entries.extend(notes.map(|note| entry(EntryKind::Note, shown(note))));

        let waypoints = self.marks.waypoints_in(room);
        add_some(&mut entries, waypoints, |waypoint| {
            entry(EntryKind::Waypoint(waypoint.number), self.purpose(waypoint))
        });

        let taken: HashSet<_> = waypoints.iter().filter_map(|waypoint| waypoint.object).collect();
        let mut objects = self.map.objects_in(room).to_vec();
        objects.retain(|object| !taken.contains(object));
        add_some(&mut entries, &objects, |&it| {
            entry(EntryKind::Object, shown(self.map.object_name(it)))
        });

        let is_walked = |door: &Door| self.marks.walked.contains(door);
        let mut doors: Vec<Door> = self.map.doors(room).filter(|&door| needs_words(door)).collect();
        doors.sort_by_key(|door| !is_walked(door));
        add_some(&mut entries, &doors, |door| {
            let is_walked = is_walked(door);
            entry(
                EntryKind::Door { is_walked },
                self.door(*door, is_compass(*door) || wiring.wired.contains(door)),
            )
        });
        entries
    }
}

fn add_some<T>(entries: &mut Vec<Entry>, items: &[T], entry: impl Fn(&T) -> Entry) {
    let named = if items.len() > MOST_OF_A_KIND + 1 { MOST_OF_A_KIND } else { items.len() };
    entries.extend(items[..named].iter().map(entry));
    if named < items.len() {
        entries
            .push(Entry { kind: EntryKind::More, text: format!("+{} more", items.len() - named) });
    }
}

/// A user's text as it may be drawn: short, on one line, and with no power over a terminal.
pub(super) fn shown(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", plain(&text[..end])),
        None => plain(text).into_owned(),
    }
}

/// Text cut to a number of columns, with an ellipsis if anything is lost.
pub(super) fn clipped(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used <= columns
    };
    let mut start: String = text.chars().take_while(fits).collect();
    // A sequence such as an emoji can be wider than its characters are apart.
    while start.width() >= columns && start.pop().is_some() {}
    start.trim_end().to_owned() + "…"
}

/// Text broken between words into at most `most_lines` lines.
pub(super) fn wrapped(text: &str, columns: usize, most_lines: usize) -> Vec<String> {
    const LONGEST_WHOLE_WORD: usize = 14;
    let words = text.split(' ').map(UnicodeWidthStr::width);
    let columns = words.filter(|&width| width <= LONGEST_WHOLE_WORD).fold(columns, usize::max);
    let options = textwrap::Options::new(columns).word_separator(WordSeparator::Custom(words_of));
    let mut lines = textwrap::wrap(text, options);
    if lines.len() > most_lines {
        // A line may have been broken inside a word, so the rest comes from the text itself.
        lines.truncate(most_lines - 1);
        let unshown = lines
            .iter()
            .try_fold(text, |rest, line| rest.trim_start().strip_prefix(line.trim_start()));
        lines.push(unshown.unwrap_or(text).trim_start().into());
    }
    lines.iter().map(|line| clipped(line, columns)).collect()
}

/// The pieces between Unicode's line breaks.
fn words_of(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let breaks = unicode_linebreak::linebreaks(line).map(|(at, _)| at);
    let ends = breaks.filter(|&at| at == line.len() || !holds_together(line.split_at(at)));
    Box::new(ends.scan(0, |start, end| Some(Word::from(&line[std::mem::replace(start, end)..end]))))
}

/// A hyphen is left to textwrap's own word splitter, and spaced « quotes » stay with their words.
fn holds_together((before, after): (&str, &str)) -> bool {
    let is_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
    before.ends_with(['-', '\u{ad}'])
        || before.trim_end().strip_suffix('«').is_some_and(|rest| !is_word(rest.chars().last()))
        || after.strip_prefix('»').is_some_and(|rest| !is_word(rest.chars().next()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hyphenated_word_that_is_cut_short_gains_no_space() {
        assert_eq!(wrapped("Hall (secret-passage-west)", 12, 2), ["Hall", "(secret-pas…"]);
    }

    #[test]
    fn a_line_breaks_where_unicode_allows_and_not_only_at_spaces() {
        assert_eq!(wrapped("Old Inn/Stables", 12, 3), ["Old Inn/", "Stables"]);
        assert_eq!(wrapped("The 北の台所と庭", 12, 3), ["The 北の台所", "と庭"]);
        assert_eq!(wrapped("La salle « du roi »", 10, 3), ["La salle", "« du roi »"]);
        assert_eq!(wrapped("« Salle du roi »", 14, 3), ["« Salle du", "roi »"]);
    }
}
