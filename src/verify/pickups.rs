//! Checks what a route says that it picks up.

use std::collections::{HashMap, HashSet};

use super::file::{Shape, bare, means_nothing};
use super::flaw::WorkLimit;
use super::inventory::{Cut, Inventory};
use super::{Flaw, FlawKind, Rejection};
use crate::graph::Room;
use crate::map::{Map, Object};
use crate::text::{fold, quoted};

/// What says that something is picked up, but not what.
const WORDS_FOR_SOMETHING: [&str; 4] = ["true", "yes", "x", "objectobject"];

pub(super) struct Pickups<'m> {
    map: &'m Map,
    /// A list is cut at its commas if that fits, as names may differ in their marks alone.
    by_commas: Inventory,
    by_words: Option<Inventory>,
    /// Whether each row lists all that is held by then.
    is_cumulative: bool,
    taken_at: HashMap<(Room, Object), usize>,
    pub(super) held: HashSet<Object>,
    work_limit: WorkLimit,
}

impl<'m> Pickups<'m> {
    pub(super) fn new(map: &'m Map, is_cumulative: bool) -> Self {
        Self {
            map,
            by_commas: Inventory::new(map, Cut::Commas),
            by_words: None,
            is_cumulative,
            taken_at: HashMap::new(),
            held: HashSet::new(),
            work_limit: WorkLimit::new(),
        }
    }

    /// Takes the objects in a list. Returns whether it names any.
    pub(super) fn take(&mut self, room: Room, step: usize, names: &str) -> Result<bool, Rejection> {
        let may_mean_nothing = means_nothing(names);
        let is_plainly_nothing = may_mean_nothing && self.map.objects_in(room).is_empty();
        let found =
            if is_plainly_nothing && !self.is_cumulative { None } else { self.named(room, names)? };
        let Some(found) = found.or(may_mean_nothing.then(Vec::new)) else {
            return Err(self.flaw(room, names)?.into());
        };
        if self.is_cumulative {
            let listed = found.iter().flatten().filter(|it| self.held.contains(it));
            if listed.count() < self.held.len() {
                return Err(Flaw::unclear(names).into());
            }
        }
        for namesakes in &found {
            for &object in namesakes {
                self.held.insert(object);
                let first = *self.taken_at.entry((room, object)).or_insert(step);
                if first != step && namesakes.len() == 1 && !may_mean_nothing && !self.is_cumulative
                {
                    let (name, room) =
                        (quoted(self.map.object_name(object)), self.map.mention(room));
                    let message = format!("{name} is no longer in {room}: step {first} took it");
                    return Err(Flaw::new(FlawKind::ObjectNotThere, message).into());
                }
            }
        }
        Ok(!found.is_empty())
    }

    /// For each name in a list, the objects that it may mean, if all are to be had here.
    fn named(&mut self, room: Room, names: &str) -> Result<Option<Vec<Vec<Object>>>, Rejection> {
        let Self { map, by_commas, by_words, held, work_limit, is_cumulative, .. } = self;
        let held = is_cumulative.then_some(&*held);
        if let found @ Some(_) = by_commas.named(names, room, held, work_limit)? {
            return Ok(found);
        } else if means_nothing(names) {
            return Ok(None);
        }
        let by_words = by_words.get_or_insert_with(|| Inventory::new(map, Cut::Words));
        by_words.named(names, room, held, work_limit)
    }

    /// What is wrong with a list that is not all of this room's objects.
    fn flaw(&mut self, room: Room, names: &str) -> Result<Flaw, Rejection> {
        let mut culprit = names;
        for item in bare(names).split([',', ';']) {
            if self.named(room, item)?.is_none() {
                culprit = item;
                break;
            }
        }
        let (map, culprit) = (self.map, bare(culprit));
        let by_words = self.by_words.get_or_insert_with(|| Inventory::new(map, Cut::Words));
        let mentioned = by_words.mentioned(culprit, &mut self.work_limit)?;
        let name = match mentioned.iter().find(|it| !by_words.lies_in(room, it)) {
            Some(elsewhere) => map.object_name(elsewhere[0]),
            None if mentioned.is_empty()
                && Shape::of(culprit) == Shape::Words
                && !WORDS_FOR_SOMETHING.contains(&fold(culprit).as_str()) =>
            {
                culprit
            }
            None => return Ok(Flaw::unclear(names)),
        };
        let message = format!("{} is not in {}", quoted(name), map.mention(room));
        Ok(Flaw::new(FlawKind::ObjectNotThere, message))
    }
}
