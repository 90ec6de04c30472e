//! What a player can do, and how it is typed.

use std::borrow::Cow;

use super::Target;
use crate::graph::Door;
use crate::map::{Map, Object, Offer};

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    Go(Door),
    Take(Object),
    Drop(Object),
    Do(Offer),
}

impl Turn {
    /// In a few words: `north`, `take Key`, `drop Key` or a task's name.
    pub(crate) fn summary(self, map: &Map) -> Cow<'_, str> {
        let name = |object| Target::Collect(object).short_name(map);
        match self {
            Self::Go(door) => map.label(door).text().into(),
            Self::Take(object) => format!("take {}", name(object)).into(),
            Self::Drop(object) => format!("drop {}", name(object)).into(),
            Self::Do(offer) => Target::Do(map.puzzles().terms(offer).task).short_name(map),
        }
    }

    /// What to type. A door or a task may take several commands, and a task none.
    pub(crate) fn commands(self, map: &Map) -> Vec<Cow<'_, str>> {
        let puzzles = map.puzzles();
        let (given, name) = match self {
            Self::Take(object) => return vec![format!("take {}", map.object_name(object)).into()],
            Self::Drop(object) => return vec![format!("drop {}", map.object_name(object)).into()],
            Self::Go(door) => (puzzles.door_commands.get(&door), map.label(door).text()),
            Self::Do(offer) => {
                let terms = puzzles.terms(offer);
                (terms.commands.as_ref(), puzzles.task(terms.task).name.as_str())
            }
        };
        given.map_or_else(|| vec![name.into()], |commands| commands.iter().map(Cow::from).collect())
    }
}
