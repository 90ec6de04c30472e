//! Checks what a route says that it picks up.

use std::collections::{HashMap, HashSet};

use super::flaw::WorkLimit;
use super::phrases::{Phrase, Phrases, loose};
use super::{Flaw, FlawKind, Rejection};
use crate::graph::Room;
use crate::map::{Map, Object};
use crate::text::quoted;

const WORDS_FOR_NOTHING: [&str; 5] = ["", "none", "nothing", "-", "[]"];

pub(super) struct Pickups<'m> {
    map: &'m Map,
    phrases: Phrases,
    /// Several objects of a room may differ only in ways that a name's spelling leaves open.
    objects: HashMap<(Room, Phrase), Vec<Object>>,
    taken_at: HashMap<(Room, Phrase), usize>,
    pub(super) taken: HashSet<Object>,
    work_limit: WorkLimit,
}

/// A run of a list's pieces that names an object of the room.
struct Match {
    first: usize,
    after: usize,
    name: Phrase,
}

impl<'m> Pickups<'m> {
    pub(super) fn new(map: &'m Map) -> Self {
        let mut phrases = Phrases::default();
        let mut objects: HashMap<_, Vec<Object>> = HashMap::new();
        for object in map.object_indices() {
            let name = phrases.insert(map.object_name(object), ',');
            for &room in map.holders(object) {
                objects.entry((room, name)).or_default().push(object);
            }
        }
        Self {
            map,
            phrases,
            objects,
            taken_at: HashMap::new(),
            taken: HashSet::new(),
            work_limit: WorkLimit::new(),
        }
    }

    /// Takes the objects in a list with commas. Returns whether it names any.
    pub(super) fn take(&mut self, room: Room, step: usize, names: &str) -> Result<bool, Rejection> {
        let may_mean_nothing = WORDS_FOR_NOTHING.contains(&loose(names).as_str());
        if may_mean_nothing && self.map.objects_in(room).is_empty() {
            return Ok(false);
        }
        let found = match self.names_in(room, names) {
            Err(Rejection::Flawed(_)) if may_mean_nothing => return Ok(false),
            found => found?,
        };
        for &name in &found {
            let objects = &self.objects[&(room, name)];
            let first = *self.taken_at.entry((room, name)).or_insert_with(|| {
                self.taken.extend(objects);
                step
            });
            if let [object] = objects[..]
                && first != step
                && !may_mean_nothing
            {
                let (name, room) = (quoted(self.map.object_name(object)), self.map.mention(room));
                let message = format!("{name} is no longer in {room}: step {first} took it");
                return Err(Flaw::new(FlawKind::ObjectNotThere, message).into());
            }
        }
        Ok(!found.is_empty())
    }

    /// The names in every way of cutting the whole list into objects of the room.
    fn names_in(&mut self, room: Room, names: &str) -> Result<Vec<Phrase>, Rejection> {
        let (mut matches, mut begun) = (Vec::new(), Vec::new());
        let (mut count, mut matched_to) = (0, 0);
        for text in names.split(',') {
            if matched_to == count {
                begun.push((count, Phrase::EMPTY));
            }
            self.work_limit.earn();
            self.work_limit.spend(begun.len())?;
            let (place, piece) = (count, self.phrases.piece(text));
            count += 1;
            if matched_to == place && text.trim().is_empty() {
                matches.push(Match { first: place, after: count, name: Phrase::EMPTY });
            }
            begun.retain_mut(|(first, name)| {
                let Some(longer) = self.phrases.extend(*name, piece) else {
                    return false;
                };
                *name = longer;
                if self.objects.contains_key(&(room, longer)) {
                    matches.push(Match { first: *first, after: count, name: longer });
                }
                true
            });
            matched_to = matches.last().map_or(0, |it| it.after);
        }
        if matched_to < count {
            let name = names.split(',').nth(matched_to).unwrap_or_default();
            let message = format!("{} is not in {}", quoted(name.trim()), self.map.mention(room));
            return Err(Flaw::new(FlawKind::ObjectNotThere, message).into());
        }
        let mut leads_to_end = vec![false; count];
        let useful = matches.iter().rev().filter(|it| {
            let is_useful = it.after == count || leads_to_end[it.after];
            leads_to_end[it.first] |= is_useful;
            is_useful && it.name != Phrase::EMPTY
        });
        Ok(useful.map(|it| it.name).collect())
    }
}
