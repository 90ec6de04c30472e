//! The doors alone, joined by `;`, ready to paste into a game or a MUD client.

use std::io::{self, Write};

use crate::graph::Door;
use crate::map::Label;
use crate::problem::Route;
use crate::text::plain;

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

/// The moves, counted from 1, whose doors are commands for which `test` holds.
pub(crate) fn moves_by_command(route: &Route<'_>, test: impl Fn(&str) -> bool) -> Vec<usize> {
    let map = route.map();
    // A route can be far longer than the map's list of commands, which is mostly empty.
    if !map.commands().any(&test) {
        return Vec::new();
    }
    let fits = |door: Door| matches!(map.label(door), Label::Command(command) if test(command));
    (1..).zip(route.doors()).filter(|&(_, &door)| fits(door)).map(|(number, _)| number).collect()
}
