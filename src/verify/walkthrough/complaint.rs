//! Words the flaw of the reading that gets furthest.

use super::script::Cue;
use crate::graph::Room;
use crate::map::{DoorWording, Map};
use crate::problem::{Breach, Target, Turn};
use crate::text::{excerpt, quoted};
use crate::verify::{Flaw, FlawKind};

/// How much a failure says of what the route's writer meant, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    NothingFits,
    Elsewhere,
    Unfinished,
    Refused,
    /// The route was read to its end, and does this many targets.
    FallsShort(usize),
}

impl Weight {
    /// Of namesakes, the one that is at hand is meant.
    pub(super) fn of(breach: Breach) -> Self {
        match breach {
            Breach::NotHere | Breach::NotHeld | Breach::DoneAlready => Self::Elsewhere,
            _ => Self::Refused,
        }
    }
}

/// The most telling failure so far, with the place of its cue.
#[derive(Default)]
pub(super) struct Complaint(Option<((usize, Weight), Flaw)>);

impl Complaint {
    pub(super) fn would_keep(&self, at: usize, weight: Weight) -> bool {
        self.0.as_ref().is_none_or(|kept| kept.0 < (at, weight))
    }

    pub(super) fn offer(&mut self, at: usize, weight: Weight, flaw: impl FnOnce() -> Flaw) {
        if self.would_keep(at, weight) {
            self.0 = Some(((at, weight), flaw()));
        }
    }

    /// The flaw, with the line and the step of its cue.
    pub(super) fn placed(self, cues: &[Cue]) -> Option<Flaw> {
        let ((at, _), flaw) = self.0?;
        Some(match cues.get(at) {
            Some(cue) => Flaw { line: cue.line, step: cue.step.or(flaw.step), ..flaw },
            None => flaw,
        })
    }
}

pub(super) fn refused(map: &Map, room: Room, turn: Turn, breach: Breach) -> Flaw {
    let kind = match (turn, breach) {
        (_, Breach::Avoided(_) | Breach::AvoidedExit(_)) => FlawKind::AvoidedRoom,
        (Turn::Take(_), Breach::NotHere) => FlawKind::ObjectNotThere,
        _ => FlawKind::BrokenRule,
    };
    let place = if matches!(turn, Turn::Go(_)) { "from" } else { "in" };
    let (deed, room, reason) = (deed(map, turn), map.mention(room), breach.reason(map));
    Flaw::new(kind, format!("cannot {deed} {place} {room}: {reason}"))
}

/// Only the first few of a turn's commands are given, and then `next` or nothing.
pub(super) fn unfinished(map: &Map, turn: Turn, next: Option<&Cue>) -> Flaw {
    let next = next.filter(|cue| cue.word().is_some());
    let cause = next.map_or("the end".to_owned(), |cue| quoted(&excerpt(&cue.text)));
    let (commands, deed) = (
        quoted(&excerpt(&turn.commands(map, &DoorWording::default()).join("; "))),
        deed(map, turn),
    );
    let message = format!("{cause} cuts short {commands}, all of which it takes to {deed}");
    Flaw::new(FlawKind::UnknownCommand, message)
}

pub(super) fn unknown(text: &str) -> Flaw {
    let message = format!("{} is no move, take, drop or task on this map", quoted(&excerpt(text)));
    Flaw::new(FlawKind::UnknownCommand, message)
}

fn deed(map: &Map, turn: Turn) -> String {
    match turn {
        Turn::Go(door) => format!("go {}", quoted(map.label(door).text())),
        Turn::Take(object) => format!("take {}", Target::Collect(object).mention(map)),
        Turn::Drop(object) => format!("drop {}", Target::Collect(object).mention(map)),
        Turn::Do(offer) => {
            format!("do {}", Target::Do(map.puzzles().terms(offer).task).mention(map))
        }
    }
}
