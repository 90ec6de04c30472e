//! Which of the actions that a route does not mention are worth trying, and which cannot harm.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::script::Dialect;
use crate::map::{Object, ObjectSet, Offer, Task};
use crate::problem::{Play, Problem, Target, Turn};

pub(super) struct Unsaid<'p> {
    problem: &'p Problem<'p>,
    dialect: Dialect,
    /// The objects that some condition asks for, or that win.
    useful: FixedBitSet,
    /// The objects that it may be better not to hold, or not yet.
    risky: FixedBitSet,
    wanted: FixedBitSet,
    /// The tasks that shut something.
    shutting: FxHashSet<Task>,
}

impl<'p> Unsaid<'p> {
    pub(super) fn new(problem: &'p Problem<'p>, dialect: Dialect) -> Self {
        let puzzles = problem.map.puzzles();
        let none = FixedBitSet::with_capacity(problem.map.object_count_with_missing());
        let (mut useful, mut risky, mut wanted) = (none.clone(), none.clone(), none);
        let mut shutting = FxHashSet::default();
        let indices = |objects: &'p [Object]| objects.iter().map(|object| object.index());
        let mut is_all_risky = problem.carry_limit.is_some();
        let mut fear = |set: &'p ObjectSet, risky: &mut FixedBitSet| {
            is_all_risky |= set.is_inverted;
            risky.extend(indices(&set.listed));
        };
        let gates = puzzles.doors.values().chain(puzzles.rooms.values());
        let others = puzzles.objects.values().chain(puzzles.offers.iter().map(|it| &it.conditions));
        for conditions in gates.chain(others) {
            useful.extend(indices(&conditions.needs));
            shutting.extend(&conditions.before);
            fear(&conditions.leave, &mut risky);
        }
        for terms in &puzzles.offers {
            useful.extend(indices(&terms.uses_up));
            risky.extend(indices(&terms.loses));
            fear(&terms.drops, &mut risky);
        }
        for (object, _) in puzzles.traits.iter().filter(|it| it.1.wins) {
            useful.insert(object.index());
            risky.insert(object.index());
        }
        if is_all_risky {
            risky.insert_range(..);
        }
        wanted.extend(problem.targets().iter().filter_map(|it| Some(it.object()?.index())));
        Self { problem, dialect, useful, risky, wanted, shutting }
    }

    /// Every action that could help here, if the route names none. Some may break a rule.
    pub(super) fn actions(&self, play: &Play) -> Vec<Turn> {
        if self.dialect != Dialect::Moves {
            return Vec::new();
        }
        let (problem, puzzles) = (self.problem, self.problem.map.puzzles());
        let offers = puzzles.offers_in(Some(play.room())).iter().chain(puzzles.offers_in(None));
        let lying = problem.map.objects_in(play.room()).iter().copied().chain(play.put_down_here());
        let takes = lying.filter(|&it| {
            self.useful.contains(it.index())
                || (self.wanted.contains(it.index())
                    && !problem.has_achieved(play, Target::Collect(it)))
        });
        let drops = play
            .hand()
            .filter(|&it| self.risky.contains(it.index()) || self.belongs_here(play, it));
        let tasks = offers.map(|&it| Turn::Do(it));
        tasks.chain(takes.map(Turn::Take)).chain(drops.map(Turn::Drop)).collect()
    }

    /// Whether any route that works without this turn here also works with it.
    pub(super) fn is_harmless(&self, play: &Play, turn: Turn) -> bool {
        match turn {
            Turn::Go(_) => false,
            Turn::Take(it) => !self.risky.contains(it.index()) && !self.belongs_here(play, it),
            Turn::Drop(it) => {
                self.belongs_here(play, it)
                    && !self.useful.contains(it.index())
                    && play.due().is_none()
            }
            // A row may go on to name it by its number.
            Turn::Do(_) if self.dialect == Dialect::Actions => false,
            Turn::Do(offer) => self.is_harmless_task(offer),
        }
    }

    fn belongs_here(&self, play: &Play, object: Object) -> bool {
        self.problem.deliver_to == Some(play.room()) && self.wanted.contains(object.index())
    }

    fn is_harmless_task(&self, offer: Offer) -> bool {
        let puzzles = self.problem.map.puzzles();
        let (terms, task) = (puzzles.terms(offer), puzzles.task(puzzles.terms(offer).task));
        // To give an object that has no copies is to fetch it, which may be of more use later.
        let is_safe_gift = |object: &Object| {
            self.dialect == Dialect::Moves
                && !self.risky.contains(object.index())
                && puzzles.traits(*object).number.is_none()
        };
        task.offers.len() == 1
            && (task.follows, task.follower, terms.goto) == (None, None, None)
            && !self.shutting.contains(&terms.task)
            && !terms.wins
            && terms.uses_up.is_empty()
            && terms.loses.is_empty()
            && terms.drops.is_empty()
            && terms.does.is_empty()
            && terms.gives.iter().all(is_safe_gift)
    }
}
