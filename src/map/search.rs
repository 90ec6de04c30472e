//! Shortest ways: breadth-first where every door costs 1, Dijkstra's algorithm elsewhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cost, Door, Graph, Room};

/// A search's working memory and findings.
///
/// Reuse one for many searches: each then takes time in proportion to the rooms it reaches,
/// not to the size of the map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// For each room, its distance plus one (0 is unreached, so that fresh memory is ready
    /// as it comes) and the room before it on the way.
    marks: Vec<[u32; 2]>,
    reached: Vec<Room>,
    frontier: BinaryHeap<Reverse<u64>>,
}

impl Search {
    /// Finds the distance to every room that can be reached from the nearest of `starts`.
    pub(crate) fn flood(&mut self, graph: &Graph, starts: impl IntoIterator<Item = Room>) {
        self.nearest(graph, starts, |_| true, |_, _| false);
    }

    /// Visits rooms, nearest first, and returns the first for which `is_goal(room, distance)`.
    ///
    /// A start can be the goal, and is not put to `may_enter`.
    pub(crate) fn nearest(
        &mut self,
        graph: &Graph,
        starts: impl IntoIterator<Item = Room>,
        may_enter: impl FnMut(Room) -> bool,
        is_goal: impl FnMut(Room, Cost) -> bool,
    ) -> Option<Room> {
        self.forget(graph.room_count());
        for start in starts {
            if self.marks[start.index()][0] == 0 {
                self.marks[start.index()] = [1, start.index() as u32];
                self.reached.push(start);
            }
        }
        if graph.has_unit_costs() {
            self.breadth_first(graph, may_enter, is_goal)
        } else {
            self.dijkstra(graph, may_enter, is_goal)
        }
    }

    /// The distance to a room. If a goal ended the search, only the rooms visited are exact.
    #[inline]
    pub(crate) fn distance(&self, room: Room) -> Option<Cost> {
        self.marks[room.index()][0].checked_sub(1)
    }

    /// The rooms that have a distance, in the order they were first seen.
    pub(crate) fn reached(&self) -> &[Room] {
        &self.reached
    }

    /// The room before this one on a shortest way to it; `None` for a start or an unreached room.
    pub(crate) fn previous(&self, room: Room) -> Option<Room> {
        let [mark, previous] = self.marks[room.index()];
        (mark != 0 && previous as usize != room.index()).then_some(Room::new(previous as usize))
    }

    /// The doors of a shortest way to a visited room, in walking order.
    pub(crate) fn way_to(&self, graph: &Graph, goal: Room) -> Vec<Door> {
        let mut way = Vec::new();
        let mut room = goal;
        while let Some(previous) = self.previous(room) {
            way.extend(graph.door_between(previous, room));
            room = previous;
        }
        way.reverse();
        way
    }

    fn forget(&mut self, rooms: usize) {
        if self.marks.len() < rooms {
            self.marks = vec![[0; 2]; rooms];
        } else if self.reached.len() > self.marks.len() / 8 {
            self.marks.fill([0; 2]);
        } else {
            for room in &self.reached {
                self.marks[room.index()] = [0; 2];
            }
        }
        self.reached.clear();
    }

    fn breadth_first(
        &mut self,
        graph: &Graph,
        mut may_enter: impl FnMut(Room) -> bool,
        mut is_goal: impl FnMut(Room, Cost) -> bool,
    ) -> Option<Room> {
        let mut visited = 0;
        while let Some(&room) = self.reached.get(visited) {
            visited += 1;
            let mark = self.marks[room.index()][0];
            if is_goal(room, mark - 1) {
                return Some(room);
            }
            for &next in graph.neighbours(room) {
                if self.marks[next.index()][0] == 0 && may_enter(next) {
                    self.marks[next.index()] = [mark + 1, room.index() as u32];
                    self.reached.push(next);
                }
            }
        }
        None
    }

    fn dijkstra(
        &mut self,
        graph: &Graph,
        mut may_enter: impl FnMut(Room) -> bool,
        mut is_goal: impl FnMut(Room, Cost) -> bool,
    ) -> Option<Room> {
        // One integer compares faster than a pair.
        let entry = |mark: u32, room: Room| Reverse(u64::from(mark) << 32 | room.index() as u64);
        self.frontier.clear();
        self.frontier
            .extend(self.reached.iter().map(|&start| entry(1, start)));
        while let Some(Reverse(packed)) = self.frontier.pop() {
            let (mark, room) = ((packed >> 32) as u32, Room::new(packed as u32 as usize));
            if mark > self.marks[room.index()][0] {
                continue;
            }
            if is_goal(room, mark - 1) {
                return Some(room);
            }
            for door in graph.doors(room) {
                let next = graph.destination(door);
                let known = self.marks[next.index()][0];
                let offer = mark.saturating_add(graph.cost(door));
                if offer <= known.wrapping_sub(1) && may_enter(next) {
                    if known == 0 {
                        self.reached.push(next);
                    }
                    self.marks[next.index()] = [offer, room.index() as u32];
                    self.frontier.push(entry(offer, next));
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{oracle_graph, random_graph, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn distances_and_ways_agree_with_petgraph(graph in random_graph()) {
            let oracle = oracle_graph(&graph);
            let mut search = Search::default();
            for start in graph.rooms() {
                search.flood(&graph, [start]);
                let from = (start.index() as u32).into();
                let expected = petgraph::algo::dijkstra(&oracle, from, None, |door| *door.weight());
                prop_assert_eq!(search.reached().len(), expected.len());
                for (node, distance) in expected {
                    let room = Room::new(node.index());
                    prop_assert_eq!(search.distance(room), Some(distance));
                    let way = search.way_to(&graph, room);
                    prop_assert_eq!(way.iter().map(|&door| graph.cost(door)).sum::<Cost>(), distance);
                }
            }
        }
    }

    #[test]
    fn a_forbidden_room_is_walked_around() {
        let doors = [(0, 1), (1, 4), (0, 2), (2, 3), (3, 4)];
        let graph = Graph::new(
            5,
            doors.iter().map(|&(a, b)| (Room::new(a), Room::new(b), 1)),
        );
        let mut search = Search::default();
        let goal = search.nearest(
            &graph,
            [Room::new(0)],
            |room| room.index() != 1,
            |room, _| room.index() == 4,
        );
        assert_eq!(goal.and_then(|room| search.distance(room)), Some(3));
    }
}
