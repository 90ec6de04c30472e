//! Strong components: sets of rooms in which every room can reach every other.

use super::{Door, Graph, Lists, ROOMS_WORTH_A_THREAD, Room, Search};

const UNSEEN: u32 = 0;

/// The components of a graph, numbered so that a door never leads to a lower number.
#[derive(Clone, Debug)]
pub(crate) struct Components {
    /// For each room, `u32::MAX` less the number of components that were completed before its own.
    ranks: Vec<u32>,
    count: usize,
}

/// A room on the trail of the depth-first search.
struct Visit {
    room: Room,
    doors_tried: u32,
    order: u32,
}

impl Components {
    /// Finds the components of the whole graph.
    pub(crate) fn of(graph: &Graph) -> Self {
        Self::reached_from(graph, graph.rooms(), |_| true)
    }

    /// Takes some rooms to be a component, and the others to be unreached.
    pub(crate) fn one(graph: &Graph, is_member: impl Fn(Room) -> bool) -> Self {
        let rank = |room| if is_member(room) { u32::MAX } else { UNSEEN };
        Self { ranks: graph.rooms().map(rank).collect(), count: 1 }
    }

    /// [`Self::reached_from`] one room, through any door. On most maps only the first call has to
    /// search.
    pub(crate) fn around(graph: &Graph, start: Room) -> Self {
        if graph.is_one_component.get().is_some() {
            return Self::one(graph, |_| true);
        }
        // Where every door is two-way they are one component, and a flood finds it much sooner.
        let flood = || {
            let mut search = Search::default();
            search.flood(graph, [start]);
            Self::one(graph, |room| search.has_reached(room))
        };
        let (is_symmetric, flooded) = match graph.room_count() < ROOMS_WORTH_A_THREAD {
            true => (graph.is_symmetric(), None),
            false => rayon::join(|| graph.is_symmetric(), || Some(flood())),
        };
        let components = match is_symmetric {
            true => flooded.unwrap_or_else(flood),
            false => Self::reached_from(graph, [start], |_| true),
        };
        if components.count == 1 && !components.ranks.contains(&UNSEEN) {
            graph.is_one_component.get_or_init(|| ());
        }
        components
    }

    /// Finds the components among the rooms that `starts` can reach through the doors that may be
    /// used. A lone start is in component 0.
    ///
    /// This is Tarjan's algorithm, in linear time, with one number a room: the lowest visit order that the
    /// room is known to reach while its component is open, then a rank above every visit order.
    pub(crate) fn reached_from(
        graph: &Graph,
        starts: impl IntoIterator<Item = Room>,
        may_use: impl Fn(Door) -> bool,
    ) -> Self {
        let mut ranks = vec![UNSEEN; graph.room_count()];
        let mut trail: Vec<Visit> = Vec::new();
        let mut open: Vec<Room> = Vec::new();
        let (mut visits, mut count) = (0, 0);
        for start in starts {
            let mut entering = (ranks[start.index()] == UNSEEN).then_some(start);
            loop {
                if let Some(room) = entering.take() {
                    visits += 1;
                    ranks[room.index()] = visits;
                    trail.push(Visit { room, doors_tried: 0, order: visits });
                }
                let Some(visit) = trail.last_mut() else { break };
                let mut lowest = ranks[visit.room.index()];
                while let Some(door) = graph.nth_door(visit.room, visit.doors_tried as usize) {
                    let next = graph.destination(door);
                    match ranks[next.index()] {
                        _ if !may_use(door) => {}
                        // The door is tried again on the way back, to read the rank behind it.
                        UNSEEN => {
                            entering = Some(next);
                            break;
                        }
                        rank => lowest = lowest.min(rank),
                    }
                    visit.doors_tried += 1;
                }
                ranks[visit.room.index()] = lowest;
                if entering.is_some() {
                    continue;
                }
                if lowest < visit.order {
                    open.push(visit.room);
                } else {
                    while let Some(room) = open.pop_if(|room| ranks[room.index()] >= lowest) {
                        ranks[room.index()] = u32::MAX - count;
                    }
                    ranks[visit.room.index()] = u32::MAX - count;
                    count += 1;
                }
                trail.pop();
            }
        }
        Self { ranks, count: count as usize }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The component of a room, or `None` if the room was not reached.
    #[inline]
    pub(crate) fn component_of(&self, room: Room) -> Option<usize> {
        let rank = self.ranks[room.index()];
        (rank != UNSEEN).then(|| self.count - 1 - (u32::MAX - rank) as usize)
    }

    /// The rooms of each component.
    pub(crate) fn members(&self) -> Lists<Room> {
        let rooms = (0..self.ranks.len()).map(Room::new);
        let pairs = rooms.filter_map(|room| Some((self.component_of(room)?, room)));
        Lists::grouped(self.count, pairs)
    }

    /// For each component, the other components that its doors lead to, once each, in door order.
    pub(crate) fn links(&self, graph: &Graph, may_use: impl Fn(Door) -> bool) -> Lists<u32> {
        let mut links = Lists::default();
        if self.count == 1 {
            links.push([]);
            return links;
        }
        let mut last_linked_from = vec![usize::MAX; self.count];
        for (component, rooms) in self.members().iter().enumerate() {
            last_linked_from[component] = component;
            let doors = rooms.iter().flat_map(|&room| graph.doors(room));
            links.push(doors.filter(|&door| may_use(door)).filter_map(|door| {
                let next = self.component_of(graph.destination(door))?;
                let is_new = std::mem::replace(&mut last_linked_from[next], component) != component;
                is_new.then_some(next as u32)
            }));
        }
        links
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{closed_doors, oracle_graph, random_graph, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn components_agree_with_petgraph_and_doors_lead_onward(
            graph in random_graph(),
            closed in closed_doors(),
        ) {
            let may_use = |door: Door| !closed.contains(door.index());
            let components = Components::reached_from(&graph, graph.rooms(), may_use);
            let expected = petgraph::algo::kosaraju_scc(&oracle_graph(&graph, may_use));
            prop_assert_eq!(components.count(), expected.len());
            let members = components.members();
            for nodes in expected {
                let mut rooms: Vec<_> = nodes.iter().map(|node| Room::new(node.index())).collect();
                rooms.sort();
                prop_assert_eq!(&members[components.component_of(rooms[0]).unwrap()], rooms);
            }
            let links = components.links(&graph, may_use);
            let mut crossings = BTreeSet::new();
            for (from, to, _) in graph.subgraph(|_, door| may_use(door)).all_doors() {
                let [from, to] = [from, to].map(|room| components.component_of(room).unwrap());
                prop_assert!(from <= to);
                crossings.extend((from != to).then_some((from, to as u32)));
            }
            let linked = links.iter().enumerate();
            let linked = linked.flat_map(|(from, onward)| onward.iter().map(move |&to| (from, to)));
            prop_assert_eq!(linked.collect::<BTreeSet<_>>(), crossings);
        }

        #[test]
        fn what_one_start_found_never_misleads_the_next(graph in random_graph()) {
            for start in graph.rooms() {
                let found = Components::around(&graph, start);
                let expected = Components::reached_from(&graph, [start], |_| true);
                prop_assert_eq!(found.members(), expected.members());
            }
        }
    }

    #[test]
    fn a_long_ring_does_not_overflow_the_stack() {
        let rooms = 200_000;
        let doors = (0..rooms).map(|room| (Room::new(room), Room::new((room + 1) % rooms), 1));
        assert_eq!(Components::of(&Graph::new(rooms, doors)).count(), 1);
    }
}
