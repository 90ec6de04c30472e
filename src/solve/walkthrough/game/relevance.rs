//! Finds the objects and tasks that a quest can depend on. A route never gains by the others.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::map::{Object, Task, Terms};
use crate::problem::{Problem, Target};

pub(super) struct Relevance {
    pub(super) objects: BTreeSet<Object>,
    pub(super) tasks: BTreeSet<Task>,
}

impl Relevance {
    pub(super) fn of(problem: &Problem<'_>) -> Self {
        let (map, puzzles) = (problem.map, problem.map.puzzles());
        let sources = sources(problem);
        let mut found = Self { objects: BTreeSet::new(), tasks: BTreeSet::new() };
        let mut open = roots(problem);
        while let Some(thing) = open.pop() {
            match thing {
                Target::Collect(object) if found.objects.insert(object) => {
                    let copies = map.holders(object).iter();
                    let conditions = copies.filter_map(|&it| puzzles.objects.get(&(it, object)));
                    open.extend(conditions.flat_map(Target::asked_by));
                }
                Target::Do(task) if found.tasks.insert(task) => {
                    let facts = puzzles.task(task);
                    open.extend(facts.follows.into_iter().chain(facts.follower).map(Target::Do));
                    for terms in facts.offers.iter().map(|&offer| puzzles.terms(offer)) {
                        open.extend(Target::asked_by(&terms.conditions));
                        open.extend(terms.uses_up.iter().copied().map(Target::Collect));
                        let tasks = terms.does.iter().chain(&terms.drops_until);
                        open.extend(tasks.copied().map(Target::Do));
                    }
                }
                _ => continue,
            }
            open.extend(sources.get(&thing).into_iter().flatten().copied().map(Target::Do));
        }
        found
    }
}

/// The tasks that give each object, or do each task.
fn sources(problem: &Problem<'_>) -> FxHashMap<Target, Vec<Task>> {
    let mut sources: FxHashMap<Target, Vec<Task>> = FxHashMap::default();
    for terms in &problem.map.puzzles().offers {
        for thing in Target::provided_by(terms) {
            sources.entry(thing).or_default().push(terms.task);
        }
    }
    sources
}

/// The quest's own targets, and whatever may open a shorter way or win.
fn roots(problem: &Problem<'_>) -> Vec<Target> {
    let puzzles = problem.map.puzzles();
    let gates = puzzles.doors.values().chain(puzzles.rooms.values());
    let tasks = puzzles.offers.iter().filter(|terms| helps_by_itself(problem, terms));
    let prizes = puzzles.traits.iter().filter(|it| it.1.wins && problem.must_win);
    (problem.targets().iter().copied())
        .chain(gates.flat_map(Target::asked_by))
        .chain(tasks.map(|terms| Target::Do(terms.task)))
        .chain(prizes.map(|(&object, _)| Target::Collect(object)))
        .collect()
}

/// Whether a task moves the player or an object in a way that walking and dropping cannot.
fn helps_by_itself(problem: &Problem<'_>, terms: &Terms) -> bool {
    let (drops, spends) = (!terms.drops.is_empty(), terms.uses_up.len() + terms.loses.len() > 0);
    terms.goto.is_some()
        || (terms.wins && problem.must_win)
        || (drops && (terms.drops_in.is_some() || problem.deliver_to.is_some()))
        || ((drops || spends) && problem.carry_limit.is_some())
}
