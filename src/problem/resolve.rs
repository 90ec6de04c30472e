//! Looks a quest's names up on a map.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;

use super::quest::Sweep;
use super::{Problem, Quest, QuestError, QuestErrorKind, Target};
use crate::graph::{Room, Search};
use crate::map::{Map, Object};

impl Quest {
    /// Checks that each name picks out one thing on a map, and that nothing needed is avoided.
    ///
    /// The solvers do this too, but their [`RouteError`](crate::RouteError) only words the cause.
    ///
    /// ```
    /// use amazeingly::{MapFile, Quest, QuestErrorKind};
    ///
    /// let file = MapFile::parse(br#"[{"id": 1, "name": "Maze"}, {"id": 2, "name": "Maze"}]"#)?;
    /// let error = Quest::new("1").visit(["Maze"]).validate(&file.map).unwrap_err();
    /// assert_eq!((error.kind(), error.name()), (QuestErrorKind::AmbiguousRoom, "Maze"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn validate(&self, map: &Map) -> Result<(), QuestError> {
        Problem::new(map, self).map(drop)
    }
}

impl<'m> Problem<'m> {
    pub(crate) fn new(map: &'m Map, quest: &Quest) -> Result<Self, QuestError> {
        let mut avoided = FixedBitSet::new();
        for typed in &quest.avoided {
            avoided.grow_and_insert(map.find_room(typed)?.index());
        }
        let needed_room = |typed: &str, role: &str| {
            let room = map.find_room(typed)?;
            if avoided.contains(room.index()) {
                let message = format!("{} cannot be both {role} and avoided", map.mention(room));
                return Err(QuestError::new(QuestErrorKind::AvoidedRoomNeeded, typed, message));
            }
            Ok(room)
        };
        let mut problem = Self::starting_in(map, needed_room(&quest.start, "the start")?);
        problem.end = quest.end.as_deref().map(|end| needed_room(end, "the end")).transpose()?;
        let visits = quest.visits.iter().map(|room| needed_room(room, "visited"));
        let visits: Vec<Room> = visits.collect::<Result<_, _>>()?;
        if !quest.avoided.is_empty() {
            problem.avoid(&avoided);
        }

        let mut targets = IndexSet::new();
        for typed in &quest.objects {
            targets.extend(find_objects(map, typed)?.into_iter().map(Target::Collect));
        }
        if quest.all_objects {
            targets.extend(map.object_indices().map(Target::Collect));
        }
        targets.extend(visits.into_iter().map(Target::Visit));
        if let Some(sweep) = &quest.sweep {
            targets.extend(problem.swept_rooms(sweep)?.into_iter().map(Target::Visit));
        }
        let mut problem = problem.with_targets(targets.into_iter().collect());
        problem.may_skip = quest.skips_unreachable;
        Ok(problem)
    }

    /// Closes the doors out of these rooms as well as into them, so a symmetric map stays so.
    fn avoid(&mut self, rooms: &FixedBitSet) {
        let graph = self.graph();
        let is_avoided = |room: Room| rooms.contains(room.index());
        self.avoids_rooms = true;
        self.close(graph.rooms().flat_map(|from| {
            graph
                .doors(from)
                .filter(move |&it| is_avoided(from) || is_avoided(graph.destination(it)))
        }));
    }

    fn swept_rooms(&self, sweep: &Sweep) -> Result<Vec<Room>, QuestError> {
        let (map, mut search) = (self.map, Search::default());
        search.nearest(map.graph(), [self.start], |door| self.allows(door), |_, _| false);
        let reachable = map.room_indices().filter(|&room| search.has_reached(room));
        let Sweep::Area(typed) = sweep else {
            return Ok(reachable.collect());
        };
        let area = map.find_area(typed)?;
        let rooms: Vec<Room> = reachable.filter(|&room| map.area(room) == Some(area)).collect();
        if rooms.is_empty() {
            let start = map.mention(self.start);
            let message = format!("no room of the area \"{area}\" can be reached from {start}");
            return Err(QuestError::new(QuestErrorKind::UnreachableArea, typed, message));
        }
        Ok(rooms)
    }
}

/// One object, or the several in a list with commas if no object has that whole name.
fn find_objects(map: &Map, typed: &str) -> Result<Vec<Object>, QuestError> {
    if !map.objects_called(typed).is_empty() {
        return Ok(vec![map.find_object(typed)?]);
    }
    let parts = typed.split(',').map(str::trim).filter(|part| !part.is_empty());
    // An unset shell variable must not pass for a finished quest.
    if parts.clone().next().is_none() {
        let message = format!("\"{typed}\" is not an object's name");
        return Err(QuestError::new(QuestErrorKind::BlankObject, typed, message));
    }
    parts.map(|part| Ok(map.find_object(part)?)).collect()
}
