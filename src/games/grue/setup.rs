//! What a game is begun from: all but its seed.

use std::sync::Arc;

use super::deal::deal;
use super::dungeon::Dungeon;
use super::rules::{Difficulty, World};
use crate::text::counted;

/// Where games are played.
#[derive(Clone, Debug)]
pub(crate) enum Venue {
    Fixed(Arc<Dungeon>),
    /// Each seed deals a dungeon of its own, with this many rooms.
    Dealt(usize),
}

impl Venue {
    pub(super) fn rooms_dealt(&self) -> Option<usize> {
        match *self {
            Self::Fixed(_) => None,
            Self::Dealt(rooms) => Some(rooms),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) venue: Venue,
    pub(crate) difficulty: Difficulty,
    /// The death that ends the game, if any does.
    pub(crate) lives: Option<u64>,
}

impl Setup {
    /// What a game was begun from.
    pub(super) fn of(world: &World) -> Self {
        let venue = match world.dungeon.is_dealt {
            true => Venue::Dealt(world.dungeon.room_count()),
            false => Venue::Fixed(Arc::clone(&world.dungeon)),
        };
        Self { venue, difficulty: world.difficulty, lives: world.lives }
    }

    pub(super) fn world(&self, seed: u64) -> World {
        let dungeon = match &self.venue {
            Venue::Fixed(dungeon) => Arc::clone(dungeon),
            Venue::Dealt(rooms) => Arc::new(deal(*rooms, seed).into_dungeon()),
        };
        World { lives: self.lives, ..World::new(dungeon, self.difficulty, seed) }
    }

    pub(super) fn terms(&self) -> String {
        terms(self.difficulty, self.venue.rooms_dealt(), self.lives)
    }
}

/// What else it takes to play a seed again: `medium`, or `hard with 20 rooms and 3 lives`.
pub(super) fn terms(difficulty: Difficulty, rooms: Option<usize>, lives: Option<u64>) -> String {
    let rooms = rooms.map(|rooms| counted(rooms, "room"));
    let options = Vec::from_iter(rooms.into_iter().chain(lives.map(counted_lives)));
    match options.join(" and ") {
        none if none.is_empty() => difficulty.name().to_owned(),
        options => format!("{} with {options}", difficulty.name()),
    }
}

pub(super) fn counted_lives(lives: u64) -> String {
    format!("{lives} {}", if lives == 1 { "life" } else { "lives" })
}
