//! Puts a [`Map`] together from rooms and doors given in any order.

use super::ids::Key;
use super::{Direction, Fault, Label, MOST_ERRORS_KEPT, Map, Object, Position, Problem, RoomId};
use crate::graph::{Cost, Graph, Lists, Room};

/// No shortest way may cost this much, so that the sum of two still fits a [`Cost`].
const COST_LIMIT: u64 = 2_000_000_000;
const NO_OFFSET: u32 = u32::MAX;

/// Doors whose far rooms may not have been read yet. Each field has an array of its own, so that
/// doors given in order become the map's without being copied.
#[derive(Debug, Default)]
struct PendingDoors {
    rooms: Vec<Room>,
    labels: Vec<u32>,
    keys: Vec<Key>,
    /// It ends at the last door that does not cost 1.
    costs: Vec<Cost>,
}

impl PendingDoors {
    /// Commands come after the directions, and keep the order they were given in.
    #[inline]
    fn rank(&self, door: usize) -> (Room, u32) {
        (self.rooms[door], self.labels[door].min(Direction::COUNT as u32))
    }

    /// Keeps just these doors, in this order.
    fn select(&mut self, doors: &[u32]) {
        fn select<T: Copy>(items: &mut Vec<T>, places: &[u32]) {
            if !items.is_empty() {
                *items = places.iter().map(|&place| items[place as usize]).collect();
            }
        }
        select(&mut self.rooms, doors);
        select(&mut self.labels, doors);
        select(&mut self.keys, doors);
        select(&mut self.costs, doors);
    }
}

/// A map under construction, and the faults found so far.
#[derive(Debug, Default)]
pub(crate) struct MapBuilder {
    map: Map,
    doors: PendingDoors,
    placements: Vec<(Room, Object)>,
    room_offsets: Vec<u32>,
    offset: Option<usize>,
    faults: Vec<Fault>,
    errors: usize,
}

impl MapBuilder {
    /// Says which byte of the text is being read. Later rooms and faults are placed there.
    pub(crate) fn at(&mut self, offset: usize) {
        self.offset = Some(offset);
    }

    /// Adds a room. Its name may be empty, but an id that is a word may not.
    #[inline]
    pub(crate) fn add_room(&mut self, id: RoomId<'_>, name: &str) -> Room {
        self.room_offsets.push(self.offset.map_or(NO_OFFSET, |offset| offset as u32));
        self.map.names.push(name);
        self.map.ids.push(id)
    }

    pub(crate) fn room_count(&self) -> usize {
        self.map.ids.len()
    }

    /// Adds a one-way door that costs at least 1. Several doors of a room may share a label.
    #[inline(always)]
    pub(crate) fn add_door(&mut self, from: Room, label: Label<'_>, to: RoomId<'_>, cost: Cost) {
        debug_assert!(cost > 0);
        let label = match label {
            Label::Direction(direction) => direction as usize,
            Label::Command(text) => Direction::COUNT + self.map.commands.insert_full(text.into()).0,
        };
        if cost != 1 {
            self.doors.costs.resize(self.doors.rooms.len(), 1);
            self.doors.costs.push(cost);
        }
        self.doors.rooms.push(from);
        self.doors.labels.push(label as u32);
        self.doors.keys.push(self.map.ids.key(to));
    }

    /// Puts an object in a room. A second copy in the same room changes nothing.
    pub(crate) fn add_object(&mut self, room: Room, name: &str) {
        let (index, _) = self.map.object_names.insert_full(name.into());
        self.placements.push((room, Object::new(index)));
    }

    pub(crate) fn set_description(&mut self, room: Room, description: &str) {
        self.map.descriptions.insert(room, description.into());
    }

    pub(crate) fn set_area(&mut self, room: Room, area: &str) {
        let (index, _) = self.map.area_names.insert_full(area.into());
        set_sparse(&mut self.map.areas, room, index as u32);
    }

    pub(crate) fn set_position(&mut self, room: Room, position: Position) {
        set_sparse(&mut self.map.positions, room, position);
    }

    /// Records a problem at the byte last given to [`Self::at`].
    pub(crate) fn report(&mut self, room: Option<Room>, problem: Problem) {
        self.errors += usize::from(problem.is_fatal());
        if self.errors <= MOST_ERRORS_KEPT || !problem.is_fatal() {
            self.faults.push(Fault { problem, room, offset: self.offset });
        }
    }

    /// Adds the rooms that another builder was given, if they have only what the puzzle's own
    /// rooms have: small numbers for ids, names, objects, and doors by direction that cost 1.
    pub(crate) fn append_plain(&mut self, later: Self) -> Option<()> {
        let Map { commands, descriptions, areas, positions, .. } = &later.map;
        let has_extras = commands.len() + descriptions.len() + areas.len() + positions.len() > 0;
        if has_extras || later.doors.costs.len() + later.faults.len() > 0 {
            return None;
        }
        let earlier_rooms = self.room_count();
        let shifted = |room: Room| Room::new(earlier_rooms + room.index());
        self.map.ids.append_numbers(&later.map.ids)?;
        for &(room, object) in &later.placements {
            self.add_object(shifted(room), later.map.object_name(object));
        }
        let (doors, names) = (&mut self.doors, &mut self.map.names);
        rayon::scope(|scope| {
            scope.spawn(|_| doors.rooms.extend(later.doors.rooms.into_iter().map(shifted)));
            scope.spawn(|_| doors.labels.extend(later.doors.labels));
            scope.spawn(|_| doors.keys.extend(later.doors.keys));
            scope.spawn(|_| names.append(&later.map.names));
            scope.spawn(|_| self.room_offsets.extend(later.room_offsets));
        });
        Some(())
    }

    /// Finishes the map, and returns it with every fault in the order of the text.
    ///
    /// A door to a missing room is left out. A repeated id means its first room.
    pub(crate) fn build(mut self) -> (Map, Vec<Fault>) {
        for (room, first) in self.map.ids.index() {
            let first = self.map.mention(first).to_string();
            self.report_room(room, Problem::RepeatedId { first });
        }
        self.hang_doors();
        self.place_objects();
        if self.map.graph.dearest_way() >= COST_LIMIT {
            self.offset = None;
            self.report(None, Problem::CostsTooLarge);
        }
        self.faults.sort_by_key(|fault| fault.offset);
        if let count @ 1.. = self.errors.saturating_sub(MOST_ERRORS_KEPT) {
            let problem = Problem::Unlisted { count };
            self.faults.push(Fault { problem, room: None, offset: None });
        }
        (self.map, self.faults)
    }

    fn report_room(&mut self, room: Room, problem: Problem) {
        let offset = self.room_offsets[room.index()];
        self.offset = (offset != NO_OFFSET).then_some(offset as usize);
        self.report(Some(room), problem);
    }

    fn hang_doors(&mut self) {
        let mut doors = std::mem::take(&mut self.doors);
        let count = doors.rooms.len();
        if !doors.costs.is_empty() {
            doors.costs.resize(count, 1);
        }
        let is_in_order = (1..count)
            .fold(true, |so_far, door| so_far & (doors.rank(door - 1) <= doors.rank(door)));
        if !is_in_order || doors.keys.iter().any(|&key| self.map.ids.room(key).is_none()) {
            let mut kept: Vec<u32> = (0..count as u32).collect();
            kept.sort_by_key(|&door| doors.rank(door as usize));
            kept.retain(|&door| self.leads_somewhere(&doors, door as usize));
            doors.select(&kept);
        }
        let far_room = |key| self.map.ids.room(key).unwrap_or(Room::new(0));
        let destinations = doors.keys.into_iter().map(far_room).collect();
        let owners = doors.rooms.into_iter().map(Room::index);
        let destinations = Lists::in_order(self.room_count(), owners, destinations);
        self.map.graph = Graph::from_lists(destinations, doors.costs);
        self.map.labels = doors.labels;
    }

    /// Reports the door if it does not.
    fn leads_somewhere(&mut self, doors: &PendingDoors, door: usize) -> bool {
        let is_found = self.map.ids.room(doors.keys[door]).is_some();
        if !is_found {
            let problem = Problem::MissingRoom {
                label: self.map.label_by_number(doors.labels[door]).text().to_owned(),
                target: self.map.ids.spelling(doors.keys[door]).to_string(),
            };
            self.report_room(doors.rooms[door], problem);
        }
        is_found
    }

    fn place_objects(&mut self) {
        self.placements.sort_by_key(|&(room, _)| room);
        let mut last_seen_in = vec![None; self.map.object_names.len()];
        self.placements
            .retain(|&(room, object)| last_seen_in[object.index()].replace(room) != Some(room));
        let placements = self.placements.iter();
        let by_room = placements.clone().map(|&(room, object)| (room.index(), object));
        let by_object = placements.map(|&(room, object)| (object.index(), room));
        self.map.contents = Lists::grouped(self.room_count(), by_room);
        self.map.holders = Lists::grouped(self.map.object_names.len(), by_object);
    }
}

/// Sets a room's entry in a table that most maps leave empty.
fn set_sparse<T: Clone>(table: &mut Vec<Option<T>>, room: Room, value: T) {
    if table.len() <= room.index() {
        table.resize(room.index() + 1, None);
    }
    table[room.index()] = Some(value);
}

#[cfg(test)]
mod tests {
    use super::RoomId::Number;
    use super::*;

    #[test]
    fn doors_given_in_any_order_are_tried_north_south_west_east_then_the_rest() {
        let mut builder = MapBuilder::default();
        let [hall, yard] = [1, 2].map(|id| builder.add_room(Number(id), ""));
        builder.add_door(yard, Label::Command("climb"), Number(1), 1);
        for label in ["row boat", "climb", "up", "east", "north", "west", "south"] {
            builder.add_door(hall, Label::from_text(label), Number(2), 1);
        }
        let (map, faults) = builder.build();
        let labels: Vec<_> = map.doors(hall).map(|door| map.label(door).text()).collect();
        assert_eq!(labels, ["north", "south", "west", "east", "up", "row boat", "climb"]);
        assert_eq!(faults, []);
    }

    #[test]
    fn a_door_to_a_missing_room_is_reported_and_left_out() {
        let mut builder = MapBuilder::default();
        builder.at(17);
        let hall = builder.add_room(Number(1), "Hall");
        builder.add_door(hall, Direction::North.into(), Number(9), 1);
        let (map, faults) = builder.build();
        assert_eq!(map.doors(hall).len(), 0);
        assert_eq!((faults[0].room, faults[0].offset), (Some(hall), Some(17)));
        assert!(!faults[0].problem.is_fatal());
    }

    #[test]
    fn costs_that_could_overflow_a_distance_are_refused() {
        let mut builder = MapBuilder::default();
        for id in 0..2 {
            let room = builder.add_room(Number(id), "");
            builder.add_door(room, Direction::Up.into(), Number(1 - id), 1_000_000_000);
        }
        assert_eq!(builder.build().1[0].problem, Problem::CostsTooLarge);
    }

    #[test]
    fn an_object_lies_in_a_room_once() {
        let mut builder = MapBuilder::default();
        let [hall, yard] = [1, 2].map(|id| builder.add_room(Number(id), ""));
        for room in [yard, hall, yard] {
            builder.add_object(room, "Rope");
        }
        let (map, _) = builder.build();
        assert_eq!(map.holders(map.objects_in(yard)[0]), [hall, yard]);
    }
}
