//! Why the player died: where the Grue came from, and the sign that was there to be read.

use super::dungeon::Dungeon;
use super::notes::{Notes, Page, Tried};
use super::rules::Event;
use crate::graph::Room;
use crate::map::Direction;

/// What the player had to go on, at the last move before the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    /// The move startled the Grue, which fled one corridor and came straight back.
    Startled,
    /// The Grue could be smelt, and the move was spent on a gem.
    Lingered,
    /// It could be smelt in the room that the move left.
    SmeltLastMove(Page),
    /// It was smelt there earlier, and had not moved since.
    SmeltEarlier(Page),
    None,
}

impl Sign {
    /// For the events of one command, from the notes as they stood before it.
    pub(super) fn before(events: &[Event], notes: &Notes) -> Self {
        match (events, notes.sniffs.iter().rfind(|&&(_, is_smelt)| is_smelt)) {
            ([_, Event::Startled(_), ..], _) => Self::Startled,
            ([Event::Took(_), ..], _) => Self::Lingered,
            _ if notes.smells_grue => Self::SmeltLastMove(notes.here),
            (_, Some(&(page, _))) => Self::SmeltEarlier(page),
            (_, None) => Self::None,
        }
    }

    pub(super) fn lesson(self, dungeon: &Dungeon, notes: &Notes) -> String {
        let name = |page: Page| dungeon.name(notes.pages[page].sight.room);
        match self {
            Self::Startled => "The sign: you startled it with your last move before a rest. It \
                flees only one corridor, and here another led straight back."
                .to_owned(),
            Self::Lingered => "The sign: you could smell it, and spent your last move before a \
                rest on a gem. The gem would have waited."
                .to_owned(),
            Self::SmeltLastMove(page) => format!(
                "The sign: you could smell it in {}, with one move left, and its room was next \
                 to this one too. Rest where the fewest corridors come in from rooms near it.",
                name(page)
            ),
            Self::SmeltEarlier(page) => format!(
                "The sign: you had smelt it in {}, and it keeps still until you rest. You walked \
                 out of the smell, and then back to a room just as near.",
                name(page)
            ),
            Self::None => "No smell warned you until it was too late. The one sure place to rest \
                is a room where you have smelt nothing since the Grue last moved."
                .to_owned(),
        }
    }
}

/// How the Grue came to the room that the player is in. It names no room that has not been found.
pub(super) fn origin(from: Room, way: Direction, dungeon: &Dungeon, notes: &Notes) -> String {
    let arrival = dungeon.arrival(from, way, notes.pages[notes.here].sight.room);
    let entry = arrival.map_or("through the hatch".into(), |it| format!("by the {it} door"));
    let name = dungeon.name(from);
    let lair = match notes.page_of(from).map(|page| notes.pages[page].door(way)) {
        None => "a room that you have not found".to_owned(),
        Some(Tried::NotYet) => format!("{name}, whose {way} door you had not tried"),
        Some(_) => format!("{name}, whose {way} door you knew to lead here"),
    };
    format!("The Grue came in {entry}, from {lair}.")
}
