//! The doors alone, joined by `;`, ready to paste into a game or a MUD client.

use std::io::{self, Write};

use super::plain;
use crate::map::Label;
use crate::route::Route;

pub(super) fn write(out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
    for (number, &door) in route.doors().iter().enumerate() {
        if number > 0 {
            out.write_all(b";")?;
        }
        match route.map().label(door) {
            Label::Direction(direction) => out.write_all(direction.name().as_bytes())?,
            Label::Command(command) => out.write_all(plain(command).as_bytes())?,
        }
    }
    out.write_all(b"\n")
}

/// The moves, counted from 1, that are code for a client's mapper and not text for the game.
pub(crate) fn scripted_moves(route: &Route<'_>) -> impl Iterator<Item = usize> {
    (1..)
        .zip(route.doors())
        .filter_map(|(number, &door)| match route.map().label(door) {
            Label::Command(command) if command.starts_with("script:") => Some(number),
            _ => None,
        })
}
