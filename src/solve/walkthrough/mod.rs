//! Routes that take, drop and do things on the way. See `docs/methods.md` for the methods.

mod agenda;
mod attempt;
mod beam;
mod blame;
mod bound;
mod game;
mod hunter;
mod improver;
mod open_tour;
mod polish;
mod reorder;
mod round;
mod script;
mod search;
mod sketch;
mod skip;
mod solver;
mod standing;
mod stash;
#[cfg(test)]
mod tests;
mod tidy;
mod walker;

pub(super) use solver::solve;
pub(super) use standing::Aim;
