//! What marks the start, a waypoint, the end, a lock and a task.

use super::canvas::Ink;
use crate::draw::Labels;
use crate::draw::caption::Captions;
use crate::draw::legend::Sign;
use crate::draw::marks::Badge;
use crate::graph::Room;

pub(super) const LOCK: &str = "■";
pub(super) const TASK: &str = "!";

/// A badge as text. Among dots it has one character, so letters follow the digits.
pub(super) fn mark(badge: Badge, labels: Labels) -> (String, Ink) {
    let (text, ink) = match badge {
        Badge::Start => ("S".to_owned(), Ink::Start),
        Badge::End => ("E".to_owned(), Ink::End),
        Badge::Waypoint(number) if labels == Labels::None => {
            let digit = char::from_digit(number.min(36) as u32, 36);
            (digit.unwrap_or('#').to_string(), Ink::Waypoint)
        }
        Badge::Waypoint(number) => (number.to_string(), Ink::Waypoint),
    };
    match labels {
        Labels::None => (text, ink),
        _ => (format!("[{text}]"), ink),
    }
}

/// The one character for what matters most in a room, and the sign that explains it.
pub(super) fn symbol(captions: &Captions<'_>, room: Room) -> Option<(String, Ink, Option<Sign>)> {
    if let Some(badge) = captions.marks.badges(room).next() {
        let (text, ink) = mark(badge, Labels::None);
        Some((text, ink, None))
    } else if !captions.objects_left(room).is_empty() {
        Some(("*".to_owned(), Ink::Object, Some(Sign::Object)))
    } else if !captions.tasks_left(room).is_empty() {
        Some((TASK.to_owned(), Ink::Puzzle, Some(Sign::Task)))
    } else {
        None
    }
}
