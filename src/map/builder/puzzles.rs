//! States conditions and tasks. Their names are looked up when the map is built.

use super::model::{DoorBuilder, MapBuilder, RoomBuilder};
use crate::map::{
    ConditionsDraft, FaultKind, ObjectDraft, Reference, RoomId, TaskDraft, TermsDraft,
};

/// Says what it takes to pick up the object that [`MapBuilder::object`] has added.
#[derive(Debug)]
pub struct ObjectBuilder<'b> {
    builder: &'b mut MapBuilder,
    object: usize,
}

/// Says more about the task that [`MapBuilder::task`] has added.
#[derive(Debug)]
pub struct TaskBuilder<'b> {
    builder: &'b mut MapBuilder,
    task: usize,
}

impl MapBuilder {
    /// Puts an object in a room, as [`RoomBuilder::object`] does, and lets conditions be set on
    /// taking that copy. The room lists it after those that were added the other way.
    pub fn object<'a>(&mut self, room: impl Into<RoomId<'a>>, name: &str) -> ObjectBuilder<'_> {
        let (room, name) = (self.keep_id(room.into()), self.admit(name).to_owned());
        self.objects.push((room, ObjectDraft { name, ..ObjectDraft::default() }));
        ObjectBuilder { object: self.objects.len() - 1, builder: self }
    }

    /// Adds something to do in a room, once and at no cost.
    ///
    /// One name in several rooms is one task, to be done in any of them. Where nothing more is said
    /// of it, it has the terms of the first entry that says more.
    pub fn task<'a>(&mut self, room: impl Into<RoomId<'a>>, name: &str) -> TaskBuilder<'_> {
        let (room, name) = (self.keep_id(room.into()), self.admit(name).to_owned());
        self.tasks.push((room, TaskDraft { name, ..TaskDraft::default() }));
        self.raw.declare_adventure();
        TaskBuilder { task: self.tasks.len() - 1, builder: self }
    }

    /// `list` is what a message calls them.
    fn texts(&mut self, list: &str, texts: impl IntoIterator<Item: Into<String>>) -> Vec<String> {
        let texts: Vec<String> = texts.into_iter().map(Into::into).collect();
        for text in &texts {
            if self.admit(text).trim().is_empty() {
                self.refuse(FaultKind::BadValue, None, format!("\"{list}\" has a blank entry"));
            }
            self.raw.declare_adventure();
        }
        texts
    }

    fn references(
        &mut self,
        list: &str,
        names: impl IntoIterator<Item: Into<String>>,
    ) -> Vec<Reference> {
        self.texts(list, names).into_iter().map(|name| Reference::Name(name.into(), None)).collect()
    }
}

/// Gives a builder the three conditions, which its `conditions` holds. `$deed` is what they guard.
macro_rules! condition_methods {
    ($deed:literal) => {
        #[doc = concat!("To ", $deed, ", these objects must be in hand.")]
        pub fn needs(mut self, objects: impl IntoIterator<Item: Into<String>>) -> Self {
            let objects = self.builder.references("needs", objects);
            self.conditions().needs.extend(objects);
            self
        }

        #[doc = concat!("To ", $deed, ", all of these tasks must be done.")]
        pub fn after(mut self, tasks: impl IntoIterator<Item: Into<String>>) -> Self {
            let tasks = self.builder.references("after", tasks);
            self.conditions().after.extend(tasks);
            self
        }

        #[doc = concat!("To ", $deed, ", none of these tasks may be done.")]
        pub fn before(mut self, tasks: impl IntoIterator<Item: Into<String>>) -> Self {
            let tasks = self.builder.references("before", tasks);
            self.conditions().before.extend(tasks);
            self
        }
    };
}

impl RoomBuilder<'_> {
    condition_methods!("enter the room");

    fn conditions(&mut self) -> &mut ConditionsDraft {
        self.builder.raw.room_conditions(self.room)
    }
}

impl DoorBuilder<'_> {
    condition_methods!("go through the door");

    fn conditions(&mut self) -> &mut ConditionsDraft {
        &mut self.builder.doors[self.door].draft.get_or_insert_default().conditions
    }
}

impl ObjectBuilder<'_> {
    condition_methods!("take the object");

    fn conditions(&mut self) -> &mut ConditionsDraft {
        &mut self.builder.objects[self.object].1.conditions
    }
}

impl TaskBuilder<'_> {
    condition_methods!("do the task");

    /// The task puts these objects in hand. They need not lie in any room.
    pub fn gives(mut self, objects: impl IntoIterator<Item: Into<String>>) -> Self {
        let objects = self.builder.references("gives", objects);
        self.terms().gives.extend(objects);
        self
    }

    /// The task needs these objects, and one copy of each is gone afterwards.
    pub fn uses_up(mut self, objects: impl IntoIterator<Item: Into<String>>) -> Self {
        let objects = self.builder.references("uses_up", objects);
        self.terms().uses_up.extend(objects);
        self
    }

    /// What to type for the task, in place of its name. It may be nothing at all.
    pub fn commands(mut self, commands: impl IntoIterator<Item: Into<String>>) -> Self {
        let commands = self.builder.texts("commands", commands);
        self.terms().commands.get_or_insert_default().extend(commands);
        self
    }

    /// The task wins the game, and so ends it.
    pub fn wins(mut self) -> Self {
        self.terms().wins = true;
        self
    }

    fn terms(&mut self) -> &mut TermsDraft {
        self.builder.tasks[self.task].1.terms.get_or_insert_default()
    }

    fn conditions(&mut self) -> &mut ConditionsDraft {
        &mut self.terms().conditions
    }
}
