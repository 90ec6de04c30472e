//! Tells where a route goes that its map has doubts about.

use indexmap::{IndexMap, IndexSet};

use super::output::note;
use crate::graph::Room;
use crate::map::{Doubt, Map};
use crate::problem::{Arrival, Route};
use crate::text::list;

const ADD_CONDITIONS: &str = "Trizbort does not say what gets a player past. To add conditions, \
    run `amaze convert MAP` and give those doors or rooms \"needs\" or \"after\"";
const ADD_COMMANDS: &str = "To say what to type, give those links or joins `go` or `cmd`";

/// Writes one note, if the route takes a doubtful door or enters a dark room.
pub(super) fn note_doubts(route: &Route<'_>) {
    let (map, doubts) = (route.map(), route.map().doubts());
    if doubts.doors.is_empty() && doubts.dark_rooms.is_empty() {
        return;
    }
    let mut passages = IndexMap::<Doubt, IndexSet<[Room; 2]>>::new();
    let mut dark_rooms = IndexSet::new();
    for (from, (arrival, to)) in route.rooms().zip(route.arrivals().skip(1)) {
        let Arrival::Door(door) = arrival else { continue };
        if let Some(&doubt) = doubts.doors.get(&door) {
            let known = passages.entry(doubt).or_default();
            // The way back is the same line of the drawing.
            if !known.contains(&[to, from]) {
                known.insert([from, to]);
            }
        }
        dark_rooms.extend(doubts.dark_rooms.get(&to).copied());
    }
    let mut parts: Vec<_> = passages.iter().map(|(&doubt, it)| crossing(map, doubt, it)).collect();
    if !dark_rooms.is_empty() {
        let rooms = list(dark_rooms.iter().map(|&room| map.mention(room)), "and");
        parts.push(format!("it is dark in {rooms}"));
    }
    if !parts.is_empty() {
        let remedy =
            if passages.contains_key(&Doubt::NoCommand) { ADD_COMMANDS } else { ADD_CONDITIONS };
        note(format_args!("the route may not play as printed: {}. {remedy}", parts.join("; ")));
    }
}

fn crossing(map: &Map, doubt: Doubt, passages: &IndexSet<[Room; 2]>) -> String {
    let what = match doubt {
        Doubt::Dashed => "it crosses a dashed line",
        Doubt::Locked => "it passes a locked door",
        Doubt::NoCommand => "the file has no command",
    };
    let ways = passages
        .iter()
        .map(|&[from, to]| format!("from {} to {}", map.mention(from), map.mention(to)));
    format!("{what} {}", list(ways, "and"))
}
