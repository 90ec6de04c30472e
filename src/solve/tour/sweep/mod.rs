//! Routes and proofs for a *sweep*, whose stops are mostly next to each other.
//!
//! A table of distances would fill the programme with ties. So it works on the sparse graph
//! itself, block by block, and chooses how each passage is walked.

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
