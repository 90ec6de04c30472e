//! Finds the links from which there may be no way back.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Game, Place};
use crate::graph::{Components, Graph};

/// A link has a way back if doors with no conditions lead back, or a link that asks no more.
pub(super) fn one_way_links(game: &Game<'_>) -> FixedBitSet {
    let (links, as_room) = (game.network.links(), Place::as_room);
    let free = links.iter().zip(&game.gates).filter(|it| it.1.is_none());
    let free = free.map(|(link, _)| (as_room(link.from), as_room(link.to), 1));
    let components = Components::of(&Graph::new(game.network.place_count(), free));
    let component = |place| components.component_of(as_room(place));
    let asks_no_more = |back: usize, forth: usize| match (&game.gates[back], &game.gates[forth]) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(back), Some(forth)) => {
            let is_lasting = back.guard.none.is_empty() && back.leave.is_empty();
            is_lasting && back.guard.all.iter().all(|fact| forth.guard.all.contains(fact))
        }
    };
    let mut crossings: FxHashMap<(Place, Place), Vec<usize>> = FxHashMap::default();
    for (number, link) in links.iter().enumerate() {
        if component(link.from) != component(link.to) {
            crossings.entry((link.from, link.to)).or_default().push(number);
        }
    }
    let has_way_back = |forth: usize| {
        let (from, to) = (links[forth].from, links[forth].to);
        let back = || crossings.get(&(to, from)).into_iter().flatten();
        game.gates[forth].as_ref().is_none_or(|gate| gate.leave.is_empty())
            && (component(from) == component(to) || back().any(|&back| asks_no_more(back, forth)))
    };
    (0..links.len()).filter(|&link| !has_way_back(link)).collect()
}
