//! Asks the solver's planning which objects cannot share a route.

use crate::graph::Room;
use crate::map::{Map, Object};
use crate::problem::{Problem, Target};
use crate::solve::{Plan, RouteError};

/// The objects that can each be reached from a start, split by what one route can collect.
pub(super) struct Exclusions<'m> {
    kept: Problem<'m>,
    pub(super) left: Vec<Object>,
}

impl<'m> Exclusions<'m> {
    pub(super) fn new(map: &'m Map, start: Room, reachable: &[Object]) -> Result<Self, RouteError> {
        let targets = reachable.iter().copied().map(Target::Collect).collect();
        let mut problem = Problem::starting_in(map, start).with_targets(targets);
        // Only a plan that may not skip proves that something has to be left.
        match Plan::new(&problem).map(drop) {
            Ok(()) => return Ok(Self { kept: problem, left: Vec::new() }),
            Err(RouteError::Conflict(_)) => problem.may_skip = true,
            Err(error) => return Err(error),
        }
        let plan = Plan::new(&problem)?;
        let left = plan.skipped.iter().filter_map(|target| target.object()).collect();
        Ok(Self { kept: plan.problem().clone(), left })
    }

    /// Names what an object that is left clashes with. Each call plans afresh.
    pub(super) fn reason(&self, object: Object) -> Option<String> {
        let targets = [self.kept.targets(), &[Target::Collect(object)]].concat();
        match Plan::new(&self.kept.with_targets(targets)).err()? {
            RouteError::Conflict(reason) => Some(reason),
            _ => None,
        }
    }
}
