//! Places on a page, where `y` grows downward.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use crate::map::{Direction, Label};

/// A cell of a layout, a point of the lattice, a character or a pixel; or a step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Point {
    pub(super) x: i32,
    pub(super) y: i32,
}

pub(super) const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) const SIDES: [Self; 4] = [point(1, 0), point(0, 1), point(-1, 0), point(0, -1)];

    /// The step that a compass door takes. Other doors have none.
    pub(super) fn heading(label: Label<'_>) -> Option<Self> {
        let Label::Direction(direction) = label else {
            return None;
        };
        match direction {
            Direction::North => Some(point(0, -1)),
            Direction::South => Some(point(0, 1)),
            Direction::West => Some(point(-1, 0)),
            Direction::East => Some(point(1, 0)),
            Direction::Northwest => Some(point(-1, -1)),
            Direction::Southeast => Some(point(1, 1)),
            Direction::Northeast => Some(point(1, -1)),
            Direction::Southwest => Some(point(-1, 1)),
            Direction::Up | Direction::Down | Direction::In | Direction::Out => None,
        }
    }

    pub(super) fn signum(self) -> Self {
        point(self.x.signum(), self.y.signum())
    }

    pub(super) fn halved(self) -> Self {
        point(self.x / 2, self.y / 2)
    }

    pub(super) fn is_diagonal(self) -> bool {
        self.x != 0 && self.y != 0
    }

    /// The length in a chess king's moves.
    pub(super) fn steps(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    pub(super) fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// A quarter turn clockwise.
    pub(super) fn to_the_right(self) -> Self {
        point(-self.y, self.x)
    }

    /// The points of a level, upright or 45° line from here to `end`, both included.
    pub(super) fn line_to(self, end: Self) -> impl Iterator<Item = Self> + Clone {
        let step = (end - self).signum();
        (0..=(end - self).steps()).map(move |count| self + step * count)
    }

    /// The points of the box with these corners, row by row.
    pub(super) fn all_between(low: Self, high: Self) -> impl Iterator<Item = Self> {
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| point(x, y)))
    }

    pub(super) fn is_within(self, (low, high): (Self, Self)) -> bool {
        (low.x..=high.x).contains(&self.x) && (low.y..=high.y).contains(&self.y)
    }

    /// This point and those up to `reach` steps from it, ring by ring, sides before corners.
    pub(super) fn surroundings(self, reach: i32) -> impl Iterator<Item = Self> {
        let ring = move |radius: i32| {
            let slides = (0..2 * radius).map(|n| if n % 2 == 0 { -n / 2 } else { n / 2 + 1 });
            slides.flat_map(move |slide| {
                Self::SIDES.map(|side| self + side * radius + side.to_the_right() * slide)
            })
        };
        std::iter::once(self).chain((1..=reach).flat_map(ring))
    }

    /// The least and the greatest corner of the box round some points.
    pub(super) fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let boxes = points.into_iter().map(|at| (at, at));
        let join = |(low, high): (Self, Self), (at, _): (Self, Self)| {
            (point(low.x.min(at.x), low.y.min(at.y)), point(high.x.max(at.x), high.y.max(at.y)))
        };
        boxes.reduce(join).unwrap_or_default()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.x, self.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}
