//! Who can reach what. Each lot is a room of the graph core, and doors join the roads.

use super::{Grid, Size, Spot, Structure, Town};
use crate::graph::{Components, Graph, Lists, Room, Search};
use crate::map::Direction;

/// The road networks of a town, and the trips along them. No trip leads through a building.
#[derive(Debug)]
pub(crate) struct Access {
    size: Size,
    roads: Components,
    /// How many road lots each network has.
    lengths: Vec<usize>,
    networks: Grid<Option<usize>>,
    to_work: Search,
    to_home: Search,
}

impl Access {
    pub(crate) fn of(town: &Town) -> Self {
        let size = town.size();
        let graph = road_graph(town);
        let starts = town.all(Structure::Road).map(|spot| room(size, spot));
        let roads = Components::reached_from(&graph, starts, |_| true);
        let mut access = Self {
            size,
            lengths: roads.members().iter().map(<[Room]>::len).collect(),
            networks: Grid::from_fn(size, |spot| roads.component_of(room(size, spot))),
            roads,
            to_work: Search::default(),
            to_home: Search::default(),
        };
        access.connect_buildings(town);
        access.to_work = access.flood_from(town, &graph, Structure::is_workplace);
        access.to_home = access.flood_from(town, &graph, |kind| kind == Structure::Residential);
        access
    }

    pub(super) fn network_count(&self) -> usize {
        self.lengths.len()
    }

    /// The network that a road is part of, or that a building opens on.
    pub(crate) fn network(&self, spot: Spot) -> Option<usize> {
        self.networks[spot]
    }

    /// How many road lots a network has.
    pub(crate) fn length(&self, network: usize) -> usize {
        self.lengths[network]
    }

    /// The roads of its own network that a road or a building touches.
    fn doors(&self, spot: Spot) -> impl Iterator<Item = (Direction, Spot)> {
        let own = self.network(spot);
        let sides = self.size.beside(spot);
        sides.filter(move |&(_, next)| own.is_some() && self.road_network(next) == own)
    }

    /// The road lots between a workplace and the nearest home, or between anything else and
    /// the nearest workplace.
    pub(crate) fn trip(&self, spot: Spot, kind: Structure) -> Option<u32> {
        let search = match kind.is_workplace() {
            true => &self.to_home,
            false => &self.to_work,
        };
        let lots_from = |road| Some(search.distance(room(self.size, road))? + 1);
        match kind {
            Structure::Road => lots_from(spot),
            _ => (self.doors(spot).filter_map(|(_, road)| lots_from(road))).min(),
        }
    }

    fn road_network(&self, spot: Spot) -> Option<usize> {
        self.roads.component_of(room(self.size, spot))
    }

    fn networks_beside(&self, spot: Spot) -> impl Iterator<Item = usize> {
        (self.size.beside(spot)).filter_map(|(_, next)| self.road_network(next))
    }

    /// A building between networks opens on one that passes both homes and work if it can,
    /// and then on the longest, so that a stray piece of road does not cut it off.
    fn connect_buildings(&mut self, town: &Town) {
        let buildings = town.built().filter(|&(_, kind)| kind != Structure::Road);
        let mut passes_home = vec![false; self.network_count()];
        let mut passes_work = passes_home.clone();
        for (spot, kind) in buildings.clone() {
            for network in self.networks_beside(spot) {
                passes_home[network] |= kind == Structure::Residential;
                passes_work[network] |= kind.is_workplace();
            }
        }
        for (spot, _) in buildings {
            let merit = |&it: &usize| (passes_home[it] && passes_work[it], self.lengths[it], it);
            self.networks[spot] = self.networks_beside(spot).max_by_key(merit);
        }
    }

    fn flood_from(&self, town: &Town, graph: &Graph, is_source: fn(Structure) -> bool) -> Search {
        let sources = town.built().filter(|&(_, kind)| is_source(kind));
        let doors = sources.flat_map(|(spot, _)| self.doors(spot));
        let mut search = Search::default();
        search.flood(graph, doors.map(|(_, road)| room(self.size, road)));
        search
    }
}

fn room(size: Size, spot: Spot) -> Room {
    Room::new(size.index(spot))
}

fn road_graph(town: &Town) -> Graph {
    let size = town.size();
    let is_road = |&spot: &Spot| town.lots[spot].kind == Some(Structure::Road);
    let mut doors = Lists::default();
    for spot in size.spots() {
        let sides = is_road(&spot).then(|| size.beside(spot));
        let roads = sides.into_iter().flatten().map(|(_, next)| next);
        doors.push(roads.filter(is_road).map(|next| room(size, next)));
    }
    Graph::from_lists(doors, Vec::new())
}
