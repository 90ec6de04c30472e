//! The rooms that a search stands in, and the links between them.

use std::ops::Range;

use crate::graph::{Cost, Door, Graph, Lists, Room, Search, index_type};
use crate::problem::Problem;
use crate::solve::tuning::ROOMS_BETWEEN_POLLS;

index_type! {
    /// A room of a [`Network`].
    Place
}

impl Place {
    /// The room that stands for it in a graph of places.
    pub(crate) fn as_room(self) -> Room {
        Room::new(self.index())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) from: Place,
    pub(crate) to: Place,
    pub(crate) cost: Cost,
    /// `None` stands for a shortest way through doors that have no conditions.
    pub(crate) door: Option<Door>,
}

pub(crate) struct Network {
    /// In the map's order.
    rooms: Vec<Room>,
    links: Lists<Link>,
}

impl Network {
    /// Every room, and every door that a route may take.
    pub(super) fn whole(problem: &Problem<'_>) -> Self {
        let mut links = Lists::default();
        let place = |room: Room| Place::new(room.index());
        for room in problem.map.room_indices() {
            let doors = problem.map.doors(room).filter(|_| !ends_game(problem, room));
            links.push(
                doors.filter(|&it| problem.allows(it)).map(|it| link(problem, room, it, place)),
            );
        }
        Self { rooms: problem.map.room_indices().collect(), links }
    }

    /// Only these rooms, which must be in order and include all of [`Self::junctions`].
    pub(super) fn between(
        problem: &Problem<'_>,
        rooms: Vec<Room>,
        should_stop: impl Fn() -> bool,
    ) -> Option<Self> {
        let find = |room: Room| rooms.binary_search(&room).ok().map(Place::new);
        let place = |room| find(room).expect("both ends of a door with conditions are kept");
        let (mut links, mut search, is_free) = (Lists::default(), Search::default(), free(problem));
        let per_poll = (ROOMS_BETWEEN_POLLS / problem.map.room_count()).max(1);
        for (number, &from) in (1..).zip(&rooms) {
            if number % per_poll == 0 && should_stop() {
                return None;
            }
            search.nearest(problem.graph(), [from], &is_free, |_, _| false);
            let is_next = |to: Room| {
                let mut back =
                    std::iter::successors(search.previous(to), |&it| search.previous(it));
                back.find(|&room| find(room).is_some()) == Some(from)
            };
            let ways = rooms.iter().filter(|&&to| is_next(to)).filter_map(|&to| {
                Some(Link {
                    from: place(from),
                    to: place(to),
                    cost: search.distance(to)?,
                    door: None,
                })
            });
            let doors = problem.map.doors(from).filter(|_| !ends_game(problem, from));
            let gated = doors.filter(|&door| problem.allows(door) && is_gated(problem, door));
            links.push(ways.chain(gated.map(|door| link(problem, from, door, place))));
        }
        Some(Self { rooms, links })
    }

    /// The winning rooms, and the rooms at either end of a door with conditions.
    pub(super) fn junctions(problem: &Problem<'_>) -> impl Iterator<Item = Room> {
        let map = problem.map;
        let ends = map.room_indices().flat_map(move |from| {
            let gated = map.doors(from).filter(|&door| is_gated(problem, door));
            gated.flat_map(move |door| [from, map.destination(door)])
        });
        ends.chain(map.puzzles().winning_rooms.iter().copied())
    }

    pub(crate) fn place_count(&self) -> usize {
        self.rooms.len()
    }

    pub(crate) fn room(&self, place: Place) -> Room {
        self.rooms[place.index()]
    }

    pub(crate) fn place(&self, room: Room) -> Place {
        self.find(room).expect("the room matters")
    }

    pub(crate) fn find(&self, room: Room) -> Option<Place> {
        match self.rooms.get(room.index()) == Some(&room) {
            true => Some(Place::new(room.index())),
            false => self.rooms.binary_search(&room).ok().map(Place::new),
        }
    }

    /// The places, with every link open. Its doors have the links' numbers.
    pub(crate) fn graph(&self) -> Graph {
        let links = self.links().iter().map(|it| (it.from.as_room(), it.to.as_room(), it.cost));
        Graph::new(self.place_count(), links)
    }

    #[inline]
    pub(crate) fn links(&self) -> &[Link] {
        self.links.items()
    }

    /// Where a place's links lie in [`Self::links`].
    #[inline]
    pub(crate) fn links_from(&self, place: Place) -> Range<usize> {
        self.links.span(place.index())
    }

    /// Gives the doors that a link stands for.
    pub(crate) fn unfolder(&self, problem: &Problem<'_>) -> impl FnMut(Link) -> Vec<Door> {
        let (mut search, is_free) = (Search::default(), free(problem));
        move |link| match link.door {
            Some(door) => vec![door],
            None => {
                let (from, to) = (self.room(link.from), self.room(link.to));
                search.nearest(problem.graph(), [from], &is_free, |room, _| room == to);
                search.way_to(to)
            }
        }
    }
}

fn link(problem: &Problem<'_>, from: Room, door: Door, place: impl Fn(Room) -> Place) -> Link {
    let (to, cost) = (place(problem.map.destination(door)), problem.graph().cost(door));
    Link { from: place(from), to, cost, door: Some(door) }
}

fn ends_game(problem: &Problem<'_>, room: Room) -> bool {
    problem.map.puzzles().winning_rooms.contains(&room)
}

fn is_gated(problem: &Problem<'_>, door: Door) -> bool {
    problem.map.puzzles().gates(door, problem.map.destination(door)).any(|it| !it.is_empty())
}

/// The test for doors that can always be taken.
fn free(problem: &Problem<'_>) -> impl Fn(Door) -> bool + use<> {
    let map = problem.map;
    let rooms = map.room_indices().filter(|&room| !ends_game(problem, room));
    let doors = rooms.flat_map(|room| map.doors(room));
    let free = doors.filter(|&door| problem.allows(door) && !is_gated(problem, door));
    let free: fixedbitset::FixedBitSet = free.map(Door::index).collect();
    move |door| free.contains(door.index())
}
