//! Decides whether a quest has a route before either solver takes a step.

use super::RouteError;
use super::chain::ChainSearch;
use super::conflict::{richest_chain, smallest_clash, touches};
use crate::graph::{Components, Lists, Room};
use crate::map::Map;
use crate::problem::{Errand, Quest, Target};
use crate::text::list;

/// An errand, and the components through which it has a route.
pub(crate) struct Plan {
    pub(crate) errand: Errand,
    /// The components that can be reached from the start, which lies in component 0.
    pub(crate) components: Components,
    /// Linked components, from the start's on, that hold every target and end at the errand's end.
    pub(crate) chain: Vec<u32>,
    /// What the quest asked for and the errand leaves out.
    pub(crate) skipped: Vec<Target>,
    links: Lists<u32>,
}

impl Plan {
    pub(crate) fn new(map: &Map, quest: &Quest) -> Result<Self, RouteError> {
        let mut errand = Errand::new(map, quest)?;
        let components = match errand.avoids_rooms() {
            true => Components::around(map.graph(), errand.start, |room| errand.may_enter(room)),
            false => Components::freely_around(map.graph(), errand.start),
        };
        let links = components.links(map.graph());
        let end = end_component(map, &errand, &components)?;
        let homes = components_by_target(map, &errand, &components);
        let search = || ChainSearch::new(&links, end, homes.items().len());

        let unreachable = errand.targets.iter().zip(homes.iter());
        let mut unreachable = unreachable.filter(|(_, homes)| homes.is_empty()).peekable();
        if !quest.skips_unreachable && unreachable.peek().is_some() {
            let names = list(unreachable.map(|(target, _)| target.mention(map)), "and");
            let start = origin(map, &errand);
            return Err(RouteError::Unreachable(format!("{names} cannot be reached from {start}")));
        }
        let reachable: Vec<&[u32]> = homes.iter().filter(|homes| !homes.is_empty()).collect();
        let chain = match search().find(&reachable) {
            Ok(Some(chain)) => chain,
            _ if quest.skips_unreachable => richest_chain(search(), &reachable),
            Ok(None) => {
                return Err(conflict(map, &errand, &smallest_clash(search(), &reachable)));
            }
            Err(_) => return Err(RouteError::GaveUp),
        };
        let mut is_left = homes.iter().map(|homes| !touches(&chain, homes));
        let skipped = errand.targets.extract_if(.., |_| is_left.next() == Some(true)).collect();
        Ok(Self { errand, components, chain, skipped, links })
    }

    /// A plan that assumes, without looking, that every room can reach every other.
    pub(crate) fn hopeful(map: &Map, quest: &Quest) -> Result<Self, RouteError> {
        let components = Components::one(map.graph(), |_| true);
        Ok(Self {
            errand: Errand::new(map, quest)?,
            links: components.links(map.graph()),
            components,
            chain: vec![0],
            skipped: Vec::new(),
        })
    }

    /// Tells rooms that some route may use from those that none can, such as a trap that would
    /// strand an object. It errs towards "may".
    pub(crate) fn room_filter(&self, map: &Map) -> impl Fn(Room) -> bool + Sync {
        let homes = components_by_target(map, &self.errand, &self.components);
        let end = self.errand.end.and_then(|end| self.components.component_of(end));
        let search = ChainSearch::new(&self.links, end.map(|end| end as u32), homes.items().len());
        let usable = search.usable_components(&homes.iter().collect::<Vec<_>>());
        move |room| {
            let component = self.components.component_of(room);
            component
                .is_some_and(|component| usable.as_ref().is_none_or(|it| it.contains(component)))
        }
    }
}

fn end_component(
    map: &Map,
    errand: &Errand,
    components: &Components,
) -> Result<Option<u32>, RouteError> {
    let Some(end) = errand.end else {
        return Ok(None);
    };
    let component = components.component_of(end).ok_or_else(|| {
        let (end, start) = (map.mention(end), origin(map, errand));
        RouteError::EndUnreachable(format!("the end, {end}, cannot be reached from {start}"))
    })?;
    Ok(Some(component as u32))
}

/// What something "cannot be reached from".
fn origin(map: &Map, errand: &Errand) -> String {
    let proviso = if errand.avoids_rooms() { " without entering an avoided room" } else { "" };
    format!("{}{proviso}", map.mention(errand.start))
}

/// For each target, the components in which it can be done, in order.
fn components_by_target(map: &Map, errand: &Errand, components: &Components) -> Lists<u32> {
    let (mut lists, mut homes) = (Lists::default(), Vec::new());
    for target in &errand.targets {
        let reached = target.rooms(map).iter().filter_map(|&room| components.component_of(room));
        homes.extend(reached.map(|component| component as u32));
        homes.sort_unstable();
        homes.dedup();
        lists.push(homes.drain(..));
    }
    lists
}

fn conflict(map: &Map, errand: &Errand, clash: &[usize]) -> RouteError {
    let names = list(clash.iter().map(|&it| errand.targets[it].mention(map)), "and");
    let ending = errand.end.map(|end| map.mention(end).to_string());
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
