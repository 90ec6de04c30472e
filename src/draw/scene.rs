//! The rooms of one drawing, and the doors among them paired into links.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::point::Point;
use crate::graph::{Door, Lists, Room};
use crate::map::{Label, Map};

/// Doors out of one room, or into it, past this many get no line, so that no map takes long to draw.
const MOST_LINKS_OF_A_ROOM: usize = 24;

/// Whether a door and the door that leads back are one passage, or a corridor each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passages {
    TwoWay,
    OneWay,
}

/// What one line stands for: a door, and the door that leads back if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) from: Room,
    pub(super) to: Room,
    pub(super) door: Door,
    pub(super) back: Option<Door>,
    /// The sides by which `door` and `back` leave their rooms, if they are compass doors.
    pub(super) heading: Option<Point>,
    pub(super) back_heading: Option<Point>,
}

impl Link {
    pub(super) fn doors(&self) -> impl Iterator<Item = Door> + use<> {
        std::iter::once(self.door).chain(self.back)
    }

    /// The room at the far end from `room`, and the way that it should lie from there.
    pub(super) fn seen_from(&self, room: Room) -> (Room, Option<Point>) {
        match room == self.from {
            true => (self.to, self.heading),
            false => (self.from, self.back_heading.or(self.heading.map(|it| -it))),
        }
    }
}

pub(super) struct Scene<'m> {
    pub(super) map: &'m Map,
    /// In the file's order.
    pub(super) rooms: IndexSet<Room>,
    /// In the order that the rooms were given in, which follows the route.
    pub(super) areas: IndexSet<&'m str>,
    pub(super) links: Vec<Link>,
    links_by_room: Lists<Link>,
}

impl<'m> Scene<'m> {
    pub(super) fn new(map: &'m Map, rooms: &[Room], passages: Passages) -> Self {
        let areas = rooms.iter().filter_map(|&room| map.area(room)).collect();
        let mut rooms: IndexSet<Room> = rooms.iter().copied().collect();
        rooms.sort_unstable();
        let links = pair_doors(map, &rooms, passages);
        let ends = links
            .iter()
            .flat_map(|link| [link.from, link.to].map(|room| (room, *link)))
            .filter_map(|(room, link)| Some((rooms.get_index_of(&room)?, link)));
        Self { map, links_by_room: Lists::grouped(rooms.len(), ends), rooms, areas, links }
    }

    /// The links that start or end in a room.
    pub(super) fn links_of(&self, room: Room) -> &[Link] {
        let index = self.rooms.get_index_of(&room);
        index.map_or(&[], |index| &self.links_by_room[index])
    }
}

fn pair_doors(map: &Map, rooms: &IndexSet<Room>, passages: Passages) -> Vec<Link> {
    let heading = |door| Point::heading(map.label(door));
    let doors = |room| map.own_doors(room).take(MOST_LINKS_OF_A_ROOM);
    let are_opposite = |door, back| match (map.label(door), map.label(back)) {
        (Label::Direction(way), Label::Direction(other)) => way.opposite() == other,
        _ => false,
    };
    // A solid line that leaves a wall claims a compass door there, so like pairs only with like.
    let are_alike = |door, back| heading(door).is_some() == heading(back).is_some();
    let inner_doors = rooms
        .iter()
        .flat_map(|&from| doors(from).map(move |door| (from, door, map.destination(door))))
        .filter(|(_, _, to)| rooms.contains(to));

    let (mut backs, mut paired) = (HashMap::new(), HashSet::new());
    for may_pair in [&are_opposite as &dyn Fn(Door, Door) -> bool, &are_alike] {
        for (from, door, to) in inner_doors.clone() {
            if passages == Passages::OneWay || from == to || paired.contains(&door) {
                continue;
            }
            let fits = |&back: &Door| {
                map.destination(back) == from && !paired.contains(&back) && may_pair(door, back)
            };
            if let Some(back) = doors(to).find(fits) {
                paired.extend([door, back]);
                backs.insert(door, back);
            }
        }
    }
    let mut arrivals: HashMap<Room, usize> = HashMap::new();
    inner_doors
        .filter(|(_, door, _)| backs.contains_key(door) || !paired.contains(door))
        .filter(|&(_, door, to)| {
            let count = arrivals.entry(to).or_default();
            *count += 1;
            *count <= MOST_LINKS_OF_A_ROOM || backs.contains_key(&door)
        })
        .map(|(from, door, to)| {
            let back = backs.get(&door).copied();
            Link {
                from,
                to,
                door,
                back,
                heading: heading(door),
                back_heading: back.and_then(heading),
            }
        })
        .collect()
}
