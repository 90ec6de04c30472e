//! Judges a route that names each room it enters.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::file::Row;
use super::phrases::{loose, unescaped};
use super::pickups::Pickups;
use super::referee::{Referee, Replay, Walked};
use super::{Flaw, FlawKind, Rejection};
use crate::graph::Room;
use crate::map::{Map, RoomId};
use crate::text::quoted;

/// Takes a route's rows in turn, and remembers the first flaw.
pub(crate) struct RoomJudge<'r> {
    referee: &'r Referee<'r>,
    replay: Replay,
    pickups: Option<Pickups<'r>>,
    by_unescaped_id: OnceCell<HashMap<String, Room>>,
    /// Kept, as a name may be long and its room entered often.
    loose_names: HashMap<Room, String>,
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
            by_unescaped_id: OnceCell::new(),
            loose_names: HashMap::new(),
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
        let room = self.find_room(&row.id)?;
        self.check_name(room, row.name.as_deref())?;
        let arrival = match std::mem::replace(&mut self.has_started, true) {
            true => self.go_to(room, row.direction.as_deref()),
            false => self.check_start(room),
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

    fn find_room(&self, id: &str) -> Result<Room, Flaw> {
        let map = self.referee.problem.map;
        let with_id = |id: &str| map.room_with_id(RoomId::Word(id));
        let undone = |id: &str| {
            with_id(id).or_else(|| {
                let index = id
                    .contains('\\')
                    .then(|| self.by_unescaped_id.get_or_init(|| unescaped_ids(map)))?;
                index.get(&*unescaped(id)).copied()
            })
        };
        // CSV guards an id with an apostrophe, and a spreadsheet may write 2 as 2.0.
        let respelt = || undone(id.strip_prefix('\'').or(id.strip_suffix(".0"))?);
        match undone(id).or_else(respelt) {
            Some(room) => Ok(room),
            None => {
                (map.find_room(id)).map_err(|it| Flaw::new(FlawKind::NoSuchRoom, it.to_string()))
            }
        }
    }

    fn check_name(&mut self, room: Room, name: Option<&str>) -> Result<(), Flaw> {
        let (id, known) = (self.referee.problem.map.id(room), self.referee.problem.map.name(room));
        let Some(name) = name.filter(|&name| name != known && !known.is_empty()) else {
            return Ok(());
        };
        if loose(name) == *self.loose_names.entry(room).or_insert_with(|| loose(known)) {
            return Ok(());
        }
        let message = format!("room {id} is {}, not {}", quoted(known), quoted(name));
        Err(Flaw::new(FlawKind::WrongName, message))
    }

    fn check_start(&self, room: Room) -> Result<(), Flaw> {
        if room == self.referee.problem.start {
            return Ok(());
        }
        let [room, start] =
            [room, self.referee.problem.start].map(|it| self.referee.problem.map.mention(it));
        let message = format!("the route starts in {room}, not in {start}");
        Err(Flaw::new(FlawKind::WrongStart, message))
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
        if !fitting.is_empty() {
            return self.referee.go(&mut self.replay, fitting);
        }
        let map = self.referee.problem.map;
        let hint = match (doors.between(from, to, None), doors.between(to, from, None)) {
            ([door, ..], _) => format!("; {} does", quoted(map.label(*door).text())),
            ([], [_, ..]) => "; the door between them is one-way".to_owned(),
            ([], []) => String::new(),
        };
        let label = direction.map_or_else(String::new, |text| format!(" {}", quoted(text)));
        let (from, to) = (map.mention(from), map.mention(to));
        let message = format!("no door{label} leads from {from} to {to}{hint}");
        Err(Flaw::new(FlawKind::NoDoor, message))
    }
}

/// An id may itself hold what looks like an escape, so the map's side is undone too.
fn unescaped_ids(map: &Map) -> HashMap<String, Room> {
    let words = map.room_indices().filter_map(|room| match map.id(room) {
        RoomId::Word(word) => Some((unescaped(word).into_owned(), room)),
        RoomId::Number(_) => None,
    });
    words.collect()
}
