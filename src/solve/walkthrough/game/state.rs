//! A game in progress, as a few words that can be copied, hashed and compared.
//!
//! The words are a header, the facts, the slots of objects that are followed copy by copy, and
//! last the spots of those that float. All but the spots are the state's *core*.

use super::Place;
use crate::graph::{bits, index_type};
use crate::map::{Object, Offer};
use crate::problem::Turn;

index_type! {
    /// Something that is so or not: a task is done, an object is in hand, a room has been visited.
    Fact
}

impl Fact {
    pub(crate) const NEVER: Self = Self::new(0);
    /// A task or an object has ended the game.
    pub(crate) const OVER: Self = Self::new(1);
    /// That, or the player is in a winning room.
    pub(crate) const WON: Self = Self::new(2);
    pub(super) const FIXED: usize = 3;
}

const PLACE: usize = 0;
const DUE: usize = 1;
const LOAD: usize = 2;
const PROGRESS: usize = 3;
const GOALS_MET: usize = 4;
const HEADER: usize = 5;

/// What happens in a game, in enough detail to write its walkthrough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The player goes along the link with this number.
    Pass(usize),
    /// A task, a drop, or the taking of an object from where the map puts it.
    Act(Turn),
    /// The player takes again what was put down, which no condition guards.
    Fetch(Object),
    /// A task takes effect: the one just done, or one that it does in turn.
    Effect(Offer, Place),
    /// The player is free to take and drop things.
    Pause(Place),
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) words: Vec<u32>,
    /// Kept only once a route has been chosen.
    pub(crate) log: Option<Vec<Event>>,
}

impl State {
    /// How many words the header and so many facts take.
    pub(super) fn words_for(facts: usize) -> usize {
        HEADER + facts.div_ceil(32)
    }

    /// A copy that keeps no log.
    pub(crate) fn fork(&self) -> Self {
        Self { words: self.words.clone(), log: None }
    }

    #[inline]
    pub(crate) fn load_from(&mut self, words: &[u32]) {
        self.words.copy_from_slice(words);
    }

    #[inline]
    pub(super) fn note(&mut self, event: Event) {
        if let Some(log) = &mut self.log {
            log.push(event);
        }
    }

    #[inline]
    pub(crate) fn place(&self) -> Place {
        Place::new(self.words[PLACE] as usize)
    }

    #[inline]
    pub(super) fn set_place(&mut self, place: Place) {
        self.words[PLACE] = place.index() as u32;
    }

    /// The fact of the task that must come next.
    #[inline]
    pub(crate) fn due(&self) -> Option<Fact> {
        Some(Fact::new(self.words[DUE] as usize)).filter(|&it| it != Fact::NEVER)
    }

    pub(super) fn set_due(&mut self, due: Option<Fact>) {
        self.words[DUE] = due.unwrap_or(Fact::NEVER).index() as u32;
    }

    /// How many objects are in hand. It is only counted under a limit.
    pub(super) fn load(&self) -> usize {
        self.words[LOAD] as usize
    }

    pub(super) fn set_load(&mut self, load: usize) {
        self.words[LOAD] = load as u32;
    }

    /// How many things have been achieved. It never falls.
    pub(crate) fn progress(&self) -> u32 {
        self.words[PROGRESS]
    }

    pub(crate) fn goals_met(&self) -> usize {
        self.words[GOALS_MET] as usize
    }

    #[inline]
    pub(crate) fn has(&self, fact: Fact) -> bool {
        self.bit(HEADER, fact.index())
    }

    #[inline]
    pub(super) fn put(&mut self, fact: Fact, is_so: bool) {
        self.put_bit(HEADER, fact.index(), is_so);
    }

    /// The facts that are so, of a game that has `count`.
    pub(crate) fn facts(&self, count: usize) -> impl Iterator<Item = Fact> {
        ones(&self.words[HEADER..Self::words_for(count)]).map(Fact::new)
    }

    /// Makes a fact so for good.
    #[inline]
    pub(super) fn achieve(&mut self, fact: Fact, is_goal: bool) {
        if !self.has(fact) {
            self.put(fact, true);
            self.words[PROGRESS] += 1;
            self.words[GOALS_MET] += u32::from(is_goal);
        }
    }

    #[inline]
    pub(super) fn bit(&self, first_word: usize, bit: usize) -> bool {
        self.words[first_word + bit / 32] >> (bit % 32) & 1 == 1
    }

    #[inline]
    pub(super) fn put_bit(&mut self, first_word: usize, bit: usize, is_set: bool) {
        let word = &mut self.words[first_word + bit / 32];
        *word = *word & !(1 << (bit % 32)) | u32::from(is_set) << (bit % 32);
    }
}

/// The places of the bits that are set.
pub(super) fn ones(words: &[u32]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(at, &word)| bits(word.into()).map(move |bit| 32 * at + bit))
}
