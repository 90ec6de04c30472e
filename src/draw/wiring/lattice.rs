//! The lines that doors may be drawn along: a few through each cell, and tracks between cells.
//!
//! ```text
//! line    0 1 2 3   4    5    6    7    8     9 10 11 12
//!         tracks    wall side mid  side wall  tracks
//! ```

use foldhash::{HashMap, HashSet};

use crate::draw::point::{Point, point};

pub(in crate::draw) const TRACKS: i32 = 4;

pub(super) const LEVEL: u8 = 1;
pub(super) const UPRIGHT: u8 = 2;
pub(super) const BOTH: u8 = LEVEL | UPRIGHT;

/// How many lines run through a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draw) enum Shape {
    /// A box, with three doorways in each wall and one at each corner.
    Box = 5,
    /// A point, with one doorway each way.
    Dot = 1,
}

impl Shape {
    pub(in crate::draw) fn period(self) -> i32 {
        TRACKS + self as i32
    }

    /// How many lines lie between a room's middle and its wall.
    pub(in crate::draw) fn radius(self) -> i32 {
        self as i32 / 2
    }

    pub(in crate::draw) fn middle(self, cell: Point) -> Point {
        cell * self.period() + point(1, 1) * (TRACKS + self.radius())
    }

    /// How far a line is from the middle of its cell, unless it is a track.
    pub(super) fn offset(self, line: i32) -> Option<i32> {
        let within = line.rem_euclid(self.period()) - TRACKS;
        (within >= 0).then_some(within - self.radius())
    }

    /// The doorways of a cell that face one way, the middle one first.
    pub(super) fn ports(self, cell: Point, facing: Point) -> impl Iterator<Item = Port> {
        let count = if self == Self::Box && !facing.is_diagonal() { 3 } else { 1 };
        let wall = self.middle(cell) + facing * self.radius();
        [0, -1, 1]
            .into_iter()
            .take(count)
            .map(move |slide| Port { at: wall + facing.to_the_right() * slide, facing })
    }
}

/// A doorway: where a line meets a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::draw) struct Port {
    pub(in crate::draw) at: Point,
    pub(in crate::draw) facing: Point,
}

impl Port {
    /// The first point outside the room.
    pub(super) fn doorstep(self) -> Point {
        self.at + self.facing
    }
}

/// The axes that a step uses up at the points it touches.
pub(super) fn axes(step: Point) -> u8 {
    LEVEL * u8::from(step.x != 0) + UPRIGHT * u8::from(step.y != 0)
}

/// What is taken so far. Lines may cross, but never touch or run together.
pub(super) struct Lattice {
    pub(super) shape: Shape,
    pub(super) rooms: HashSet<Point>,
    used: HashMap<Point, u8>,
    ports: HashSet<Port>,
    /// The lines that something runs along, each with its axis.
    busy_lines: HashSet<(u8, i32)>,
}

impl Lattice {
    pub(super) fn new(shape: Shape, rooms: impl Iterator<Item = Point>) -> Self {
        Self {
            shape,
            rooms: rooms.collect(),
            used: HashMap::default(),
            ports: HashSet::default(),
            busy_lines: HashSet::default(),
        }
    }

    /// The axes along which nothing more may pass through a point.
    pub(super) fn used(&self, at: Point) -> u8 {
        let period = self.shape.period();
        let is_in_cell = self.shape.offset(at.x).and(self.shape.offset(at.y)).is_some();
        match is_in_cell && self.rooms.contains(&point(at.x / period, at.y / period)) {
            true => BOTH,
            false => self.used.get(&at).copied().unwrap_or(0),
        }
    }

    pub(super) fn is_busy(&self, axis: u8, line: i32) -> bool {
        self.busy_lines.contains(&(axis, line))
    }

    pub(super) fn is_free(&self, port: Port) -> bool {
        !self.ports.contains(&port) && self.used(port.doorstep()) & axes(port.facing) == 0
    }

    /// Keeps a doorway, and the way out of it, for a line that comes later.
    pub(super) fn reserve(&mut self, port: Port) {
        self.ports.insert(port);
        self.occupy(port.doorstep(), axes(port.facing));
    }

    pub(super) fn release(&mut self, port: Port) {
        self.ports.remove(&port);
        *self.used.entry(port.doorstep()).or_default() &= !axes(port.facing);
    }

    pub(super) fn occupy(&mut self, at: Point, axes: u8) {
        *self.used.entry(at).or_default() |= axes;
    }

    /// Takes the points of a line with these corners.
    pub(super) fn lay(&mut self, corners: &[Point]) {
        for leg in corners.windows(2) {
            let axes = axes(leg[1] - leg[0]);
            self.busy_lines.insert((axes, if axes == LEVEL { leg[0].y } else { leg[0].x }));
            leg[0].line_to(leg[1]).for_each(|at| self.occupy(at, axes));
        }
    }
}
