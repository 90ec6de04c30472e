//! A finished route, and its steps.

use serde::Serialize;

use super::Target;
use crate::graph::{Door, Room};
use crate::map::{Map, RoomId};

/// A walk through real doors that does everything a quest asks.
#[derive(Clone, Debug)]
pub struct Route<'m> {
    map: &'m Map,
    start: Room,
    pub(super) doors: Vec<Door>,
    /// Each target with the step that does it, in order. Step 0 is the start.
    pub(super) achievements: Vec<(usize, Target)>,
    pub(super) cost: u64,
    lower_bound: Option<u64>,
    skipped: Vec<Target>,
}

/// One room on a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step<'m> {
    /// The room's id.
    pub id: RoomId<'m>,
    /// The room's name, which is empty if the map gives none.
    pub room: &'m str,
    /// The door taken to get here: a direction or a command. The first step has none.
    pub direction: Option<&'m str>,
    /// The objects picked up here, in the order that the room lists them.
    pub collected: Vec<&'m str>,
}

impl<'m> Route<'m> {
    pub(super) fn standing_in(map: &'m Map, start: Room) -> Self {
        Self {
            map,
            start,
            doors: Vec::new(),
            achievements: Vec::new(),
            cost: 0,
            lower_bound: None,
            skipped: Vec::new(),
        }
    }

    pub(crate) fn skipping(mut self, skipped: &[Target]) -> Self {
        self.skipped = skipped.to_vec();
        self
    }

    /// Adds a cost that no route can go below.
    pub(crate) fn bounded_by(self, bound: u64) -> Self {
        debug_assert!(bound <= self.cost);
        // A bound above a real route could only be a bug, and must not pass for a proof.
        Self { lower_bound: Some(if bound <= self.cost { bound } else { 0 }), ..self }
    }

    /// How many doors the route goes through.
    pub fn moves(&self) -> usize {
        self.doors.len()
    }

    /// The sum of its doors' costs. Where a map gives no costs, this is [`Self::moves`].
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// A cost that no route for the same quest can go below, if the solver looked for one.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }

    /// Whether the route is proven to be a cheapest one.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == Some(self.cost)
    }

    /// The start, and then each room entered.
    pub fn steps(&self) -> impl Iterator<Item = Step<'m>> + Clone {
        let (map, mut later) = (self.map, self.achievements.as_slice());
        let doors = std::iter::once(None).chain(self.doors.iter().copied().map(Some));
        doors.enumerate().map(move |(number, door)| {
            let room = door.map_or(self.start, |door| map.destination(door));
            let count = later.iter().take_while(|it| it.0 == number).count();
            Step {
                id: map.id(room),
                room: map.name(room),
                direction: door.map(|door| map.label(door).text()),
                collected: collected(map, room, later.split_off(..count).unwrap_or_default()),
            }
        })
    }

    /// The objects that [`Quest::skip_unreachable`](super::Quest::skip_unreachable) left behind.
    pub fn skipped_objects(&self) -> impl Iterator<Item = &'m str> + Clone {
        self.skipped.iter().filter_map(|it| Some(self.map.object_name(it.object()?)))
    }

    /// The rooms that [`Quest::skip_unreachable`](super::Quest::skip_unreachable) left unvisited.
    pub fn skipped_rooms(&self) -> impl Iterator<Item = RoomId<'m>> + Clone {
        self.skipped.iter().filter_map(|it| Some(self.map.id(it.visited_room()?)))
    }

    pub(crate) fn map(&self) -> &'m Map {
        self.map
    }

    pub(crate) fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The start, and then each room entered.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = Room> + Clone {
        let entered = self.doors.iter().map(|&door| self.map.destination(door));
        std::iter::once(self.start).chain(entered)
    }

    /// Each target with the step that does it, in order. Step 0 is the start.
    pub(crate) fn achievements(&self) -> &[(usize, Target)] {
        &self.achievements
    }

    pub(crate) fn skipped(&self) -> &[Target] {
        &self.skipped
    }
}

fn collected<'m>(map: &'m Map, room: Room, achievements: &[(usize, Target)]) -> Vec<&'m str> {
    if achievements.is_empty() {
        return Vec::new();
    }
    let done: std::collections::HashSet<Target> = achievements.iter().map(|it| it.1).collect();
    let objects = map.objects_in(room).iter().filter(|&&it| done.contains(&Target::Collect(it)));
    objects.map(|&object| map.object_name(object)).collect()
}
