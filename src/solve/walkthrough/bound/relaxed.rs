//! The game with nothing ever let go: an item that was once held counts as in hand.
//!
//! Every walkthrough is also a route of this game, at the same cost. So what cannot be done here
//! cannot be done, and what this game must cost is a lower bound.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::graph::Lists;
use crate::solve::walkthrough::game::{Engine, Fact, Game, Guard, Op, Place, State};

/// A way to make some facts so.
#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    /// `None` is anywhere.
    pub(super) place: Option<Place>,
    pub(super) needs: Vec<Fact>,
    pub(super) unless: Vec<Fact>,
    pub(super) adds: Vec<Fact>,
    pub(super) goto: Option<Place>,
    /// Without one, it comes of arriving, of dropping or of another task.
    pub(super) op: Option<Op>,
}

/// A link or a step, by its number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    Link(usize),
    Step(usize),
}

pub(crate) struct Relaxed<'g> {
    pub(crate) game: &'g Game<'g>,
    pub(super) start: State,
    pub(super) steps: Vec<Step>,
    /// A list for each place, and a last one of the steps that can be taken anywhere.
    pub(super) steps_by_place: Lists<u32>,
    /// The steps that make each fact so.
    pub(super) steps_by_fact: Lists<u32>,
    pub(super) link_needs: Lists<Fact>,
    /// The facts that may become so here at another time than in the real game.
    pub(super) is_loose: FixedBitSet,
    /// The ways that no walkthrough takes, by [`Self::number_of`].
    pub(super) is_ruled_out: FixedBitSet,
}

impl<'g> Relaxed<'g> {
    pub(crate) fn new(game: &'g Game<'g>) -> Self {
        let ever: FxHashMap<Fact, Fact> =
            game.items.iter().map(|it| (it.held, it.ever_held)).collect();
        let needs =
            |guard: &Guard| Vec::from_iter(guard.all.iter().map(|it| *ever.get(it).unwrap_or(it)));
        let mut link_needs = Lists::default();
        for gate in &game.gates {
            link_needs.push(gate.iter().flat_map(|gate| needs(&gate.guard)));
        }
        let mut steps = Vec::from_iter(nested_steps(game));
        let mut is_loose: FixedBitSet =
            steps.iter().flat_map(|it| &it.adds).map(|it| it.index()).collect();
        let is_winning = |place: Place| game.is_winning.contains(place.index());
        // A task that one of these does may send the player out of the winning room.
        if game.ops.iter().any(|op| !op.does.is_empty() && op.place.is_some_and(is_winning)) {
            is_loose.grow_and_insert(Fact::WON.index());
        }
        steps.extend(arrival_steps(game));
        for &op in game.ops_by_place.items() {
            let rules = &game[op];
            if rules.goto.is_some_and(|it| game.problem.is_avoided(game.network.room(it))) {
                continue;
            }
            let is_too_late = (rules.goto.is_some() || rules.place.is_none()).then_some(Fact::WON);
            steps.push(Step {
                place: rules.place,
                needs: needs(&rules.guard).into_iter().chain(rules.follows).collect(),
                unless: rules
                    .guard
                    .none
                    .iter()
                    .copied()
                    .chain([rules.once])
                    .chain(is_too_late)
                    .collect(),
                op: Some(op),
                ..effects(game, op)
            });
        }
        let anywhere = game.network.place_count();
        let by_place =
            steps.iter().zip(0..).map(|(it, at)| (it.place.map_or(anywhere, Place::index), at));
        let steps_by_place = Lists::grouped(anywhere + 1, by_place);
        let by_fact = steps
            .iter()
            .zip(0..)
            .flat_map(|(it, at)| it.adds.iter().map(move |fact| (fact.index(), at)));
        let steps_by_fact = Lists::grouped(game.fact_count, by_fact);
        let start = Engine::new(game, &[], false).new_game(None);
        Self {
            game,
            start,
            steps,
            steps_by_place,
            steps_by_fact,
            link_needs,
            is_loose,
            is_ruled_out: FixedBitSet::new(),
        }
    }

    /// The links come first, and then the steps.
    pub(super) fn number_of(&self, way: Way) -> usize {
        match way {
            Way::Link(link) => link,
            Way::Step(step) => self.game.network.links().len() + step,
        }
    }

    pub(super) fn rule_out(&mut self, way: Way) {
        self.is_ruled_out.grow_and_insert(self.number_of(way));
    }

    pub(crate) fn start_place(&self) -> Place {
        self.start.place()
    }

    pub(crate) fn is_so_at_start(&self, fact: Fact) -> bool {
        self.start.has(fact)
    }

    /// Where every shortest route ends, if that is known and no task moves the player.
    pub(crate) fn last_place(&self) -> Option<Place> {
        let game = self.game;
        if !game.ends.is_empty() {
            return game.sole_end();
        } else if game.problem.must_win {
            let mut wins = self.steps_by_fact[Fact::WON.index()]
                .iter()
                .map(|&it| self.steps[it as usize].place);
            return wins
                .next()?
                .filter(|&first| !self.start.has(Fact::WON) && wins.all(|it| it == Some(first)));
        }
        let deliveries = game.items.iter().filter_map(|item| item.delivery);
        game.depot.filter(|_| {
            game.deliveries.len() == game.goals.len()
                && !deliveries.clone().any(|it| it.may_be_sent)
                && deliveries.clone().any(|it| it.disturbed.is_none())
        })
    }

    pub(super) fn steps_anywhere(&self) -> &[u32] {
        &self.steps_by_place[self.game.network.place_count()]
    }

    /// The facts that must not be so for a link to be open.
    pub(super) fn link_unless(&self, link: usize) -> &[Fact] {
        self.game.gates[link].as_ref().map_or(&[], |gate| &gate.guard.none)
    }

    /// The facts that a route must end with.
    pub(super) fn goals(&self) -> impl Iterator<Item = Fact> + Clone {
        self.game.goals.iter().copied().chain(self.game.problem.must_win.then_some(Fact::WON))
    }
}

fn effects(game: &Game<'_>, op: Op) -> Step {
    let rules = &game[op];
    let gifts = rules.gives.iter().map(|&item| game[item].ever_held).filter(|&it| it != rules.once);
    let adds = gifts.chain([rules.once]).chain(rules.wins.then_some(Fact::WON)).collect();
    Step { adds, goto: rules.goto, ..Step::default() }
}

/// What a task's `does` brings about can be had anywhere, at any time after it.
fn nested_steps(game: &Game<'_>) -> impl Iterator<Item = Step> {
    game.ops.iter().flat_map(move |outer| {
        outer.does.iter().map(move |&inner| Step {
            needs: vec![outer.once],
            unless: vec![game[inner].once],
            ..effects(game, inner)
        })
    })
}

fn arrival_steps(game: &Game<'_>) -> impl Iterator<Item = Step> {
    let step =
        |place: Place, fact: Fact| Step { place: Some(place), adds: vec![fact], ..Step::default() };
    let visits = game.visits.iter().enumerate();
    let visits = visits
        .flat_map(move |(place, facts)| facts.iter().map(move |&it| step(Place::new(place), it)));
    let wins = game.is_winning.ones().map(move |place| step(Place::new(place), Fact::WON));
    let deliveries = game.items.iter().filter_map(move |item| {
        Some(Step { needs: vec![item.ever_held], ..step(game.depot?, item.delivery?.brought) })
    });
    visits.chain(wins).chain(deliveries)
}
