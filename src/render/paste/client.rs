//! Keeps a map's words from becoming commands of the client itself. A map comes from strangers.

use thiserror::Error;

use super::tintin;
use crate::map::{DoorWording, Label};
use crate::problem::{Route, Turn, mention_door};
use crate::text::{excerpt, plain};

/// What a route will be pasted into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Client {
    /// A command a line could go anywhere.
    Any,
    Mudlet,
    TinTin,
}

#[derive(Debug, Error)]
#[error(
    "refused to print the route: {source_of_it} would have {client} itself run `{command}`; {remedy}"
)]
pub(crate) struct Unpastable {
    source_of_it: String,
    client: &'static str,
    command: String,
    remedy: &'static str,
}

impl Client {
    pub(in crate::render) fn check(
        self,
        route: &Route<'_>,
        wording: &DoorWording,
    ) -> Result<(), Unpastable> {
        let map = route.map();
        let is_bare = |door| {
            matches!(map.label(door), Label::Direction(_))
                && !map.mud().door_marks.contains_key(&door)
                && !map.puzzles().door_commands.contains_key(&door)
        };
        let doors = route.doors().iter().zip(1..).filter(|&(&door, _)| !is_bare(door));
        let takes = route.achievements().iter().filter_map(|it| Some(Turn::Take(it.1.object()?)));
        // An interpreter has commands such as `#undo`, and a game's author may mean them.
        let is_checked = |turn: &Turn| self != Self::Any || !matches!(turn, Turn::Do(_));
        let actions = route.actions().iter().map(|it| it.1).chain(takes).filter(is_checked);
        let turns = doors.map(|(&door, number)| (Turn::Go(door), number));
        for (turn, moves) in turns.chain(actions.map(|turn| (turn, 0))) {
            for command in turn.commands(map, wording) {
                if let Some((piece, client)) = self.obeyed_piece(&plain(&command)) {
                    return Err(refusal(route, (turn, moves), client, piece));
                }
            }
        }
        Ok(())
    }

    /// The first part of a text that a client would obey, and that client. It may part the text at
    /// `;`, whatever we make of it.
    pub(super) fn obeyed_piece(self, text: &str) -> Option<(&str, &'static str)> {
        text.split(';').find_map(|piece| Some((piece, self.obeying(piece)?)))
    }

    /// The client that would take a command as meant for itself.
    fn obeying(self, command: &str) -> Option<&'static str> {
        let command = command.trim_start();
        // These are the aliases that come with a new profile.
        let is_mudlets =
            |word: &str| ["lua", "mpkg"].iter().any(|it| word.eq_ignore_ascii_case(it));
        let is_for_mudlet =
            command.starts_with('`') || command.split_whitespace().next().is_some_and(is_mudlets);
        match self {
            Self::TinTin if tintin::is_for_client(command) => Some("TinTin++"),
            Self::Any if command.starts_with(['#', '!', '$', '@']) => Some("TinTin++"),
            Self::Any if command.starts_with('/') => Some("a MUD client"),
            Self::Any | Self::Mudlet if is_for_mudlet => Some("Mudlet"),
            _ => None,
        }
    }
}

fn refusal(
    route: &Route<'_>,
    (turn, moves): (Turn, usize),
    client: &'static str,
    command: &str,
) -> Unpastable {
    let map = route.map();
    let (source_of_it, remedy) = match turn {
        Turn::Go(door) => {
            let from = map.room_indices().find(|&room| map.graph().has_door(room, door));
            let exit = from.map_or_else(String::new, |from| mention_door(map, from, door));
            (format!("move {moves}, by {exit},"), "--avoid-exit with that name goes another way")
        }
        _ => (format!("\"{}\"", excerpt(&turn.summary(map))), "rename it on the map"),
    };
    Unpastable { source_of_it, client, command: excerpt(command.trim()), remedy }
}
