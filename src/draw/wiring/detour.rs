//! Finds a way for a line that cannot be straight: round the rooms, with few bends and crossings.
//!
//! The nearby part of the lattice becomes a [`Graph`] with two nodes for each point, one for
//! each axis, so that a bend is a door with a cost like any other.

use super::lattice::{BOTH, LEVEL, Lattice, Port, UPRIGHT, axes};
use crate::draw::point::{Point, point};
use crate::graph::{Cost, Graph, Room, Search};

const STEP: Cost = 4;
/// A line that nothing uses yet makes the drawing larger.
const FRESH_LINE: Cost = 1;
const BEND: Cost = 20;
const CROSSING: Cost = 36;

/// A doorway that a line may use, and how unwelcome that is.
pub(super) type Choice = (Port, Cost);

/// The lattice points between two corners.
pub(super) struct Window {
    pub(super) low: Point,
    pub(super) high: Point,
}

impl Window {
    const SOURCE: Room = Room::new(0);
    const SINK: Room = Room::new(1);

    fn width(&self) -> i32 {
        self.high.x - self.low.x + 1
    }

    pub(super) fn point_count(&self) -> usize {
        self.width() as usize * (self.high.y - self.low.y + 1) as usize
    }

    fn index(&self, at: Point) -> usize {
        ((at.y - self.low.y) * self.width() + at.x - self.low.x) as usize
    }

    fn point(&self, index: usize) -> Point {
        self.low + point(index as i32 % self.width(), index as i32 / self.width())
    }

    fn node(&self, at: Point, axis: u8) -> Room {
        Room::new(2 + 2 * self.index(at) + usize::from(axis == UPRIGHT))
    }

    /// The best line from one of `starts` to one of `ends`: its doorways and its corners.
    pub(super) fn detour(
        &self,
        lattice: &Lattice,
        starts: &[Choice],
        ends: &[Choice],
    ) -> Option<([Port; 2], Vec<Point>)> {
        let doorways = starts.iter().chain(ends).map(|choice| choice.0);
        let mut moves = self.moves(lattice, doorways);
        let entries = |&(port, cost): &Choice| {
            let ways = [LEVEL, UPRIGHT].into_iter();
            ways.filter(move |axis| axes(port.facing) & axis != 0)
                .map(move |axis| (self.node(port.doorstep(), axis), cost + 1))
        };
        let (starts_at, ends_at) = (starts.iter().flat_map(entries), ends.iter().flat_map(entries));
        moves.extend(starts_at.map(|(node, cost)| (Self::SOURCE, node, cost)));
        moves.extend(ends_at.map(|(node, cost)| (node, Self::SINK, cost)));

        let graph = Graph::new(2 + 2 * self.point_count(), moves.iter().copied());
        let mut search = Search::default();
        search.nearest(&graph, [Self::SOURCE], |_| true, |node, _| node == Self::SINK)?;
        let mut way = search.way_to(Self::SINK);
        way.pop();
        let nodes = way.into_iter().map(|step| graph.destination(step));
        let points: Vec<Point> = nodes.map(|node| self.point(node.index() / 2 - 1)).collect();

        let port_at = |choices: &[Choice], at: &Point| {
            let mut ports = choices.iter().map(|choice| choice.0);
            ports.find(|port| port.doorstep() == *at)
        };
        let ports = [port_at(starts, points.first()?)?, port_at(ends, points.last()?)?];
        let line = [ports[0].at].into_iter().chain(points).chain([ports[1].at]);
        Some((ports, corners(line)))
    }

    /// Every step and bend that is still open.
    fn moves(
        &self,
        lattice: &Lattice,
        doorways: impl Iterator<Item = Port>,
    ) -> Vec<(Room, Room, Cost)> {
        let points = (0..self.point_count()).map(|index| self.point(index));
        let mut used: Vec<u8> = points.clone().map(|at| lattice.used(at)).collect();
        // A line from a corner must not double back along the wall.
        for Port { at, facing } in doorways.filter(|port| port.facing.is_diagonal()) {
            used[self.index(at + point(0, facing.y))] |= LEVEL;
            used[self.index(at + point(facing.x, 0))] |= UPRIGHT;
        }
        let step_costs = |axis, lines: std::ops::RangeInclusive<i32>| -> Vec<Option<Cost>> {
            let cost = |line| match lattice.shape.offset(line).map(i32::abs) {
                Some(2) => None,
                Some(0) => Some(STEP),
                _ => Some(STEP + if lattice.is_busy(axis, line) { 0 } else { FRESH_LINE }),
            };
            lines.map(cost).collect()
        };
        let rows = step_costs(LEVEL, self.low.y..=self.high.y);
        let columns = step_costs(UPRIGHT, self.low.x..=self.high.x);

        let mut moves = Vec::new();
        for (at, &here) in points.zip(&used).filter(|(_, here)| **here != BOTH) {
            let mut join = |a, b, cost| moves.extend([(a, b, cost), (b, a, cost)]);
            if here == 0 {
                join(self.node(at, LEVEL), self.node(at, UPRIGHT), BEND);
            }
            for (axis, next, cost) in [
                (LEVEL, at + point(1, 0), rows[(at.y - self.low.y) as usize]),
                (UPRIGHT, at + point(0, 1), columns[(at.x - self.low.x) as usize]),
            ] {
                let Some(cost) = cost.filter(|_| next.x <= self.high.x && next.y <= self.high.y)
                else {
                    continue;
                };
                let there = used[self.index(next)];
                if (here | there) & axis == 0 {
                    let crossings = Cost::from(here != 0) + Cost::from(there != 0);
                    let cost = cost + crossings * CROSSING / 2;
                    join(self.node(at, axis), self.node(next, axis), cost);
                }
            }
        }
        moves
    }
}

/// The ends of a line, and the points where it bends.
fn corners(line: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for at in line {
        match corners[..] {
            [.., last] if last == at => continue,
            [.., before, last] if (last - before).signum() == (at - last).signum() => {
                corners.pop();
            }
            _ => {}
        }
        corners.push(at);
    }
    corners
}
