//! Gives every room a cell of its own, on one sheet for each floor.

mod coordinates;
mod grid;
mod piece;
mod sheet;
mod squeeze;
mod untangle;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

pub(super) use grid::Grid;
pub(super) use sheet::Sheet;
use sheet::{Cells, Floor};

use super::point::{Point, point};
use super::scene::{Link, Scene};
use crate::graph::Room;
use crate::map::{Direction, Label};

/// How many cells from its neighbour a piece may be put, before it goes to the sheet's foot.
const SEARCH_REACH: i32 = 6;

/// Rooms go where the file's coordinates say, and the others where their doors lead.
pub(super) fn lay_out(scene: &Scene<'_>) -> Vec<Sheet> {
    let mut building = Building::default();
    for (floor, cells) in coordinates::snap(scene) {
        building.put(floor, &cells, Point::default());
    }
    building.attach_neighbours(scene);
    for &room in &scene.rooms {
        if !building.places.contains_key(&room) {
            let cells = piece::around(scene, room, |room| building.places.contains_key(&room));
            building.shelve(Floor::default(), &cells, scene.rooms.len());
            building.attach_neighbours(scene);
        }
    }
    building.into_sheets(scene)
}

#[derive(Default)]
struct Building<'m> {
    floors: BTreeMap<Floor<'m>, Plan>,
    places: HashMap<Room, (Floor<'m>, Point)>,
    /// Rooms whose neighbours may still need a place.
    fresh: VecDeque<Room>,
}

#[derive(Default)]
struct Plan {
    cells: Cells,
    taken: HashSet<Point>,
    bounds: (Point, Point),
    /// Where the next piece that belongs nowhere may go.
    shelf: Option<Point>,
}

impl Plan {
    fn has_space(&self, cells: &Cells, shift: Point) -> bool {
        let is_free = |&cell: &Point| !self.taken.contains(&(cell + shift));
        cells.values().all(is_free)
    }
}

impl<'m> Building<'m> {
    fn put(&mut self, floor: Floor<'m>, cells: &Cells, shift: Point) {
        let plan = self.floors.entry(floor).or_default();
        for (&room, &cell) in cells {
            let cell = cell + shift;
            plan.bounds = match plan.cells.is_empty() {
                true => (cell, cell),
                false => Point::bounds([plan.bounds.0, plan.bounds.1, cell]),
            };
            plan.cells.insert(room, cell);
            plan.taken.insert(cell);
            self.places.insert(room, (floor, cell));
            self.fresh.push_back(room);
        }
    }

    /// Places every piece that a door joins to what is placed already, as near as it fits.
    fn attach_neighbours(&mut self, scene: &Scene<'m>) {
        while let Some(room) = self.fresh.pop_front() {
            for link in scene.links_of(room) {
                let (other, heading) = link.seen_from(room);
                if self.places.contains_key(&other) {
                    continue;
                }
                let cells = piece::around(scene, other, |room| self.places.contains_key(&room));
                let (mut floor, cell) = self.places[&room];
                floor.level.0 += if room == link.from { 1 } else { -1 } * climb(scene, link);
                let plan = self.floors.entry(floor).or_default();
                let wanted = cell + heading.unwrap_or_default() - cells[&other];
                let mut shifts = wanted.surroundings(SEARCH_REACH);
                match shifts.find(|&shift| plan.has_space(&cells, shift)) {
                    Some(shift) => self.put(floor, &cells, shift),
                    None => self.shelve(floor, &cells, scene.rooms.len()),
                }
            }
        }
    }

    /// Puts a piece beside the last one shelved, or below everything once that row is long.
    fn shelve(&mut self, floor: Floor<'m>, cells: &Cells, room_count: usize) {
        let plan = self.floors.entry(floor).or_default();
        let (low, high) = Point::bounds(cells.values().copied());
        let row_end = plan.bounds.1.x.max(plan.bounds.0.x + room_count.isqrt() as i32);
        let corner = plan
            .shelf
            .filter(|&at| at.x + high.x - low.x <= row_end && plan.has_space(cells, at - low))
            .unwrap_or(point(plan.bounds.0.x, plan.bounds.1.y + 1));
        plan.shelf = Some(corner + point(high.x - low.x + 1, 0));
        self.put(floor, cells, corner - low);
    }

    fn into_sheets(self, scene: &Scene<'_>) -> Vec<Sheet> {
        let mut floors_in_area: HashMap<Option<&str>, usize> = HashMap::new();
        for floor in self.floors.keys() {
            *floors_in_area.entry(floor.area).or_default() += 1;
        }
        let sheet = |(floor, mut plan): (Floor<'_>, Plan)| {
            let area = floor.area.filter(|_| floors_in_area.len() > 1);
            let title = match (area, floors_in_area[&floor.area]) {
                (area, 1) => area.unwrap_or_default().to_owned(),
                (Some(area), _) => format!("{area}, floor {}", floor.level.0),
                (None, _) => format!("Floor {}", floor.level.0),
            };
            let size = squeeze::squeeze(scene, &mut plan.cells);
            plan.cells.sort_unstable_keys();
            let cells = plan.cells;
            Sheet { title, cells, size }
        };
        let mut floors = Vec::from_iter(self.floors);
        floors.sort_by_key(|(floor, _)| floor.area.map(|area| scene.areas.get_index_of(area)));
        floors.into_iter().map(sheet).collect()
    }
}

/// How many floors up a link goes.
fn climb(scene: &Scene<'_>, link: &Link) -> i64 {
    let of_door = |door| match scene.map.label(door) {
        Label::Direction(Direction::Up) => 1,
        Label::Direction(Direction::Down) => -1,
        _ => 0_i64,
    };
    (of_door(link.door) - link.back.map_or(0, of_door)).signum()
}
