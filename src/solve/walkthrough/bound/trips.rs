//! A bound for carrying objects to the depot a few at a time, with every door taken to be open.
//!
//! For up to about twenty objects it is exact, by dynamic programming over the set that is left.

use crate::graph::{Graph, Room, Search, bits};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::LARGEST_TRIP_TABLE;
use crate::solve::walkthrough::game::{Game, Item, Place, State};

/// Sums stop at this, which only weakens a bound. Twice it fits a `u32`.
const FAR: u32 = u32::MAX / 2;

pub(crate) struct Trips<'g> {
    game: &'g Game<'g>,
    limit: usize,
    /// The objects that only the player can bring, from their one home. The furthest come first.
    loads: Vec<Load>,
    to_depot: Vec<u32>,
    /// For each of the first `tabled` loads, each place's distance to it.
    to_loads: Vec<Vec<u32>>,
    /// The cost from the depot, with empty hands, for each set of the tabled loads that is left.
    from_depot: Vec<u32>,
    /// For each tabled load, set left without it and count of free hands from 1, the cost from
    /// having just taken it.
    from_loads: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Load {
    item: Item,
    home: Place,
    round_trip: u64,
}

impl<'g> Trips<'g> {
    /// Without [`Self::tabulate`], it only shares each round trip among a full load.
    pub(crate) fn new(game: &'g Game<'g>) -> Option<Self> {
        let (depot, limit) = (game.depot?, game.problem.carry_limit.filter(|&it| it > 0)?);
        let graph = open_graph(game);
        let (outward, to_depot) = (distances(&graph, depot), distances(&graph.reversed(), depot));
        let loads = game.deliveries.iter().filter_map(|&item| {
            let rules = &game[item];
            let &[home] = game.problem.map.holders(rules.object) else { return None };
            let home = game.network.find(home)?;
            let round_trip = u64::from(outward[home.index()]) + u64::from(to_depot[home.index()]);
            (rules.sources == 1 && rules.threats.is_empty() && !rules.is_barred && home != depot)
                .then_some(Load { item, home, round_trip })
        });
        let mut loads = Vec::from_iter(loads);
        loads.sort_by_key(|load| std::cmp::Reverse(load.round_trip));
        let (to_loads, from_depot, from_loads) = Default::default();
        (loads.len() > limit).then_some(Self {
            game,
            limit,
            loads,
            to_depot,
            to_loads,
            from_depot,
            from_loads,
        })
    }

    /// Fills the table for as many of the furthest loads as fit, unless it is told to stop.
    pub(crate) fn tabulate(&mut self, monitor: &Monitor<'_>) {
        let (hands, game) = (self.limit - 1, self.game);
        let fits =
            |&count: &usize| count < 32 && (count * hands + 2) << (count - 1) <= LARGEST_TRIP_TABLE;
        let Some(count) = (1..=self.loads.len()).take_while(fits).last() else { return };
        let (Some(depot), backward) = (game.depot, open_graph(game).reversed()) else { return };
        let homes = Vec::from_iter(self.loads[..count].iter().map(|load| load.home));
        let to_loads = Vec::from_iter(homes.iter().map(|&home| distances(&backward, home)));
        let mut from_depot = vec![0; 1 << count];
        from_depot[0] = game.sole_end().map_or(0, |end| distances(&backward, end)[depot.index()]);
        let mut from_loads = vec![0; (count * hands) << (count - 1)];
        // For each count of free hands after taking a load, the cost from each load that is left.
        let mut onward = vec![[FAR; 32]; self.limit];
        let legs = Vec::from_iter(homes.iter().chain([&depot]).map(|from| {
            std::array::from_fn::<u32, 32, _>(|to| {
                to_loads.get(to).map_or(FAR, |it| it[from.index()])
            })
        }));
        let best = |legs: &[u32; 32], onward: &[u32; 32]| {
            legs.iter().zip(onward).fold(FAR, |least, (leg, rest)| least.min(leg + rest))
        };
        let all = (1_usize << count) - 1;
        for left in 0..=all {
            if left % 4096 == 4095 && monitor.should_stop() {
                return;
            }
            onward.fill([FAR; 32]);
            for load in bits(left as u64) {
                let rest = left & !(1 << load);
                onward[0][load] = FAR.min(self.to_depot[homes[load].index()] + from_depot[rest]);
                let costs = &from_loads[place_in_table(count, load, rest) * hands..][..hands];
                onward[1..].iter_mut().zip(costs).for_each(|(row, &cost)| row[load] = cost);
            }
            if left > 0 {
                from_depot[left] = best(&legs[count], &onward[hands]);
            }
            for load in bits((all & !left) as u64) {
                let by_depot = self.to_depot[homes[load].index()] + from_depot[left];
                let costs = &mut from_loads[place_in_table(count, load, left) * hands..][..hands];
                for (cost, onward) in costs.iter_mut().zip(&onward) {
                    *cost = by_depot.min(best(&legs[load], onward));
                }
            }
        }
        (self.to_loads, self.from_depot, self.from_loads) = (to_loads, from_depot, from_loads);
    }

    pub(crate) fn estimate(&self, state: &State) -> u64 {
        self.by_shares(state).max(self.by_table(state).into())
    }

    /// Any trip is as long as the round trip to its furthest load. The one under way counts as
    /// taking the furthest that it has room for, for no more than the way to the depot.
    fn by_shares(&self, state: &State) -> u64 {
        let held = self.loads.iter().filter(|load| state.has(self.game[load.item].held)).count();
        let left = self.loads.iter().filter(|load| !state.has(self.game[load.item].ever_held));
        let is_under_way = held > 0 || left.clone().next().is_some();
        let later: u64 =
            left.skip(self.limit - held).step_by(self.limit).map(|it| it.round_trip).sum();
        later + if is_under_way { self.to_depot[state.place().index()].into() } else { 0 }
    }

    fn by_table(&self, state: &State) -> u32 {
        let (count, place) = (self.to_loads.len(), state.place().index());
        let items = self.loads[..count].iter().map(|load| &self.game[load.item]);
        let held = items.clone().filter(|item| state.has(item.held)).count();
        let left =
            items.rev().fold(0, |set, item| set << 1 | usize::from(!state.has(item.ever_held)));
        if held == 0 && left == 0 {
            return 0;
        }
        let by_load = bits(left as u64).filter_map(|load| {
            let rest = left & !(1 << load);
            let onward = match (self.limit - held).checked_sub(1)? {
                0 => FAR.min(self.to_depot[self.loads[load].home.index()] + self.from_depot[rest]),
                hands => {
                    self.from_loads
                        [place_in_table(count, load, rest) * (self.limit - 1) + hands - 1]
                }
            };
            Some(self.to_loads[load][place] + onward)
        });
        by_load.fold(self.to_depot[place] + self.from_depot[left], u32::min)
    }
}

/// A set that lacks a load needs no bit for it.
fn place_in_table(count: usize, load: usize, set: usize) -> usize {
    let below = (1 << load) - 1;
    load << (count - 1) | set >> 1 & !below | set & below
}

/// Every link, and every task's `goto` as a free one. A last room stands for "anywhere".
fn open_graph(game: &Game<'_>) -> Graph {
    let (room, anywhere) = (Place::as_room, game.network.place_count());
    let links = game.network.links().iter().map(|link| (room(link.from), room(link.to), link.cost));
    let gotos = game.ops.iter().filter_map(|op| {
        let from = op.place.filter(|_| !op.is_nested).map_or(Room::new(anywhere), room);
        Some((from, room(op.goto?), 0))
    });
    let escapes = (0..anywhere).map(|place| (Room::new(place), Room::new(anywhere), 0));
    Graph::new(anywhere + 1, links.chain(gotos).chain(escapes))
}

fn distances(graph: &Graph, from: Place) -> Vec<u32> {
    let mut search = Search::default();
    search.flood(graph, [from.as_room()]);
    graph.rooms().map(|room| search.distance(room).map_or(FAR, |cost| cost.min(FAR))).collect()
}
