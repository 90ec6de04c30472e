//! Folds dead ends into the rooms they hang from.
//!
//! There is only one good way to clear a tree of two-way doors: down and up each branch that
//! holds something, except that a route may end at the bottom of one. So a whole tree becomes
//! one stop, with a fixed cost, and a saving if it comes last. A perfect maze folds up entirely.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::graph::{Door, Graph, Room};
use crate::problem::Problem;

/// The way into a folded room that has to be entered, and back.
#[derive(Clone, Copy)]
struct Branch {
    down: Door,
    up: Door,
    /// The most that is saved by ending in this branch.
    saving: i64,
}

#[derive(Default)]
pub(super) struct DeadEnds {
    branches: FxHashMap<Room, Vec<Branch>>,
    /// The cost of going down and up every branch.
    pub(super) cost: i64,
}

/// A room's doors to and from open rooms. Once only one is left, the XOR of them all is that one.
#[derive(Clone, Copy, Default)]
struct Ties {
    exits: u32,
    entrances: u32,
    exit: u32,
    entrance: u32,
}

impl DeadEnds {
    /// Takes dead ends out of `open`, but never a `pinned` room. A room that one of the `needed`
    /// is folded into becomes needed in its place.
    pub(super) fn fold(
        problem: &Problem<'_>,
        open: &mut FixedBitSet,
        pinned: &FixedBitSet,
        needed: &mut FixedBitSet,
    ) -> Self {
        let (graph, mut ties) = (problem.graph(), count_ties(problem, open));
        let mut dead_ends = Self::default();
        for mut room in graph.rooms() {
            while let Ties { exits: 1, entrances: 1, exit, entrance } = ties[room.index()]
                && !pinned.contains(room.index())
            {
                let (up, down) = (Door::new(exit as usize), Door::new(entrance as usize));
                let parent = graph.destination(up);
                if !graph.has_door(parent, down) {
                    break;
                }
                open.remove(room.index());
                ties[room.index()] = Ties::default();
                let left = &mut ties[parent.index()];
                (left.exits, left.exit) = (left.exits - 1, left.exit ^ entrance);
                (left.entrances, left.entrance) = (left.entrances - 1, left.entrance ^ exit);
                if needed.contains(room.index()) {
                    needed.remove(room.index());
                    needed.insert(parent.index());
                    let saving = dead_ends.saving(room) + i64::from(graph.cost(up));
                    dead_ends.cost += i64::from(graph.cost(down)) + i64::from(graph.cost(up));
                    let branches = dead_ends.branches.entry(parent).or_default();
                    branches.push(Branch { down, up, saving });
                    // The branch that saves most is kept last.
                    if let [.., before, last] = &mut branches[..]
                        && before.saving > last.saving
                    {
                        std::mem::swap(before, last);
                    }
                }
                room = parent;
            }
        }
        dead_ends
    }

    fn branches(&self, room: Room) -> &[Branch] {
        self.branches.get(&room).map_or(&[], Vec::as_slice)
    }

    /// What is saved by ending in a room's dead ends, and not coming back up.
    pub(super) fn saving(&self, room: Room) -> i64 {
        self.branches(room).last().map_or(0, |branch| branch.saving)
    }

    /// The doors that clear a room's dead ends and return to it, the deepest last.
    pub(super) fn round_trip(&self, graph: &Graph, room: Room) -> Vec<Door> {
        let mut doors = Vec::new();
        let mut trail = vec![(self.branches(room).iter(), None)];
        while let Some((branches, way_back)) = trail.last_mut() {
            if let Some(branch) = branches.next() {
                doors.push(branch.down);
                trail.push((self.branches(graph.destination(branch.down)).iter(), Some(branch.up)));
            } else {
                doors.extend(*way_back);
                trail.pop();
            }
        }
        doors
    }
}

fn count_ties(problem: &Problem<'_>, open: &FixedBitSet) -> Vec<Ties> {
    let graph = problem.graph();
    let mut ties = vec![Ties::default(); graph.room_count()];
    for from in open.ones() {
        for door in graph.doors(Room::new(from)) {
            let to = graph.destination(door).index();
            if to != from && open.contains(to) && problem.allows(door) {
                ties[from].exits += 1;
                ties[from].exit ^= door.index() as u32;
                ties[to].entrances += 1;
                ties[to].entrance ^= door.index() as u32;
            }
        }
    }
    ties
}
