//! Why the rules refuse a turn.

use super::Target;
use crate::graph::{Door, Room};
use crate::map::{Map, Object, Task};
use crate::text::{counted, quoted};

/// The rule that a turn would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    GameOver,
    /// The door, object or task is not in this room.
    NotHere,
    NotHeld,
    Needs(Object),
    TooEarly(Task),
    TooLate(Task),
    MustLeave(Object),
    Avoided(Room),
    AvoidedExit(Door),
    Due(Task),
    OnlyStraightAfter(Task),
    DoneAlready,
    Ignored,
    LeftForGood,
    /// With the most that may be carried.
    TooMany(usize),
}

impl Breach {
    /// A clause in which "it" is the door, object or task.
    pub(crate) fn reason(self, map: &Map) -> String {
        let object = |object| Target::Collect(object).mention(map);
        let task = |task| Target::Do(task).mention(map);
        match self {
            Self::GameOver => "the game is already over".to_owned(),
            Self::NotHere => "it is not here".to_owned(),
            Self::NotHeld => "it is not in hand".to_owned(),
            Self::Needs(it) => format!("it needs {}", object(it)),
            Self::TooEarly(it) => format!("it comes only after {}", task(it)),
            Self::TooLate(it) => format!("it comes only before {}", task(it)),
            Self::MustLeave(it) => format!("{} must be left behind", object(it)),
            Self::Avoided(room) => format!("{} is to be avoided", map.mention(room)),
            Self::AvoidedExit(door) => {
                format!("the exit {} is to be avoided", quoted(map.label(door).text()))
            }
            Self::Due(it) => format!("{} must come next", task(it)),
            Self::OnlyStraightAfter(it) => format!("it comes only straight after {}", task(it)),
            Self::DoneAlready => "it is done already".to_owned(),
            Self::Ignored => "the map marks it as ignored".to_owned(),
            Self::LeftForGood => "it was put down to make room, and so stays there".to_owned(),
            Self::TooMany(limit) => format!("at most {} may be held", counted(limit, "object")),
        }
    }
}
