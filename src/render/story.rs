//! A route told in plain sentences, a line for each step.

use std::io::{self, Write};

use fixedbitset::FixedBitSet;

use crate::map::Label;
use crate::problem::{Route, Step};
use crate::text::{counted, plain};

pub(super) fn write(out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
    let map = route.map();
    let mut seen = FixedBitSet::with_capacity(map.room_count());
    let mut doors = route.doors().iter();
    let mut picked_up = 0;
    for (step, room) in route.steps().zip(route.rooms()) {
        match step.direction.and_then(|_| doors.next()).map(|&door| map.label(door)) {
            None => write!(out, "You start in ")?,
            Some(Label::Direction(direction)) => write!(out, "You go {direction}. You are ")?,
            Some(Label::Command(text)) => write!(out, "You type \"{}\". You are ", plain(text))?,
        }
        match (seen.put(room.index()), step.direction) {
            (_, None) => {}
            (true, _) => write!(out, "back in ")?,
            (false, _) => write!(out, "now in ")?,
        }
        write_place(out, &step)?;
        write_pickups(out, &step.collected)?;
        picked_up += step.collected.len();
        writeln!(out)?;
    }
    let moves = counted(route.moves(), "move");
    match picked_up {
        0 => writeln!(out, "You are done, after {moves}."),
        count => writeln!(out, "You have collected {} in {moves}.", counted(count, "object")),
    }
}

fn write_place(out: &mut impl Write, step: &Step<'_>) -> io::Result<()> {
    match step.room {
        "" => write!(out, "room {}.", plain(&step.id.to_string())),
        name => write!(out, "{}.", plain(name).trim_end_matches('.')),
    }
}

fn write_pickups(out: &mut impl Write, objects: &[&str]) -> io::Result<()> {
    match objects {
        [] => Ok(()),
        [only] => write!(out, " You pick up {}.", plain(only)),
        [others @ .., last] => {
            write!(out, " You pick up {} and {}.", plain(&others.join(", ")), plain(last))
        }
    }
}
