//! Finds the room, object or task that a person means by what they typed.

use thiserror::Error;

use super::model::FoldedIndex;
use super::{Map, Object, RoomId, Task};
use crate::graph::Room;
use crate::text::{
    MOST_LISTED, command_advice, did_you_mean, fold, list, nearest_spelling, quoted,
};

/// Why a typed name does not pick out one room, object, task or area.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum NameError {
    #[error("no room has the id or name \"{typed}\"{}", did_you_mean(.nearest.as_deref()))]
    NoRoom { typed: String, nearest: Option<String> },
    #[error("\"{typed}\" could be {candidates}; give the room's id{}, or \"name:{typed}\" where several rooms will do", if *.is_cut { command_advice(" (`amaze list MAP --rooms NAME` shows them all)") } else { "" })]
    SeveralRooms { typed: String, candidates: String, is_cut: bool },
    #[error("no room fits \"{typed}\"{}", did_you_mean(.nearest.as_deref()))]
    EmptySet { typed: String, nearest: Option<String> },
    #[error("\"{typed}\" fits {candidates}, and here one room is needed; give its id")]
    SetForOne { typed: String, candidates: String },
    #[error("\"{typed}\" is nowhere on the map{}", did_you_mean(.nearest.as_deref()))]
    NoObject { typed: String, nearest: Option<String> },
    #[error("\"{typed}\" could be {candidates}; type the name exactly")]
    SeveralObjects { typed: String, candidates: String },
    #[error("no task is called \"{typed}\"{}", did_you_mean(.nearest.as_deref()))]
    NoTask { typed: String, nearest: Option<String> },
    #[error("\"{typed}\" could be the task {candidates}; type the name exactly")]
    SeveralTasks { typed: String, candidates: String },
    #[error("no single area is called \"{typed}\"{hint}")]
    NoArea { typed: String, hint: String },
}

impl Map {
    /// The room with this id, or else the only one with this name, or else the only one whose
    /// name or id differs just in letter case, Unicode form or spacing, or else a bookmark's.
    pub(crate) fn find_by_own_name(&self, typed: &str) -> Result<Option<Room>, NameError> {
        if let Some(room) = self.room_with_id(RoomId::Word(typed)) {
            return Ok(Some(room));
        }
        let index = self.rooms_by_name.get_or_init(|| {
            let names = self.room_indices().map(|room| (self.name(room), room));
            let word_ids = self.room_indices().filter_map(|room| match self.id(room) {
                RoomId::Word(word) if fold(word) != fold(self.name(room)) => Some((word, room)),
                _ => None,
            });
            folded_index(names.chain(word_ids))
        });
        let mut rooms = index.get(&fold(typed)).cloned().unwrap_or_default();
        if rooms.iter().any(|&room| self.name(room) == typed) {
            rooms.retain(|&room| self.name(room) == typed);
        }
        match rooms[..] {
            [room] => Ok(Some(room)),
            [_, ..] if let Some(room) = self.bookmarked(typed) => Ok(Some(room)),
            [] => Ok((typed.trim().parse().ok())
                .and_then(|number| self.room_with_id(RoomId::Number(number)))
                .or_else(|| self.bookmarked(typed))),
            _ => Err(NameError::SeveralRooms {
                typed: typed.to_owned(),
                candidates: list(rooms.iter().map(|&room| self.mention(room)), "or"),
                is_cut: rooms.len() > MOST_LISTED,
            }),
        }
    }

    fn bookmarked(&self, typed: &str) -> Option<Room> {
        let (marks, folded) = (&self.mud.bookmarks, fold(typed));
        let mut fitting = marks.iter().filter(|(name, _)| fold(name) == folded).map(|it| *it.1);
        marks
            .get(typed)
            .copied()
            .or_else(|| fitting.next().filter(|&one| fitting.all(|it| it == one)))
    }

    pub(super) fn no_room(&self, typed: &str) -> NameError {
        let bookmarks = self.mud.bookmarks.keys().map(String::as_str);
        let names = bookmarks.chain(self.room_indices().map(|room| self.name(room)));
        let word_ids = self.room_indices().filter_map(|room| match self.id(room) {
            RoomId::Word(word) => Some(word),
            RoomId::Number(_) => None,
        });
        let is_name = typed.parse::<i64>().is_err();
        let nearest = is_name.then(|| nearest_spelling(typed, names.chain(word_ids)));
        NameError::NoRoom { typed: typed.to_owned(), nearest: nearest.flatten().map(str::to_owned) }
    }

    /// The object with this name, or else the only one whose name differs just in letter case,
    /// Unicode form or spacing. `name#12` is the one with that number.
    pub(crate) fn find_object(&self, typed: &str) -> Result<Object, NameError> {
        match self.objects_called(typed)[..] {
            [object] => Ok(object),
            [] => Err(NameError::NoObject {
                typed: typed.to_owned(),
                nearest: nearest_spelling(typed, self.object_names.iter()).map(str::to_owned),
            }),
            ref objects => Err(NameError::SeveralObjects {
                typed: typed.to_owned(),
                candidates: list(objects.iter().map(|&it| self.object_choice(it)), "or"),
            }),
        }
    }

    /// The task with this name, as loosely as [`Self::find_object`] reads names. One that only a
    /// condition names is not found.
    pub(crate) fn find_task(&self, typed: &str) -> Result<Task, NameError> {
        match *self.task_names.called(typed) {
            [task] => Ok(Task::new(task)),
            [] => Err(NameError::NoTask {
                typed: typed.to_owned(),
                nearest: nearest_spelling(typed, self.task_names.iter()).map(str::to_owned),
            }),
            ref tasks => Err(NameError::SeveralTasks {
                typed: typed.to_owned(),
                candidates: list(tasks.iter().map(|&it| self.task_choice(Task::new(it))), "or"),
            }),
        }
    }

    /// What a person types for just this object: its name, or `name#12` if that is not enough.
    pub(crate) fn object_mention(&self, object: Object) -> String {
        self.object_names.mention(object.index())
    }

    /// What a person types for just this task.
    pub(crate) fn task_mention(&self, task: Task) -> String {
        self.task_names.mention(task.index())
    }

    fn object_choice(&self, object: Object) -> String {
        self.choice(&self.object_mention(object), self.object_name(object), self.holders(object))
    }

    fn task_choice(&self, task: Task) -> String {
        let facts = self.puzzles.task(task);
        self.choice(&self.task_mention(task), &facts.name, &facts.rooms)
    }

    /// A number alone says little, so it comes with a room.
    fn choice(&self, mention: &str, name: &str, rooms: &[Room]) -> String {
        match rooms.first().filter(|_| mention != name) {
            Some(&room) => format!("{} in {}", quoted(mention), self.mention(room)),
            None => quoted(mention),
        }
    }

    /// The area with this name, as loosely as [`Self::find_object`] reads names.
    pub(crate) fn find_area(&self, typed: &str) -> Result<&str, NameError> {
        let folded = fold(typed);
        let fits: Vec<&str> = self.area_names().filter(|area| fold(area) == folded).collect();
        let exact = fits.iter().find(|&&area| area == typed);
        if let Some(area) = exact.or(fits.first().filter(|_| fits.len() == 1)) {
            return Ok(area);
        }
        let hint = match nearest_spelling(typed, self.area_names()) {
            None if self.area_names.len() == 0 => "; this map has no areas".to_owned(),
            None => format!("; there are {}", list(self.area_names().map(quoted), "and")),
            nearest => did_you_mean(nearest),
        };
        let typed = typed.to_owned();
        Err(NameError::NoArea { typed, hint })
    }

    /// Every object that [`Self::find_object`] would consider for this name.
    pub(crate) fn objects_called(&self, typed: &str) -> Vec<Object> {
        match *self.object_names.called(typed) {
            [] => Vec::from_iter(self.object_names.missing_called(typed).map(Object::new)),
            ref real => real.iter().copied().map(Object::new).collect(),
        }
    }
}

fn folded_index<'a, T>(entries: impl Iterator<Item = (&'a str, T)>) -> FoldedIndex<T> {
    let mut index = FoldedIndex::new();
    for (name, entry) in entries.filter(|(name, _)| !name.is_empty()) {
        index.entry(fold(name)).or_default().push(entry);
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::RawBuilder;

    fn map_of(names: &[&str]) -> Map {
        let mut builder = RawBuilder::default();
        for (number, name) in (1..).zip(names) {
            let room = builder.add_room(RoomId::Number(number), name);
            builder.add_object(room, name);
        }
        builder.build().0
    }

    #[test]
    fn case_unicode_form_and_spacing_do_not_matter() {
        let map = map_of(&["Knife", "Café Straße"]);
        let typed = " CAFE\u{301}\u{a0} strasse";
        assert_eq!(map.find_object(typed), Ok(Object::new(1)));
        assert_eq!(map.find_room(typed), Ok(Room::new(1)));
    }

    #[test]
    fn an_exact_name_wins_and_a_loose_one_must_fit_just_one() {
        let map = map_of(&["key", "Key"]);
        assert_eq!(map.find_object("Key"), Ok(Object::new(1)));
        assert_eq!(map.find_room("Key"), Ok(Room::new(1)));
        assert_eq!(
            map.find_room("KEY").unwrap_err().to_string(),
            "\"KEY\" could be room 1 (key) or room 2 (Key); give the room's id, or \"name:KEY\" where several rooms will do"
        );
        assert!(matches!(map.find_object("KEY"), Err(NameError::SeveralObjects { .. })));
    }

    #[test]
    fn a_bookmark_names_a_room_unless_one_room_has_that_name() {
        let mut builder = RawBuilder::default();
        for (number, name) in (1..).zip(["Bank", "Bank", "Inn"]) {
            builder.add_room(RoomId::Number(number), name);
        }
        ["bank", "inn", "home", "1"].into_iter().for_each(|it| builder.add_bookmark(it, 2.into()));
        let map = builder.build().0;
        let found = ["Bank", "inn", "HOME", "1"].map(|it| map.find_room(it).unwrap().index());
        assert_eq!(found, [1, 2, 1, 0]);
    }

    #[test]
    fn an_id_wins_over_a_name() {
        assert_eq!(map_of(&["2", "Hall"]).find_room("2"), Ok(Room::new(1)));
    }
}
