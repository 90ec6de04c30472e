//! The language of IFM, the Interactive Fiction Mapper: a game's map together with its puzzles.

mod attributes;
mod game;
mod layout;
mod parser;
mod statements;
mod tags;
#[cfg(test)]
mod tests;
mod tokens;
mod translate;

pub(super) use statements::recognises;
pub(super) use translate::read;
