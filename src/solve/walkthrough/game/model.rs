//! The parts of a compiled game.

use std::ops::{Index, Range};

use fixedbitset::FixedBitSet;

use super::{Fact, Network, Place, State};
use crate::graph::{Lists, index_type};
use crate::map::Object;
use crate::problem::{Problem, Turn};

index_type! {
    /// An object that matters.
    Item
}
index_type! {
    /// Taking an object from where the map puts it, or doing a task as one room offers it.
    Op
}

pub(crate) struct Game<'p> {
    pub(crate) problem: &'p Problem<'p>,
    pub(crate) network: Network,
    pub(crate) fact_count: usize,
    pub(crate) core_words: usize,
    pub(crate) items: Vec<ItemRules>,
    pub(crate) ops: Vec<OpRules>,
    /// A list for each place, and a last one of the ops that can be done anywhere.
    pub(crate) ops_by_place: Lists<Op>,
    /// One for each link.
    pub(crate) gates: Vec<Option<Box<Gate>>>,
    /// The links that may have no way back.
    pub(crate) is_one_way: FixedBitSet,
    /// For each place, the goals that being there meets.
    pub(crate) visits: Vec<Vec<Fact>>,
    pub(crate) is_winning: FixedBitSet,
    pub(crate) is_goal: FixedBitSet,
    pub(crate) goals: Vec<Fact>,
    /// The places in one of which a route must end, in order. With none it may end anywhere.
    pub(crate) ends: Vec<Place>,
    pub(crate) depot: Option<Place>,
    /// The items that must end up in the depot.
    pub(crate) deliveries: Vec<Item>,
    /// The items kept in slots that something may take from the player.
    pub(crate) roaming: Vec<Item>,
    pub(crate) floating: Vec<Item>,
    /// The tasks that leave what they drop to wait for other tasks.
    pub(crate) waits: Vec<Op>,
    /// Whether room may have to be made before a winning room, where nothing can be dropped.
    pub(crate) gains_after_winning: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Guard {
    /// With the facts of holding `needs`.
    pub(crate) all: Vec<Fact>,
    pub(crate) none: Vec<Fact>,
    pub(crate) needs: Vec<Item>,
}

#[derive(Debug)]
pub(crate) struct Gate {
    pub(crate) guard: Guard,
    pub(crate) leave: Vec<Item>,
}

/// How a state says where an item is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Keeping {
    /// By whether it is in hand. It is never worth putting down to fetch later.
    Held,
    /// It has one copy, which a task or a door may take away. So it may pay to leave it somewhere
    /// first. An engine that tracks it keeps every *spot* where it could have been left, and
    /// leaves the choice until it is needed. One that does not lets the player keep it.
    Floating,
    /// Copy by copy, in these words.
    Slots(Range<usize>),
}

#[derive(Debug)]
pub(crate) struct ItemRules {
    pub(crate) object: Object,
    pub(crate) ever_held: Fact,
    /// The same fact, for an item that is never let go.
    pub(crate) held: Fact,
    pub(crate) keeping: Keeping,
    /// How many rooms, tasks and starting hands provide it.
    pub(crate) sources: usize,
    /// Whether there is never more than one copy.
    pub(crate) is_unique: bool,
    pub(crate) is_ignored: bool,
    pub(crate) wins: bool,
    pub(crate) opens_doors: bool,
    /// The `once` of each op that needs it.
    pub(crate) users: Vec<Fact>,
    /// Whether some door must be passed without it.
    pub(crate) is_barred: bool,
    /// The `once` of each task that takes it if it is in hand, and would spare it elsewhere.
    pub(crate) threats: Vec<Fact>,
    pub(crate) delivery: Option<Delivery>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Delivery {
    /// A copy has lain in the depot, though it may have been taken again.
    pub(crate) brought: Fact,
    /// The `once` of taking the copy that lies there from the start.
    pub(crate) disturbed: Option<Fact>,
    /// Whether a task may put it there. `brought` is then so from the start, and says nothing.
    pub(crate) may_be_sent: bool,
}

#[derive(Debug)]
pub(crate) struct OpRules {
    pub(crate) turn: Turn,
    /// `None` is anywhere.
    pub(crate) place: Option<Place>,
    /// The fact that it makes so, and that keeps it from being done again.
    pub(crate) once: Fact,
    pub(crate) guard: Guard,
    pub(crate) uses_up: Vec<Item>,
    /// For a taking, the item taken.
    pub(crate) gives: Vec<Item>,
    pub(crate) loses: Vec<Item>,
    pub(crate) drops: Vec<Item>,
    pub(crate) drops_in: Option<Place>,
    pub(crate) drops_until: Vec<Fact>,
    pub(crate) does: Vec<Op>,
    pub(crate) goto: Option<Place>,
    pub(crate) wins: bool,
    pub(crate) follows: Option<Fact>,
    pub(crate) follower: Option<Fact>,
    /// Whether another task's `does` can do it, with no check of its guard.
    pub(crate) is_nested: bool,
    /// Whether it may do harm whatever is in hand.
    pub(crate) is_fateful: bool,
    /// The most that it, and what must follow it, can add to the load.
    pub(crate) gain: usize,
}

impl Guard {
    #[inline]
    pub(crate) fn is_met(&self, state: &State) -> bool {
        self.all.iter().all(|&it| state.has(it)) && !self.none.iter().any(|&it| state.has(it))
    }
}

impl ItemRules {
    /// Whether it matters where it is, and not just that it was once held.
    pub(crate) fn is_of_use(&self) -> bool {
        self.opens_doors || !self.users.is_empty() || self.delivery.is_some()
    }

    pub(crate) fn is_threatened(&self) -> bool {
        self.is_barred || !self.threats.is_empty()
    }

    pub(super) fn is_still_threatened(&self, state: &State) -> bool {
        self.is_barred || self.threats.iter().any(|&it| !state.has(it))
    }

    /// Whether having it could still matter once `done` is so.
    pub(super) fn is_useful_after(&self, state: &State, done: Fact) -> bool {
        self.delivery.is_some() || self.is_needed_after(state, done)
    }

    pub(super) fn is_needed_after(&self, state: &State, done: Fact) -> bool {
        self.opens_doors || self.users.iter().any(|&it| it != done && !state.has(it))
    }
}

impl OpRules {
    pub(crate) fn is_taking(&self) -> bool {
        matches!(self.turn, Turn::Take(_))
    }

    /// Whether the item is in hand whenever this is done.
    pub(crate) fn is_sure_of(&self, item: Item) -> bool {
        !self.is_nested && self.guard.needs.contains(&item)
    }
}

impl Game<'_> {
    pub(super) fn new_fact(&mut self) -> Fact {
        self.fact_count += 1;
        Fact::new(self.fact_count - 1)
    }

    /// The place that a route must end in, if there is just one.
    pub(crate) fn sole_end(&self) -> Option<Place> {
        (self.ends.len() == 1).then(|| self.ends[0])
    }

    #[inline]
    pub(crate) fn may_end_in(&self, place: Place) -> bool {
        self.ends.is_empty() || self.ends.binary_search(&place).is_ok()
    }

    /// The ops of a place, and then those that can be done anywhere.
    #[inline]
    pub(crate) fn ops_at(&self, place: Place) -> impl Iterator<Item = Op> + Clone {
        let anywhere = &self.ops_by_place[self.network.place_count()];
        self.ops_by_place[place.index()].iter().chain(anywhere).copied()
    }

    pub(crate) fn item_indices(&self) -> impl Iterator<Item = Item> + Clone + use<> {
        (0..self.items.len()).map(Item::new)
    }

    #[inline]
    pub(crate) fn is_open(&self, state: &State, link: usize) -> bool {
        self.gates[link].as_ref().is_none_or(|gate| gate.guard.is_met(state))
    }
}

impl Index<Item> for Game<'_> {
    type Output = ItemRules;

    #[inline]
    fn index(&self, item: Item) -> &ItemRules {
        &self.items[item.index()]
    }
}

impl Index<Op> for Game<'_> {
    type Output = OpRules;

    #[inline]
    fn index(&self, op: Op) -> &OpRules {
        &self.ops[op.index()]
    }
}
