//! Pictures of a map, for the terminal and as SVG.

mod caption;
mod layout;
mod marks;
mod page;
mod point;
mod scene;
mod select;
mod terminal;
#[cfg(test)]
mod tests;
mod wiring;

use caption::Captions;
use marks::Marks;
use scene::Scene;

use super::counted;
use crate::map::{Cost, Map, Room};

const MOST_ROOMS_SKETCHED: usize = 60;

/// A player's map: named boxes in plain text, no wider than `width` columns (at least 32).
///
/// The room `here` has a heavy frame. Each note, such as `you are here`, is a line in its room's
/// box. If not every room fits, those nearest to `here` are drawn and a last line counts the rest.
pub(crate) fn sketch(map: &Map, here: Room, notes: &[(Room, String)], width: usize) -> String {
    let marks = Marks::of_notes(here, notes);
    let captions = Captions {
        map,
        marks: &marks,
        shows_ids: false,
    };
    // One room always fits this, so the loop ends.
    let width = width.max(32);
    let mut rooms = select::nearby(map, [here], Cost::MAX, MOST_ROOMS_SKETCHED, |_| true);
    if map.room_count() <= MOST_ROOMS_SKETCHED {
        let islands: Vec<Room> = map.rooms().filter(|room| !rooms.contains(room)).collect();
        rooms.extend(islands);
    }
    loop {
        let scene = Scene::new(map, &rooms);

        let sheets = layout::lay_out(&scene);
        if let Some(text) = terminal::with_names(&scene, &sheets, &captions, width, false) {
            return match map.room_count() - rooms.len() {
                0 => text,
                rest => format!("{text}({} not shown)\n", counted(rest, "room")),
            };
        }
        rooms.truncate(rooms.len() * 3 / 4);
    }
}
