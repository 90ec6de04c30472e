//! Judges a route that names each room it enters.

use std::borrow::Cow;

use super::file::{Row, Shape, bare, means_nothing};
use super::pickups::Pickups;
use super::places::Places;
use super::referee::{Referee, Replay, Walked};
use super::{Flaw, FlawKind, Rejection};
use crate::graph::Room;

/// What a table's columns may mean besides the usual, which only trying shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Convention {
    /// A row lists all that is held by then.
    is_cumulative: bool,
    /// A row's door is the one that it is left by.
    doors_lead_on: bool,
}

impl Convention {
    /// Another under which a flaw might be none.
    pub(crate) fn excusing(self, flaw: &Flaw) -> Option<Self> {
        match flaw.kind {
            FlawKind::ObjectNotThere if !self.is_cumulative => {
                Some(Self { is_cumulative: true, ..self })
            }
            FlawKind::NoDoor if !self.doors_lead_on => Some(Self { doors_lead_on: true, ..self }),
            _ => None,
        }
    }
}

/// Takes a route's rows in turn, and remembers the first flaw.
pub(crate) struct RoomJudge<'r> {
    referee: &'r Referee<'r>,
    replay: Replay,
    pickups: Option<Pickups<'r>>,
    places: Places<'r>,
    convention: Convention,
    last_door: Option<String>,
    has_started: bool,
    rejection: Option<Rejection>,
}

impl<'r> RoomJudge<'r> {
    pub(crate) fn new(referee: &'r Referee<'r>, convention: Convention) -> Self {
        Self {
            referee,
            replay: referee.begin(),
            pickups: None,
            places: Places::new(referee.problem.map),
            convention,
            last_door: None,
            has_started: false,
            rejection: None,
        }
    }

    pub(crate) fn take(&mut self, row: &Row<'_>) {
        if self.rejection.is_some() {
            return;
        }
        let step = self.replay.moves + usize::from(self.has_started);
        self.rejection = self.check(row, step).err();
        if let Some(Rejection::Flawed(flaw)) = &mut self.rejection {
            (flaw.step, flaw.line) = (Some(step), row.line);
        }
    }

    pub(crate) fn finish(self) -> Result<Walked, Rejection> {
        match self.rejection {
            Some(rejection) => Err(rejection),
            None => self.referee.finish(&self.replay, self.pickups.as_ref().map(|it| &it.held)),
        }
    }

    fn check(&mut self, row: &Row<'_>, step: usize) -> Result<(), Rejection> {
        let map = self.referee.problem.map;
        let runs_on = row.id.is_empty() && self.has_started;
        let room = if runs_on { self.replay.state.room() } else { self.places.room_of(row)? };
        let mut door = row.direction.as_deref().map(Cow::Borrowed);
        if self.convention.doors_lead_on {
            door =
                std::mem::replace(&mut self.last_door, door.map(Cow::into_owned)).map(Cow::Owned);
        }
        let lacks_door = self.has_started && door.as_deref().is_none_or(means_nothing);
        let arrival = match std::mem::replace(&mut self.has_started, true) {
            true if runs_on => Ok(()),
            // Otherwise a wrong door in the last row would pass for one that is never taken.
            true if self.convention.doors_lead_on && lacks_door => {
                Err(self.referee.no_door(self.replay.state.room(), room, None))
            }
            true => self.go_to(room, door.as_deref()),
            false => self.referee.check_start(room),
        };
        // Some programs give each of a room's objects a row.
        let may_be_same_step = room == self.replay.state.room();
        if let Err(flaw) = &arrival
            && !(may_be_same_step && flaw.kind == FlawKind::NoDoor)
        {
            return Ok(arrival?);
        }
        let has_picked_up = match row.collected.as_deref() {
            Some(names) => {
                let is_cumulative = self.convention.is_cumulative;
                let pickups = self.pickups.get_or_insert_with(|| Pickups::new(map, is_cumulative));
                pickups.take(room, step.min(self.replay.moves), names)?
            }
            None => false,
        };
        Ok(arrival.or_else(|flaw| has_picked_up.then_some(()).ok_or(flaw))?)
    }

    fn go_to(&mut self, to: Room, direction: Option<&str>) -> Result<(), Flaw> {
        let (from, doors) = (self.replay.state.room(), &self.referee.doors);
        let label = |text| doors.phrases.find(text, ';');
        let fitting = match direction.map(|text| (text, label(text))) {
            Some((text, as_given)) if as_given.is_some() || !means_nothing(text) => {
                let labels =
                    [as_given, label(bare(text)), doors.respelt(text)].into_iter().flatten();
                let mut ways = labels.map(|label| doors.between(from, to, Some(label))).peekable();
                if ways.peek().is_none() && Shape::of(text) != Shape::Words {
                    return Err(Flaw::unclear(text));
                }
                ways.find(|doors| !doors.is_empty()).unwrap_or_default()
            }
            _ => doors.between(from, to, None),
        };
        match fitting {
            [] => Err(self.referee.no_door(from, to, direction)),
            _ => self.referee.go(&mut self.replay, fitting),
        }
    }
}
