//! Decides, once a route is known, where each floating item is put down and fetched again.
//!
//! With no limit on the load, no item is in another's way. So each is planned alone, by dynamic
//! programming over where it could be, for the fewest takes and drops.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::game::{Event, Game, Item, Place};
use crate::map::{Conditions, Object, Offer};
use crate::problem::Turn;

/// The turns to add, each before the event with that number, or else the items that cannot be
/// where the route needs them.
pub(super) fn plan(game: &Game<'_>, events: &[Event]) -> Result<Vec<(usize, Turn)>, Vec<Item>> {
    let (mut turns, mut stranded) = (Vec::new(), Vec::new());
    for &item in &game.floating {
        match Planner::new(game, game[item].object).plan(events) {
            Some(own) => turns.extend(own),
            None => stranded.push(item),
        }
    }
    turns.sort_by_key(|turn| turn.0);
    if stranded.is_empty() { Ok(turns) } else { Err(stranded) }
}

/// How many turns it took to get the item somewhere, and the last of them in the planner's list.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct History {
    length: u32,
    last: Option<usize>,
}

struct Planner<'g> {
    game: &'g Game<'g>,
    object: Object,
    in_hand: Option<History>,
    /// By place, and by the offer whose `drops_until` it waits for.
    lying: BTreeMap<(Place, Option<Offer>), History>,
    /// Not yet had, or lost.
    absent: Option<History>,
    /// Each turn considered: the one before it, its event's number and itself.
    turns: Vec<(Option<usize>, usize, Turn)>,
    done: FixedBitSet,
}

fn better(one: Option<History>, other: Option<History>) -> Option<History> {
    // Of equals, the later turn leaves the item in hand for longer.
    one.into_iter().chain(other).min_by_key(|it| (it.length, std::cmp::Reverse(it.last)))
}

impl<'g> Planner<'g> {
    fn new(game: &'g Game<'g>, object: Object) -> Self {
        let is_held = game.problem.held_at_start.contains(&object);
        Self {
            game,
            object,
            in_hand: is_held.then(History::default),
            lying: BTreeMap::new(),
            absent: (!is_held).then(History::default),
            turns: Vec::new(),
            done: FixedBitSet::new(),
        }
    }

    fn plan(mut self, events: &[Event]) -> Option<Vec<(usize, Turn)>> {
        let (network, map) = (&self.game.network, self.game.problem.map);
        let (puzzles, object) = (map.puzzles(), self.object);
        let mut place = network.place(self.game.problem.start);
        let needs = |conditions: &Conditions| conditions.needs.contains(&object);
        for (number, &event) in events.iter().enumerate() {
            match event {
                Event::Pause(here) => {
                    place = here;
                    self.pause(number, place);
                }
                Event::Pass(link) => {
                    let link = network.links()[link];
                    let gates =
                        link.door.into_iter().flat_map(|it| puzzles.gates(it, map.destination(it)));
                    self.require(gates.clone().any(needs))?;
                    if gates.clone().any(|gate| gate.leave.contains(object)) {
                        let dropped =
                            self.in_hand.take().map(|it| self.then(it, number, Turn::Drop(object)));
                        self.lay(link.from, None, dropped);
                    }
                }
                Event::Act(Turn::Take(taken)) => {
                    self.require(
                        puzzles.objects.get(&(network.room(place), taken)).is_some_and(needs),
                    )?;
                    self.receive(taken == object);
                }
                Event::Act(Turn::Do(offer)) => {
                    self.require(puzzles.terms(offer).needs().any(|it| it == object))?
                }
                Event::Act(_) | Event::Fetch(_) => {}
                Event::Effect(offer, here) => self.take_effect(offer, here),
            }
        }
        let turns = std::iter::successors(self.best().last, |&at| self.turns[at].0);
        let mut turns = Vec::from_iter(turns.map(|at| (self.turns[at].1, self.turns[at].2)));
        turns.reverse();
        Some(turns)
    }

    fn best(&self) -> History {
        let lying = self.lying.values().map(|&history| Some(history));
        lying.fold(better(self.in_hand, self.absent), better).unwrap_or_default()
    }

    fn then(&mut self, history: History, event: usize, turn: Turn) -> History {
        self.turns.push((history.last, event, turn));
        History { length: history.length + 1, last: Some(self.turns.len() - 1) }
    }

    fn lay(&mut self, place: Place, wait: Option<Offer>, history: Option<History>) {
        let best = better(self.lying.get(&(place, wait)).copied(), history);
        self.lying.extend(best.map(|history| ((place, wait), history)));
    }

    fn require(&mut self, is_needed: bool) -> Option<()> {
        if is_needed {
            self.in_hand?;
            self.lying.clear();
            self.absent = None;
        }
        Some(())
    }

    fn receive(&mut self, is_received: bool) {
        if is_received {
            self.in_hand = Some(self.best());
            self.require(true);
        }
    }

    fn pause(&mut self, event: usize, place: Place) {
        let (game, map) = (self.game, self.game.problem.map);
        let is_winning = game.is_winning.contains(place.index());
        let can_take = !map.puzzles().traits(self.object).is_ignored
            && (!is_winning || map.holders(self.object).contains(&game.network.room(place)));
        let is_over = |offer| {
            map.puzzles()
                .terms(offer)
                .drops_until
                .iter()
                .all(|task| self.done.contains(task.index()))
        };
        let here = self.lying.range((place, None)..).take_while(|it| it.0.0 == place);
        let free = here.filter(|it| can_take && it.0.1.is_none_or(is_over)).map(|it| Some(*it.1));
        let taken = free.fold(None, better).map(|it| self.then(it, event, Turn::Take(self.object)));
        self.in_hand = better(self.in_hand, taken);
        let dropped = self.in_hand.filter(|_| !is_winning);
        let dropped = dropped.map(|it| self.then(it, event, Turn::Drop(self.object)));
        self.lay(place, None, dropped);
    }

    fn take_effect(&mut self, offer: Offer, place: Place) {
        let (terms, object) = (self.game.problem.map.puzzles().terms(offer), self.object);
        self.done.grow_and_insert(terms.task.index());
        if terms.uses_up.contains(&object) {
            self.absent = better(self.absent, self.in_hand.take());
        }
        self.receive(terms.gives.contains(&object));
        if terms.loses.contains(&object) {
            self.absent = better(self.absent, self.in_hand.take());
        }
        if terms.drops.contains(object) {
            let place = terms.drops_in.map_or(place, |room| self.game.network.place(room));
            let held = self.in_hand.take();
            self.lay(place, (!terms.drops_until.is_empty()).then_some(offer), held);
        }
    }
}
