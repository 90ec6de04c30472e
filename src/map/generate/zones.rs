//! Divides a grid into the zones that locks keep apart.
//!
//! A maze with loops has few passages that cut it, and those lead to small dead ends. So the zones
//! come first, and each is carved as a maze of its own.

use super::Recipe;
use crate::graph::{Lists, Room};

/// Zones whose sizes differ by at most one room. Each is in one piece and touches the next, and the
/// first has the northwest corner.
pub(super) struct Zones {
    /// Both are empty if there is only one zone.
    rooms: Lists<Room>,
    zone_of: Vec<u32>,
}

impl Zones {
    /// Cuts a tour of the grid into equal parts. The tour takes bands of rows eastward and westward
    /// by turns, a column at a time. No band is higher than a square zone, so a zone that spans two
    /// columns has some row of both.
    pub(super) fn new(&Recipe { width, height, locks, .. }: &Recipe) -> Self {
        if locks == 0 {
            return Self { rooms: Lists::default(), zone_of: Vec::new() };
        }
        let (rooms, zones) = (width * height, locks + 1);
        let bands = height.div_ceil((rooms / zones).isqrt());
        let tour = (0..bands).flat_map(|band| {
            let rows = share(band, height, bands)..share(band + 1, height, bands);
            let columns = (0..width).map(move |x| if band % 2 == 0 { x } else { width - 1 - x });
            columns.flat_map(move |x| rows.clone().map(move |y| Room::new(y * width + x)))
        });
        let zoned = tour.enumerate().map(|(place, room)| (share(place, zones, rooms), room));
        let mut zone_of = vec![0; rooms];
        zoned.clone().for_each(|(zone, room)| zone_of[room.index()] = zone as u32);
        Self { rooms: Lists::grouped(zones, zoned), zone_of }
    }

    #[inline]
    pub(super) fn of(&self, room: Room) -> usize {
        self.zone_of.get(room.index()).map_or(0, |&zone| zone as usize)
    }

    /// A zone's rooms, in a maze with locks.
    pub(super) fn rooms(&self, zone: usize) -> &[Room] {
        &self.rooms[zone]
    }

    /// One room of each zone, in order.
    pub(super) fn first_rooms(&self) -> impl Iterator<Item = Room> {
        std::iter::once(Room::new(0)).chain(self.rooms.iter().skip(1).map(|rooms| rooms[0]))
    }
}

/// `count * part / whole`, whose product may be past 32 bits.
fn share(count: usize, part: usize, whole: usize) -> usize {
    (count as u64 * part as u64 / whole as u64) as usize
}
