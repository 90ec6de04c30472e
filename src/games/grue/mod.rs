//! The Grue: a dungeon of one-way corridors, five gems, and something that hunts while you rest.
//!
//! `rules` turns an action into events and knows no words. `notes` keeps what those events let
//! the player know, and `advice`, `chart`, `inquest` and the `bot` see nothing else.
//! `words` reads commands, `story` tells events, and `game` joins them all. `deal` makes
//! a dungeon from a seed.

mod advice;
mod answers;
mod bot;
mod chart;
mod danger;
mod deal;
mod dungeon;
mod ending;
mod game;
mod gem;
mod inquest;
mod notes;
mod par;
mod phrases;
mod rules;
mod save;
mod score;
mod setup;
mod simulate;
mod story;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use deal::{MOST_ROOMS_DEALT, deal};
pub(crate) use dungeon::{DEFAULT_MAP, Dungeon, FEWEST_ROOMS};
pub(crate) use game::Adventure;
pub(crate) use rules::Difficulty;
pub(crate) use setup::{Setup, Venue};
pub(crate) use simulate::{MAX_GAMES, simulate};
