//! The land and the starting town that a seed gives a scenario.

use super::scenario::Landscape;
use super::{Entry, Grid, Ground, Lot, Scenario, Size, Spot, Structure, Survey, Term, Town};
use super::{chance, rules};
use crate::games::Dice;
use crate::graph::{Components, Graph, Room};

impl Town {
    /// A scenario's first day. The starting town is full, and has the rank of its size.
    pub(crate) fn of_scenario(scenario: &'static Scenario, seed: u64) -> Self {
        let term = Some(Term { scenario, event: None, won_in: None });
        let lots = lay_out(&scenario.land, &scenario.town, &mut chance::terrain(seed));
        let empty = Self::new(lots.size(), seed);
        let mut town = Self { lots, money: scenario.money, tax: scenario.tax, term, ..empty };
        town.settle(&Survey::of(&town));
        let people = town.population();
        town.rank = rules::RANKS.partition_point(|rank| rank.population <= people) - 1;
        town.history = [Entry { people, money: town.money }].into();
        town
    }
}

fn lay_out(land: &Landscape, plan: &[String], dice: &mut Dice) -> Grid<Lot> {
    let size = Size::new(land.width, land.height).expect("a scenario's map has a size");
    let mut lots = Grid::from_fn(size, |_| Lot::default());
    let is_across = dice.below(2) == 0;
    for river in 0..land.rivers {
        run_river(&mut lots, is_across != (river % 2 == 1), dice);
    }
    place_town(&mut lots, plan, dice);
    let lakes = land.lakes.iter().map(|&count| (Ground::Water, count));
    for (ground, count) in lakes.chain(land.outcrops.iter().map(|&count| (Ground::Rock, count))) {
        grow_patch(&mut lots, ground, count, dice);
    }
    lots
}

/// From one edge to the opposite one, wandering within the middle half of the map.
fn run_river(lots: &mut Grid<Lot>, is_across: bool, dice: &mut Dice) {
    let (width, height) = (lots.size().width(), lots.size().height());
    let (length, breadth) = if is_across { (width, height) } else { (height, width) };
    let (least, most) = (breadth / 4 + 1, breadth - breadth / 4);
    let mut course = least + dice.below(most - least + 1);
    for along in 1..=length as i32 {
        let next = (course + dice.below(3) - 1).clamp(least, most);
        for aside in [course as i32, next as i32] {
            let (x, y) = if is_across { (along, aside) } else { (aside, along) };
            lots[Spot { x, y }].ground = Ground::Water;
        }
        course = next;
    }
}

/// Any way round, on the driest site, which is drained if it must be.
fn place_town(lots: &mut Grid<Lot>, plan: &[String], dice: &mut Dice) {
    let [is_turned, is_mirrored, is_upturned] = [(); 3].map(|()| dice.below(2) == 0);
    let sign = |is_reversed: bool| if is_reversed { -1 } else { 1 };
    let buildings = (0..).zip(plan).flat_map(|(y, row): (i32, _)| {
        let offset = move |x: i32| if is_turned { (y, x) } else { (x, y) };
        let row = (0..).zip(row.chars());
        row.filter_map(move |(x, symbol)| Some((offset(x), Structure::from_symbol(symbol)?)))
    });
    let built_at = |site: Spot| {
        buildings.clone().map(move |((across, down), kind)| {
            let (x, y) = (site.x + across * sign(is_mirrored), site.y + down * sign(is_upturned));
            (Spot { x, y }, kind)
        })
    };
    let size = lots.size();
    let sites = size.spots().filter(|&site| built_at(site).all(|(spot, _)| size.holds(spot)));
    let wet = |&site: &Spot| built_at(site).filter(|&(spot, _)| !lots[spot].is_vacant()).count();
    let site = dice.shuffled(sites).into_iter().min_by_key(wet);
    for (spot, kind) in built_at(site.expect("a scenario's town fits its map")) {
        lots[spot] = Lot::default().with(Some(kind));
    }
}

/// A patch of just so many lots, so that every seed has as much land to build on. It keeps off the
/// sides of the town's roads, and rock never walls off a part of the map.
fn grow_patch(lots: &mut Grid<Lot>, ground: Ground, count: usize, dice: &mut Dice) {
    let (size, mut patch) = (lots.size(), Vec::new());
    for _ in 0..count {
        let is_free = |&spot: &Spot| {
            lots[spot].is_vacant()
                && size.beside(spot).all(|(_, next)| lots[next].kind != Some(Structure::Road))
        };
        let rim = patch.iter().flat_map(|&spot| size.beside(spot)).map(|(_, next)| next);
        let (rim, anywhere) = (dice.shuffled(rim), dice.shuffled(size.spots()));
        let mut choices = rim.into_iter().chain(anywhere).filter(is_free);
        let spot = choices.find(|&spot| ground != Ground::Rock || leaves_a_way_round(lots, spot));
        let spot = spot.expect("a scenario's patches fit its map");
        lots[spot].ground = ground;
        patch.push(spot);
    }
}

/// Whether a road could still be laid between any two lots if this one were rock.
fn leaves_a_way_round(lots: &Grid<Lot>, rock: Spot) -> bool {
    let size = lots.size();
    let is_passable = |&spot: &Spot| spot != rock && lots[spot].ground != Ground::Rock;
    let (passable, room) = (size.spots().filter(is_passable), |spot| Room::new(size.index(spot)));
    let steps = passable.clone().flat_map(|spot| {
        let sides = size.beside(spot).map(|(_, next)| next).filter(is_passable);
        sides.map(move |next| (room(spot), room(next), 1))
    });
    let graph = Graph::new(size.lots(), steps);
    Components::reached_from(&graph, passable.map(room), |_| true).members().len() == 1
}
