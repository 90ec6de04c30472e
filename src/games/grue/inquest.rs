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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Inquest {
    /// Where the Grue came from, if the player has been there.
    lair: Option<Page>,
    /// The door that it left by, and the one that it came in by.
    way: Direction,
    arrival: Option<Direction>,
    is_corridor_known: bool,
    pub(super) sign: Sign,
}

impl Inquest {
    /// Looks into the events of one command, given the notes as they stood before it.
    pub(super) fn of(events: &[Event], dungeon: &Dungeon, notes: &Notes) -> Option<Self> {
        let (from, way): (Room, Direction) = events.iter().find_map(|event| match *event {
            Event::Eaten { from, way, .. } => Some((from, way)),
            _ => None,
        })?;
        let sign = match (events, notes.sniffs.iter().rfind(|&&(_, is_smelt)| is_smelt)) {
            ([_, Event::Startled(_), ..], _) => Sign::Startled,
            ([Event::Took(_), ..], _) => Sign::Lingered,
            _ if notes.smells_grue => Sign::SmeltLastMove(notes.here),
            (_, Some(&(page, _))) => Sign::SmeltEarlier(page),
            (_, None) => Sign::None,
        };
        let lair = notes.page_of(from);
        let was_just_walked = lair == Some(notes.here)
            && matches!(events[0], Event::Walked { way: it, .. } if it == way);
        Some(Self {
            lair,
            way,
            arrival: dungeon.arrival(from, way, dungeon.beyond(from, way)?),
            is_corridor_known: was_just_walked
                || lair.is_some_and(|it| notes.pages[it].door(way) != Tried::NotYet),
            sign,
        })
    }

    /// Two paragraphs, which name no room that the player has not found.
    pub(super) fn findings(self, dungeon: &Dungeon, notes: &Notes) -> [String; 2] {
        let name = |page: Page| dungeon.name(notes.pages[page].sight.room);
        let entry =
            self.arrival.map_or("through the hatch".into(), |it| format!("by the {it} door"));
        let origin = match self.lair.map(name) {
            None => "a room that you have not found".to_owned(),
            Some(lair) if self.is_corridor_known => {
                format!("{lair}, whose {} door you knew to lead here", self.way)
            }
            Some(lair) => format!("{lair}, whose {} door you had not tried", self.way),
        };
        let lesson = match self.sign {
            Sign::Startled => "The sign: you startled it with your last move before a rest. It \
                flees only one corridor, and here another led straight back."
                .to_owned(),
            Sign::Lingered => "The sign: you could smell it, and spent your last move before a \
                rest on a gem. The gem would have waited."
                .to_owned(),
            Sign::SmeltLastMove(page) => format!(
                "The sign: you could smell it in {}, with one move left, and its room was next \
                 to this one too. Rest where the fewest corridors come in from rooms near it.",
                name(page)
            ),
            Sign::SmeltEarlier(page) => format!(
                "The sign: you had smelt it in {}, and it keeps still until you rest. You walked \
                 out of the smell, and then back to a room just as near.",
                name(page)
            ),
            Sign::None => "No smell warned you until it was too late. The one sure place to rest \
                is a room where you have smelt nothing since the Grue last moved."
                .to_owned(),
        };
        [format!("The Grue came in {entry}, from {origin}."), lesson]
    }
}
