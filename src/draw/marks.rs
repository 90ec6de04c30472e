//! What is drawn over the bare map: a route, or a game's notes.

use std::collections::{HashMap, HashSet};

use super::scene::Link;
use crate::graph::{Door, Room};
use crate::map::Object;
use crate::problem::{Route, Target};

/// Something that a route does, numbered from 1 in the order done.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub(super) number: usize,
    pub(super) room: Room,
    /// After how many moves.
    pub(super) moves: usize,
    /// What is picked up. With nothing, the room itself was asked for.
    pub(super) object: Option<Object>,
}

/// What marks a place on the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Badge {
    Start,
    Waypoint(usize),
    End,
}

#[derive(Debug, Default)]
pub(super) struct Marks<'a> {
    pub(super) start: Option<Room>,
    pub(super) end: Option<Room>,
    pub(super) moves: usize,
    pub(super) waypoints: Vec<Waypoint>,
    /// Where a player stands.
    pub(super) here: Option<Room>,
    /// The rooms that the route passes through.
    pub(super) lit: HashSet<Room>,
    pub(super) walked: HashSet<Door>,
    waypoints_by_room: HashMap<Room, Vec<Waypoint>>,
    notes: HashMap<Room, Vec<&'a str>>,
}

impl<'a> Marks<'a> {
    /// Marks a route, in the rooms for which `is_drawn`.
    pub(super) fn of_route(route: &Route<'_>, is_drawn: impl Fn(Room) -> bool) -> Self {
        let rooms: Vec<Room> = route.rooms().collect();
        let waypoint = |(&(moves, target), number)| Waypoint {
            number,
            room: rooms[moves],
            moves,
            object: Target::object(target),
        };
        let waypoints: Vec<Waypoint> = route.achievements().iter().zip(1..).map(waypoint).collect();
        let mut waypoints_by_room: HashMap<Room, Vec<Waypoint>> = HashMap::new();
        for waypoint in waypoints.iter().filter(|waypoint| is_drawn(waypoint.room)) {
            waypoints_by_room.entry(waypoint.room).or_default().push(*waypoint);
        }
        let doors = rooms.iter().zip(route.doors());
        Self {
            here: None,
            start: rooms.first().copied(),
            end: rooms.last().copied().filter(|_| route.moves() > 0),
            moves: route.moves(),
            waypoints,
            lit: rooms.iter().copied().filter(|&room| is_drawn(room)).collect(),
            walked: doors.filter_map(|(&from, &door)| is_drawn(from).then_some(door)).collect(),
            waypoints_by_room,
            notes: HashMap::new(),
        }
    }

    pub(super) fn of_notes(here: Room, notes: &'a [(Room, String)]) -> Self {
        let mut marks = Self { here: Some(here), ..Self::default() };

        for (room, note) in notes {
            marks.notes.entry(*room).or_default().push(note);
        }
        marks
    }

    pub(super) fn waypoints_in(&self, room: Room) -> &[Waypoint] {
        self.waypoints_by_room.get(&room).map_or(&[], Vec::as_slice)
    }

    pub(super) fn notes_in(&self, room: Room) -> &[&'a str] {
        self.notes.get(&room).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_walked(&self, link: &Link) -> bool {
        link.doors().any(|door| self.walked.contains(&door))
    }

    /// A room's badges, the most telling first.
    pub(super) fn badges(&self, room: Room) -> impl Iterator<Item = Badge> {
        let start = (self.start == Some(room)).then_some(Badge::Start);
        let waypoint = self.waypoints_in(room).first().map(|it| Badge::Waypoint(it.number));
        let end = (self.end == Some(room)).then_some(Badge::End);
        [start, end, waypoint].into_iter().flatten()
    }

    /// What a room is to the route, if it is one of its ends.
    pub(super) fn role(&self, room: Room) -> Option<&'static str> {
        match (self.start == Some(room), self.end == Some(room)) {
            (true, true) => Some("START, END"),
            (true, false) => Some("START"),
            (false, true) => Some("END"),
            (false, false) => None,
        }
    }
}
