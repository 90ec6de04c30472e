//! The Grue: a dungeon of one-way corridors, five gems, and something that hunts while you rest.
//!
//! `rules` turns an action into events and knows no words. `notes` keeps what those events let
//! the player know, and `advice`, `chart` and the bot in `simulate` see nothing else.
//! `words` reads commands, `story` tells events, and `game` joins them all.

mod advice;
mod answers;
mod chart;
mod dungeon;
mod game;
mod gem;
mod notes;
mod phrases;
mod rules;
mod save;
mod score;
mod simulate;
mod story;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use dungeon::{DEFAULT_MAP, Dungeon};
pub(crate) use game::Adventure;
pub(crate) use rules::Difficulty;
pub(crate) use simulate::{MAX_GAMES, simulate};
