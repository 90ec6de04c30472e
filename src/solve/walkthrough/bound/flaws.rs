//! Finds a fact that a pattern's cheapest route gets away without. It is the one to add.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

use super::Relaxed;
use super::pattern::Pattern;
use super::relaxed::{Step, Way};
use crate::solve::walkthrough::game::{Fact, Place};

/// Walks a plan in the relaxed game, doing on the way all that the pattern does not mind.
struct Rehearsal<'a> {
    relaxed: &'a Relaxed<'a>,
    pattern: &'a Pattern,
    facts: FixedBitSet,
    /// How far each place is from the walk so far.
    distances: Vec<u64>,
    /// The flaw with the longest detour so far.
    worst: Option<(Fact, u64)>,
}

/// Of the facts that the plan needs and lacks, or that should have barred it, the hardest to mend.
pub(super) fn worst_flaw(relaxed: &Relaxed<'_>, pattern: &Pattern, plan: &[Way]) -> Option<Fact> {
    let game = relaxed.game;
    let mut facts = FixedBitSet::with_capacity(game.fact_count);
    facts.extend(relaxed.start.facts(game.fact_count).map(Fact::index));
    let mut rehearsal = Rehearsal {
        relaxed,
        pattern,
        facts,
        distances: vec![u64::MAX; game.network.place_count()],
        worst: None,
    };
    let mut place = relaxed.start.place();
    for &way in plan {
        rehearsal.dwell(place);
        match way {
            Way::Link(link) => {
                rehearsal.check(&relaxed.link_needs[link], relaxed.link_unless(link));
                place = game.network.links()[link].to;
            }
            Way::Step(step) => {
                let step = &relaxed.steps[step];
                rehearsal.check(&step.needs, &step.unless);
                rehearsal.facts.extend(step.adds.iter().map(|fact| fact.index()));
                place = step.goto.unwrap_or(place);
            }
        }
    }
    rehearsal.dwell(place);
    rehearsal.check(&Vec::from_iter(relaxed.goals()), &[]);
    rehearsal.worst.map(|it| it.0)
}

impl Rehearsal<'_> {
    fn has(&self, fact: Fact) -> bool {
        self.facts.contains(fact.index())
    }

    fn check(&mut self, needs: &[Fact], unless: &[Fact]) {
        let lacking = needs.iter().filter(|&&fact| !self.has(fact));
        for fact in
            Vec::from_iter(lacking.chain(unless.iter().filter(|&&it| self.has(it))).copied())
        {
            let detour = self.detour(fact);
            if self.worst.is_none_or(|it| detour > it.1) && self.pattern.can_add(self.relaxed, fact)
            {
                self.worst = Some((fact, detour));
            }
        }
    }

    /// How far from the walk so far a fact can be made so. Nothing undoes one that is so already.
    fn detour(&self, fact: Fact) -> u64 {
        let steps = self.relaxed.steps_by_fact[fact.index()].iter().filter(|_| !self.has(fact));
        let places = steps.map(|&step| self.relaxed.steps[step as usize].place);
        places
            .map(|place| place.map_or(0, |it| self.distances[it.index()]))
            .min()
            .unwrap_or(u64::MAX)
    }

    fn measure_from(&mut self, place: Place) {
        let network = &self.relaxed.game.network;
        let mut frontier = BinaryHeap::from([Reverse((0, place))]);
        while let Some(Reverse((distance, place))) = frontier.pop() {
            if distance < self.distances[place.index()] {
                self.distances[place.index()] = distance;
                let links = network.links()[network.links_from(place)].iter();
                frontier.extend(links.map(|it| Reverse((distance + u64::from(it.cost), it.to))));
            }
        }
    }

    fn dwell(&mut self, place: Place) {
        self.measure_from(place);
        let relaxed = self.relaxed;
        let steps = relaxed.steps_by_place[place.index()].iter().chain(relaxed.steps_anywhere());
        let unminded = steps.filter(|&&step| self.pattern.steps[step as usize].adds == 0);
        let unminded = Vec::from_iter(unminded.map(|&step| &relaxed.steps[step as usize]));
        let mut count = 0;
        while std::mem::replace(&mut count, self.facts.count_ones(..) + 1) != count {
            for step in &unminded {
                if self.is_free(step) {
                    self.facts.extend(step.adds.iter().map(|fact| fact.index()));
                }
            }
        }
    }

    fn is_free(&self, step: &Step) -> bool {
        step.goto.is_none()
            && step.needs.iter().all(|&fact| self.has(fact))
            && !step.unless.iter().any(|&fact| self.has(fact))
    }
}
