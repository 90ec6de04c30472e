//! Plays a game through with no going back: first the errands of an agenda, and then always the
//! nearest thing that does no harm. It takes time near linear in the map.

use super::agenda::Errand;
use super::bound::{Outlook, Relaxed};
use super::game::{Choice, Engine, Fact, Scout, State, Stop};
use super::round::round;
use super::script::Script;
use crate::solve::RouteError;
use crate::solve::tuning::{
    GRACE_OF_AN_AGENDA, GRACE_PER_LINK, GREEDY_BASE_WORK, GREEDY_WORK_PER_LINK,
    WORK_BEFORE_A_ROUND, WORK_PER_HUB_LINK, WORK_PER_LINK_BEFORE_A_ROUND, WORK_PER_PLACE_SEEN,
};

pub(super) struct Walker<'a> {
    pub(super) engine: &'a Engine<'a>,
    scout: Scout<'a>,
    outlook: Outlook<'a>,
    way: Vec<usize>,
    /// Whether the scout's last search failed, and so saw all that is open.
    has_seen_all: bool,
    outlooks: u64,
    /// Whether it got stuck for a round that is too long to hold.
    pub(super) is_too_long: bool,
}

impl<'a> Walker<'a> {
    pub(super) fn new(engine: &'a Engine<'a>, relaxed: &'a Relaxed<'a>) -> Self {
        let (scout, outlook) = (Scout::new(engine), Outlook::new(relaxed));
        Self {
            engine,
            scout,
            outlook,
            way: Vec::new(),
            has_seen_all: false,
            outlooks: 0,
            is_too_long: false,
        }
    }

    /// All that it has done so far.
    pub(super) fn work(&self) -> u64 {
        WORK_PER_PLACE_SEEN * self.scout.places_seen
            + WORK_PER_HUB_LINK * self.scout.hub_links_seen
            + self.outlooks * self.outlook.work()
    }

    /// What [`Self::work`] will be after so much more.
    fn work_after(&self, base: u64, per_link: u64) -> u64 {
        self.work() + base + per_link * self.engine.game.network.links().len() as u64
    }

    fn work_limit(&self) -> u64 {
        self.work_after(GREEDY_BASE_WORK, GREEDY_WORK_PER_LINK)
    }

    /// The walkthrough that an agenda leads to, if it leads to one.
    pub(super) fn script(
        &mut self,
        agenda: &[Errand],
        should_stop: impl Fn() -> bool + Sync,
    ) -> Option<Script> {
        let mut state = self.engine.new_game(Some(Vec::new()));
        self.follow(&mut state, agenda, u64::MAX, &should_stop)?;
        self.finish(&mut state, should_stop)?;
        Script::of(self.engine.game, &state.log?).ok()
    }

    /// What an agenda costs, if it does the whole quest for no more than `most`.
    pub(super) fn price(
        &mut self,
        agenda: &[Errand],
        most: u64,
        should_stop: impl Fn() -> bool,
    ) -> Option<u64> {
        let mut state = self.engine.new_game(None);
        self.follow(&mut state, agenda, most, should_stop)
            .filter(|_| self.engine.is_complete(&state))
    }

    /// Runs the errands in order, but puts one off until it can be run. Only if that is slow does
    /// it ask whether to stop.
    fn follow(
        &mut self,
        state: &mut State,
        agenda: &[Errand],
        most: u64,
        should_stop: impl Fn() -> bool,
    ) -> Option<u64> {
        let (mut open, mut waiting) = (Vec::from_iter(agenda.iter().copied().rev()), Vec::new());
        let (mut cost, work_limit) = (0, self.work_limit());
        let grace = self.work_after(GRACE_OF_AN_AGENDA, GRACE_PER_LINK);
        self.engine.settle(state);
        self.has_seen_all = false;
        while let Some(errand) = open.pop() {
            (self.work() < grace || !should_stop()).then_some(())?;
            if !errand.is_done(self.engine, state) && !self.engine.is_complete(state) {
                if !self.find_way(state, errand) {
                    waiting.push(errand);
                    continue;
                }
                cost += self.run(state, errand)?;
            }
            if errand.op.is_some() {
                open.extend(waiting.drain(..).rev());
                self.has_seen_all = false;
            }
            (cost <= most && self.work() < work_limit).then_some(())?;
        }
        Some(cost)
    }

    fn find_way(&mut self, state: &State, errand: Errand) -> bool {
        if errand.op.is_some_and(|op| !self.engine.is_enabled(state, &self.engine.game[op]))
            || (self.has_seen_all && !self.scout.has_seen(errand.place))
        {
            return false;
        }
        self.has_seen_all = !self.scout.seek(state, errand.place, &mut self.way);
        !self.has_seen_all
    }

    /// Walks the way that was found, unless the errand gets done before its end.
    fn run(&mut self, state: &mut State, errand: Errand) -> Option<u64> {
        let (engine, mut cost) = (self.engine, 0);
        for &link in self.way.iter().rev() {
            (engine.game.is_open(state, link) && !state.has(Fact::WON)).then_some(())?;
            engine.pass(state, link);
            engine.settle(state);
            cost += u64::from(engine.game.network.links()[link].cost);
            if errand.is_done(engine, state) || engine.is_complete(state) {
                return Some(cost);
            }
        }
        if let Some(op) = errand.op {
            (engine.is_enabled(state, &engine.game[op]) && engine.choose(state, Choice::Do(op)))
                .then_some(())?;
            engine.settle(state);
        }
        Some(cost)
    }

    /// Does the rest of the quest. If it gets stuck, the state is left where it did.
    pub(super) fn finish(
        &mut self,
        state: &mut State,
        should_stop: impl Fn() -> bool + Sync,
    ) -> Option<()> {
        let after_a_while =
            |this: &Self| this.work_after(WORK_BEFORE_A_ROUND, WORK_PER_LINK_BEFORE_A_ROUND);
        let (mut work_limit, mut next_round) = (self.work_limit(), after_a_while(self));
        self.engine.settle(state);
        while !self.engine.is_complete(state) {
            if self.work() > next_round {
                next_round = after_a_while(self);
                if self.go_round(state, &should_stop)? && !should_stop() {
                    work_limit = self.work_limit();
                }
                continue;
            }
            let stop = self.next_stop(state, work_limit).filter(|_| self.work() < work_limit)?;
            self.scout.advance(state, stop, &mut self.way).then_some(())?;
        }
        Some(())
    }

    /// Says whether it achieved anything.
    pub(super) fn go_round(
        &mut self,
        state: &mut State,
        should_stop: impl Fn() -> bool + Sync,
    ) -> Option<bool> {
        let (engine, before) = (self.engine, state.progress());
        let links = round(engine, state, should_stop);
        self.is_too_long = matches!(links, Err(RouteError::TooLong));
        for link in links.unwrap_or_default() {
            let is_here = engine.game.network.links()[link].from == state.place();
            if !(is_here && engine.game.is_open(state, link))
                || engine.is_complete(state)
                || state.has(Fact::WON)
            {
                break;
            }
            engine.pass(state, link);
            engine.settle(state);
        }
        (!self.is_too_long).then_some(state.progress() > before)
    }

    /// The nearest stop that is safe. A risk that could be put off is taken only if there is none.
    fn next_stop(&mut self, state: &mut State, work_limit: u64) -> Option<Stop> {
        let Self { engine, scout, outlook, way, outlooks, .. } = self;
        let mut is_sound = |scout: &Scout<'_>, state: &State, stop: Stop| {
            let mut trial = state.fork();
            *outlooks += 1;
            *outlooks * outlook.work() < work_limit
                && scout.advance(&mut trial, stop, way)
                && (engine.is_complete(&trial)
                    || (trial.progress() > state.progress()
                        && !outlook.is_dead_end(engine, &trial)))
        };
        let mut put_off = Vec::new();
        let found = scout.find(state, |scout, state, stop| {
            let is_taking =
                matches!(stop.choice, Some(Choice::Do(op)) if engine.game[op].is_taking());
            if stop.is_risky && !is_taking {
                put_off.push(stop);
                return false;
            }
            !stop.is_risky || is_sound(scout, state, stop)
        });
        found.or_else(|| put_off.into_iter().find(|&stop| is_sound(scout, state, stop)))
    }
}
