//! The shortest way between two rooms, by searching from both until the searches meet.
//!
//! The side that has less to do goes next. So where both come to the same hub, neither looks at its
//! doors, and the work does not grow with their number.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cost, Door, Graph, Lists, Room};

const UNREACHED: Cost = Cost::MAX;

/// Working memory for many searches among the same doors.
pub(crate) struct Meeting<'g, F> {
    graph: &'g Graph,
    may_use: F,
    /// The usable doors into each room, by where they come from and then cheapest first.
    entrances: Lists<(Room, Door)>,
    /// From the start, and from the goal.
    sides: [Side; 2],
    /// How many rooms and doors the last search looked at.
    pub(crate) work: usize,
}

struct Side {
    /// For each room its distance, and the room and door that it was reached by.
    marks: Vec<(Cost, Room, Door)>,
    reached: Vec<Room>,
    frontier: BinaryHeap<Reverse<(Cost, Room)>>,
}

impl<'g, F: Fn(Door) -> bool> Meeting<'g, F> {
    pub(crate) fn new(graph: &'g Graph, may_use: F) -> Self {
        let doors = graph.rooms().flat_map(|from| graph.doors(from).map(move |door| (from, door)));
        let doors =
            doors.filter(|it| may_use(it.1)).map(|it| (graph.destination(it.1).index(), it));
        let mut entrances = Lists::grouped(graph.room_count(), doors);
        for room in (0..entrances.len()).filter(|_| !graph.has_unit_costs()) {
            let span = entrances.span(room);
            entrances.items_mut()[span].sort_by_key(|&(from, door)| (from, graph.cost(door)));
        }
        let sides = [(); 2].map(|()| Side {
            marks: vec![(UNREACHED, Room::new(0), Door::new(0)); graph.room_count()],
            reached: Vec::new(),
            frontier: BinaryHeap::new(),
        });
        Self { graph, may_use, entrances, sides, work: 0 }
    }

    pub(crate) fn entrances(&self, room: Room) -> &[(Room, Door)] {
        &self.entrances[room.index()]
    }

    /// The cheapest usable door from one room to another, however many doors they have.
    pub(crate) fn door_between(&self, from: Room, to: Room) -> Option<Door> {
        let entrances = self.entrances(to);
        let first = entrances.get(entrances.partition_point(|it| it.0 < from))?;
        (first.0 == from).then_some(first.1)
    }

    /// The doors of a shortest way, unless there is none or it takes more than `most_work` to find.
    pub(crate) fn way(&mut self, from: Room, to: Room, most_work: usize) -> Option<Vec<Door>> {
        let Self { graph, may_use, entrances, sides, work } = self;
        sides[0].begin(from);
        sides[1].begin(to);
        let (mut best, mut spent) = ((from == to).then_some((0, from)), [0; 2]);
        *work = 0;
        while let [Some(ahead), Some(behind)] = sides.each_mut().map(Side::nearest) {
            if best.is_some_and(|it| u64::from(ahead.0) + u64::from(behind.0) >= it.0) {
                break;
            }
            let due = [graph.doors(ahead.1).len(), entrances[behind.1.index()].len()];
            let turn = usize::from(spent[1] + due[1] < spent[0] + due[0]);
            if *work + due[turn] >= most_work {
                return None;
            }
            spent[turn] += 1 + due[turn];
            *work = spent[0] + spent[1];
            let (distance, room) = [ahead, behind][turn];
            sides[turn].frontier.pop();
            let mut step = |next: Room, door: Door| {
                let distance = distance.saturating_add(graph.cost(door));
                let rest = sides[1 - turn].marks[next.index()].0;
                let whole = u64::from(distance) + u64::from(rest);
                if sides[turn].offer(next, (distance, room, door))
                    && rest != UNREACHED
                    && best.is_none_or(|it| whole < it.0)
                {
                    best = Some((whole, next));
                }
            };
            match turn {
                0 => graph
                    .doors(room)
                    .filter(|&it| may_use(it))
                    .for_each(|it| step(graph.destination(it), it)),
                _ => entrances[room.index()].iter().for_each(|&(before, door)| step(before, door)),
            }
        }
        let (_, middle) = best?;
        let mut way = Vec::from_iter(sides[0].doors_back(middle));
        way.reverse();
        way.extend(sides[1].doors_back(middle));
        Some(way)
    }
}

impl Side {
    fn begin(&mut self, room: Room) {
        self.reached.drain(..).for_each(|room| self.marks[room.index()].0 = UNREACHED);
        self.frontier.clear();
        self.offer(room, (0, room, Door::new(0)));
    }

    /// Says whether the mark is better than the room's own, which it then replaces.
    fn offer(&mut self, room: Room, mark: (Cost, Room, Door)) -> bool {
        let known = self.marks[room.index()].0;
        if mark.0 < known {
            self.reached.extend((known == UNREACHED).then_some(room));
            self.marks[room.index()] = mark;
            self.frontier.push(Reverse((mark.0, room)));
        }
        mark.0 < known
    }

    fn nearest(&mut self) -> Option<(Cost, Room)> {
        loop {
            let Reverse((distance, room)) = *self.frontier.peek()?;
            if self.marks[room.index()].0 == distance {
                return Some((distance, room));
            }
            self.frontier.pop();
        }
    }

    fn doors_back(&self, mut room: Room) -> impl Iterator<Item = Door> {
        std::iter::from_fn(move || {
            let (distance, before, door) = self.marks[room.index()];
            room = before;
            (distance > 0).then_some(door)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::graph::Search;
    use crate::testing::{closed_doors, random_graph, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn its_ways_are_as_short_as_a_plain_searchs(graph in random_graph(), closed in closed_doors()) {
            let may_use = |door: Door| !closed.contains(door.index());
            let (mut meeting, mut search) = (Meeting::new(&graph, may_use), Search::default());
            for (from, to) in graph.rooms().flat_map(|from| graph.rooms().map(move |to| (from, to))) {
                search.nearest(&graph, [from], may_use, |_, _| false);
                let walked = meeting.way(from, to, usize::MAX).map(|way| {
                    way.iter().fold((from, 0), |(room, cost), &door| {
                        assert!(graph.has_door(room, door) && may_use(door));
                        (graph.destination(door), cost + graph.cost(door))
                    })
                });
                prop_assert_eq!(walked, search.distance(to).map(|cost| (to, cost)));
                prop_assert_eq!(meeting.door_between(from, to), graph.door_between(from, to, may_use));
            }
        }
    }

    #[test]
    fn a_way_through_a_hub_takes_no_look_at_its_doors() {
        let hub = Room::new(0);
        let spokes = (1..10_000).map(Room::new).flat_map(|room| [(hub, room, 3), (room, hub, 2)]);
        let graph = Graph::new(10_000, spokes);
        let way = Meeting::new(&graph, |_| true).way(Room::new(7), Room::new(9000), 10);
        assert_eq!(way.unwrap().len(), 2);
    }
}
