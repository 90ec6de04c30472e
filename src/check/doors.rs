//! Doors that do not fit the doors around them.

use super::{Audit, Lint};
use crate::graph::{Door, Lists, Room};
use crate::map::{Direction, Label, Map};
use crate::text::{list, quoted};

const CROOKED_WAY_BACK: Lint = Lint::warning("crooked-way-back");
const DOOR_TO_ITSELF: Lint = Lint::warning("door-to-itself");
const SHARED_LABEL: Lint = Lint::warning("shared-label");

/// A set of labels: a bit for each direction, and one for all commands.
type Ways = u16;
const COMMANDS: Ways = 1 << Direction::COUNT;

fn way(label: Label<'_>) -> Ways {
    match label {
        Label::Direction(direction) => 1 << direction as u8,
        Label::Command(_) => COMMANDS,
    }
}

fn opposites(ways: Ways) -> Ways {
    let directions = Direction::all().filter(|&it| ways & way(it.into()) != 0);
    directions.map(|it| way(it.opposite().into())).sum()
}

/// For each room, the rooms next to it in order, and the ways to each. A hub stays quick to ask.
struct Passages(Lists<(Room, Ways)>);

impl Passages {
    fn of(map: &Map) -> Self {
        let (mut lists, mut own) = (Lists::default(), Vec::new());
        for room in map.room_indices() {
            own.extend(map.doors(room).map(|it| (map.destination(it), way(map.label(it)))));
            own.sort_unstable();
            let by_room = own.chunk_by(|one, other| one.0 == other.0);
            lists.push(by_room.map(|it| (it[0].0, it.iter().fold(0, |all, it| all | it.1))));
            own.clear();
        }
        Self(lists)
    }

    fn ways(&self, from: Room, to: Room) -> Ways {
        let own = &self.0[from.index()];
        own.binary_search_by_key(&to, |it| it.0).map_or(0, |at| own[at].1)
    }
}

/// Notes every odd door, and returns how many doors have no door back.
pub(crate) fn check_doors(map: &Map, audit: &mut Audit) -> usize {
    let passages = Passages::of(map);
    let ways_out = passages.0.iter().map(|own| own.iter().fold(0, |all, it| all | it.1));
    let ways_out: Vec<Ways> = ways_out.collect();
    let mut one_way_doors = 0;
    for room in map.room_indices().filter(|&room| map.owns_its_id(room)) {
        check_labels(map, room, audit);
        for door in map.own_doors(room) {
            let next = map.destination(door);
            let label = || quoted(map.label(door).text());
            if next == room {
                audit.note(DOOR_TO_ITSELF, room, || format!("{} leads back here", label()));
            } else if passages.ways(next, room) == 0 {
                one_way_doors += 1;
                let opposite = opposites(way(map.label(door)));
                if ways_out[next.index()] & opposite != 0 {
                    audit.note(CROOKED_WAY_BACK, room, || astray(map, door, opposite));
                }
            }
        }
        for &(next, there) in passages.0[room.index()].iter().filter(|it| it.0 > room) {
            let back = passages.ways(next, room);
            if back != 0 && (there | back) & COMMANDS == 0 && opposites(there) & back == 0 {
                audit.note(CROOKED_WAY_BACK, room, || {
                    let (there, back, next) = (names(there), names(back), map.mention(next));
                    format!("{there} leads to {next}, but the way back is {back}")
                });
            }
        }
    }
    one_way_doors
}

fn names(ways: Ways) -> String {
    let directions = Direction::all().filter(|&it| ways & way(it.into()) != 0);
    list(directions.map(|it| quoted(it.name())), "or")
}

/// Says where the opposite of a door with no way back leads instead.
fn astray(map: &Map, door: Door, opposite: Ways) -> String {
    let next = map.destination(door);
    let mut onward = map.doors(next).filter(|&it| way(map.label(it)) == opposite);
    let elsewhere = onward.next().map_or(next, |it| map.destination(it));
    let (label, opposite) = (quoted(map.label(door).text()), names(opposite));
    let (next, elsewhere) = (map.mention(next), map.mention(elsewhere));
    format!("{label} leads to {next}, but {opposite} from there leads to {elsewhere}")
}

fn check_labels(map: &Map, room: Room, audit: &mut Audit) {
    let ways = map.doors(room).map(|door| way(map.label(door)));
    if ways.is_sorted_by(|one, other| one < other) {
        return;
    }
    let doors = map.doors(room).map(|it| (map.label(it).text(), map.destination(it)));
    let mut doors: Vec<(&str, Room)> = doors.collect();
    doors.sort_unstable();
    doors.dedup();
    for alike in doors.chunk_by(|one, other| one.0 == other.0).filter(|it| it.len() > 1) {
        audit.note(SHARED_LABEL, room, || {
            let rooms = list(alike.iter().map(|it| map.mention(it.1)), "and");
            format!("{} leads to {rooms}", quoted(alike[0].0))
        });
    }
}
