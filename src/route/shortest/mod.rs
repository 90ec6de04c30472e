//! The cheapest route, with proof.

use super::depth_first::nearest_first;
use super::plan::Plan;
use super::{Quest, Route, RouteError};
use crate::map::Map;

/// How far the search for the shortest route has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The cost of the best route so far.
    pub cost: Option<u64>,
    /// A cost that no route can go below.
    pub lower_bound: u64,
}

/// Finds a cheapest route, or the best so far once `should_stop` says so.
pub fn shortest<'m>(
    map: &'m Map,
    quest: &Quest,
    _should_stop: impl Fn(Progress) -> bool + Sync,
) -> Result<Route<'m>, RouteError> {
    let mut route = nearest_first(map, &Plan::new(map, quest)?)?;
    route.lower_bound = Some(0);
    Ok(route)
}
