//! A quest with its names looked up on one map.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;

use super::Quest;
use super::quest::Tour;
use crate::graph::{Lists, Room, Search};
use crate::map::{Map, NameError, Object};
use crate::solve::RouteError;
use crate::text::quoted;

/// Something to do. To the solvers it is just a set of rooms, any one of which will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Collect(Object),
    Visit(Room),
}

impl Target {
    pub(crate) fn rooms<'a>(&'a self, map: &'a Map) -> &'a [Room] {
        match self {
            Self::Collect(object) => map.holders(*object),
            Self::Visit(room) => std::slice::from_ref(room),
        }
    }

    /// The target as a message names it.
    pub(crate) fn mention(&self, map: &Map) -> String {
        match *self {
            Self::Collect(object) => quoted(map.object_name(object)),
            Self::Visit(room) => map.mention(room).to_string(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Errand {
    pub(crate) start: Room,
    pub(crate) end: Option<Room>,
    /// Each target once, in the order asked for.
    pub(crate) targets: Vec<Target>,
    avoided: FixedBitSet,
}

impl Errand {
    pub(crate) fn new(map: &Map, quest: &Quest) -> Result<Self, RouteError> {
        let mut avoided = FixedBitSet::new();
        for typed in &quest.avoided {
            avoided.grow_and_insert(map.find_room(typed)?.index());
        }
        let needed_room = |typed: &str, role: &str| {
            let room = map.find_room(typed)?;
            if avoided.contains(room.index()) {
                let message = format!("{} cannot be both {role} and avoided", map.mention(room));
                return Err(RouteError::BadQuest(message));
            }
            Ok(room)
        };
        let start = needed_room(&quest.start, "the start")?;
        let end = quest.end.as_deref().map(|end| needed_room(end, "the end")).transpose()?;
        let visits = quest.visits.iter().map(|room| needed_room(room, "visited"));
        let visits: Vec<Room> = visits.collect::<Result<_, _>>()?;

        let mut errand = Self { start, end, targets: Vec::new(), avoided };
        let mut targets = IndexSet::new();
        for typed in &quest.objects {
            // An unset shell variable must not pass for a finished errand.
            if typed.chars().all(|c| c == ',' || c.is_whitespace())
                && map.objects_called(typed).is_empty()
            {
                return Err(RouteError::BadQuest(format!("\"{typed}\" is not an object's name")));
            }
            targets.extend(find_objects(map, typed)?.into_iter().map(Target::Collect));
        }
        if quest.all_objects {
            targets.extend(map.objects().map(Target::Collect));
        }
        targets.extend(visits.into_iter().map(Target::Visit));
        if let Some(tour) = &quest.tour {
            targets.extend(errand.toured_rooms(map, tour)?.into_iter().map(Target::Visit));
        }
        errand.targets = targets.into_iter().collect();
        Ok(errand)
    }

    #[inline]
    pub(crate) fn may_enter(&self, room: Room) -> bool {
        !self.avoided.contains(room.index())
    }

    /// For each room, the targets that can be done there, by their place in the errand.
    pub(crate) fn targets_by_room(&self, map: &Map) -> Lists<u32> {
        let places = self.targets.iter().zip(0..).flat_map(|(target, number)| {
            target.rooms(map).iter().map(move |room| (room.index(), number))
        });
        Lists::grouped(map.room_count(), places)
    }

    pub(crate) fn avoids_rooms(&self) -> bool {
        !self.avoided.is_clear()
    }

    fn toured_rooms(&self, map: &Map, tour: &Tour) -> Result<Vec<Room>, RouteError> {
        let mut search = Search::default();
        search.nearest(map.graph(), [self.start], |room| self.may_enter(room), |_, _| false);
        let reachable = map.rooms().filter(|&room| search.distance(room).is_some());
        let Tour::Area(typed) = tour else {
            return Ok(reachable.collect());
        };
        let area = map.find_area(typed)?;
        let rooms: Vec<Room> = reachable.filter(|&room| map.area(room) == Some(area)).collect();
        if rooms.is_empty() {
            let start = map.mention(self.start);
            let message = format!("no room of the area \"{area}\" can be reached from {start}");
            return Err(RouteError::Nowhere(message));
        }
        Ok(rooms)
    }
}

/// One object, or the several in a list with commas if no object has that whole name.
fn find_objects(map: &Map, typed: &str) -> Result<Vec<Object>, NameError> {
    let parts = typed.split(',').map(str::trim).filter(|part| !part.is_empty());
    if !map.objects_called(typed).is_empty() {
        return Ok(vec![map.find_object(typed)?]);
    }
    parts.map(|part| map.find_object(part)).collect()
}
