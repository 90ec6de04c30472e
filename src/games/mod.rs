//! The two games and what they share, with no file or terminal in sight.
//!
//! A game implements [`Game`]: one command in, one [`Reply`] out. A [`Session`] wraps it and does
//! the rest: several commands on a line, yes-or-no questions, and the [`SHARED_COMMANDS`], which
//! the game never sees. `cli::prompt::play` connects a session to the terminal and the disk.
//! The toy game in `tests.rs` shows the whole interface at work.

pub(crate) mod city;
mod dice;
pub(crate) mod grue;
mod interface;
mod line;
mod save;
mod session;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use dice::{Dice, SHORT_SEEDS};
pub(crate) use interface::{Command, Game, Next, Reply, SHARED_COMMANDS};
pub(crate) use line::{file_name, first_word};
pub(crate) use save::{read_save, write_save};
#[cfg(any(test, fuzzing))]
pub(crate) use session::MemoryFiles;
pub(crate) use session::{Files, Session};
pub(crate) use text::{Style, Text, Tone};
