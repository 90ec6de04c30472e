//! Lots in rows and columns.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::rules::LONGEST_SIDE;
use crate::map::Direction;
use crate::text::sides;

/// A lot's column and row, counted from 1 at the top left. It may be off the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Spot {
    pub(crate) const CORNER: Self = Self { x: 1, y: 1 };

    /// How many lots away another is, along rows and columns.
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}

/// The lots from one spot to another, both included: one lot, a line or a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plot {
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    /// Whether to take every lot that will do and pass over the rest. If not, it must be a line.
    pub(crate) is_filled: bool,
}

impl Plot {
    pub(crate) fn lot(spot: Spot) -> Self {
        Self { from: spot, to: spot, is_filled: false }
    }

    pub(crate) fn is_straight(self) -> bool {
        self.from.x == self.to.x || self.from.y == self.to.y
    }

    pub(crate) fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        let (a, b) = (self.from, self.to);
        let columns = a.x.min(b.x)..=a.x.max(b.x);
        (a.y.min(b.y)..=a.y.max(b.y)).flat_map(move |y| columns.clone().map(move |x| Spot { x, y }))
    }
}

/// How many columns and rows a town has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    width: i32,
    height: i32,
}

impl Size {
    pub(crate) fn new(width: usize, height: usize) -> Option<Self> {
        let fits = |side| (1..=LONGEST_SIDE as usize).contains(&side);
        (fits(width) && fits(height)).then_some(Self { width: width as i32, height: height as i32 })
    }

    pub(crate) fn width(self) -> usize {
        self.width as usize
    }

    pub(crate) fn height(self) -> usize {
        self.height as usize
    }

    pub(crate) fn lots(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn holds(self, spot: Spot) -> bool {
        (1..=self.width).contains(&spot.x) && (1..=self.height).contains(&spot.y)
    }

    /// A lot's place in reading order, from 0.
    pub(crate) fn index(self, spot: Spot) -> usize {
        ((spot.y - 1) * self.width + spot.x - 1) as usize
    }

    pub(crate) fn spot(self, index: usize) -> Spot {
        Spot { x: index as i32 % self.width + 1, y: index as i32 / self.width + 1 }
    }

    /// Every lot, in reading order.
    pub(crate) fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        (0..self.lots()).map(move |index| self.spot(index))
    }

    /// The lots that share a side with this one.
    pub(crate) fn beside(self, spot: Spot) -> impl Iterator<Item = (Direction, Spot)> + Clone {
        let Spot { x, y } = spot;
        let around = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)].map(|(x, y)| Spot { x, y });
        let sides = Direction::CARDINAL.into_iter().zip(around);
        sides.filter(move |&(_, spot)| self.holds(spot))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        sides(text)
            .and_then(|(width, height)| Self::new(width, height))
            .ok_or_else(|| format!("give columns and rows from 1 to {LONGEST_SIDE}, as in 20x12"))
    }
}

/// Something for each lot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub(crate) fn from_fn(size: Size, cell: impl FnMut(Spot) -> T) -> Self {
        Self { size, cells: size.spots().map(cell).collect() }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.width())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Spot, &T)> + Clone {
        self.size.spots().zip(&self.cells)
    }
}

impl<T> Index<Spot> for Grid<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.cells[self.size.index(spot)]
    }
}

impl<T> IndexMut<Spot> for Grid<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.cells[self.size.index(spot)]
    }
}
