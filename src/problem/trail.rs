//! The doors of a route in the making. A few rooms can call for a route past any limit, so a long
//! one is packed until it is known to end in time.

use crate::graph::{Door, Graph, Room};

/// The longest route that is held in memory.
pub(crate) const MAX_MOVES: usize = 200_000_000;
/// These take 64 MB. Each later move takes a byte, unless its room has over 128 doors.
const MOST_UNPACKED: usize = if cfg!(test) { 1 << 4 } else { 1 << 24 };
const MORE: u8 = 0x80;

/// The route would pass [`MAX_MOVES`], or there is no memory for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLong;

#[derive(Default)]
pub(super) struct Trail {
    doors: Vec<Door>,
    /// The place of each later door among those of its room, seven bits to a byte.
    packed: Vec<u8>,
    len: usize,
}

impl Trail {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn push(&mut self, graph: &Graph, from: Room, door: Door) -> Result<(), TooLong> {
        self.len += 1;
        if self.len > MOST_UNPACKED {
            return self.pack(door.index() - graph.nth_door(from, 0).unwrap_or(door).index());
        }
        self.doors.push(door);
        Ok(())
    }

    fn pack(&mut self, mut place: usize) -> Result<(), TooLong> {
        if self.len > MAX_MOVES || self.packed.try_reserve(size_of::<usize>()).is_err() {
            return Err(TooLong);
        }
        while place >= MORE.into() {
            self.packed.push(place as u8 | MORE);
            place >>= 7;
        }
        self.packed.push(place as u8);
        Ok(())
    }

    pub(super) fn into_doors(mut self, graph: &Graph) -> Result<Vec<Door>, TooLong> {
        self.doors.try_reserve_exact(self.len - self.doors.len()).map_err(|_| TooLong)?;
        for bytes in self.packed.split_inclusive(|byte| byte & MORE == 0) {
            let place =
                bytes.iter().rev().fold(0, |high, byte| high << 7 | usize::from(byte & !MORE));
            let room = graph.destination(self.doors[self.doors.len() - 1]);
            self.doors.extend(graph.nth_door(room, place));
        }
        Ok(self.doors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_doors_come_back_whatever_their_place() {
        let (hub, rooms) = (Room::new(0), 20_000);
        let spokes = (1..rooms).map(Room::new).flat_map(|room| [(hub, room, 1), (room, hub, 1)]);
        let (graph, mut trail, mut doors) =
            (Graph::new(rooms, spokes), Trail::default(), Vec::new());
        for out in graph.doors(hub) {
            let back = graph.nth_door(graph.destination(out), 0).unwrap();
            trail
                .push(&graph, hub, out)
                .and(trail.push(&graph, graph.destination(out), back))
                .unwrap();
            doors.extend([out, back]);
        }
        assert_eq!(trail.into_doors(&graph).unwrap(), doors);
    }
}
