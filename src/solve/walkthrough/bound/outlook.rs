//! What can still be reached from a state, in the relaxed game. It takes linear time.

use fixedbitset::FixedBitSet;

use super::Relaxed;
use super::relaxed::{Step, Way};
use crate::solve::walkthrough::game::{Engine, Fact, Op, Place, State};

const NONE: u32 = u32::MAX;

/// A search's working memory and findings. It knows ways by [`Relaxed::number_of`].
pub(crate) struct Outlook<'r> {
    relaxed: &'r Relaxed<'r>,
    /// An item's fact of having been held stands here for being able to hold it again.
    facts: FixedBitSet,
    places: FixedBitSet,
    /// The ways whose conditions can be met.
    ways: FixedBitSet,
    open: Vec<u32>,
    /// Each way that is shut is on a linked list under the first fact that it lacks.
    first_waiting: Vec<u32>,
    next_waiting: Vec<u32>,
    due: Option<Fact>,
    /// The steps that must wait until nothing is due.
    parked: Vec<u32>,
}

impl<'r> Outlook<'r> {
    pub(crate) fn new(relaxed: &'r Relaxed<'r>) -> Self {
        let game = relaxed.game;
        let ways = game.network.links().len() + relaxed.steps.len();
        Self {
            relaxed,
            facts: FixedBitSet::with_capacity(game.fact_count),
            places: FixedBitSet::with_capacity(game.network.place_count()),
            ways: FixedBitSet::with_capacity(ways),
            open: Vec::new(),
            first_waiting: vec![NONE; game.fact_count],
            next_waiting: vec![NONE; ways],
            due: None,
            parked: Vec::new(),
        }
    }

    /// What one search counts for, in the units of [`tuning`](crate::solve::tuning).
    pub(crate) fn work(&self) -> u64 {
        8 * self.next_waiting.len() as u64
    }

    /// Whether it is certain that the quest can no longer be finished, given that it is not.
    pub(crate) fn is_dead_end(&mut self, engine: &Engine<'_>, state: &State) -> bool {
        let game = self.relaxed.game;
        if state.has(Fact::OVER) {
            return true;
        }
        self.begin(state);
        for &item in &game.deliveries {
            let delivery = game[item].delivery.filter(|it| !it.may_be_sent);
            if let Some(delivery) = delivery.filter(|_| !engine.is_delivered(state, item)) {
                self.facts.remove(delivery.brought.index());
            }
        }
        self.spread(state, |_| false);
        while let Some(&item) = game.floating.iter().chain(&game.roaming).find(|&&item| {
            !self.has(game[item].ever_held)
                && engine.whereabouts(state, item).any(|place| self.has_place(place))
        }) {
            self.gain(game[item].ever_held);
            self.spread(state, |_| false);
        }
        let is_met = |goal| self.has(goal) || (game.depot.is_none() && state.has(goal));
        !self.relaxed.goals().all(is_met) || !self.has_an_end()
    }

    /// Finds what can be reached from the start while one fact is not so.
    pub(crate) fn look_without(&mut self, fact: Fact) {
        self.look_but_for(|step| step.adds.contains(&fact));
    }

    pub(crate) fn look_without_ops(&mut self, is_left_out: impl Fn(Op) -> bool) {
        self.look_but_for(|step| step.op.is_some_and(&is_left_out));
    }

    /// Finds what can be reached from the start if some steps have no effect.
    pub(super) fn look_but_for(&mut self, is_void: impl Fn(&Step) -> bool) {
        self.begin(&self.relaxed.start);
        self.spread(&self.relaxed.start, is_void);
    }

    /// Whether it is certain from the start that the quest cannot be done.
    pub(crate) fn is_hopeless(&mut self) -> bool {
        self.look_without(Fact::NEVER);
        !self.has_goals()
    }

    pub(crate) fn has_goals(&self) -> bool {
        self.relaxed.goals().all(|goal| self.has(goal)) && self.has_an_end()
    }

    fn has_an_end(&self) -> bool {
        let ends = &self.relaxed.game.ends;
        ends.is_empty() || ends.iter().any(|&end| self.has_place(end))
    }

    pub(crate) fn has_place(&self, place: Place) -> bool {
        self.places.contains(place.index())
    }

    pub(crate) fn has(&self, fact: Fact) -> bool {
        self.facts.contains(fact.index())
    }

    /// Whether all that a link needs is within reach, though the link may not be.
    pub(crate) fn could_open(&self, link: usize) -> bool {
        self.relaxed.link_needs[link].iter().all(|&fact| self.has(fact))
    }

    pub(super) fn has_way(&self, way: Way) -> bool {
        self.ways.contains(self.relaxed.number_of(way))
    }

    fn first_step(&self) -> u32 {
        self.relaxed.game.network.links().len() as u32
    }

    fn begin(&mut self, state: &State) {
        let game = self.relaxed.game;
        self.facts.clear();
        self.facts.extend(state.facts(game.fact_count).map(Fact::index));
        for item in &game.items {
            self.facts.set(item.ever_held.index(), state.has(item.held));
        }
        self.places.clear();
        self.ways.clear();
        self.parked.clear();
        self.first_waiting.fill(NONE);
        self.due = state.due();
        let first_step = self.first_step();
        self.open.extend(self.relaxed.steps_anywhere().iter().map(|step| first_step + step));
        self.enter(state.place());
    }

    fn enter(&mut self, place: Place) {
        if !self.places.put(place.index()) {
            let (relaxed, first_step) = (self.relaxed, self.first_step());
            self.open.extend(relaxed.game.network.links_from(place).map(|link| link as u32));
            self.open
                .extend(relaxed.steps_by_place[place.index()].iter().map(|step| first_step + step));
        }
    }

    fn gain(&mut self, fact: Fact) {
        if !self.facts.put(fact.index()) {
            let mut way = self.first_waiting[fact.index()];
            while way != NONE {
                self.open.push(way);
                way = self.next_waiting[way as usize];
            }
        }
    }

    fn spread(&mut self, state: &State, is_void: impl Fn(&Step) -> bool) {
        let (relaxed, game) = (self.relaxed, self.relaxed.game);
        while let Some(way) = self.open.pop() {
            let step = way.checked_sub(self.first_step()).map(|it| &relaxed.steps[it as usize]);
            let (needs, unless) = match step {
                Some(step) => (&step.needs[..], &step.unless[..]),
                None => (&relaxed.link_needs[way as usize], relaxed.link_unless(way as usize)),
            };
            let is_too_late = unless.iter().any(|&fact| state.has(fact) && !self.may_pass(fact));
            if is_too_late || relaxed.is_ruled_out.contains(way as usize) {
                continue;
            } else if let Some(lack) = needs.iter().find(|&&fact| !self.has(fact)) {
                let first = &mut self.first_waiting[lack.index()];
                self.next_waiting[way as usize] = std::mem::replace(first, way);
                continue;
            }
            self.ways.insert(way as usize);
            let Some(step) = step else {
                self.enter(game.network.links()[way as usize].to);
                continue;
            };
            if let Some((due, op)) = self.due.zip(step.op) {
                if game[op].once != due {
                    self.parked.push(way);
                    continue;
                }
                let is_due = |&task: &Fact| game[op].does.is_empty() && !self.has(task);
                self.due = game[op].follower.filter(is_due);
                self.open.append(&mut self.parked);
            }
            if !is_void(step) {
                step.adds.iter().for_each(|&fact| self.gain(fact));
                step.goto.into_iter().for_each(|place| self.enter(place));
            }
        }
    }

    /// Whether a fact that is so may cease to be.
    fn may_pass(&self, fact: Fact) -> bool {
        fact == Fact::WON && self.relaxed.is_loose.contains(fact.index())
    }
}
