//! Where rooms lie: on which floor, and in which cell of it.

use std::cmp::Reverse;

use indexmap::IndexMap;

use crate::draw::point::Point;
use crate::graph::Room;

pub(super) type Cells = IndexMap<Room, Point>;

/// One floor, with no empty row or column.
pub(in crate::draw) struct Sheet {
    /// Empty if the drawing has no other sheet.
    pub(in crate::draw) title: String,
    pub(in crate::draw) cells: Cells,
    /// How many columns and rows it has.
    pub(in crate::draw) size: Point,
}

/// Sorts by area, and then from the top floor down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Floor<'m> {
    /// Set where each area has coordinates of its own.
    pub(super) area: Option<&'m str>,
    pub(super) level: Reverse<i64>,
}
