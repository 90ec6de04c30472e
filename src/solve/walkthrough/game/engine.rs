//! The rules of `problem/play.rs` on a packed [`State`].

use std::ops::Range;

use super::model::OpRules;
use super::{Event, Fact, Game, Item, Op, Place, State};
use crate::problem::Turn;

/// A game, and how closely it is played.
pub(crate) struct Engine<'g> {
    pub(crate) game: &'g Game<'g>,
    /// The floating items that are tracked. The player keeps the others whatever happens, which
    /// makes no route longer, but may allow one that the rules do not.
    pub(super) tracked: Vec<Item>,
    /// For each item, the words of its spots: a bit for each place, and then for each wait.
    pub(super) spots: Vec<Range<usize>>,
    /// Whether to try every way of putting things down, and not just the likely ones.
    pub(super) is_thorough: bool,
    words: usize,
}

impl<'g> Engine<'g> {
    pub(crate) fn new(game: &'g Game<'g>, tracked: &[Item], is_thorough: bool) -> Self {
        let size = (game.network.place_count() + game.waits.len()).div_ceil(32);
        let (mut spots, mut words) = (vec![0..0; game.items.len()], game.core_words);
        for item in tracked {
            spots[item.index()] = words..words + size;
            words += size;
        }
        Self { game, tracked: tracked.to_vec(), spots, is_thorough, words }
    }

    /// An engine that plays no route which the rules forbid.
    pub(crate) fn exact(game: &'g Game<'g>) -> Self {
        Self::new(game, &game.floating, false)
    }

    /// Whether no route is cheaper than the cheapest that this engine can play.
    pub(crate) fn misses_nothing(&self) -> bool {
        self.is_thorough || !(self.follows_objects() || self.game.gains_after_winning)
    }

    /// Whether a mere move can change where an object is.
    pub(super) fn follows_objects(&self) -> bool {
        !self.tracked.is_empty() || !self.game.roaming.is_empty()
    }

    /// The game before its first turn.
    pub(crate) fn new_game(&self, log: Option<Vec<Event>>) -> State {
        let (game, problem) = (self.game, self.game.problem);
        let mut state = State { words: vec![0; self.words], log };
        for item in game.item_indices() {
            if problem.held_at_start.binary_search(&game[item].object).is_ok() {
                self.hold(&mut state, item);
            }
            let delivery =
                game[item].delivery.filter(|it| it.may_be_sent || it.disturbed.is_some());
            delivery.into_iter().for_each(|it| self.achieve(&mut state, it.brought));
        }
        let puzzles = problem.map.puzzles();
        state.put(Fact::OVER, problem.held_at_start.iter().any(|&it| puzzles.traits(it).wins));
        self.arrive(&mut state, game.network.place(problem.start));
        state
    }

    pub(crate) fn is_complete(&self, state: &State) -> bool {
        let game = self.game;
        state.goals_met() == game.goals.len()
            && game.may_end_in(state.place())
            && (!game.problem.must_win || state.has(Fact::WON))
            && game.deliveries.iter().all(|&item| self.is_delivered(state, item))
    }

    /// Whether one state, at its cost, makes another needless. Only a thorough engine keeps a dearer
    /// state for the sake of its spots.
    #[inline]
    pub(crate) fn outdoes(&self, one: (&[u32], u64), other: (&[u32], u64)) -> bool {
        let (core, spots) = one.0.split_at(self.game.core_words);
        let (other_core, other_spots) = other.0.split_at(self.game.core_words);
        let count = |spots: &[u32]| spots.iter().map(|word| word.count_ones()).sum::<u32>();
        one.1 <= other.1
            && core == other_core
            && match self.is_thorough {
                true => spots.iter().zip(other_spots).all(|(own, others)| others & !own == 0),
                false => one.1 < other.1 || count(spots) >= count(other_spots),
            }
    }

    #[inline]
    pub(super) fn achieve(&self, state: &mut State, fact: Fact) {
        state.achieve(fact, self.game.is_goal.contains(fact.index()));
    }

    /// Goes along a link that is open.
    pub(crate) fn pass(&self, state: &mut State, link: usize) {
        state.note(Event::Pass(link));
        let way = self.game.network.links()[link];
        if let Some(gate) = &self.game.gates[link] {
            gate.guard.needs.iter().for_each(|&item| self.commit(state, item));
            gate.leave.iter().for_each(|&item| self.take_away(state, item, Some((way.from, None))));
        }
        self.arrive(state, way.to);
    }

    fn arrive(&self, state: &mut State, place: Place) {
        state.set_place(place);
        for &visit in &self.game.visits[place.index()] {
            self.achieve(state, visit);
        }
        state.put(Fact::WON, state.has(Fact::OVER) || self.game.is_winning.contains(place.index()));
        if !self.game.floating.is_empty() && state.due().is_none() && !state.has(Fact::OVER) {
            state.note(Event::Pause(place));
            self.tracked.iter().for_each(|&item| self.float(state, item));
        }
    }

    /// Whether an op of the player's place can be done, if the load allows.
    #[inline]
    pub(crate) fn is_enabled(&self, state: &State, op: &OpRules) -> bool {
        !state.has(op.once)
            && op.guard.is_met(state)
            && state.due().map_or(op.follows.is_none(), |due| due == op.once)
            && !state.has(Fact::OVER)
            && (!state.has(Fact::WON) || (op.place.is_some() && op.goto.is_none()))
    }

    /// Does an op that is enabled. If the load or an avoided room forbids it after all, the answer
    /// is no, and the state is spoilt.
    #[must_use]
    pub(super) fn perform(&self, state: &mut State, op: Op) -> bool {
        let (game, problem) = (self.game, self.game.problem);
        state.note(Event::Act(game[op].turn));
        game[op].guard.needs.iter().for_each(|&item| self.commit(state, item));
        state.set_due(None);
        self.begin(state, op);
        let (mut outer, mut current) = (Vec::new(), (op, 0));
        loop {
            let rules = &game[current.0];
            if let Some(&inner) = rules.does.get(current.1) {
                current.1 += 1;
                if !state.has(game[inner].once) {
                    self.begin(state, inner);
                    outer.push(std::mem::replace(&mut current, (inner, 0)));
                }
                continue;
            }
            state.set_place(rules.goto.unwrap_or(state.place()));
            state.set_due(rules.follower.or(state.due()).filter(|&it| !state.has(it)));
            let Some(next) = outer.pop() else { break };
            current = next;
        }
        for &item in game[op].guard.needs.iter().chain(&game[op].gives) {
            self.forget_if_useless(state, item);
        }
        self.arrive(state, state.place());
        !problem.is_avoided(game.network.room(state.place()))
            && problem.carry_limit.is_none_or(|limit| state.load() <= limit)
    }

    fn begin(&self, state: &mut State, op: Op) {
        let rules = &self.game[op];
        if let Turn::Do(offer) = rules.turn {
            state.note(Event::Effect(offer, state.place()));
        }
        self.achieve(state, rules.once);
        state.put(Fact::OVER, state.has(Fact::OVER) || rules.wins);
        for &item in rules.uses_up.iter().filter(|&&it| self.can_lose(rules, it)) {
            self.release(state, item);
        }
        rules.gives.iter().for_each(|&item| self.hold(state, item));
        for &item in &rules.loses {
            match rules.is_sure_of(item) && self.is_untracked(item) {
                true => drop(self.release(state, item)),
                false => self.take_away(state, item, None),
            }
        }
        let place = rules.drops_in.unwrap_or(state.place());
        let wait = self.game.waits.binary_search(&op).ok();
        rules.drops.iter().for_each(|&item| self.take_away(state, item, Some((place, wait))));
    }

    /// Whether this engine lets an op use an item up or lose it.
    pub(super) fn can_lose(&self, op: &OpRules, item: Item) -> bool {
        !self.is_untracked(item) || op.is_sure_of(item)
    }
}
