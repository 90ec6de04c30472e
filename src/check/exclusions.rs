//! Asks the solver's planning which objects cannot share a route.

use crate::graph::Room;
use crate::map::{Map, Object};
use crate::problem::{Quest, Target};
use crate::solve::RouteError;
use crate::solve::plan::Plan;
use crate::verify::tally::quest_for;

/// Why a quest has no route, or why that could not be settled.
pub(crate) fn impossibility(map: &Map, quest: &Quest) -> Option<RouteError> {
    Plan::new(map, quest).err()
}

/// The objects that can each be reached from a start, split by what one route can collect.
pub(crate) struct Exclusions<'m> {
    map: &'m Map,
    start: Quest,
    kept: Vec<Target>,
    pub(crate) left: Vec<Object>,
}

impl<'m> Exclusions<'m> {
    pub(crate) fn new(map: &'m Map, start: Room, reachable: &[Object]) -> Result<Self, RouteError> {
        let start = Quest::new(map.id(start).to_string());
        let targets: Vec<Target> = reachable.iter().copied().map(Target::Collect).collect();
        let quest = quest_for(map, &start, &targets);
        // Only a plan that may not skip proves that something has to be left.
        let plan = match Plan::new(map, &quest) {
            Err(RouteError::Conflict(_)) => Plan::new(map, &quest.skip_unreachable())?,
            plan => plan?,
        };
        let left = plan.skipped.iter().filter_map(|target| match *target {
            Target::Collect(object) => Some(object),
            Target::Visit(_) => None,
        });
        Ok(Self { map, start, left: left.collect(), kept: plan.errand.targets })
    }

    /// Names what an object that is left clashes with. Each call plans afresh.
    pub(crate) fn reason(&self, object: Object) -> Option<String> {
        let targets = [&self.kept[..], &[Target::Collect(object)]].concat();
        match impossibility(self.map, &quest_for(self.map, &self.start, &targets))? {
            RouteError::Conflict(reason) => Some(reason),
            _ => None,
        }
    }
}
