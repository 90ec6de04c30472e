//! Says why something is out of reach, by tracing what it lacks back to the cause.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reach::Way;
use super::{Reach, Target, mention_door};
use crate::graph::{Door, Room};
use crate::map::{Object, Offer, Task};

/// A longer chain of causes is cut in the middle, as its two ends say most.
const MOST_CAUSES: usize = 6;

/// What first stands between the rooms within reach and some other room.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Barrier {
    Door(Room, Door),
    /// A task that would send the player on.
    Task(Offer),
}

/// Explains a [`Reach`].
pub(crate) struct Obstacles<'r> {
    reach: &'r Reach<'r>,
    barriers: FxHashMap<Room, Barrier>,
    givers: FxHashMap<Object, Task>,
    doers: FxHashMap<Task, Task>,
}

/// Some words, and the thing that they end by naming if that needs explaining in turn.
type Cause = (String, Option<Target>);

impl<'r> Obstacles<'r> {
    pub(crate) fn new(reach: &'r Reach<'r>) -> Self {
        let offers = reach.problem.map.puzzles().offers.iter().rev();
        let gifts = offers.clone().flat_map(|terms| terms.gives.iter().map(|&it| (it, terms.task)));
        let deeds = offers.flat_map(|terms| terms.does.iter().map(|&it| (it, terms.task)));
        Self { reach, barriers: barriers(reach), givers: gifts.collect(), doers: deeds.collect() }
    }

    /// A sentence that begins with the target, which must be out of reach.
    pub(crate) fn explain(&self, target: Target) -> String {
        let map = self.reach.problem.map;
        let (mut causes, mut next) = (Vec::new(), Some(target));
        let (mut met, mut passed) = (FxHashSet::default(), FxHashSet::default());
        while let Some(thing) = next.filter(|&it| met.insert(it)) {
            let cause = self.cause(thing, &mut passed);
            next = cause.1;
            causes.push(cause);
        }
        if causes.len() > MOST_CAUSES + 1 {
            let cut = MOST_CAUSES / 2..causes.len() - MOST_CAUSES / 2;
            let landing = causes[cut.end - 1].1;
            causes.splice(cut, [("in the end depends on".to_owned(), landing)]);
        }
        let clauses = causes.into_iter().map(|(words, named)| match named {
            Some(thing) => format!("{words} {}", thing.mention(map)),
            None => words,
        });
        format!("{} {}", target.mention(map), Vec::from_iter(clauses).join(", which "))
    }

    /// Why the game cannot be won, given that it has an ending and none is within reach.
    pub(crate) fn explain_loss(&self) -> String {
        let puzzles = self.reach.problem.map.puzzles();
        let tasks = puzzles.offers.iter().filter(|it| it.wins).map(|it| Target::Do(it.task));
        let rooms = puzzles.winning_rooms.iter().map(|&room| Target::Visit(room));
        let objects = puzzles.traits.iter().filter(|it| it.1.wins).map(|it| Target::Collect(*it.0));
        let Some(ending) = tasks.chain(rooms).chain(objects).max() else { return String::new() };
        match (ending, self.reach.has(ending)) {
            (Target::Do(_), true) => {
                format!(
                    "{} does not win where it can be done",
                    ending.mention(self.reach.problem.map)
                )
            }
            _ => self.explain(ending),
        }
    }

    fn cause(&self, thing: Target, passed: &mut FxHashSet<Barrier>) -> Cause {
        match thing {
            _ if self.reach.has(thing) => ("ends the game".to_owned(), None),
            Target::Visit(room) | Target::VisitAny(_, room) => {
                let (words, next) = self.beyond(room, passed);
                (format!("lies {words}"), next)
            }
            Target::Collect(object) => self.object_cause(object, passed),
            Target::Do(task) => self.task_cause(task, passed),
        }
    }

    fn object_cause(&self, object: Object, passed: &mut FxHashSet<Barrier>) -> Cause {
        let (reach, map) = (self.reach, self.reach.problem.map);
        let holders = map.holders(object);
        let nearest = holders.iter().find(|&&it| reach.has(Target::Visit(it))).or(holders.first());
        match (self.givers.get(&object), nearest) {
            (Some(&giver), _) if !reach.has(Target::Do(giver)) => {
                ("comes from".to_owned(), Some(Target::Do(giver)))
            }
            (Some(_), None) => ("is given only where its task cannot be done".to_owned(), None),
            (None, None) => ("is nowhere on the map".to_owned(), None),
            (_, Some(_)) if map.puzzles().traits(object).is_ignored => {
                ("is marked as ignored".to_owned(), None)
            }
            (_, Some(&room)) => {
                self.way_cause(Way::Take(room, object), "lies in", Some(room), passed)
            }
        }
    }

    fn task_cause(&self, task: Task, passed: &mut FxHashSet<Barrier>) -> Cause {
        let (reach, puzzles) = (self.reach, self.reach.problem.map.puzzles());
        let is_near =
            |it: &&Offer| puzzles.terms(**it).room.is_none_or(|it| reach.has(Target::Visit(it)));
        let offers = &puzzles.task(task).offers;
        let Some(&offer) = offers.iter().find(is_near).or(offers.first()) else {
            return ("is nowhere on the map".to_owned(), None);
        };
        let terms = puzzles.terms(offer);
        match (terms.is_ignored, self.doers.get(&task)) {
            (true, Some(&doer)) => ("is done only by".to_owned(), Some(Target::Do(doer))),
            (true, None) => ("is marked as ignored".to_owned(), None),
            _ if terms.goto.is_some_and(|room| reach.problem.is_avoided(room)) => {
                ("leads to an avoided room".to_owned(), None)
            }
            _ if !reach.is_allowed(offer) => ("would come after the game ends".to_owned(), None),
            _ => self.way_cause(Way::Offer(offer), "is done in", terms.room, passed),
        }
    }

    fn way_cause(
        &self,
        way: Way,
        verb: &str,
        room: Option<Room>,
        passed: &mut FxHashSet<Barrier>,
    ) -> Cause {
        let Some(room) = room.filter(|&it| !self.reach.has(Target::Visit(it))) else {
            return self.lack(way);
        };
        let (words, next) = self.beyond(room, passed);
        (format!("{verb} {}, {words}", self.reach.problem.map.mention(room)), next)
    }

    fn lack(&self, way: Way) -> Cause {
        let lacking = self.reach.lack(way);
        let verb = if matches!(lacking, Some(Target::Do(_))) { "waits for" } else { "needs" };
        (verb.to_owned(), lacking)
    }

    /// Where a room that is out of reach lies: "behind the north door of...".
    fn beyond(&self, room: Room, passed: &mut FxHashSet<Barrier>) -> Cause {
        let (problem, map) = (self.reach.problem, self.reach.problem.map);
        match self.barriers.get(&room).copied() {
            _ if problem.is_avoided(room) => ("among the avoided rooms".to_owned(), None),
            None => {
                let proviso =
                    problem.bans().map_or(String::new(), |it| format!(" but through {it}"));
                (format!("where no way leads from {}{proviso}", map.mention(problem.start)), None)
            }
            Some(Barrier::Task(offer)) => (
                "where the only way in is".to_owned(),
                Some(Target::Do(map.puzzles().terms(offer).task)),
            ),
            Some(Barrier::Door(from, _)) if self.reach.ends_game(from) => {
                (format!("beyond {}, where the game ends", map.mention(from)), None)
            }
            Some(barrier) if !passed.insert(barrier) => {
                let which =
                    if passed.len() == 1 { "that same door" } else { "a door named before" };
                (format!("behind {which}"), None)
            }
            Some(Barrier::Door(from, door)) => {
                let (verb, next) = self.lack(Way::Door(door));
                (format!("behind {}, which {verb}", mention_door(map, from, door)), next)
            }
        }
    }
}

/// Spreads each barrier over the rooms that lie behind it.
fn barriers(reach: &Reach<'_>) -> FxHashMap<Room, Barrier> {
    let (problem, map, puzzles) = (reach.problem, reach.problem.map, reach.problem.map.puzzles());
    let doors = |room| map.doors(room).filter(|&door| problem.allows(door));
    let gotos =
        |room| puzzles.offers_in(room).iter().filter_map(|&it| Some((it, puzzles.terms(it).goto?)));
    let within = map.room_indices().filter(|&room| reach.has(Target::Visit(room)));
    let by_door = within.clone().flat_map(|from| {
        doors(from).map(move |door| (map.destination(door), Barrier::Door(from, door)))
    });
    let by_task = within.map(Some).chain([None]).flat_map(gotos);
    let mut open: VecDeque<_> =
        by_door.chain(by_task.map(|(it, to)| (to, Barrier::Task(it)))).collect();
    let mut barriers = FxHashMap::default();
    while let Some((room, barrier)) = open.pop_front() {
        if !reach.has(Target::Visit(room))
            && !problem.is_avoided(room)
            && !barriers.contains_key(&room)
        {
            barriers.insert(room, barrier);
            let onward = doors(room).map(|door| map.destination(door));
            open.extend(onward.chain(gotos(Some(room)).map(|it| it.1)).map(|to| (to, barrier)));
        }
    }
    barriers
}
