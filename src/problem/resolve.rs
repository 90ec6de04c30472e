//! Looks a quest's names up on a map.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;

use super::quest::Sweep;
use super::{Problem, Quest, QuestError, QuestErrorKind, Reach, Target};
use crate::graph::{Room, Search};
use crate::map::{Map, Object};
use crate::text::counted;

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
        let deliver_to = quest.deliver_to.as_deref().map(|it| needed_room(it, "delivered to"));
        problem.deliver_to = deliver_to.transpose()?;
        if !quest.avoided.is_empty() {
            problem.avoid(avoided);
        }
        problem.equip(quest)?;

        let mut targets = IndexSet::new();
        for typed in &quest.objects {
            targets.extend(find_objects(map, typed)?.into_iter().map(Target::Collect));
        }
        if quest.all_objects {
            targets.extend(collectable_objects(map).map(Target::Collect));
        }
        for typed in &quest.tasks {
            targets.insert(Target::Do(map.find_task(typed)?));
        }
        targets.extend(visits.into_iter().map(Target::Visit));
        if let Some(sweep) = &quest.sweep {
            targets.extend(problem.swept_rooms(sweep)?.into_iter().map(Target::Visit));
        }
        let mut problem = problem.with_targets(targets.into_iter().collect());
        problem.may_skip = quest.skips_unreachable;
        Ok(problem)
    }

    /// The map's game as it begins, with nothing to do yet, and these rooms avoided.
    pub(crate) fn of_game(map: &'m Map, start: Room, avoided: &[Room]) -> Self {
        let mut problem = Self::starting_in(map, start);
        problem.equip(&Quest::new("")).expect("a quest that asks nothing fits any map");
        if !avoided.is_empty() {
            problem.avoid(avoided.iter().map(|room| room.index()).collect());
        }
        problem.with_targets(Vec::new())
    }

    /// Takes in what makes a quest a walkthrough.
    fn equip(&mut self, quest: &Quest) -> Result<(), QuestError> {
        let puzzles = self.map.puzzles();
        let carried = puzzles.traits.iter().filter(|it| it.1.is_carried_at_start);
        self.held_at_start.extend(carried.map(|(&object, _)| object));
        for typed in &quest.held {
            self.held_at_start.extend(find_objects(self.map, typed)?);
        }
        self.held_at_start.sort_unstable();
        self.held_at_start.dedup();
        (self.must_win, self.carry_limit) = (quest.must_win, quest.carry_limit);
        let load = self.held_at_start.len();
        self.is_walkthrough = self.map.is_adventure()
            || load > 0
            || self.deliver_to.is_some()
            || self.carry_limit.is_some();
        if self.must_win && !puzzles.has_ending() {
            let message =
                "nothing on the map wins the game: no task has \"wins\", or in IFM `finish`";
            return Err(QuestError::new(QuestErrorKind::NothingWins, "", message.to_owned()));
        }
        if let Some(limit) = self.carry_limit.filter(|&limit| limit < load) {
            let held = counted(load, "object");
            let message = format!("the start has {held} in hand, but only {limit} may be carried");
            return Err(QuestError::new(QuestErrorKind::Overloaded, "", message));
        }
        Ok(())
    }

    /// Closes the doors out of these rooms as well as into them, so a symmetric map stays so.
    fn avoid(&mut self, rooms: FixedBitSet) {
        let graph = self.graph();
        let is_avoided = |room: Room| rooms.contains(room.index());
        self.close(graph.rooms().flat_map(|from| {
            graph
                .doors(from)
                .filter(move |&it| is_avoided(from) || is_avoided(graph.destination(it)))
        }));
        self.avoided = rooms;
    }

    fn reachable_rooms(&self) -> Vec<Room> {
        let rooms = self.map.room_indices();
        if self.is_walkthrough {
            let reach = Reach::new(self);
            return rooms.filter(|&room| reach.has(Target::Visit(room))).collect();
        }
        let mut search = Search::default();
        search.nearest(self.graph(), [self.start], |door| self.allows(door), |_, _| false);
        rooms.filter(|&room| search.has_reached(room)).collect()
    }

    fn swept_rooms(&self, sweep: &Sweep) -> Result<Vec<Room>, QuestError> {
        let (map, mut rooms) = (self.map, self.reachable_rooms());
        let Sweep::Area(typed) = sweep else {
            return Ok(rooms);
        };
        let area = map.find_area(typed)?;
        rooms.retain(|&room| map.area(room) == Some(area));
        if rooms.is_empty() {
            let start = map.mention(self.start);
            let message = format!("no room of the area \"{area}\" can be reached from {start}");
            return Err(QuestError::new(QuestErrorKind::UnreachableArea, typed, message));
        }
        Ok(rooms)
    }
}

/// An ignored object is only scenery.
fn collectable_objects(map: &Map) -> impl Iterator<Item = Object> {
    map.object_indices().filter(|&object| !map.puzzles().traits(object).is_ignored)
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
