//! Gives links their lines. A compass door's line always leaves its room on that side.

mod detour;
mod lattice;

use std::collections::{HashMap, HashSet};

use detour::{Choice, Window};
use lattice::{BOTH, Lattice};
pub(super) use lattice::{Port, Shape, TRACKS};

use super::layout::Sheet;
use super::point::{Point, point};
use super::scene::{Link, Scene};
use crate::graph::{Cost, Door, Room};

/// Rooms more cells apart than this are joined by a straight line or by none.
const LONGEST_DETOUR: i32 = 10;
const LONGEST_STRAIGHT: i32 = 50;
/// How many lattice points the detours of one drawing may look at, to keep it quick.
const MOST_POINTS_SEARCHED: usize = 4_000_000;
const OFF_MIDDLE: Cost = 12;
const UNEXPECTED_SIDE: Cost = 8;

/// What the medium can show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Medium {
    pub(super) shape: Shape,
    /// Whether a line may run at any angle and cross any other. Characters cannot.
    pub(super) has_free_slants: bool,
}

/// A link's line, by its corners on the lattice, from the wall of `link.from` to that of `link.to`.
#[derive(Clone, Debug)]
pub(super) struct Wire {
    pub(super) link: Link,
    pub(super) corners: Vec<Point>,
}

/// The doorway of a compass door that has no line.
pub(super) struct Stub {
    pub(super) room: Room,
    pub(super) door: Door,
    pub(super) port: Port,
}

/// The lines of one sheet.
#[derive(Default)]
pub(super) struct Wiring {
    pub(super) wires: Vec<Wire>,
    pub(super) stubs: Vec<Stub>,
    /// The rooms with a door that has neither a line nor a stub.
    pub(super) rooms_with_hidden_doors: HashSet<Room>,
    pub(super) wired: HashSet<Door>,
}

pub(super) fn wire(scene: &Scene<'_>, sheets: &[Sheet], medium: Medium) -> Vec<Wiring> {
    let mut budget = MOST_POINTS_SEARCHED;
    let wire_sheet = |sheet: &Sheet| {
        let mut board = Board {
            scene,
            sheet,
            medium,
            lattice: Lattice::new(medium.shape, sheet.cells.values().copied()),
            reserved: HashMap::new(),
            slants: HashMap::new(),
            wiring: Wiring::default(),
        };
        let mut links = board.links();
        links.retain(|link| !board.lay_straight(link));
        board.reserve_doorways();
        for link in &links {
            board.lay_detour(link, &mut budget);
        }
        board.finish()
    };
    sheets.iter().map(wire_sheet).collect()
}

struct Board<'a> {
    scene: &'a Scene<'a>,
    sheet: &'a Sheet,
    medium: Medium,
    lattice: Lattice,
    reserved: HashMap<Door, Port>,
    /// The gaps between four cells that a slant crosses, and whether it is one-way.
    slants: HashMap<Point, bool>,
    wiring: Wiring,
}

impl Board<'_> {
    fn ends(&self, link: &Link) -> [Point; 2] {
        [link.from, link.to].map(|room| self.sheet.cells[&room])
    }

    /// The links within the sheet, in the order that they get their pick of the space.
    fn links(&self) -> Vec<Link> {
        let cells = &self.sheet.cells;
        let from = |&room| self.scene.links_of(room).iter().filter(move |link| link.from == room);
        let mut links: Vec<Link> = cells.keys().flat_map(from).copied().collect();
        links.retain(|link| cells.contains_key(&link.to));
        links.dedup();
        links.sort_by_key(|link| {
            let [from, to] = self.ends(link);
            (link.heading.is_none(), (to - from).steps(), link.back.is_none())
        });
        links
    }

    fn lay_straight(&mut self, link: &Link) -> bool {
        let [from, to] = self.ends(link);
        let facing = (to - from).signum();
        if link.heading != Some(facing) || link.back_heading.is_some_and(|back| back != -facing) {
            return false;
        }
        let ports = [(from, facing), (to, -facing)].map(|(cell, facing)| Port {
            at: self.medium.shape.middle(cell) + facing * self.medium.shape.radius(),
            facing,
        });
        let corners = ports.map(|port| port.at);
        if facing.is_diagonal() && !self.medium.has_free_slants {
            if to - from != facing || !self.claim_gap(from, to, link.back.is_none()) {
                return false;
            }
        } else if !ports.iter().all(|&port| self.lattice.is_free(port)) || !self.is_clear(from, to)
        {
            return false;
        } else if !facing.is_diagonal() {
            self.lattice.lay(&corners);
        }
        self.add(link, ports, corners.to_vec());
        true
    }

    /// Whether no room lies between two cells, or for a slant, near the way between them.
    fn is_clear(&self, from: Point, to: Point) -> bool {
        let (offset, facing) = (to - from, (to - from).signum());
        if offset.steps() > if facing.is_diagonal() { LONGEST_DETOUR } else { LONGEST_STRAIGHT } {
            return false;
        }
        // A slant runs from corner to corner, so the rows and columns of its ends are safe.
        if offset.x.abs() == 1 || offset.y.abs() == 1 {
            return true;
        }
        let (first, last) = (from + facing, to - facing);
        let (low, high) = Point::bounds([first, last]);
        Point::all_between(low, high).all(|cell| !self.lattice.rooms.contains(&cell))
    }

    /// Keeps the gap between two diagonal neighbours for slants. An arrow needs it for itself.
    fn claim_gap(&mut self, from: Point, to: Point, is_one_way: bool) -> bool {
        let gap = Point::bounds([from, to]).1;
        if self.slants.get(&gap).is_some_and(|&other| other || is_one_way) {
            return false;
        }
        self.slants.insert(gap, is_one_way);
        for index in 0..TRACKS * TRACKS {
            let at = gap * self.medium.shape.period() + point(index % TRACKS, index / TRACKS);
            self.lattice.occupy(at, BOTH);
        }
        true
    }

    /// Gives each compass door without a line a doorway, before arriving lines take them all.
    fn reserve_doorways(&mut self) {
        let map = self.scene.map;
        for (&room, &cell) in &self.sheet.cells {
            for door in map.own_doors(room).filter(|door| !self.wiring.wired.contains(door)) {
                let Some(facing) = Point::heading(map.label(door)) else {
                    continue;
                };
                let goal = self.sheet.cells.get(&map.destination(door)).unwrap_or(&cell);
                let middle = self.medium.shape.middle(cell) + facing * self.medium.shape.radius();
                let ports = self.medium.shape.ports(cell, facing);
                let port = ports
                    .filter(|&port| self.lattice.is_free(port))
                    .min_by_key(|port| (port.at != middle, (port.at - middle).dot(cell - *goal)));
                if let Some(port) = port {
                    self.lattice.reserve(port);
                    self.reserved.insert(door, port);
                }
            }
        }
    }

    fn lay_detour(&mut self, link: &Link, budget: &mut usize) {
        let [from, to] = self.ends(link);
        let period = self.medium.shape.period();
        let (low, high) = Point::bounds([from, to]);
        let window = Window {
            low: point((low.x - 1).max(0), (low.y - 1).max(0)) * period,
            high: point((high.x + 2).min(self.sheet.size.x), (high.y + 2).min(self.sheet.size.y))
                * period
                + point(TRACKS - 1, TRACKS - 1),
        };
        if (to - from).steps() > LONGEST_DETOUR || window.point_count() > *budget {
            return;
        }
        let own_doorway = |door| Vec::from_iter(self.reserved.get(&door).map(|&port| (port, 0)));
        let starts = match link.heading {
            Some(_) => own_doorway(link.door),
            None => self.spare_doorways(from, None),
        };
        let mut ends = match (link.back, link.heading) {
            (Some(back), Some(_)) => own_doorway(back),
            (_, heading) => self.spare_doorways(to, heading.map(|it| -it)),
        };
        ends.retain(|end| starts.iter().all(|start| start.0 != end.0));
        if starts.is_empty() || ends.is_empty() {
            return;
        }
        *budget -= window.point_count();
        let held: Vec<Port> =
            link.doors().filter_map(|door| self.reserved.get(&door)).copied().collect();
        held.iter().for_each(|&port| self.lattice.release(port));
        match window.detour(&self.lattice, &starts, &ends) {
            Some((ports, corners)) => {
                self.lattice.lay(&corners);
                self.add(link, ports, corners);
            }
            None => held.iter().for_each(|&port| self.lattice.reserve(port)),
        }
    }

    fn spare_doorways(&self, cell: Point, expected: Option<Point>) -> Vec<Choice> {
        let on_side = |side: Point| {
            let surprise = expected.is_some_and(|it| it.dot(side) <= 0);
            let cost = UNEXPECTED_SIDE * Cost::from(surprise);
            let ports = self.medium.shape.ports(cell, side);
            ports.zip([cost, cost + OFF_MIDDLE, cost + OFF_MIDDLE])
        };
        let choices = Point::SIDES.into_iter().flat_map(on_side);
        choices.filter(|choice| self.lattice.is_free(choice.0)).collect()
    }

    fn add(&mut self, link: &Link, ports: [Port; 2], corners: Vec<Point>) {
        ports.into_iter().for_each(|port| self.lattice.reserve(port));
        self.wiring.wired.extend(link.doors());
        let link = *link;
        self.wiring.wires.push(Wire { link, corners });
    }

    fn finish(self) -> Wiring {
        let mut wiring = self.wiring;
        for &room in self.sheet.cells.keys() {
            for door in self.scene.map.own_doors(room).filter(|door| !wiring.wired.contains(door)) {
                match self.reserved.get(&door) {
                    Some(&port) => wiring.stubs.push(Stub { room, door, port }),
                    None => _ = wiring.rooms_with_hidden_doors.insert(room),
                }
            }
        }
        wiring
    }
}
