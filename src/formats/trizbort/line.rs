//! The exits that a line stands for, and what a player types to take them.

use crate::map::Direction::{East, North, Northeast, Northwest, South, Southeast, Southwest, West};
use crate::map::{Direction, Doubt, Label};

/// The points on a box's edge, clockwise. One between two others leans to north, east, south or
/// west, never to a diagonal.
const PORTS: [(&str, Direction); 16] = [
    ("n", North),
    ("nne", North),
    ("ne", Northeast),
    ("ene", East),
    ("e", East),
    ("ese", East),
    ("se", Southeast),
    ("sse", South),
    ("s", South),
    ("ssw", South),
    ("sw", Southwest),
    ("wsw", West),
    ("w", West),
    ("wnw", West),
    ("nw", Northwest),
    ("nnw", North),
];

/// A label that begins with one of these is a command in any letter case.
const TRAVEL_WORDS: &str = "board climb crawl cross dive enter exit fly go jump launch leave \
    plover plugh pray ride row sail say slide squeeze swim swing xyzzy";
/// A label that begins with one of these is a note even in capitals.
const NOTE_WORDS: &str = "after closed dark door from hidden if locked need needs one only \
    requires secret to when with";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Port(usize);

impl Port {
    pub(super) fn named(name: &str) -> Option<Self> {
        PORTS.iter().position(|port| port.0.eq_ignore_ascii_case(name)).map(Self)
    }

    pub(super) fn numbered(clockwise_from_north: i64) -> Option<Self> {
        let index = usize::try_from(clockwise_from_north).ok()?;
        (index < PORTS.len()).then_some(Self(index))
    }
}

/// Where a line meets a box.
pub(super) struct End<'a> {
    pub(super) room: i64,
    pub(super) port: Port,
    pub(super) text: &'a str,
    /// Up, down, in or out, where the program has a setting for that.
    pub(super) marked: Option<Direction>,
}

/// A line with both its ends on boxes.
pub(super) struct Line<'a> {
    pub(super) start: End<'a>,
    pub(super) end: End<'a>,
    pub(super) middle_text: &'a str,
    pub(super) is_one_way: bool,
    pub(super) doubt: Option<Doubt>,
}

pub(super) struct Exit<'a> {
    pub(super) from: i64,
    pub(super) to: i64,
    pub(super) label: Label<'a>,
    /// Whether the direction is only the nearest to the port.
    pub(super) is_askew: bool,
    pub(super) doubt: Option<Doubt>,
}

impl<'a> Line<'a> {
    pub(super) fn exits(&self) -> impl Iterator<Item = Exit<'a>> {
        // A line from a port to that same port marks a way that is not explored yet.
        let is_stub = (self.start.room, self.start.port) == (self.end.room, self.end.port);
        let forth = (!is_stub).then(|| self.exit(&self.start, &self.end));
        let back = (!is_stub && !self.is_one_way).then(|| self.exit(&self.end, &self.start));
        forth.into_iter().chain(back)
    }

    fn exit(&self, from: &End<'a>, to: &End<'a>) -> Exit<'a> {
        // A direction in the middle of a two-way line does not say which end it is meant for.
        let middle = meaning(self.middle_text)
            .filter(|label| self.is_one_way || matches!(label, Label::Command(_)));
        let stated = meaning(from.text).or(from.marked.map(Label::from)).or(middle);
        Exit {
            from: from.room,
            to: to.room,
            label: stated.unwrap_or(PORTS[from.port.0].1.into()),
            is_askew: stated.is_none() && from.port.0 % 2 == 1,
            doubt: self.doubt,
        }
    }
}

/// What a label tells the player to type, unless it is only a note such as `to Kitchen`.
fn meaning(text: &str) -> Option<Label<'_>> {
    let text = text.trim();
    if let Some(direction) = Direction::from_word(text) {
        return Some(direction.into());
    }
    let first = text.split(' ').next()?;
    let begins_with = |words: &str| words.split(' ').any(|it| it.eq_ignore_ascii_case(first));
    let is_words = text.chars().all(|c| c.is_alphanumeric() || " '-".contains(c));
    // Walkthroughs write what is typed in capitals.
    let is_capitals = first.chars().count() > 1
        && first.chars().all(char::is_uppercase)
        && !text.contains(char::is_lowercase);
    let is_command = begins_with(TRAVEL_WORDS) || (is_capitals && !begins_with(NOTE_WORDS));
    (is_words && is_command).then_some(Label::Command(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_a_direction_a_command_or_a_note() {
        for (text, way) in [("U", "up"), ("DOWN", "down"), (" In ", "in"), ("e", "east")] {
            assert_eq!(meaning(text), Some(Label::from_text(way)));
        }
        for command in ["ROW BOAT", "FROTZ", "climb rope", "Enter lift 2", "ÖFFNE TÜR"] {
            assert_eq!(meaning(command), Some(Label::Command(command)));
        }
        let notes = ["", "Cellar", "to Kitchen", "1 WAY", "ONE WAY", "U/D", "(JUMP)", "A", "jump?"];
        for note in notes {
            assert_eq!(meaning(note), None, "{note}");
        }
    }
}
