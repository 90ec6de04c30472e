//! Searches from action to action: finds, nearest first, each next thing worth walking to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{ControlFlow, Range};

use super::{Choice, Engine, Fact, Place, State};
use crate::graph::HUB;

/// Somewhere to walk, and what to choose there. With no choice, getting there changes something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub(crate) cost: u64,
    pub(crate) choice: Option<Choice>,
    /// Whether it could make the quest impossible.
    pub(crate) is_risky: bool,
    last_link: Option<usize>,
}

impl Stop {
    /// Only the walk.
    pub(crate) fn without_choice(self) -> Self {
        Self { choice: None, ..self }
    }
}

#[derive(Clone, Copy)]
struct Mark {
    /// The search that made it, which saves clearing the marks.
    search: u64,
    cost: u64,
    link: Option<usize>,
    is_risky: bool,
}

pub(crate) struct Scout<'e> {
    engine: &'e Engine<'e>,
    marks: Vec<Mark>,
    searches: u64,
    frontier: BinaryHeap<Reverse<(u64, Place)>>,
    choices: Vec<Choice>,
    trial: State,
    /// How many places its searches have stood in.
    pub(crate) places_seen: u64,
    /// How many links they have looked at in hubs.
    pub(crate) hub_links_seen: u64,
}

impl<'e> Scout<'e> {
    pub(crate) fn new(engine: &'e Engine<'e>) -> Self {
        let unseen = Mark { search: 0, cost: 0, link: None, is_risky: false };
        Self {
            engine,
            marks: vec![unseen; engine.game.network.place_count()],
            searches: 0,
            frontier: BinaryHeap::new(),
            choices: Vec::new(),
            trial: engine.new_game(None),
            places_seen: 0,
            hub_links_seen: 0,
        }
    }

    /// Shows each stop of a settled state to `visit`, until that has seen enough. The search does
    /// not go on through a place where something changes, as the state there has it covered.
    pub(crate) fn explore(
        &mut self,
        state: &mut State,
        mut visit: impl FnMut(&Self, &State, Stop) -> ControlFlow<()>,
    ) {
        let start = state.place();
        self.begin(start);
        let mut stops = Vec::new();
        while let Some(Reverse((cost, place))) = self.frontier.pop() {
            if self.marks[place.index()].cost == cost {
                state.set_place(place);
                self.look_around(state, &mut stops);
                state.set_place(start);
                if stops.drain(..).try_for_each(|stop| visit(self, state, stop)).is_break() {
                    return;
                }
            }
        }
    }

    /// The nearest stop that fits.
    pub(crate) fn find(
        &mut self,
        state: &mut State,
        mut fits: impl FnMut(&Self, &State, Stop) -> bool,
    ) -> Option<Stop> {
        let mut found = None;
        self.explore(state, |scout, state, stop| {
            found = fits(scout, state, stop).then_some(stop);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// Finds a shortest open way to one place, whatever happens along it, and lists it backwards.
    pub(crate) fn seek(&mut self, state: &State, goal: Place, way: &mut Vec<usize>) -> bool {
        let game = self.engine.game;
        self.begin(state.place());
        while let Some(Reverse((cost, place))) = self.frontier.pop() {
            let mark = self.marks[place.index()];
            self.places_seen += 1;
            if place == goal {
                self.trace(mark.link, way);
                return true;
            }
            let links = if mark.cost == cost { self.links_from(place) } else { 0..0 };
            for link in links.filter(|&link| game.is_open(state, link)) {
                let next = game.network.links()[link];
                self.reach(
                    next.to,
                    Mark { cost: cost + u64::from(next.cost), link: Some(link), ..mark },
                );
            }
        }
        false
    }

    /// Whether the last search came to a place.
    pub(crate) fn has_seen(&self, place: Place) -> bool {
        self.marks[place.index()].search == self.searches
    }

    fn begin(&mut self, start: Place) {
        self.searches += 1;
        self.frontier.clear();
        self.reach(start, Mark { search: self.searches, cost: 0, link: None, is_risky: false });
    }

    fn trace(&self, last_link: Option<usize>, way: &mut Vec<usize>) {
        let links = self.engine.game.network.links();
        let earlier = |&link: &usize| self.marks[links[link].from.index()].link;
        way.clear();
        way.extend(std::iter::successors(last_link, earlier));
    }

    fn reach(&mut self, place: Place, mark: Mark) {
        let old = &mut self.marks[place.index()];
        if old.search != mark.search || mark.cost < old.cost {
            *old = mark;
            self.frontier.push(Reverse((mark.cost, place)));
        }
    }

    fn look_around(&mut self, state: &State, stops: &mut Vec<Stop>) {
        let (engine, game, place) = (self.engine, self.engine.game, state.place());
        let Mark { search, cost, link: last_link, is_risky } = self.marks[place.index()];
        self.places_seen += 1;
        if last_link.is_some() && self.is_eventful(state) {
            return stops.push(Stop { cost, choice: None, is_risky, last_link });
        }
        engine.list_choices(state, &mut self.choices);
        let choices = self.choices.iter().copied().map(Some);
        stops.extend(choices.map(|choice| Stop { cost, choice, is_risky: true, last_link }));
        if state.has(Fact::WON) {
            return;
        }
        for link in self.links_from(place).filter(|&link| game.is_open(state, link)) {
            let way = game.network.links()[link];
            let (cost, is_risky) =
                (cost + u64::from(way.cost), is_risky || game.is_one_way.contains(link));
            match engine.follows_objects() && self.moves_objects(state, link) {
                true => stops.push(Stop { cost, choice: None, is_risky, last_link: Some(link) }),
                false => self.reach(way.to, Mark { search, cost, link: Some(link), is_risky }),
            }
        }
    }

    #[inline]
    fn links_from(&mut self, place: Place) -> Range<usize> {
        let links = self.engine.game.network.links_from(place);
        self.hub_links_seen += if links.len() >= HUB { links.len() as u64 } else { 0 };
        links
    }

    fn is_eventful(&self, state: &State) -> bool {
        let (engine, game, place) = (self.engine, self.engine.game, state.place());
        game.is_winning.contains(place.index())
            || !engine.is_idle(state)
            || engine.is_complete(state)
    }

    /// Only a thorough engine stops for a new spot, and so tries the longer ways too.
    fn moves_objects(&mut self, state: &State, link: usize) -> bool {
        let (engine, trial) = (self.engine, &mut self.trial);
        trial.load_from(&state.words);
        engine.pass(trial, link);
        trial.set_place(state.place());
        let compared = if engine.is_thorough { state.words.len() } else { engine.game.core_words };
        trial.words[..compared] != state.words[..compared]
    }

    /// Walks the state that was explored to one of its stops, makes the choice and settles. The
    /// answer is no if the rules refuse the choice.
    #[must_use]
    pub(crate) fn advance(&self, state: &mut State, stop: Stop, way: &mut Vec<usize>) -> bool {
        self.trace(stop.last_link, way);
        way.iter().rev().for_each(|&link| self.engine.pass(state, link));
        let is_allowed = stop.choice.is_none_or(|choice| self.engine.choose(state, choice));
        if is_allowed {
            self.engine.settle(state);
        }
        is_allowed
    }
}
