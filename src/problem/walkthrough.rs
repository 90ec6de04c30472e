//! The one way to make the [`Route`] of a walkthrough: a turn at a time, by the rules.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{MAX_MOVES, Problem, Route, Target, TooLong, Turn, Walk};

impl<'m> Problem<'m> {
    /// Walks a route again that was found on a [twin](Self::on_twin) of the map.
    pub(crate) fn retrace(&self, route: &Route<'_>) -> Result<Route<'m>, TooLong> {
        let done = self.with_targets(route.achievements().iter().map(|it| it.1).collect());
        let retraced = match self.is_walkthrough {
            true => done.walkthrough(&Vec::from_iter(route.turns()))?,
            false => {
                let mut walk = Walk::new(&done);
                walk.follow(route.doors())?;
                walk.into_route()?
            }
        };
        Ok(retraced.skipping(route.skipped()))
    }

    /// Plays the turns out. A solver that breaks a rule here has a bug, and panics rather than
    /// print a walkthrough that fails.
    pub(crate) fn walkthrough(&self, turns: &[Turn]) -> Result<Route<'m>, TooLong> {
        if turns.len() > MAX_MOVES {
            return Err(TooLong);
        }
        let (mut play, mut route) = (self.new_game(), Route::standing_in(self.map, self.start));
        let mut first_steps: FxHashMap<Target, usize> = FxHashMap::default();
        let wanted: FxHashSet<Target> = self.targets().iter().copied().collect();
        let mut note = |target: Target, step: usize| {
            if wanted.contains(&target) {
                first_steps.entry(target).or_insert(step);
            }
        };
        let visits = |room| {
            let here = if self.must_visit(room) { self.targets_in(room) } else { &[] };
            here.iter().map(|&it| self.targets()[it as usize]).filter(|target| target.is_visit())
        };
        visits(self.start).for_each(|target| note(target, 0));
        let mut actions = Vec::new();
        for &turn in turns {
            let outcome = self.play(&mut play, turn).expect("a solver's turns keep the rules");
            let step = route.doors.len() + route.jumps.len();
            outcome.gained.into_iter().for_each(|target| note(target, step));
            if let Turn::Go(door) = turn {
                route.doors.push(door);
                route.cost += u64::from(self.graph().cost(door));
            } else {
                actions.push((step, turn));
                route.jumps.extend(outcome.sent_to.map(|room| (step + 1, room)));
            }
            let step = route.doors.len() + route.jumps.len();
            visits(play.room()).for_each(|target| note(target, step));
        }
        assert!(self.is_complete(&play), "a solver's walkthrough does the whole quest");
        // What needed no turn was in hand, or in place, from the start.
        let step_of = |target| first_steps.get(&target).copied().unwrap_or(0);
        route.achievements = self.targets().iter().map(|&it| (step_of(it), it)).collect();
        route.achievements.sort_by_key(|achievement| achievement.0);
        route.actions = Some(actions);
        route.has_won = self.has_won(&play);
        Ok(route)
    }
}
