//! Turns cells and lattice lines into characters or pixels. A track that nothing uses takes no space.

use std::collections::HashSet;

use super::layout::Sheet;
use super::point::{Point, point};
use super::wiring::{Shape, TRACKS, Wire, Wiring};
use crate::graph::Room;

/// The distances along one axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spacing {
    /// The least from one room's wall to the next room's.
    pub(super) gap: i32,
    /// The least between tracks.
    pub(super) track: i32,
    /// Between the doorways of one wall.
    pub(super) doorway: i32,
}

/// Where everything on a sheet lies.
pub(super) struct Page {
    columns: Ruler,
    rows: Ruler,
}

impl Page {
    /// `extent` gives the least distances between a room's opposite walls.
    pub(super) fn new(
        sheet: &Sheet,
        wiring: &Wiring,
        shape: Shape,
        [across, down]: [Spacing; 2],
        extent: impl Fn(Room) -> Point,
    ) -> Self {
        let corners = wiring.wires.iter().flat_map(|wire| wire.corners.iter().copied());
        let points = corners.chain(wiring.stubs.iter().map(|stub| stub.port.at));
        let ruler = |axis: fn(Point) -> i32, spacing| {
            let mut extents = vec![0; axis(sheet.size) as usize];
            for (&room, &cell) in &sheet.cells {
                let widest = &mut extents[axis(cell) as usize];
                *widest = axis(extent(room)).max(*widest);
            }
            Ruler::new(&extents, &points.clone().map(axis).collect(), shape, spacing)
        };
        Self { columns: ruler(|at| at.x, across), rows: ruler(|at| at.y, down) }
    }

    /// The place of a lattice point.
    pub(super) fn at(&self, at: Point) -> Point {
        point(self.columns.lines[at.x as usize], self.rows.lines[at.y as usize])
    }

    pub(super) fn corners(&self, wire: &Wire) -> Vec<Point> {
        wire.corners.iter().map(|&at| self.at(at)).collect()
    }

    /// The top left and bottom right corners of a cell.
    pub(super) fn frame(&self, cell: Point) -> (Point, Point) {
        let (left, right) = self.columns.walls[cell.x as usize];
        let (top, bottom) = self.rows.walls[cell.y as usize];
        (point(left, top), point(right, bottom))
    }

    /// The bottom right corner of everything. The top left is at zero.
    pub(super) fn far_corner(&self) -> Point {
        point(self.columns.end, self.rows.end)
    }
}

#[derive(Default)]
struct Ruler {
    lines: Vec<i32>,
    walls: Vec<(i32, i32)>,
    end: i32,
}

impl Ruler {
    fn new(extents: &[i32], used: &HashSet<i32>, shape: Shape, spacing: Spacing) -> Self {
        let mut ruler = Self::default();
        for (index, &extent) in extents.iter().enumerate() {
            ruler.add_tracks(used, spacing, index == 0, false);
            ruler.add_cell(used, spacing, shape, extent);
        }
        ruler.add_tracks(used, spacing, false, true);
        ruler
    }

    fn add_tracks(&mut self, used: &HashSet<i32>, spacing: Spacing, is_first: bool, is_last: bool) {
        let first = self.lines.len() as i32;
        let tracks = (first..first + TRACKS).map(|line| i32::from(used.contains(&line)));
        let spaces = tracks.clone().sum::<i32>() + 1;
        let (width, margin) = match is_first || is_last {
            true => (spaces * spacing.track, spacing.track),
            false => (spacing.gap.max(spaces * spacing.track), 0),
        };
        let start = self.end - if is_first { margin } else { 0 };
        let mut passed = 0;
        for is_used in tracks {
            passed += is_used;
            self.lines.push(start + width * passed / spaces);
        }
        self.end += width - margin;
    }

    fn add_cell(&mut self, used: &HashSet<i32>, spacing: Spacing, shape: Shape, extent: i32) {
        let (first, start) = (self.lines.len() as i32, self.end);
        if shape == Shape::Dot {
            self.lines.push(start + extent / 2);
            self.end += extent;
        } else {
            let [before, after] = [1, 3]
                .map(|side| (1 + i32::from(used.contains(&(first + side)))) * spacing.doorway);
            let extent = extent.max(before + after);
            let middle = start + (extent / 2).clamp(before, extent - after);
            let spread = spacing.doorway;
            self.end += extent;
            self.lines.extend([start, middle - spread, middle, middle + spread, self.end]);
        }
        self.walls.push((start, self.end));
    }
}
