//! Decides whether a problem has a route before either solver takes a step.

mod chain;
mod conflict;

use chain::ChainSearch;
use conflict::{richest_chain, smallest_clash, touches};
use fixedbitset::FixedBitSet;

use super::RouteError;
use crate::graph::{Components, Lists, Room};
use crate::problem::{Problem, Target};
use crate::text::list;

/// A problem, and the strong components through which it has a route.
pub(crate) struct Plan<'m, 'p> {
    asked: &'p Problem<'m>,
    /// The problem without what is skipped, if anything is.
    reduced: Option<Problem<'m>>,
    pub(crate) skipped: Vec<Target>,
    /// The components that can be reached from the start, which lies in component 0.
    pub(super) components: Components,
    /// Linked components, from the start's on, that hold every target and end at the end.
    pub(super) chain: Vec<u32>,
    links: Lists<u32>,
    end: Option<u32>,
}

impl<'m, 'p> Plan<'m, 'p> {
    pub(crate) fn new(problem: &'p Problem<'m>) -> Result<Self, RouteError> {
        let (graph, may_use) = (problem.graph(), |door| problem.allows(door));
        let components = match problem.allows_every_door() {
            true => Components::around(graph, problem.start),
            false => Components::reached_from(graph, [problem.start], may_use),
        };
        let mut links = components.links(graph, may_use);
        let end = end_component(problem, &components, &mut links)?;
        let homes = components_by_target(problem, &components);
        let search = || ChainSearch::new(&links, end, homes.items().len());

        let targets = problem.targets().iter().copied().zip(homes.iter());
        let mut unreachable = targets.clone().filter(|(_, homes)| homes.is_empty()).peekable();
        if !problem.may_skip && unreachable.peek().is_some() {
            let names = list(unreachable.map(|(target, _)| problem.mention(target)), "and");
            let start = origin(problem);
            return Err(RouteError::Unreachable(format!("{names} cannot be reached from {start}")));
        }
        let reachable: Vec<&[u32]> = homes.iter().filter(|homes| !homes.is_empty()).collect();
        let mut chain = match search().find(&reachable) {
            Ok(Some(chain)) => chain,
            _ if problem.may_skip => richest_chain(search(), &reachable),
            Ok(None) => return Err(conflict(problem, &smallest_clash(search(), &reachable))),
            Err(_) => return Err(RouteError::GaveUp),
        };
        chain.retain(|&component| (component as usize) < components.count());
        let on_chain = |is_on: bool| -> Vec<Target> {
            let chosen = targets.clone().filter(|(_, homes)| touches(&chain, homes) == is_on);
            chosen.map(|(target, _)| target).collect()
        };
        let skipped = on_chain(false);
        let reduced = (!skipped.is_empty()).then(|| problem.with_targets(on_chain(true)));
        Ok(Self { asked: problem, reduced, skipped, components, chain, links, end })
    }

    /// A plan that assumes, without looking, that every room can reach every other.
    pub(super) fn optimistic(problem: &'p Problem<'m>) -> Self {
        let components = Components::one(problem.graph(), |_| true);
        Self {
            asked: problem,
            reduced: None,
            skipped: Vec::new(),
            links: components.links(problem.graph(), |_| true),
            components,
            chain: vec![0],
            end: None,
        }
    }

    /// The problem asked, less what is skipped.
    pub(crate) fn problem(&self) -> &Problem<'m> {
        self.reduced.as_ref().unwrap_or(self.asked)
    }

    /// Tells rooms that some route may use from those that none can, such as a trap that would
    /// strand an object. It errs towards "may".
    pub(super) fn room_filter(&self) -> impl Fn(Room) -> bool + Sync {
        let homes = components_by_target(self.problem(), &self.components);
        let search = ChainSearch::new(&self.links, self.end, homes.items().len());
        let usable = search.usable_components(&homes.iter().collect::<Vec<_>>());
        move |room| {
            let component = self.components.component_of(room);
            component
                .is_some_and(|component| usable.as_ref().is_none_or(|it| it.contains(component)))
        }
    }
}

/// The component in which a chain must end. Where several will do, they all get a link to one more,
/// which has no rooms.
fn end_component(
    problem: &Problem<'_>,
    components: &Components,
    links: &mut Lists<u32>,
) -> Result<Option<u32>, RouteError> {
    let Some(ends) = &problem.ends else {
        return Ok(None);
    };
    let homes: FixedBitSet =
        ends.rooms().iter().filter_map(|&it| components.component_of(it)).collect();
    if homes.count_ones(..) > 1 {
        let (mut linked, beyond) = (Lists::default(), links.len() as u32);
        for (component, onward) in links.iter().enumerate() {
            linked.push(onward.iter().copied().chain(homes.contains(component).then_some(beyond)));
        }
        linked.push([]);
        *links = linked;
        return Ok(Some(beyond));
    }
    let component = homes.minimum().ok_or_else(|| {
        let (end, start) = (ends.mention(problem.map), origin(problem));
        RouteError::EndUnreachable(format!("the end, {end}, cannot be reached from {start}"))
    })?;
    Ok(Some(component as u32))
}

/// What something "cannot be reached from".
fn origin(problem: &Problem<'_>) -> String {
    let verb = if problem.avoids_rooms() { "entering" } else { "taking" };
    let proviso = problem.bans().map_or(String::new(), |it| format!(" without {verb} {it}"));
    format!("{}{proviso}", problem.map.mention(problem.start))
}

/// For each target, the components in which it can be done, in order.
fn components_by_target(problem: &Problem<'_>, components: &Components) -> Lists<u32> {
    let (mut lists, mut homes) = (Lists::default(), Vec::new());
    for target in problem.targets() {
        let reached =
            problem.rooms_of(target).iter().filter_map(|&room| components.component_of(room));
        homes.extend(reached.map(|component| component as u32));
        homes.sort_unstable();
        homes.dedup();
        lists.push(homes.drain(..));
    }
    lists
}

fn conflict(problem: &Problem<'_>, clash: &[usize]) -> RouteError {
    let names = list(clash.iter().map(|&it| problem.mention(problem.targets()[it])), "and");
    let ending = problem.ends.as_ref().map(|ends| ends.mention(problem.map));
    RouteError::Conflict(match (clash.len(), ending) {
        (1, Some(end)) => format!("{names} lies behind a one-way door, with no way on to {end}"),
        (_, Some(end)) => {
            format!("{names} lie behind different one-way doors on the way to {end}")
        }
        (2, None) => format!("{names} lie behind different one-way doors, so no route has both"),
        (_, None) => {
            format!("{names} lie behind different one-way doors, so no route has them all")
        }
    })
}
