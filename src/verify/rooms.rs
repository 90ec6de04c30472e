//! Judges a route that names each room it enters.

use super::file::Row;
use super::pickups::Pickups;
use super::places::Places;
use super::referee::{Referee, Replay, Walked};
use super::{Flaw, FlawKind, Rejection};
use crate::graph::Room;

/// Takes a route's rows in turn, and remembers the first flaw.
pub(crate) struct RoomJudge<'r> {
    referee: &'r Referee<'r>,
    replay: Replay,
    pickups: Option<Pickups<'r>>,
    places: Places<'r>,
    has_started: bool,
    has_just_picked_up: bool,
    rejection: Option<Rejection>,
}

impl<'r> RoomJudge<'r> {
    pub(crate) fn new(referee: &'r Referee<'r>) -> Self {
        Self {
            referee,
            replay: referee.begin(),
            pickups: None,
            places: Places::new(referee.problem.map),
            has_started: false,
            has_just_picked_up: false,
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
            None => self.referee.finish(&self.replay, self.pickups.as_ref().map(|it| &it.taken)),
        }
    }

    fn check(&mut self, row: &Row<'_>, step: usize) -> Result<(), Rejection> {
        let map = self.referee.problem.map;
        let room = self.places.room_of(row)?;
        let arrival = match std::mem::replace(&mut self.has_started, true) {
            true => self.go_to(room, row.direction.as_deref()),
            false => self.referee.check_start(room),
        };
        // Some programs give each of a room's objects a row.
        let may_be_same_step = self.has_just_picked_up && room == self.replay.state.room();
        if let Err(flaw) = &arrival
            && !(may_be_same_step && flaw.kind == FlawKind::NoDoor)
        {
            return Ok(arrival?);
        }
        self.has_just_picked_up = match row.collected.as_deref() {
            Some(names) => {
                let pickups = self.pickups.get_or_insert_with(|| Pickups::new(map));
                pickups.take(room, step.min(self.replay.moves), names)?
            }
            None => false,
        };
        Ok(arrival.or_else(|flaw| self.has_just_picked_up.then_some(()).ok_or(flaw))?)
    }

    fn go_to(&mut self, to: Room, direction: Option<&str>) -> Result<(), Flaw> {
        let (from, doors) = (self.replay.state.room(), &self.referee.doors);
        let fitting = match direction {
            None => doors.between(from, to, None),
            Some(text) => [doors.phrases.find(text, ';'), doors.abbreviated(text)]
                .into_iter()
                .flatten()
                .map(|label| doors.between(from, to, Some(label)))
                .find(|doors| !doors.is_empty())
                .unwrap_or_default(),
        };
        match fitting {
            [] => Err(self.referee.no_door(from, to, direction)),
            _ => self.referee.go(&mut self.replay, fitting),
        }
    }
}
