//! Rubyville, the city builder: `model` has the rules, `order` the command words, `text` the
//! replies, and `game` joins them.

mod export;
mod game;
mod model;
mod order;
mod save;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub(crate) use game::Rubyville;
pub(crate) use model::{Scenario, Size};
