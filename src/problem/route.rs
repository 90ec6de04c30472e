//! A finished route, and its steps.

use serde::Serialize;

use super::Target;
use crate::graph::{Door, Room};
use crate::map::{Map, RoomId};

/// A walk through real doors that does everything a quest asks.
#[derive(Clone, Debug)]
pub struct Route<'m> {
    pub(crate) map: &'m Map,
    pub(crate) start: Room,
    pub(crate) doors: Vec<Door>,
    /// Each target with the step that does it, in order. Step 0 is the start.
    pub(crate) deeds: Vec<(usize, Target)>,
    pub(crate) cost: u64,
    pub(crate) lower_bound: Option<u64>,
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
    pub(crate) fn standing_in(map: &'m Map, start: Room) -> Self {
        Self {
            map,
            start,
            doors: Vec::new(),
            deeds: Vec::new(),
            cost: 0,
            lower_bound: None,
            skipped: Vec::new(),
        }
    }

    pub(crate) fn skipping(mut self, skipped: &[Target]) -> Self {
        self.skipped = skipped.to_vec();
        self
    }

    /// How many doors the route goes through.
    pub fn moves(&self) -> usize {
        self.doors.len()
    }

    /// The sum of its doors' costs. Where a map gives no costs, this is [`Self::moves`].
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// A cost that no route for the same errand can go below, if the solver looked for one.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }

    /// Whether the route is proven to be a cheapest one.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == Some(self.cost)
    }

    /// The start, and then each room entered.
    pub fn steps(&self) -> impl Iterator<Item = Step<'m>> + Clone {
        self.deeds_by_step().map(|(number, deeds)| self.step_doing(number, deeds))
    }

    /// Each step's number, with its share of [`Self::deeds`].
    #[inline]
    pub(crate) fn deeds_by_step(
        &self,
    ) -> impl Iterator<Item = (usize, &[(usize, Target)])> + Clone {
        let mut deeds = self.deeds.as_slice();
        (0..=self.moves()).map(move |number| {
            let count = deeds.iter().take_while(|deed| deed.0 == number).count();
            (number, deeds.split_off(..count).unwrap_or_default())
        })
    }

    /// One of [`Self::steps`], from an item of [`Self::deeds_by_step`].
    #[inline]
    pub(crate) fn step_doing(&self, number: usize, deeds: &[(usize, Target)]) -> Step<'m> {
        let map = self.map;
        let door = number.checked_sub(1).map(|before| self.doors[before]);
        let room = door.map_or(self.start, |door| map.destination(door));
        Step {
            id: map.id(room),
            room: map.name(room),
            direction: door.map(|door| map.label(door).text()),
            collected: collected(map, room, deeds),
        }
    }

    /// The objects that [`Quest::skip_unreachable`](super::Quest::skip_unreachable) left behind.
    pub fn skipped_objects(&self) -> impl Iterator<Item = &'m str> + Clone {
        self.skipped.iter().filter_map(|target| match *target {
            Target::Collect(object) => Some(self.map.object_name(object)),
            Target::Visit(_) => None,
        })
    }

    /// The rooms that [`Quest::skip_unreachable`](super::Quest::skip_unreachable) left unvisited.
    pub fn skipped_rooms(&self) -> impl Iterator<Item = RoomId<'m>> + Clone {
        self.skipped.iter().filter_map(|target| match *target {
            Target::Collect(_) => None,
            Target::Visit(room) => Some(self.map.id(room)),
        })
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
    pub(crate) fn deeds(&self) -> &[(usize, Target)] {
        &self.deeds
    }

    pub(crate) fn skipped(&self) -> &[Target] {
        &self.skipped
    }
}

fn collected<'m>(map: &'m Map, room: Room, deeds: &[(usize, Target)]) -> Vec<&'m str> {
    if deeds.is_empty() {
        return Vec::new();
    }
    let done: std::collections::HashSet<Target> = deeds.iter().map(|deed| deed.1).collect();
    let objects = map.objects_in(room).iter().filter(|&&it| done.contains(&Target::Collect(it)));
    objects.map(|&object| map.object_name(object)).collect()
}
