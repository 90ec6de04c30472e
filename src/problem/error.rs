//! Why a quest does not fit a map.

use thiserror::Error;

use crate::map::NameError;

/// Why a quest does not fit a map. See [`Quest::validate`](super::Quest::validate).
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{message}")]
pub struct QuestError {
    kind: QuestErrorKind,
    name: String,
    message: String,
}

/// The kinds of [`QuestError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QuestErrorKind {
    /// No room has the id or name.
    NoSuchRoom,
    /// Several rooms have the name.
    AmbiguousRoom,
    /// A room is avoided, and is also the start, the end or one to visit.
    AvoidedRoomNeeded,
    /// No room holds the object.
    NoSuchObject,
    /// The name fits several objects loosely, and none exactly.
    AmbiguousObject,
    /// An object's name is blank.
    BlankObject,
    /// The name does not pick out one area.
    NoSuchArea,
    /// No room of the area can be reached from the start.
    UnreachableArea,
    /// No task has the name.
    NoSuchTask,
    /// The name fits several tasks.
    AmbiguousTask,
    /// The quest is to win, and nothing on the map wins.
    NothingWins,
    /// More objects are in hand at the start than may be carried.
    Overloaded,
    /// No exit has the name that is to be avoided.
    NoSuchExit,
    /// A teleport has no command, is given twice, or costs too much.
    BadTeleport,
    /// The quest has more than 65,536 sets of rooms to visit one of.
    TooManySets,
}

impl QuestError {
    pub(super) fn new(kind: QuestErrorKind, name: &str, message: String) -> Self {
        Self { kind, name: name.to_owned(), message }
    }

    /// What is wrong.
    pub fn kind(&self) -> QuestErrorKind {
        self.kind
    }

    /// What is at fault, as the quest names it. It is empty if no name is.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl From<NameError> for QuestError {
    fn from(error: NameError) -> Self {
        let (kind, typed) = match &error {
            NameError::NoRoom { typed, .. } => (QuestErrorKind::NoSuchRoom, typed),
            NameError::SeveralRooms { typed, .. } => (QuestErrorKind::AmbiguousRoom, typed),
            NameError::EmptySet { typed, .. } => (QuestErrorKind::NoSuchRoom, typed),
            NameError::SetForOne { typed, .. } => (QuestErrorKind::AmbiguousRoom, typed),
            NameError::NoObject { typed, .. } => (QuestErrorKind::NoSuchObject, typed),
            NameError::SeveralObjects { typed, .. } => (QuestErrorKind::AmbiguousObject, typed),
            NameError::NoTask { typed, .. } => (QuestErrorKind::NoSuchTask, typed),
            NameError::SeveralTasks { typed, .. } => (QuestErrorKind::AmbiguousTask, typed),
            NameError::NoArea { typed, .. } => (QuestErrorKind::NoSuchArea, typed),
        };
        Self::new(kind, typed, error.to_string())
    }
}
