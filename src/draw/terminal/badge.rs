//! What marks the start, a waypoint, the end, a lock and a task.

use super::canvas::Ink;
use crate::draw::Labels;
use crate::draw::marks::Badge;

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
