//! The player's notes, as a drawing and as sentences that say the same.

use super::dungeon::Dungeon;
use super::notes::{Notes, Page, Tried};
use crate::draw::sketch;
use crate::games::{Text, Tone};
use crate::graph::Room;
use crate::map::{Map, RawBuilder, RoomId};
use crate::text::{capitalised, counted, list};

/// The answer to `map`. The dungeon only lends its names.
pub(super) fn show(dungeon: &Dungeon, notes: &Notes, width: usize, has_drawing: bool) -> Text {
    let (mut text, pages) = (Text::default(), 0..notes.pages.len());
    if has_drawing {
        let marks = pages.clone().flat_map(|page| {
            marks_of(notes, page).map(move |mark| (Room::new(page), mark.to_owned()))
        });
        let (map, marks) = (known_map(dungeon, notes), marks.collect::<Vec<_>>());
        let dais = notes.pages.iter().position(|note| note.sight.has_dais).map(Room::new);
        text.picture(Tone::Plain, &sketch(&map, Room::new(notes.here), dais, &marks, width));
    }
    text.gap().say(format!("You have found {}.", counted(pages.len(), "room")));
    for page in pages {
        let name = dungeon.name(notes.pages[page].sight.room);
        let marks = match marks_of(notes, page).collect::<Vec<_>>().join(", ") {
            marks if marks.is_empty() => marks,
            marks => format!(" ({marks})"),
        };
        let tone = if page == notes.here { Tone::Bold } else { Tone::Plain };
        text.item(tone, format!("{name}{marks}: {}", doors_of(dungeon, notes, page)));
    }
    text
}

fn marks_of(notes: &Notes, page: Page) -> impl Iterator<Item = &'static str> {
    let sight = notes.pages[page].sight;
    let marks = [
        (page == notes.here, "you are here"),
        (sight.has_dais, "dais"),
        (sight.gem.is_some(), "gem"),
    ];
    marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark))
}

fn known_map(dungeon: &Dungeon, notes: &Notes) -> Map {
    let (mut builder, id) = (RawBuilder::default(), |page| RoomId::Number(page as i64));
    for (page, note) in notes.pages.iter().enumerate() {
        let room = builder.add_room(id(page), &dungeon.name(note.sight.room));
        for (way, next) in note.exits() {
            builder.add_door(room, way.into(), id(next), 1);
        }
    }
    builder.build().0
}

/// What is known of a room's doors: `East leads to Ochre Room. North and west are shut.`
pub(super) fn doors_of(dungeon: &Dungeon, notes: &Notes, page: Page) -> String {
    let note = &notes.pages[page];
    if note.doors().all(|(_, tried)| tried == Tried::NotYet) {
        return "All four doors are untried.".to_owned();
    }
    let exits = note.exits().enumerate().map(|(place, (way, next))| {
        let leads = if place == 0 { "leads to" } else { "to" };
        format!("{way} {leads} {}", dungeon.name(notes.pages[next].sight.room))
    });
    let doors_that_are = |state, adjective| {
        let doors = note.doors().filter(|&(_, tried)| tried == state);
        let ways = list(doors.clone().map(|(way, _)| way), "and");
        match doors.count() {
            0 => String::new(),
            1 => format!("{ways} is {adjective}"),
            _ => format!("{ways} are {adjective}"),
        }
    };
    let clauses = [
        exits.collect::<Vec<_>>().join(", "),
        doors_that_are(Tried::Shut, "shut"),
        doors_that_are(Tried::NotYet, "untried"),
    ];
    let said = clauses.iter().filter(|clause| !clause.is_empty());
    said.map(|clause| capitalised(clause) + ".").collect::<Vec<_>>().join(" ")
}
