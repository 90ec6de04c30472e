//! Routes and proofs for a *sweep*, whose stops are mostly next to each other.
//!
//! The prover does without a table, whose many equal distances would stall it. It splits the map
//! into blocks at the rooms that cut it apart, and makes each corridor one passage. In each block,
//! branch and cut chooses whether a passage is walked through, or there and back, or not at all.
//! Those walked there and back point away from a root, which gives a far higher bound than
//! counting the uses of each door would.

mod blocks;
mod circuit;
mod edges;
mod legs;
mod model;
mod passages;
mod prover;
#[cfg(test)]
mod tests;
mod walks;
mod windows;

pub(super) use legs::Legs;
pub(super) use prover::SweepProver;
pub(super) use windows::Windows;
