//! The one way to make a [`Route`]: a door at a time, by the rules.

use super::{Problem, Route, State};
use crate::graph::{Door, Room};

/// The longest route that is held in memory.
pub(crate) const MAX_MOVES: usize = 200_000_000;

/// The route would pass [`MAX_MOVES`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLong;

/// A route in the making.
///
/// A solver that breaks a rule here has a bug, and panics rather than print an unwalkable route.
pub(crate) struct Walk<'m, 'p> {
    problem: &'p Problem<'m>,
    state: State,
    route: Route<'m>,
    done: Vec<u32>,
}

impl<'m, 'p> Walk<'m, 'p> {
    pub(crate) fn new(problem: &'p Problem<'m>) -> Self {
        let (mut route, mut done) = (Route::standing_in(problem.map, problem.start), Vec::new());
        let state = problem.begin(|target| done.push(target));
        route.achievements.extend(done.iter().map(|&it| (0, problem.targets()[it as usize])));
        Self { problem, state, route, done }
    }

    #[inline]
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    #[inline]
    pub(crate) fn here(&self) -> Room {
        self.state.room()
    }

    /// The targets done so far, in order, by their place in [`Problem::targets`].
    #[inline]
    pub(crate) fn done(&self) -> &[u32] {
        &self.done
    }

    #[inline]
    pub(crate) fn go(&mut self, door: Door) {
        let Self { problem, state, route, done } = self;
        route.doors.push(door);
        route.cost += u64::from(problem.graph().cost(door));
        let note = |target: u32| {
            done.push(target);
            route.achievements.push((route.doors.len(), problem.targets()[target as usize]));
        };
        problem.go(state, door, note).expect("a solver takes only doors that the rules allow");
    }

    /// Goes through doors in turn, but no further than the problem needs.
    pub(crate) fn follow(&mut self, way: &[Door]) -> Result<(), TooLong> {
        if self.route.doors.len() + way.len() > MAX_MOVES {
            return Err(TooLong);
        }
        for &door in way {
            if self.is_finished() {
                break;
            }
            self.go(door);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn is_finished(&self) -> bool {
        self.problem.is_finished(&self.state)
    }

    pub(crate) fn into_route(self) -> Route<'m> {
        assert!(self.is_finished(), "a solver's route does the whole quest");
        self.route
    }
}
