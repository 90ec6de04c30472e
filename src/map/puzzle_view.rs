//! A map's conditions and tasks, as other programs read them.

use std::fmt;

use super::{Conditions, DoorRef, Map, Object, Offer, RoomRef, Task, TaskFacts, Terms};

/// What must be so to go through a door, enter a room, take an object or do a task.
#[derive(Clone, Copy)]
pub struct ConditionsRef<'m> {
    map: &'m Map,
    conditions: Option<&'m Conditions>,
}

/// A task, as one room offers it.
#[derive(Clone, Copy)]
pub struct TaskRef<'m> {
    map: &'m Map,
    terms: &'m Terms,
}

impl Map {
    /// Every task in order of number, once for each room that offers it.
    pub fn tasks(&self) -> impl ExactSizeIterator<Item = TaskRef<'_>> + Clone {
        self.puzzles.offer_indices().map(|offer| TaskRef::new(self, offer))
    }

    fn names_of_objects<'m>(
        &'m self,
        objects: &'m [Object],
    ) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        objects.iter().map(|&object| self.object_name(object))
    }

    fn names_of_tasks<'m>(
        &'m self,
        tasks: &'m [Task],
    ) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        tasks.iter().map(|&task| self.puzzles.task(task).name.as_str())
    }
}

impl<'m> RoomRef<'m> {
    /// The conditions on entering the room.
    pub fn conditions(self) -> ConditionsRef<'m> {
        ConditionsRef { map: self.map, conditions: self.map.puzzles.rooms.get(&self.room) }
    }

    /// Each of [`Self::objects`], with the conditions on taking it here.
    pub fn objects_with_conditions(
        self,
    ) -> impl ExactSizeIterator<Item = (&'m str, ConditionsRef<'m>)> + Clone {
        let Self { map, room } = self;
        map.objects_in(room).iter().map(move |&object| {
            let conditions = map.puzzles.objects.get(&(room, object));
            (map.object_name(object), ConditionsRef { map, conditions })
        })
    }

    /// The room's tasks. Those that can be done anywhere are only in [`Map::tasks`].
    pub fn tasks(self) -> impl ExactSizeIterator<Item = TaskRef<'m>> + Clone {
        let offers = self.map.puzzles.offers_in(Some(self.room));
        offers.iter().map(move |&offer| TaskRef::new(self.map, offer))
    }
}

impl<'m> DoorRef<'m> {
    /// The door's own conditions. Those of the room that it leads to hold as well.
    pub fn conditions(self) -> ConditionsRef<'m> {
        ConditionsRef { map: self.map, conditions: self.map.puzzles.doors.get(&self.door) }
    }
}

impl<'m> ConditionsRef<'m> {
    /// The objects that must be in hand.
    pub fn needs(self) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        self.map.names_of_objects(self.conditions.map_or(&[], |it| &it.needs))
    }

    /// The tasks that must all be done.
    pub fn after(self) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        self.map.names_of_tasks(self.conditions.map_or(&[], |it| &it.after))
    }

    /// The tasks of which none may be done.
    pub fn before(self) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        self.map.names_of_tasks(self.conditions.map_or(&[], |it| &it.before))
    }

    /// Whether nothing is asked, not even that something be left behind.
    pub fn is_empty(self) -> bool {
        self.conditions.is_none_or(Conditions::is_empty)
    }
}

impl<'m> TaskRef<'m> {
    fn new(map: &'m Map, offer: Offer) -> Self {
        Self { map, terms: map.puzzles.terms(offer) }
    }

    fn facts(self) -> &'m TaskFacts {
        self.map.puzzles.task(self.terms.task)
    }

    /// The task's name. In an IFM game it may be empty, or another task's too.
    pub fn name(self) -> &'m str {
        &self.facts().name
    }

    /// The number that a route's [`Action`](crate::Action) has. In an IFM game, `name#12` picks the task.
    pub fn number(self) -> u32 {
        self.facts().number
    }

    /// The room to do it in, or `None` if any will do.
    pub fn room(self) -> Option<RoomRef<'m>> {
        self.terms.room.map(|room| RoomRef { map: self.map, room })
    }

    /// The conditions on doing it. What it [uses up](Self::uses_up) is needed too.
    pub fn conditions(self) -> ConditionsRef<'m> {
        ConditionsRef { map: self.map, conditions: Some(&self.terms.conditions) }
    }

    /// The objects that it puts in hand.
    pub fn gives(self) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        self.map.names_of_objects(&self.terms.gives)
    }

    /// The objects that it needs, and that are gone afterwards.
    pub fn uses_up(self) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        self.map.names_of_objects(&self.terms.uses_up)
    }

    /// What to type: its name, unless the map says otherwise.
    pub fn commands(self) -> impl ExactSizeIterator<Item = &'m str> + Clone {
        let name = std::slice::from_ref(&self.facts().name);
        self.terms.commands.as_deref().unwrap_or(name).iter().map(String::as_str)
    }

    /// Whether it wins the game.
    pub fn wins(self) -> bool {
        self.terms.wins
    }
}

// Derived, these would print the whole map.
impl fmt::Debug for ConditionsRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("ConditionsRef"))
            .field("needs", &Vec::from_iter(self.needs()))
            .field("after", &Vec::from_iter(self.after()))
            .field("before", &Vec::from_iter(self.before()))
            .finish()
    }
}

impl fmt::Debug for TaskRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.room() {
            Some(room) => write!(formatter, "{:?} in {room:?}", self.name()),
            None => write!(formatter, "{:?} anywhere", self.name()),
        }
    }
}
