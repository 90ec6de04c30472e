//! Doors and walls in box-drawing characters.

use super::badge::LOCK;
use super::canvas::{Canvas, Ink};
use crate::draw::marks::Marks;
use crate::draw::point::{Point, point};
use crate::draw::scene::Link;

/// What a line or a wall is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stroke {
    #[default]
    Light,
    Heavy,
    Double,
}

/// How a line looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pen {
    pub(super) stroke: Stroke,
    pub(super) is_dashed: bool,
    pub(super) ink: Ink,
}

impl Pen {
    pub(super) fn for_link(link: &Link, marks: &Marks<'_>) -> Self {
        let (stroke, ink) = match marks.is_walked(link) {
            true => (Stroke::Heavy, Ink::Route),
            false => (Stroke::Light, Ink::Plain),
        };
        Self { stroke, is_dashed: link.heading.is_none(), ink }
    }

    /// The character with arms toward two neighbours.
    fn joint(self, a: Point, b: Point) -> char {
        let glyphs = match (self.stroke, self.is_dashed) {
            (Stroke::Light, false) => ['─', '│', '┌', '┐', '└', '┘'],
            (Stroke::Light, true) => ['╌', '╎', '┌', '┐', '└', '┘'],
            (Stroke::Heavy, false) => ['━', '┃', '┏', '┓', '┗', '┛'],
            (Stroke::Heavy, true) => ['╍', '╏', '┏', '┓', '┗', '┛'],
            (Stroke::Double, _) => ['═', '║', '╔', '╗', '╚', '╝'],
        };
        let Point { x, y } = a + b;
        match (x, y) {
            (0, 0) => glyphs[usize::from(a.x == 0)],
            _ => glyphs[2 + usize::from(x < 0) + 2 * usize::from(y < 0)],
        }
    }

    pub(super) fn frame(self, canvas: &mut Canvas, low: Point, high: Point) {
        let corners = [low, point(high.x, low.y), high, point(low.x, high.y)];
        for (index, side) in Point::SIDES.into_iter().enumerate() {
            for at in corners[index].line_to(corners[(index + 1) % 4]).skip(1) {
                canvas.put(at, self.joint(-side, side), self.ink);
            }
            let corner = self.joint(-side, side.to_the_right());
            canvas.put(corners[(index + 1) % 4], corner, self.ink);
        }
    }

    /// Draws a line up to but not on its ends, and returns the places it passed, ends included.
    pub(super) fn line(self, canvas: &mut Canvas, corners: &[Point]) -> Vec<Point> {
        let mut places = vec![corners[0]];
        for leg in corners.windows(2) {
            let offset = leg[1] - leg[0];
            match offset.is_diagonal() {
                true => places.extend((1..=offset.y.abs()).map(|row| {
                    leg[0] + point(offset.x * row / offset.y.abs(), offset.y.signum() * row)
                })),
                false => places.extend(leg[0].line_to(leg[1]).skip(1)),
            }
        }
        let is_slant = corners.len() == 2 && (corners[1] - corners[0]).is_diagonal();
        for three in places.windows(3) {
            let (at, arms) = (three[1], [three[0] - three[1], three[2] - three[1]]);
            let slant = match is_slant {
                true => Some(corners[1] - corners[0]),
                false => arms.into_iter().find(|arm| arm.is_diagonal()),
            };
            let glyph = match (slant.map(self::slant), canvas.get(at)) {
                (Some('╱'), Some("╲")) | (Some('╲'), Some("╱")) => '╳',
                (Some(glyph), _) => glyph,
                // Where lines cross, the upright one is on top, so they never seem to join.
                (None, Some(_)) if arms[0].y == 0 => continue,
                (None, _) => self.joint(arms[0], arms[1]),
            };
            canvas.put(at, glyph, self.ink);
        }
        places
    }

    /// The piece of a wall that this line leaves by.
    pub(super) fn doorway(self, facing: Point, wall: Stroke) -> Option<char> {
        let glyphs = match (wall, self.stroke == Stroke::Heavy) {
            (Stroke::Light, false) => ['├', '┬', '┤', '┴'],
            (Stroke::Light, true) => ['┝', '┰', '┥', '┸'],
            (Stroke::Heavy, false) => ['┠', '┯', '┨', '┷'],
            (Stroke::Heavy, true) => ['┣', '┳', '┫', '┻'],
            (Stroke::Double, _) => ['╟', '╤', '╢', '╧'],
        };
        Some(glyphs[Point::SIDES.iter().position(|&side| side == facing)?])
    }
}

fn slant(step: Point) -> char {
    if (step.x > 0) == (step.y > 0) { '╲' } else { '╱' }
}

pub(super) fn arrowhead(step: Point) -> char {
    let step = step.signum();
    [['↖', '▲', '↗'], ['◄', '·', '►'], ['↙', '▼', '↘']][(step.y + 1) as usize]
        [(step.x + 1) as usize]
}

/// Marks the middle of a line's free places. An arrowhead that needs the place is drawn over it.
pub(super) fn put_lock(canvas: &mut Canvas, places: &[Point]) {
    if let Some(&at) = places.get(places.len().saturating_sub(1) / 2) {
        canvas.put(at, LOCK, Ink::Puzzle);
    }
}

/// Starts a line that is not drawn, if there is space.
pub(super) fn put_stub(canvas: &mut Canvas, wall: Point, facing: Point) {
    let glyph = match (facing.x, facing.y) {
        (1, 0) => '╴',
        (-1, 0) => '╶',
        (0, 1) => '╵',
        (0, -1) => '╷',
        _ => '·',
    };
    if canvas.get(wall + facing).is_none() {
        canvas.put(wall + facing, glyph, Ink::Plain);
    }
}
