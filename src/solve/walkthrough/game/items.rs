//! Where a packed state has each item, and how that changes. See [`Keeping`].

use super::state::ones;
use super::{Engine, Event, Fact, Item, Keeping, Place, State};
use crate::problem::Turn;

/// A slot is a status and a place. An item's slots are kept in order, so that equal states are equal.
type Slot = [u32; 2];

const EMPTY: Slot = [0, 0];
const IN_HAND: Slot = [1, 0];
const FOR_GOOD: u32 = 2;
const LYING: u32 = 3;
/// And on from here, one for each of the game's waits.
const WAITING: u32 = 4;

impl Engine<'_> {
    pub(super) fn is_untracked(&self, item: Item) -> bool {
        self.game[item].keeping == Keeping::Floating && !self.is_tracked(item)
    }

    pub(super) fn is_tracked(&self, item: Item) -> bool {
        !self.spots[item.index()].is_empty()
    }

    fn slots<'s>(&self, state: &'s State, item: Item) -> &'s [Slot] {
        match &self.game[item].keeping {
            Keeping::Slots(words) => state.words[words.clone()].as_chunks().0,
            _ => &[],
        }
    }

    /// Changes the first slot that fits, and says whether there was one.
    fn change_slot(&self, state: &mut State, item: Item, old: Slot, new: Slot) -> bool {
        let Keeping::Slots(words) = &self.game[item].keeping else { return false };
        let slots: &mut [Slot] = state.words[words.clone()].as_chunks_mut().0;
        let Some(slot) = slots.iter_mut().find(|slot| **slot == old) else { return false };
        *slot = new;
        slots.sort_unstable();
        let is_held = slots.contains(&IN_HAND);
        self.set_held(state, item, is_held, new == IN_HAND, old == IN_HAND);
        true
    }

    fn set_held(&self, state: &mut State, item: Item, is_held: bool, gains: bool, loses: bool) {
        state.put(self.game[item].held, is_held);
        if self.game.problem.carry_limit.is_some() {
            state.set_load(state.load() + usize::from(gains) - usize::from(loses));
        }
    }

    /// Puts a new copy in hand or, if there is only one, the item itself.
    pub(super) fn hold(&self, state: &mut State, item: Item) {
        let rules = &self.game[item];
        self.achieve(state, rules.ever_held);
        match self.slots(state, item) {
            [] => self.set_held(state, item, true, !state.has(rules.held), false),
            &[only] if rules.is_unique => drop(self.change_slot(state, item, only, IN_HAND)),
            _ => drop(self.change_slot(state, item, EMPTY, IN_HAND)),
        }
        self.commit(state, item);
    }

    /// Settles that a floating item is in hand, and so was not left anywhere.
    pub(super) fn commit(&self, state: &mut State, item: Item) {
        state.words[self.spots[item.index()].clone()].fill(0);
    }

    /// Makes one copy in hand vanish, and says whether there was one.
    pub(super) fn release(&self, state: &mut State, item: Item) -> bool {
        if let Keeping::Slots(_) = self.game[item].keeping {
            return self.change_slot(state, item, IN_HAND, EMPTY);
        }
        let was_held = state.has(self.game[item].held);
        self.set_held(state, item, false, false, was_held);
        was_held
    }

    fn lay(&self, state: &mut State, item: Item, place: Place, status: u32) {
        self.change_slot(state, item, EMPTY, [status, place.index() as u32]);
        if let Some(delivery) = self.game[item].delivery.filter(|_| self.game.depot == Some(place))
        {
            self.achieve(state, delivery.brought);
        }
    }

    /// A task or a door takes every copy in hand: to a place, perhaps to wait, or else for ever.
    pub(super) fn take_away(
        &self,
        state: &mut State,
        item: Item,
        to: Option<(Place, Option<usize>)>,
    ) {
        let rules = &self.game[item];
        if self.is_untracked(item) || rules.held == rules.ever_held {
            return;
        }
        while let Some(&slot) = self.slots(state, item).iter().find(|slot| slot[0] == FOR_GOOD) {
            self.change_slot(state, item, slot, [LYING, slot[1]]);
        }
        while self.release(state, item) {
            let Some((place, wait)) = to else { continue };
            if self.is_tracked(item) {
                let spot = wait.map_or(place.index(), |it| self.game.network.place_count() + it);
                state.put_bit(self.spots[item.index()].start, spot, true);
            } else {
                self.lay(state, item, place, wait.map_or(LYING, |it| WAITING + it as u32));
            }
        }
        self.forget_if_useless(state, item);
    }

    /// The player puts a copy down. It is forgotten unless it can matter where it lies.
    pub(super) fn put_down(&self, state: &mut State, item: Item) {
        let (rules, place) = (&self.game[item], state.place());
        state.note(Event::Act(Turn::Drop(rules.object)));
        self.release(state, item);
        let is_delivery = rules.delivery.is_some() && self.game.depot == Some(place);
        let may_fetch =
            rules.is_still_threatened(state) && rules.is_useful_after(state, Fact::NEVER);
        if is_delivery || may_fetch {
            let has_limit = self.game.problem.carry_limit.is_some();
            self.lay(state, item, place, if has_limit { FOR_GOOD } else { LYING });
        }
    }

    /// A copy in a slot that was put down here, and can be taken.
    fn loose_copy(&self, state: &State, item: Item) -> Option<Slot> {
        let here =
            self.slots(state, item).iter().filter(|it| it[1] == state.place().index() as u32);
        here.copied().filter(|_| self.may_pick_up(state, item)).find(|&[status, _]| {
            status == LYING
                || (status >= WAITING && self.is_over(state, (status - WAITING) as usize))
        })
    }

    pub(super) fn can_fetch(&self, state: &State, item: Item) -> bool {
        self.loose_copy(state, item).is_some()
    }

    pub(super) fn fetch(&self, state: &mut State, item: Item) {
        let slot = self.loose_copy(state, item).expect("a copy lies here");
        state.note(Event::Fetch(self.game[item].object));
        self.change_slot(state, item, slot, IN_HAND);
    }

    /// In a winning room, only its own objects can be taken.
    fn may_pick_up(&self, state: &State, item: Item) -> bool {
        let (rules, room) = (&self.game[item], self.game.network.room(state.place()));
        !rules.is_ignored
            && (!state.has(Fact::WON)
                || self.game.problem.map.holders(rules.object).contains(&room))
    }

    fn is_over(&self, state: &State, wait: usize) -> bool {
        self.game[self.game.waits[wait]].drops_until.iter().all(|&task| state.has(task))
    }

    fn place_of_wait(&self, wait: usize) -> Option<Place> {
        let op = &self.game[self.game.waits[wait]];
        op.drops_in.or(op.place)
    }

    /// A floating item that could lie here could be in hand, and one in hand could be left here.
    pub(super) fn float(&self, state: &mut State, item: Item) {
        let (rules, place) = (&self.game[item], state.place());
        let (spots, places) = (self.spots[item.index()].start, self.game.network.place_count());
        if !state.has(rules.held) {
            let has_waited = |wait: usize| {
                state.bit(spots, places + wait)
                    && self.place_of_wait(wait) == Some(place)
                    && self.is_over(state, wait)
            };
            let lies_here =
                state.bit(spots, place.index()) || (0..self.game.waits.len()).any(has_waited);
            if !lies_here || !self.may_pick_up(state, item) {
                return;
            }
            state.put(rules.held, true);
        }
        match rules.is_still_threatened(state) && !rules.is_ignored {
            true if state.has(Fact::WON) => {}
            true => state.put_bit(spots, place.index(), true),
            false => self.commit(state, item),
        }
    }

    /// Whether a floating item could have been left anywhere but here.
    pub(super) fn has_other_spots(&self, state: &State, item: Item) -> bool {
        let spots = self.spots[item.index()].clone();
        let count: u32 = state.words[spots.clone()].iter().map(|word| word.count_ones()).sum();
        count > 1 || (count == 1 && !state.bit(spots.start, state.place().index()))
    }

    /// States that differ only in what no longer matters are made the same.
    pub(super) fn forget_if_useless(&self, state: &mut State, item: Item) {
        let rules = &self.game[item];
        if rules.held == rules.ever_held || rules.is_useful_after(state, Fact::NEVER) {
            return;
        }
        while let Some(&slot) = self.slots(state, item).last().filter(|it| it[0] >= FOR_GOOD) {
            self.change_slot(state, item, slot, EMPTY);
        }
        while self.game.problem.carry_limit.is_none() && self.release(state, item) {}
        self.commit(state, item);
    }

    pub(crate) fn is_delivered(&self, state: &State, item: Item) -> bool {
        let is_in_depot = |&[status, place]: &Slot| {
            status >= FOR_GOOD && self.game.depot == Some(Place::new(place as usize))
        };
        let disturbed = self.game[item].delivery.and_then(|it| it.disturbed);
        disturbed.is_some_and(|it| !state.has(it))
            || self.slots(state, item).iter().any(is_in_depot)
    }

    /// The places from which an item that was put down might yet be fetched.
    pub(crate) fn whereabouts(&self, state: &State, item: Item) -> impl Iterator<Item = Place> {
        let (rules, places) = (&self.game[item], self.game.network.place_count());
        let least = if rules.is_still_threatened(state) { FOR_GOOD } else { LYING };
        let slots = self.slots(state, item).iter().filter(move |slot| slot[0] >= least);
        let spots = ones(&state.words[self.spots[item.index()].clone()]);
        let spots = spots.filter_map(move |spot| match spot.checked_sub(places) {
            Some(wait) => self.place_of_wait(wait),
            None => Some(Place::new(spot)),
        });
        slots.map(|slot| Place::new(slot[1] as usize)).chain(spots).filter(|_| !rules.is_ignored)
    }
}
