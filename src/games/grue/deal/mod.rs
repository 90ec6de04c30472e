//! A new dungeon from a seed. What a seed deals is part of a release, and a test pins it.

mod layout;
mod names;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use super::dungeon::{Dungeon, add_room};
use super::rules::{LAYOUT_STREAM, NAMES_STREAM};
use crate::formats::{Header, json};
use crate::games::Dice;
use crate::map::{Map, RawBuilder};

/// Far more than anyone would walk, and fewer than there are names.
pub(crate) const MOST_ROOMS_DEALT: usize = 1_000;

/// A dungeon as a map file would give it.
pub(crate) struct Deal {
    map: Map,
    header: Header,
}

/// Deals from [`FEWEST_ROOMS`](super::FEWEST_ROOMS) to [`MOST_ROOMS_DEALT`] rooms.
pub(crate) fn deal(rooms: usize, seed: u64) -> Deal {
    let mut dice = Dice::new(seed, LAYOUT_STREAM);
    let (exits, dais) = (layout::dig(rooms, &mut dice), dice.below(rooms));
    let start = layout::entrance(&exits, dais, &mut dice);
    let mut dice = Dice::new(seed, NAMES_STREAM);
    let title = names::title(&mut dice).to_owned();

    let (mut builder, number) = (RawBuilder::default(), |index: usize| index as u32 + 1);
    for (index, (exits, room)) in exits.into_iter().zip(names::rooms(&mut dice)).enumerate() {
        let exits = exits.map(|next| next.map(number));
        add_room(&mut builder, number(index), &room.name, Some(&room.description), exits);
    }
    let [start, dais] = [start, dais].map(|room| Some(number(room).to_string()));
    let header = Header { title: Some(title), start, dais, ..Header::default() };
    Deal { map: builder.build().0, header }
}

impl Deal {
    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        json::write(out, &self.map, &self.header)
    }

    pub(super) fn into_dungeon(self) -> Dungeon {
        let mut dungeon = Dungeon::new(self.map, self.header).expect("a deal obeys the rules");
        dungeon.is_dealt = true;
        dungeon
    }
}
