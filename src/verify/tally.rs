//! What a quest demands of any route, and how much of that a route has done.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::doors::Doors;
use super::{Flaw, FlawKind, Rejection};
use crate::graph::{Door, Lists, Room};
use crate::map::{Map, Object};
use crate::problem::{Errand, Fingerprint, Quest, Target};
use crate::solve::RouteError;
use crate::solve::plan::Plan;
use crate::text::list;

/// A room with more targets is looked through once, or coming back to it often would be quadratic.
const MOST_RESCANNED: usize = 32;

/// A quest on a map, ready for routes to be held against it.
pub(crate) struct Rules<'m> {
    pub(crate) map: &'m Map,
    pub(crate) errand: Errand,
    pub(super) doors: Doors<'m>,
    quest: &'m Quest,
    targets_in: Lists<u32>,
}

/// A route so far. Copies share what is done until one of them does more.
#[derive(Clone)]
pub(crate) struct Tally {
    pub(crate) room: Room,
    pub(crate) moves: usize,
    pub(crate) cost: u64,
    pub(crate) done: Rc<FixedBitSet>,
    pub(crate) done_count: usize,
    /// Equal for equal sets, so that most need not be compared.
    pub(crate) fingerprint: Fingerprint,
    dearest_cost: u64,
    /// The crowded rooms that it has been in.
    emptied: Rc<HashSet<Room>>,
}

/// A valid route.
#[derive(Clone, Debug)]
pub(crate) struct Walked {
    pub(crate) moves: usize,
    /// Several doors may fit a step. The route is given the benefit of the cheapest.
    pub(crate) costs: RangeInclusive<u64>,
    /// What it leaves out, with leave to do so.
    pub(crate) skipped: Vec<Target>,
    /// The quest without that, whose routes this one can fairly be compared with.
    pub(crate) quest: Quest,
}

impl<'m> Rules<'m> {
    pub(crate) fn new(map: &'m Map, quest: &'m Quest) -> Result<Self, RouteError> {
        let errand = Errand::new(map, quest)?;
        Ok(Self {
            map,
            targets_in: errand.targets_by_room(map),
            doors: Doors::new(map),
            errand,
            quest,
        })
    }

    pub(crate) fn map(&self) -> &'m Map {
        self.map
    }

    pub(crate) fn begin(&self) -> Tally {
        let mut tally = Tally {
            room: self.errand.start,
            moves: 0,
            cost: 0,
            done: Rc::new(FixedBitSet::with_capacity(self.errand.targets.len())),
            done_count: 0,
            fingerprint: Fingerprint::default(),
            dearest_cost: 0,
            emptied: Rc::default(),
        };
        self.look_around(&mut tally);
        tally
    }

    /// Goes through one of some doors that lead to the same room, given cheapest first.
    pub(crate) fn go(&self, tally: &mut Tally, doors: &[Door]) -> Result<(), Flaw> {
        let (cheapest, dearest) = (doors[0], doors[doors.len() - 1]);
        tally.room = self.map.destination(cheapest);
        tally.moves += 1;
        tally.cost += u64::from(self.map.graph().cost(cheapest));
        tally.dearest_cost += u64::from(self.map.graph().cost(dearest));
        if !self.errand.may_enter(tally.room) {
            let message = format!("{} is to be avoided", self.map.mention(tally.room));
            return Err(Flaw::new(FlawKind::AvoidedRoom, message).at_step(tally.moves));
        }
        self.look_around(tally);
        Ok(())
    }

    fn look_around(&self, tally: &mut Tally) {
        let targets = &self.targets_in[tally.room.index()];
        if targets.len() > MOST_RESCANNED {
            if tally.emptied.contains(&tally.room) {
                return;
            }
            Rc::make_mut(&mut tally.emptied).insert(tally.room);
        }
        for &target in targets {
            if !tally.done.contains(target as usize) {
                Rc::make_mut(&mut tally.done).insert(target as usize);
                tally.fingerprint.flip(target);
                tally.done_count += 1;
            }
        }
    }

    /// Judges a route that has ended. If it says what it picks up, nothing else is collected.
    pub(crate) fn finish(
        &self,
        tally: &Tally,
        picked_up: Option<&HashSet<Object>>,
    ) -> Result<Walked, Rejection> {
        let (mut done, mut missed, mut passed) = (Vec::new(), Vec::new(), Vec::new());
        for (number, &target) in self.errand.targets.iter().enumerate() {
            match (tally.done.contains(number), target, picked_up) {
                (false, ..) => missed.push(target),
                (true, Target::Collect(it), Some(taken)) if !taken.contains(&it) => {
                    passed.push(target);
                }
                (true, ..) => done.push(target),
            }
        }
        if done.len() < self.errand.targets.len() {
            self.excuse(done.len(), &missed, &passed)?;
        }
        if let Some(end) = self.errand.end.filter(|&end| end != tally.room) {
            let (here, end) = (self.map.mention(tally.room), self.map.mention(end));
            let message = format!("the route ends in {here}, not in {end}");
            return Err(Flaw::new(FlawKind::WrongEnd, message).into());
        }
        missed.append(&mut passed);
        Ok(Walked {
            moves: tally.moves,
            costs: tally.cost..=tally.dearest_cost,
            skipped: missed,
            quest: quest_for(self.map, self.quest, &done),
        })
    }

    /// A quest that may skip things is met by doing as many as the solver's own plan does.
    fn excuse(&self, done: usize, missed: &[Target], passed: &[Target]) -> Result<(), Rejection> {
        let (objects, rooms): (Vec<Target>, Vec<Target>) =
            missed.iter().partition(|it| matches!(it, Target::Collect(_)));
        let complaints = [
            ("never collected", &objects[..]),
            ("passed but never picked up", passed),
            ("never visited", &rooms[..]),
        ];
        let complaints = complaints.iter().filter(|it| !it.1.is_empty());
        let mut complaints: Vec<String> = complaints
            .map(|(what, targets)| {
                let names = targets.iter().map(|target| target.mention(self.map));
                format!("{what}: {}", list(names, "and"))
            })
            .collect();
        if self.quest.skips_unreachable {
            let plan = Plan::new(self.map, self.quest).map_err(Rejection::Unplanned)?;
            let (possible, asked) = (plan.errand.targets.len(), self.errand.targets.len());
            if done >= possible {
                return Ok(());
            }
            let shortfall = format!("it does {done} of {asked}, and one route can do {possible}");
            complaints.insert(0, shortfall);
        }
        Err(Flaw::new(FlawKind::Incomplete, complaints.join("; ")).into())
    }
}

/// A quest for exactly these targets, with another's start, end and rooms to avoid.
pub(crate) fn quest_for(map: &Map, model: &Quest, targets: &[Target]) -> Quest {
    let mut quest = Quest::new(&model.start).avoid(&model.avoided);
    quest.end.clone_from(&model.end);
    for target in targets {
        match *target {
            Target::Collect(object) => quest.objects.push(map.object_name(object).to_owned()),
            Target::Visit(room) => quest.visits.push(map.id(room).to_string()),
        }
    }
    quest
}
