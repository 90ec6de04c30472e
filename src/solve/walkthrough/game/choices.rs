//! Tells what can never do harm, and so is done at once, from what has to be chosen.
//!
//! A thing is harmless if any route that does it later, or never, still works with it done now.

use super::model::OpRules;
use super::{Engine, Fact, Item, Keeping, Op, Place, State};

/// Something that the player may do without moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Do(Op),
    Drop(Item),
    /// Take again what was put down.
    Fetch(Item),
}

impl Engine<'_> {
    /// Does everything harmless that can be done here.
    pub(crate) fn settle(&self, state: &mut State) {
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            while let Some(item) = self.harmless_drop(state) {
                self.put_down(state, item);
            }
            for op in self.game.ops_at(state.place()) {
                if self.is_ready(state, op) {
                    let is_allowed = self.perform(state, op);
                    debug_assert!(is_allowed, "what is harmless is allowed");
                    is_settled = false;
                }
            }
        }
    }

    /// Whether just coming to a place would achieve something. It leaves the state there.
    #[inline]
    pub(crate) fn has_work_in(&self, state: &mut State, place: Place) -> bool {
        state.set_place(place);
        !self.is_idle(state)
    }

    #[inline]
    pub(super) fn is_idle(&self, state: &State) -> bool {
        self.game.visits[state.place().index()].iter().all(|&visit| state.has(visit))
            && self.is_settled(state)
    }

    fn is_settled(&self, state: &State) -> bool {
        !self.game.ops_at(state.place()).any(|op| self.is_ready(state, op))
            && (self.game.depot != Some(state.place()) || self.harmless_drop(state).is_none())
    }

    /// Says no, and spoils the state, if the rules refuse the choice after all.
    #[must_use]
    pub(crate) fn choose(&self, state: &mut State, choice: Choice) -> bool {
        match choice {
            Choice::Do(op) => return self.perform(state, op),
            Choice::Drop(item) => self.put_down(state, item),
            Choice::Fetch(item) => self.fetch(state, item),
        }
        true
    }

    /// Lists what is worth trying in a settled state.
    pub(super) fn list_choices(&self, state: &State, choices: &mut Vec<Choice>) {
        let game = self.game;
        let room_left = game.problem.carry_limit.map_or(usize::MAX, |limit| limit - state.load());
        let mut lacks_room = self.is_thorough && game.gains_after_winning;
        choices.clear();
        for op in game.ops_at(state.place()) {
            let rules = &game[op];
            if self.is_enabled(state, rules) && !self.is_pointless(state, rules) {
                lacks_room |= rules.gain > room_left;
                choices.extend((!rules.is_taking() || room_left > 0).then_some(Choice::Do(op)));
            }
        }
        if state.due().is_some() || state.has(Fact::OVER) {
            return;
        }
        for &item in game.roaming.iter().filter(|&&it| self.can_fetch(state, it)) {
            lacks_room |= room_left == 0;
            choices.extend((room_left > 0).then_some(Choice::Fetch(item)));
        }
        let is_in_depot = game.depot == Some(state.place());
        let may_stash = self.is_thorough && !game.roaming.is_empty();
        if state.has(Fact::WON) || !(lacks_room || is_in_depot || may_stash) {
            return;
        }
        let is_worth_dropping = |&item: &Item| {
            let rules = &game[item];
            let is_in_slots = matches!(rules.keeping, Keeping::Slots(_));
            state.has(rules.held)
                && (lacks_room
                    || (is_in_depot && rules.delivery.is_some())
                    || (may_stash && is_in_slots && rules.is_still_threatened(state)))
        };
        choices.extend(game.item_indices().filter(is_worth_dropping).map(Choice::Drop));
    }

    pub(crate) fn is_pointless(&self, state: &State, op: &OpRules) -> bool {
        op.is_taking() && !op.wins && {
            let item = &self.game[op.gives[0]];
            let is_wanted = self.game.is_goal.contains(item.ever_held.index());
            !item.is_useful_after(state, Fact::NEVER) && (!is_wanted || state.has(item.ever_held))
        }
    }

    /// What only fills a hand, or has nothing left to do but lie in the depot.
    fn harmless_drop(&self, state: &State) -> Option<Item> {
        let game = self.game;
        let (has_limit, is_in_depot) =
            (game.problem.carry_limit.is_some(), game.depot == Some(state.place()));
        if !(has_limit || is_in_depot) || state.due().is_some() || state.has(Fact::WON) {
            return None;
        }
        game.item_indices().find(|&item| {
            let rules = &game[item];
            state.has(rules.held)
                && if rules.delivery.is_some() { is_in_depot } else { has_limit }
                && !rules.is_needed_after(state, Fact::NEVER)
        })
    }

    #[inline]
    fn is_ready(&self, state: &State, op: Op) -> bool {
        let rules = &self.game[op];
        !rules.is_fateful
            && self.is_enabled(state, rules)
            && self.is_harmless(state, rules)
            && !self.is_pointless(state, rules)
            && (rules.follower.is_none()
                || state.due().is_some()
                || self.can_run_through(state, op))
    }

    /// Whether a task and all that must follow it can be done here and now, harmlessly.
    fn can_run_through(&self, state: &State, leader: Op) -> bool {
        let (mut trial, mut next) = (state.fork(), Some(leader));
        while next.is_some_and(|op| self.perform(&mut trial, op)) {
            if trial.due().is_none() {
                return true;
            }
            next = self.game.ops_at(state.place()).find(|&op| self.is_ready(&trial, op));
        }
        false
    }

    fn is_harmless(&self, state: &State, op: &OpRules) -> bool {
        let is_useful = |item: Item| self.game[item].is_useful_after(state, op.once);
        let spent = op.uses_up.iter().chain(&op.loses).filter(|&&it| self.can_lose(op, it));
        let dropped = op.drops.iter().filter(|&&it| !self.is_untracked(it));
        let settles_spot = |&item: &Item| {
            self.is_thorough && self.is_tracked(item) && self.has_other_spots(state, item)
        };
        if spent.chain(dropped).any(|&item| is_useful(item))
            || op.guard.needs.iter().filter(|&&it| is_useful(it)).any(settles_spot)
        {
            return false;
        }
        match self.game.problem.carry_limit {
            None => op.gives.iter().all(|&item| !is_useful(item) || self.is_best_had_now(op, item)),
            Some(_) if op.gives.is_empty() => true,
            // It must be possible to drop it all again at once.
            Some(limit) => {
                state.load() + op.gives.len() <= limit
                    && op.follower.is_none()
                    && !state.has(Fact::WON)
                    && !op.gives.iter().any(|&item| is_useful(item))
            }
        }
    }

    /// A gift that comes later may replace what is lost meanwhile, or escape a threat.
    fn is_best_had_now(&self, op: &OpRules, item: Item) -> bool {
        let rules = &self.game[item];
        let replaces = rules.held != rules.ever_held && rules.is_unique && rules.sources > 1;
        if !op.is_taking() && replaces {
            return false;
        }
        let can_be_left_here = op.place.is_some()
            && op.follows.is_none()
            && op.follower.is_none()
            && !rules.is_ignored;
        let is_followed = rules.keeping != Keeping::Held && !self.is_untracked(item);
        !(self.is_thorough && is_followed && rules.is_threatened()) || can_be_left_here
    }
}
