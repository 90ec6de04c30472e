//! Chooses what a terminal shows when the user has not: the whole map if its names fit, a maze's
//! walls, or else a part of the map with its names.

use super::caption::Captions;
use super::drawing::{Style, View};
use super::layout::Grid;
use super::point::{Point, point};
use super::scene::{Passages, Scene};
use super::terminal::{NARROWEST_SQUARE, Screen};
use super::{Labels, Subject, panels, select};
use crate::graph::Room;
use crate::problem::Route;

/// A larger map is not tried whole, as that is slow and its boxes would fill many screens.
const MOST_ROOMS_BOXED: usize = 300;
/// Of a maze that is not drawn whole.
const MOST_ROWS_OF_A_WINDOW: i32 = 30;

impl Subject<'_> {
    /// A view that can be read in `width` columns. `area`, `around` and `labels` must be unset.
    pub(crate) fn to_view(self, width: usize, has_colour: bool) -> View {
        let screen = Screen::new(width, has_colour);
        let middle = self.route.and_then(|it| it.rooms().next()).or_else(|| select::middle(&self));
        let in_part = || {
            let middle = middle?;
            match Grid::around(self.map, middle) {
                Some(grid) => Some(self.maze(screen, &grid, middle)),
                None => panels::draw(&self, screen, middle),
            }
        };
        self.whole(screen).or_else(in_part).unwrap_or_else(|| {
            // So narrow a terminal needs names broken short.
            let cramped = Self { around: Some(1), labels: Some(Labels::Names), ..self };
            let drawing = cramped.to_text(width, has_colour);
            let moves = self.moves_within(|room| drawing.rooms.contains(&room));
            View { room_count: drawing.rooms.len(), text: drawing.text, moves, style: Style::Boxes }
        })
    }

    fn whole(&self, screen: Screen) -> Option<View> {
        let room_count = Some(self.map.room_count()).filter(|&it| it <= MOST_ROOMS_BOXED)?;
        let scene = Scene::new(self.map, &select::rooms(self), Passages::TwoWay);
        let marks = self.marks(|_| true);
        let captions = Captions::for_author(self.map, &marks);
        let (text, _) = screen.draw(&scene, &captions, Some(Labels::Names))?;
        Some(View { text, room_count, moves: marks.moves, style: Style::Boxes })
    }

    fn maze(&self, screen: Screen, grid: &Grid<'_>, middle: Room) -> View {
        let extent = grid.bounds.1 - grid.bounds.0 + point(1, 1);
        let columns = extent.x.min((screen.width as i32 - 1) / NARROWEST_SQUARE);
        let is_whole = columns == extent.x && self.map.room_count() <= select::MOST_DRAWN_WHOLE;
        let rows = if is_whole { extent.y } else { extent.y.min(MOST_ROWS_OF_A_WINDOW) };
        let route = std::iter::once(middle).chain(self.route.into_iter().flat_map(Route::rooms));
        let (low, high) =
            window(grid.bounds, point(columns, rows), route.map_while(|room| grid.square(room)));
        let is_drawn = |room| grid.square(room).is_some_and(|at| at.is_within((low, high)));
        let marks = self.marks(is_drawn);
        View {
            text: screen.maze(&Captions::for_author(self.map, &marks), grid, (low, high)),
            room_count: Point::all_between(low, high).filter_map(|at| grid.room(at)).count(),
            moves: self.moves_within(is_drawn),
            style: Style::Walls,
        }
    }

    /// How many moves the route makes before it first leaves some rooms.
    fn moves_within(&self, is_drawn: impl Fn(Room) -> bool) -> usize {
        let arrivals = self.route.into_iter().flat_map(Route::arrivals);
        let within = arrivals.take_while(|&(_, room)| is_drawn(room));
        within.filter_map(|step| step.0.door()).count()
    }
}

/// The corners of `size` squares within `bounds`, centred on as much of a walk as they can hold.
fn window(
    bounds: (Point, Point),
    size: Point,
    walk: impl Iterator<Item = Point>,
) -> (Point, Point) {
    let reach = size - point(1, 1);
    let spans = walk.scan(None, |span: &mut Option<(Point, Point)>, at| {
        let (low, high) = span.unwrap_or((at, at));
        *span = Some(Point::bounds([low, high, at]));
        span.filter(|&(low, high)| high.x - low.x <= reach.x && high.y - low.y <= reach.y)
    });
    let (low, high) = spans.last().unwrap_or(bounds);
    let wanted = low - (reach - (high - low)).halved();
    let (least, most) = (bounds.0, bounds.1 - reach);
    let corner = point(wanted.x.clamp(least.x, most.x), wanted.y.clamp(least.y, most.y));
    (corner, corner + reach)
}
