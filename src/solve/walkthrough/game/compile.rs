//! From a problem to a [`Game`].

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Delivery, Gate, ItemRules, OpRules};
use super::one_way::one_way_links;
use super::relevance::Relevance;
use super::{Fact, Game, Guard, Item, Keeping, Network, Op, Place};
use crate::graph::{Lists, Room};
use crate::map::{Conditions, Object, ObjectSet, Offer, Task, Terms};
use crate::problem::{Problem, Target, Turn};
use crate::solve::tuning::MOST_ROOMS_SEARCHED_FOR_LINKS;

impl<'p> Game<'p> {
    /// A game played door by door.
    pub(crate) fn new(problem: &'p Problem<'p>) -> Self {
        Compiler::new(problem, Network::whole(problem)).finish()
    }

    /// The same game among only the rooms where something happens, if that pays. Where an object
    /// may have to be left, every room counts.
    pub(crate) fn condensed(&self, should_stop: impl Fn() -> bool) -> Option<Self> {
        let problem = self.problem;
        let ops = self.ops.iter().flat_map(|op| [op.place, op.goto, op.drops_in]);
        let places = ops.chain([self.depot]).flatten().chain(self.ends.iter().copied());
        let visits = problem.targets().iter().filter(|target| target.is_visit());
        let rooms: BTreeSet<Room> = (places.map(|place| self.network.room(place)))
            .chain(visits.flat_map(|target| problem.rooms_of(target)).copied())
            .chain(Network::junctions(problem))
            .chain([problem.start])
            .collect();
        let pays = rooms.len() * 2 < problem.map.room_count()
            && rooms.len() * problem.map.room_count() <= MOST_ROOMS_SEARCHED_FOR_LINKS;
        (pays && self.floating.is_empty() && self.roaming.is_empty() && !self.gains_after_winning)
            .then(|| Network::between(problem, Vec::from_iter(rooms), should_stop))?
            .map(|network| Compiler::new(problem, network).finish())
    }
}

struct Compiler<'p> {
    game: Game<'p>,
    relevance: Relevance,
    items: BTreeMap<Object, Item>,
    tasks: FxHashMap<Task, Fact>,
    offers: Vec<Offer>,
    /// The offers that another task's `does` can do.
    nested: FxHashSet<Offer>,
}

impl<'p> Compiler<'p> {
    fn new(problem: &'p Problem<'p>, network: Network) -> Self {
        let (puzzles, relevance) = (problem.map.puzzles(), Relevance::of(problem));
        let offers = relevance.tasks.iter().flat_map(|&task| &puzzles.task(task).offers);
        let mut offers = Vec::from_iter(offers.copied());
        offers.sort_unstable();
        let done_in_turn = offers.iter().flat_map(|&offer| &puzzles.terms(offer).does);
        let nested = done_in_turn.filter_map(|&it| puzzles.task(it).offers.first().copied());
        let game = Game {
            problem,
            fact_count: Fact::FIXED,
            core_words: 0,
            items: Vec::new(),
            ops: Vec::new(),
            ops_by_place: Lists::default(),
            gates: Vec::new(),
            is_one_way: FixedBitSet::new(),
            visits: vec![Vec::new(); network.place_count()],
            is_winning: puzzles.winning_rooms.iter().map(|&it| network.place(it).index()).collect(),
            is_goal: FixedBitSet::new(),
            goals: Vec::new(),
            ends: problem.end_rooms().iter().map(|&room| network.place(room)).collect(),
            depot: problem.deliver_to.map(|room| network.place(room)),
            deliveries: Vec::new(),
            roaming: Vec::new(),
            floating: Vec::new(),
            waits: Vec::new(),
            gains_after_winning: false,
            network,
        };
        let (items, tasks, nested) = (BTreeMap::new(), FxHashMap::default(), nested.collect());
        Self { game, relevance, items, tasks, offers, nested }
    }

    fn finish(mut self) -> Game<'p> {
        for task in self.relevance.tasks.clone() {
            let fact = self.game.new_fact();
            self.tasks.insert(task, fact);
        }
        self.add_items();
        self.game.ops = self.offers.iter().map(|&offer| self.task_op(offer)).collect();
        self.game.gates = self.gates();
        self.add_goals();
        self.game.note_threats();
        self.add_takings();
        self.game.choose_keeping();
        self.finish_ops();
        self.game.is_one_way = one_way_links(&self.game);
        self.game
    }

    fn terms(&self) -> impl Iterator<Item = &'p Terms> {
        let puzzles = self.game.problem.map.puzzles();
        self.offers.iter().map(|&offer| puzzles.terms(offer))
    }

    /// Under a limit, an object that is of no use still fills a hand.
    fn add_items(&mut self) {
        let (problem, map) = (self.game.problem, self.game.problem.map);
        let gifts = self.terms().flat_map(|terms| terms.gives.iter().map(|&it| (it, terms.task)));
        let mut handed: BTreeMap<Object, usize> = BTreeMap::new();
        let gifts = BTreeSet::from_iter(gifts).into_iter().map(|gift| gift.0);
        for object in gifts.chain(problem.held_at_start.iter().copied()) {
            *handed.entry(object).or_default() += 1;
        }
        let mut objects = self.relevance.objects.clone();
        objects.extend(handed.keys().filter(|_| problem.carry_limit.is_some()));
        for object in objects {
            let traits = map.puzzles().traits(object);
            let sources = map.holders(object).len() + handed.get(&object).unwrap_or(&0);
            let ever_held = self.game.new_fact();
            self.items.insert(object, Item::new(self.game.items.len()));
            self.game.items.push(ItemRules {
                object,
                ever_held,
                held: ever_held,
                keeping: Keeping::Held,
                sources,
                is_unique: traits.number.is_some() || sources <= 1,
                is_ignored: traits.is_ignored,
                wins: traits.wins,
                opens_doors: false,
                users: Vec::new(),
                is_barred: false,
                threats: Vec::new(),
                delivery: None,
            });
        }
    }

    fn items_among(&self, objects: &[Object]) -> Vec<Item> {
        objects.iter().filter_map(|object| self.items.get(object).copied()).collect()
    }

    fn items_in(&self, set: &ObjectSet) -> Vec<Item> {
        match set.is_inverted {
            true => self.items.iter().filter(|it| set.contains(*it.0)).map(|it| *it.1).collect(),
            false => self.items_among(&set.listed),
        }
    }

    /// The facts of holding `needs` come later, once it is known how each item is kept.
    fn guard<'c>(&self, conditions: impl IntoIterator<Item = &'c Conditions>) -> Guard {
        let mut guard = Guard::default();
        for conditions in conditions {
            guard.needs.extend(self.items_among(&conditions.needs));
            guard.all.extend(conditions.after.iter().map(|task| self.tasks[task]));
            guard.none.extend(conditions.before.iter().filter_map(|task| self.tasks.get(task)));
        }
        guard
    }

    fn task_op(&self, offer: Offer) -> OpRules {
        let puzzles = self.game.problem.map.puzzles();
        let (terms, place) = (puzzles.terms(offer), |room| self.game.network.place(room));
        let facts = puzzles.task(terms.task);
        let first_op = |task: &Task| {
            self.offers.binary_search(puzzles.task(*task).offers.first()?).ok().map(Op::new)
        };
        let needs = self.items_among(&Vec::from_iter(terms.needs()));
        OpRules {
            turn: Turn::Do(offer),
            place: terms.room.map(place),
            once: self.tasks[&terms.task],
            guard: Guard { needs, ..self.guard([&terms.conditions]) },
            uses_up: self.items_among(&terms.uses_up),
            gives: self.items_among(&terms.gives),
            loses: self.items_among(&terms.loses),
            drops: self.items_in(&terms.drops),
            drops_in: terms.drops_in.map(place),
            drops_until: terms.drops_until.iter().map(|task| self.tasks[task]).collect(),
            does: terms.does.iter().filter_map(first_op).collect(),
            goto: terms.goto.map(place),
            wins: terms.wins || terms.gives.iter().any(|&it| puzzles.traits(it).wins),
            follows: facts.follows.map(|task| self.tasks[&task]),
            follower: facts.follower.map(|task| self.tasks[&task]),
            is_nested: self.nested.contains(&offer),
            // To do it in one room is to give up what it would do in another.
            is_fateful: facts.offers.iter().any(|&it| !same_effects(puzzles.terms(it), terms)),
            gain: terms.gives.len(),
        }
    }

    fn gates(&self) -> Vec<Option<Box<Gate>>> {
        let map = self.game.problem.map;
        let gate = |door| {
            let conditions = map.puzzles().gates(door, map.destination(door));
            conditions.clone().next()?;
            let mut guard = self.guard(conditions.clone());
            let leave = Vec::from_iter(conditions.flat_map(|it| self.items_in(&it.leave)));
            guard
                .all
                .extend(guard.needs.iter().any(|it| leave.contains(it)).then_some(Fact::NEVER));
            Some(Box::new(Gate { guard, leave }))
        };
        self.game.network.links().iter().map(|link| link.door.and_then(gate)).collect()
    }

    fn add_goals(&mut self) {
        for &target in self.game.problem.targets() {
            let goal = match target {
                Target::Do(task) => self.tasks[&task],
                Target::Visit(_) | Target::VisitAny(..) => {
                    let fact = self.game.new_fact();
                    for &room in self.game.problem.rooms_of(&target) {
                        self.game.visits[self.game.network.place(room).index()].push(fact);
                    }
                    fact
                }
                Target::Collect(object) if self.game.depot.is_some() => self.add_delivery(object),
                Target::Collect(object) => self.game[self.items[&object]].ever_held,
            };
            self.game.goals.push(goal);
            self.game.is_goal.grow_and_insert(goal.index());
        }
    }

    fn add_delivery(&mut self, object: Object) -> Fact {
        let (item, brought, depot) = (self.items[&object], self.game.new_fact(), self.game.depot);
        let may_be_sent = self.game.ops.iter().any(|op| {
            let place = op.drops_in.or(op.place.filter(|_| !op.is_nested));
            (place.is_none() || place == depot) && op.drops.contains(&item)
        });
        let delivery = Delivery { brought, disturbed: None, may_be_sent };
        self.game.items[item.index()].delivery = Some(delivery);
        self.game.deliveries.push(item);
        brought
    }

    fn add_takings(&mut self) {
        let (map, released) = (self.game.problem.map, self.game.released_items());
        for object in self.relevance.objects.clone() {
            let item = self.items[&object];
            let counts_copies = !self.game[item].is_unique && released.contains(item.index());
            for &room in map.holders(object) {
                let once =
                    if counts_copies { self.game.new_fact() } else { self.game[item].ever_held };
                let rules = &mut self.game.items[item.index()];
                let delivery = rules.delivery.as_mut();
                let delivery = delivery.filter(|_| self.game.problem.deliver_to == Some(room));
                let is_fateful = delivery.map(|it| it.disturbed = Some(once)).is_some();
                if rules.is_ignored {
                    continue;
                }
                self.game.ops.push(OpRules {
                    turn: Turn::Take(object),
                    place: Some(self.game.network.place(room)),
                    once,
                    guard: self.guard(map.puzzles().objects.get(&(room, object))),
                    uses_up: Vec::new(),
                    gives: vec![item],
                    loses: Vec::new(),
                    drops: Vec::new(),
                    drops_in: None,
                    drops_until: Vec::new(),
                    does: Vec::new(),
                    goto: None,
                    wins: self.game[item].wins,
                    follows: None,
                    follower: None,
                    is_nested: false,
                    is_fateful,
                    gain: 1,
                });
            }
        }
    }

    fn finish_ops(&mut self) {
        let puzzles = self.game.problem.map.puzzles();
        let game = &mut self.game;
        let Game { items, ops, gates, problem, network, is_winning, .. } = game;
        let gates = gates.iter_mut().flatten().map(|gate| &mut gate.guard);
        let mut shuts_something = FxHashSet::default();
        for guard in gates.chain(ops.iter_mut().map(|op| &mut op.guard)) {
            guard.all.extend(guard.needs.iter().map(|item| items[item.index()].held));
            shuts_something.extend(guard.none.iter().copied());
        }
        shuts_something.extend(ops.iter().filter(|op| op.is_nested).map(|op| op.once));
        let is_late = |op: &OpRules| op.place.is_some_and(|it| is_winning.contains(it.index()));
        for op in ops.iter_mut() {
            for affected in [&mut op.uses_up, &mut op.loses, &mut op.drops] {
                affected.retain(|it| items[it.index()].held != items[it.index()].ever_held);
            }
            let frees_hands = op.loses.len() + op.drops.len() > 0 && problem.carry_limit.is_some();
            // Nothing can be put down in a winning room, so only leaving it untaken saves a thing.
            let exposes =
                is_late(op) && op.gives.iter().any(|it| items[it.index()].is_threatened());
            op.is_fateful |= op.wins
                || exposes
                || op.goto.is_some()
                || !op.does.is_empty()
                || frees_hands
                || shuts_something.contains(&op.once);
            if op.follower.is_some() || !op.does.is_empty() {
                op.gain = usize::MAX;
            }
        }
        let is_ignored =
            |op: &OpRules| matches!(op.turn, Turn::Do(it) if puzzles.terms(it).is_ignored);
        let offered = ops.iter().enumerate().filter(|(_, op)| !is_ignored(op));
        let anywhere = network.place_count();
        let by_place =
            offered.map(|(at, op)| (op.place.map_or(anywhere, Place::index), Op::new(at)));
        let waits = ops.iter().enumerate().filter(|(_, op)| !op.drops_until.is_empty());
        game.gains_after_winning =
            problem.carry_limit.is_some() && ops.iter().any(|op| op.gain > 0 && is_late(op));
        game.waits = waits.map(|(at, _)| Op::new(at)).collect();
        game.ops_by_place = Lists::grouped(anywhere + 1, by_place);
    }
}

fn same_effects(one: &Terms, other: &Terms) -> bool {
    *one == Terms { room: one.room, conditions: one.conditions.clone(), ..other.clone() }
}
