//! All that can be done without harm as a game stands, put to the plain solver as a tour.
//!
//! Round a hub, or where costs are very uneven, each search for the nearest thing is long. A round
//! takes time near linear in the map whatever its shape.

use fixedbitset::FixedBitSet;

use super::game::{Engine, Place, State};
use crate::graph::{Door, Search};
use crate::problem::Target;
use crate::solve::RouteError;
use crate::solve::collector::quickly;
use crate::solve::plan::Plan;

/// The links of the round. There are none on a condensed network, which is small.
pub(super) fn round(
    engine: &Engine<'_>,
    state: &State,
    should_stop: impl Fn() -> bool + Sync,
) -> Result<Vec<usize>, RouteError> {
    let (game, graph) = (engine.game, engine.game.problem.graph());
    let (mut link_of, mut is_safe) = (vec![0; graph.door_count()], FixedBitSet::new());
    for (number, link) in game.network.links().iter().enumerate() {
        let Some(door) = link.door.map(Door::index) else { return Ok(Vec::new()) };
        link_of[door] = number;
        if game.is_open(state, number) && !game.is_one_way.contains(number) {
            is_safe.grow_and_insert(door);
        }
    }
    let is_safe = |door: Door| is_safe.contains(door.index());
    let (mut problem, mut search) = (game.problem.without_rules(), Search::default());
    problem.start = game.network.room(state.place());
    problem.close((0..graph.door_count()).map(Door::new).filter(|&door| !is_safe(door)));
    search.nearest(graph, [problem.start], is_safe, |_, _| false);
    let mut trial = state.fork();
    let is_due = |&place: &Place| engine.has_work_in(&mut trial, place);
    let due = search.reached().iter().filter_map(|&room| game.network.find(room)).filter(is_due);
    let problem =
        problem.with_targets(due.map(|it| Target::Visit(game.network.room(it))).collect());
    let route = quickly(&Plan::new(&problem)?, should_stop)?;
    Ok(route.doors().iter().map(|door| link_of[door.index()]).collect())
}
