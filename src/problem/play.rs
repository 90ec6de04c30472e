//! The rules of a walkthrough: which turns a player may take, what each does, and when the quest
//! is done.
//!
//! Every walkthrough that a solver returns or `verify` accepts has been played through them.

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;

use super::{Breach, Problem, Target, Turn};
use crate::graph::{Door, Room};
use crate::map::{Conditions, Object, Offer, Task, Terms};

/// What keeps an object that was put down from being taken again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Wait {
    Nothing,
    /// The `drops_until` of the task that dropped it.
    Tasks(Offer),
    /// It was put down to make room. It no longer counts as that once a task or a door would have
    /// taken it from the player.
    ForGood,
}

/// A game in progress. Equal states have the same future.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Play {
    room: Room,
    /// Only the rooms that the quest names.
    visited: BTreeSet<Room>,
    done: FixedBitSet,
    ever_held: FixedBitSet,
    /// How many copies of each object are in hand.
    held: BTreeMap<Object, usize>,
    load: usize,
    /// The copies that no longer lie where the map puts them.
    taken: BTreeSet<(Object, Room)>,
    put_down: BTreeMap<(Object, Room, Wait), usize>,
    /// The task that must come next.
    due: Option<Task>,
    /// Put down while a task is due, which only the next door can excuse.
    unexcused: BTreeSet<Object>,
    /// Whether a task or an object has ended the game.
    is_over: bool,
}

/// What a turn has brought about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// Where a task has sent the player.
    pub(crate) sent_to: Option<Room>,
    /// The objects that came to hand for the first time, and the tasks done.
    pub(crate) gained: Vec<Target>,
}

impl Play {
    pub(crate) fn room(&self) -> Room {
        self.room
    }

    pub(crate) fn holds(&self, object: Object) -> bool {
        self.held.contains_key(&object)
    }

    /// The objects in hand, each as often as there are copies of it.
    pub(crate) fn hand(&self) -> impl Iterator<Item = Object> + Clone {
        self.held.iter().flat_map(|(&object, &count)| std::iter::repeat_n(object, count))
    }

    pub(crate) fn has_held(&self, object: Object) -> bool {
        self.ever_held.contains(object.index())
    }

    pub(crate) fn has_done(&self, task: Task) -> bool {
        self.done.contains(task.index())
    }

    /// The task that must come next.
    pub(crate) fn due(&self) -> Option<Task> {
        self.due
    }

    /// Whether something was put down while a task is due, and no door has called for that yet.
    pub(crate) fn has_unexcused_drop(&self) -> bool {
        !self.unexcused.is_empty()
    }

    /// The objects that were put down in the player's room, and still lie there.
    pub(crate) fn put_down_here(&self) -> impl Iterator<Item = Object> {
        self.put_down.keys().filter(|key| key.1 == self.room).map(|key| key.0)
    }

    /// About how many words of memory a copy takes.
    pub(crate) fn size(&self) -> usize {
        let entries = self.visited.len() + self.held.len() + self.taken.len() + self.put_down.len();
        64 + 3 * entries + self.done.as_slice().len() + self.ever_held.as_slice().len()
    }

    /// The copies of an object that were put down in a room.
    fn lying(&self, object: Object, room: Room) -> impl Iterator<Item = Wait> {
        let copies =
            self.put_down.range((object, room, Wait::Nothing)..=(object, room, Wait::ForGood));
        copies.map(|(&(.., wait), _)| wait)
    }

    fn meets(&self, conditions: &Conditions) -> Result<(), Breach> {
        if let Some(&object) = conditions.needs.iter().find(|&&it| !self.holds(it)) {
            return Err(Breach::Needs(object));
        }
        self.has_done_all(&conditions.after)?;
        match conditions.before.iter().find(|&&it| self.has_done(it)) {
            Some(&task) => Err(Breach::TooLate(task)),
            None => Ok(()),
        }
    }

    fn has_done_all(&self, tasks: &[Task]) -> Result<(), Breach> {
        tasks.iter().find(|&&it| !self.has_done(it)).map_or(Ok(()), |&it| Err(Breach::TooEarly(it)))
    }

    fn release(&mut self, object: Object) -> bool {
        let was_held = take_one(&mut self.held, object);
        self.load -= usize::from(was_held);
        was_held
    }

    fn lay(&mut self, object: Object, room: Room, wait: Wait) {
        *self.put_down.entry((object, room, wait)).or_default() += 1;
    }

    /// Frees what was put down for good, where something would now have taken it anyway.
    fn reprieve(&mut self, is_threatened: impl Fn(Object) -> bool) {
        let fits =
            |&(object, _, wait): &_, _: &mut _| wait == Wait::ForGood && is_threatened(object);
        for ((object, room, _), count) in Vec::from_iter(self.put_down.extract_if(.., fits)) {
            *self.put_down.entry((object, room, Wait::Nothing)).or_default() += count;
        }
    }
}

/// Takes one from a count, and says whether there was one.
fn take_one<K: Ord>(counts: &mut BTreeMap<K, usize>, key: K) -> bool {
    match counts.get_mut(&key) {
        None => return false,
        Some(1) => drop(counts.remove(&key)),
        Some(count) => *count -= 1,
    }
    true
}

impl Problem<'_> {
    /// The game before its first turn.
    pub(crate) fn new_game(&self) -> Play {
        let mut play = Play {
            room: self.start,
            visited: BTreeSet::new(),
            done: FixedBitSet::with_capacity(self.map.puzzles().tasks.len()),
            ever_held: FixedBitSet::new(),
            held: BTreeMap::new(),
            load: 0,
            taken: BTreeSet::new(),
            put_down: BTreeMap::new(),
            due: None,
            unexcused: BTreeSet::new(),
            is_over: false,
        };
        self.arrive(&mut play, self.start);
        for &object in &self.held_at_start {
            self.give(&mut play, object, &mut Outcome::default());
        }
        play
    }

    /// Takes a turn, or leaves the game as it was.
    pub(crate) fn play(&self, play: &mut Play, turn: Turn) -> Result<Outcome, Breach> {
        let mut outcome = Outcome::default();
        match turn {
            Turn::Go(door) => self.go_through(play, door)?,
            Turn::Take(object) => self.take(play, object, &mut outcome)?,
            Turn::Drop(object) => self.put_down(play, object)?,
            Turn::Do(offer) => self.do_task(play, offer, &mut outcome)?,
        }
        Ok(outcome)
    }

    pub(crate) fn has_won(&self, play: &Play) -> bool {
        play.is_over || self.map.puzzles().winning_rooms.contains(&play.room)
    }

    pub(crate) fn has_achieved(&self, play: &Play, target: Target) -> bool {
        match (target, self.deliver_to) {
            (Target::Collect(object), None) => play.has_held(object),
            (Target::Collect(object), Some(room)) => {
                self.lies_untouched(play, object, room) || play.lying(object, room).next().is_some()
            }
            (Target::Visit(room), _) => play.visited.contains(&room),
            (Target::VisitAny(..), _) => {
                play.visited.iter().any(|room| self.rooms_of(&target).binary_search(room).is_ok())
            }
            (Target::Do(task), _) => play.has_done(task),
        }
    }

    pub(crate) fn is_complete(&self, play: &Play) -> bool {
        play.unexcused.is_empty()
            && self.may_end_in(play.room)
            && (!self.must_win || self.has_won(play))
            && self.targets().iter().all(|&target| self.has_achieved(play, target))
    }

    /// In a winning room, only what belongs to it can still be dealt with.
    fn goes_on(&self, play: &Play, belongs_here: impl FnOnce() -> bool) -> Result<(), Breach> {
        match play.is_over || (self.has_won(play) && !belongs_here()) {
            true => Err(Breach::GameOver),
            false => Ok(()),
        }
    }

    fn go_through(&self, play: &mut Play, door: Door) -> Result<(), Breach> {
        self.goes_on(play, || false)?;
        let to = self.map.destination(door);
        if !self.graph().has_door(play.room, door) {
            return Err(Breach::NotHere);
        } else if !self.allows(door) {
            return Err(self.ban_on(door));
        }
        let gates = self.map.puzzles().gates(door, to);
        let must_leave = |object| gates.clone().any(|gate| gate.leave.contains(object));
        gates.clone().try_for_each(|gate| play.meets(gate))?;
        let bars_objects = gates.clone().any(|gate| !gate.leave.is_empty());
        if bars_objects && let Some(object) = play.hand().find(|&it| must_leave(it)) {
            return Err(Breach::MustLeave(object));
        }
        if let Some(due) = play.due.filter(|_| !play.unexcused.iter().all(|&it| must_leave(it))) {
            return Err(Breach::Due(due));
        }
        if bars_objects {
            play.reprieve(must_leave);
        }
        play.unexcused.clear();
        self.arrive(play, to);
        Ok(())
    }

    fn arrive(&self, play: &mut Play, room: Room) {
        play.room = room;
        if self.must_visit(room) {
            play.visited.insert(room);
        }
    }

    fn lies_untouched(&self, play: &Play, object: Object, room: Room) -> bool {
        self.is_home(object, room) && !play.taken.contains(&(object, room))
    }

    fn is_home(&self, object: Object, room: Room) -> bool {
        self.map.holders(object).binary_search(&room).is_ok()
    }

    fn take(&self, play: &mut Play, object: Object, outcome: &mut Outcome) -> Result<(), Breach> {
        let (puzzles, room) = (self.map.puzzles(), play.room);
        self.goes_on(play, || self.is_home(object, room))?;
        if let Some(due) = play.due {
            return Err(Breach::Due(due));
        }
        let untouched = self.lies_untouched(play, object, room).then(|| {
            puzzles.objects.get(&(room, object)).map_or(Ok(()), |it| play.meets(it)).map(|()| None)
        });
        let moved = play.lying(object, room).map(|wait| match wait {
            Wait::Nothing => Ok(Some(wait)),
            Wait::Tasks(offer) => {
                play.has_done_all(&puzzles.terms(offer).drops_until).map(|()| Some(wait))
            }
            Wait::ForGood => Err(Breach::LeftForGood),
        });
        let copy = untouched.into_iter().chain(moved).reduce(Result::or);
        let copy = copy.unwrap_or(Err(Breach::NotHere))?;
        if puzzles.traits(object).is_ignored {
            return Err(Breach::Ignored);
        }
        self.has_room_for(play.load + 1)?;
        match copy {
            None => drop(play.taken.insert((object, room))),
            Some(wait) => drop(take_one(&mut play.put_down, (object, room, wait))),
        }
        self.hold(play, object, outcome);
        Ok(())
    }

    fn has_room_for(&self, load: usize) -> Result<(), Breach> {
        self.carry_limit.filter(|&limit| load > limit).map_or(Ok(()), |it| Err(Breach::TooMany(it)))
    }

    fn hold(&self, play: &mut Play, object: Object, outcome: &mut Outcome) {
        *play.held.entry(object).or_default() += 1;
        play.load += 1;
        play.is_over |= self.map.puzzles().traits(object).wins;
        if !play.has_held(object) {
            play.ever_held.grow_and_insert(object.index());
            outcome.gained.push(Target::Collect(object));
        }
    }

    /// Hands over a new copy of an object or, if it has no copies, the object itself.
    fn give(&self, play: &mut Play, object: Object, outcome: &mut Outcome) {
        if self.map.puzzles().traits(object).number.is_some() {
            play.release(object);
            play.taken.extend(self.map.holders(object).iter().map(|&room| (object, room)));
            play.put_down.retain(|key, _| key.0 != object);
        }
        self.hold(play, object, outcome);
    }

    fn put_down(&self, play: &mut Play, object: Object) -> Result<(), Breach> {
        self.goes_on(play, || false)?;
        if !play.release(object) {
            return Err(Breach::NotHeld);
        }
        play.lay(object, play.room, self.carry_limit.map_or(Wait::Nothing, |_| Wait::ForGood));
        if play.due.is_some() {
            play.unexcused.insert(object);
        }
        Ok(())
    }

    fn do_task(&self, play: &mut Play, offer: Offer, outcome: &mut Outcome) -> Result<(), Breach> {
        let puzzles = self.map.puzzles();
        let terms = puzzles.terms(offer);
        self.goes_on(play, || terms.room == Some(play.room) && terms.goto.is_none())?;
        if terms.room.is_some_and(|room| room != play.room) {
            return Err(Breach::NotHere);
        } else if play.has_done(terms.task) {
            return Err(Breach::DoneAlready);
        } else if terms.is_ignored {
            return Err(Breach::Ignored);
        }
        match (play.due, puzzles.task(terms.task).follows) {
            (Some(due), _) if due != terms.task || !play.unexcused.is_empty() => {
                return Err(Breach::Due(due));
            }
            (None, Some(leader)) => return Err(Breach::OnlyStraightAfter(leader)),
            _ => play.meets(&terms.conditions)?,
        }
        if let Some(object) = terms.needs().find(|&it| !play.holds(it)) {
            return Err(Breach::Needs(object));
        }
        let may_fail = self.carry_limit.is_some() || self.avoids_rooms();
        let earlier = may_fail.then(|| play.clone());
        self.take_effect(play, offer, outcome).inspect_err(|_| {
            *play = earlier.expect("only a limit or an avoided room refuses a task this late");
        })
    }

    /// A task's `does` come after its other effects, but before its `goto`.
    fn take_effect(
        &self,
        play: &mut Play,
        offer: Offer,
        outcome: &mut Outcome,
    ) -> Result<(), Breach> {
        let puzzles = self.map.puzzles();
        play.due = None;
        self.begin_task(play, offer, outcome);
        let mut begun = vec![(puzzles.terms(offer), 0)];
        while let Some((terms, next)) = begun.last_mut() {
            if let Some(&task) = terms.does.get(*next) {
                *next += 1;
                if let Some(&offer) = puzzles.task(task).offers.first()
                    && !play.has_done(task)
                {
                    self.begin_task(play, offer, outcome);
                    begun.push((puzzles.terms(offer), 0));
                }
                continue;
            }
            outcome.sent_to = terms.goto.or(outcome.sent_to);
            play.room = terms.goto.unwrap_or(play.room);
            let due = puzzles.task(terms.task).follower.or(play.due);
            play.due = due.filter(|&it| !play.has_done(it));
            begun.pop();
        }
        if self.is_avoided(play.room) {
            return Err(Breach::Avoided(play.room));
        }
        self.arrive(play, play.room);
        self.has_room_for(play.load)
    }

    fn begin_task(&self, play: &mut Play, offer: Offer, outcome: &mut Outcome) {
        let terms: &Terms = self.map.puzzles().terms(offer);
        play.done.insert(terms.task.index());
        play.is_over |= terms.wins;
        outcome.gained.push(Target::Do(terms.task));
        for &object in &terms.uses_up {
            play.release(object);
        }
        for &object in &terms.gives {
            self.give(play, object, outcome);
        }
        for &object in &terms.loses {
            while play.release(object) {}
        }
        if terms.loses.is_empty() && terms.drops.is_empty() {
            return;
        }
        play.reprieve(|object| terms.loses.contains(&object) || terms.drops.contains(object));
        let wait = if terms.drops_until.is_empty() { Wait::Nothing } else { Wait::Tasks(offer) };
        for object in Vec::from_iter(play.hand().filter(|&it| terms.drops.contains(it))) {
            play.release(object);
            play.lay(object, terms.drops_in.unwrap_or(play.room), wait);
        }
    }
}
