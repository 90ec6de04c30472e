//! What an IFM file says that bears on play or on where a room is drawn.

use std::ops::{Index, IndexMut};

use super::tags::{Pointer, Tags};
use crate::graph::Cost;
use crate::map::Direction;

/// Each kind has its own tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Room,
    Item,
    Task,
    Link,
    Join,
}

#[derive(Default)]
pub(super) struct Game<'t> {
    pub(super) title: Option<String>,
    pub(super) section_names: Vec<String>,
    pub(super) start: usize,
    pub(super) rooms: Vec<Room>,
    pub(super) items: Vec<Item>,
    pub(super) tasks: Vec<Task>,
    /// The links and the joins.
    pub(super) connections: Vec<Connection>,
    tags: [Tags<'t>; Kind::ALL.len()],
}

/// What rooms, items and tasks share.
#[derive(Default)]
pub(super) struct Thing {
    pub(super) name: String,
    pub(super) offset: usize,
    pub(super) gate: Gate,
    pub(super) is_scored: bool,
    pub(super) finishes: bool,
}

#[derive(Default)]
pub(super) struct Gate {
    pub(super) need: Vec<Pointer>,
    pub(super) after: Vec<Pointer>,
    pub(super) before: Vec<Pointer>,
    pub(super) leave: ItemSet,
}

/// Some items, or all but some.
#[derive(Default)]
pub(super) struct ItemSet {
    pub(super) listed: Vec<Pointer>,
    pub(super) is_inverted: bool,
}

#[derive(Default)]
pub(super) struct Room {
    pub(super) thing: Thing,
    /// The earlier room that it is placed from, and how far from that. Without, it opens a section.
    pub(super) placed: Option<(usize, Offset)>,
}

#[derive(Default)]
pub(super) struct Item {
    pub(super) thing: Thing,
    /// Without one, it is carried.
    pub(super) room: Option<Pointer>,
    pub(super) is_ignored: bool,
}

#[derive(Default)]
pub(super) struct Task {
    pub(super) thing: Thing,
    /// Without one, it can be done anywhere.
    pub(super) room: Option<Pointer>,
    pub(super) is_ignored: bool,
    pub(super) follows: Option<Pointer>,
    pub(super) gets: Vec<Pointer>,
    pub(super) gives: Vec<Pointer>,
    pub(super) loses: Vec<Pointer>,
    pub(super) drops: ItemSet,
    pub(super) drops_in: Option<Pointer>,
    pub(super) drops_until: Vec<Pointer>,
    pub(super) does: Vec<Pointer>,
    pub(super) goto: Option<Pointer>,
    pub(super) commands: Option<Vec<String>>,
}

#[derive(Default)]
pub(super) struct Connection {
    pub(super) ends: Option<[Pointer; 2]>,
    pub(super) gate: Gate,
    pub(super) steps: Option<Steps>,
    pub(super) go: Option<Direction>,
    /// 0 counts as 1.
    pub(super) length: Cost,
    pub(super) forward_commands: Vec<String>,
    pub(super) back_commands: Vec<String>,
    /// A join or a hidden link has no line to take a direction from.
    pub(super) is_undrawn: bool,
    pub(super) is_one_way: bool,
    pub(super) is_out_of_play: bool,
}

/// How far to the east and to the north.
pub(super) type Offset = [i64; 2];

/// A `dir` clause.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub(super) first: Direction,
    pub(super) last: Direction,
    pub(super) offset: Offset,
}

impl Kind {
    pub(super) const ALL: [Self; 5] = [Self::Room, Self::Item, Self::Task, Self::Link, Self::Join];

    pub(super) fn word(self) -> &'static str {
        ["room", "item", "task", "link", "join"][self as usize]
    }

    pub(super) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.word() == word)
    }
}

impl Connection {
    pub(super) fn between(ends: [Pointer; 2], kind: Kind) -> Self {
        Self { ends: Some(ends), is_undrawn: kind == Kind::Join, ..Self::default() }
    }
}

impl<'t> Index<Kind> for Game<'t> {
    type Output = Tags<'t>;

    fn index(&self, kind: Kind) -> &Tags<'t> {
        &self.tags[kind as usize]
    }
}

impl<'t> IndexMut<Kind> for Game<'t> {
    fn index_mut(&mut self, kind: Kind) -> &mut Tags<'t> {
        &mut self.tags[kind as usize]
    }
}
