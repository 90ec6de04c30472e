//! Routes that take, drop and do things on the way.
//!
//! The quest is first compiled to a small game. Objects and tasks that it cannot depend on are
//! dropped, and only the rooms that matter are kept, with links between them. Whatever can never
//! do harm is done at once, and the searches go from action to action. The steps below run in
//! turn, and stop at the first walkthrough, or with `--shortest` at a proof.
//!
//! | Step | Gives | In |
//! |---|---|---|
//! | Walk each time to the nearest thing that does no harm | A first route, in near linear time | `walker.rs` |
//! | When those searches grow long, tour all that is harmless and within reach | The same round a hub, or with very uneven costs | `round.rs` |
//! | Rule out ways in the *relaxed game*, where nothing is ever let go | Most proofs that there is no route | `bound/ruling.rs` |
//! | Put the things that every route must do to `tour`, with the locks open | A bound, and an order that the locks often allow | `open_tour.rs` |
//! | Ruin and recreate the order of the jobs, under simulated annealing | Shorter routes | `improver.rs` |
//! | Solve the relaxed game exactly for a few of its facts, then add the one that its route cheats on | A rising bound, for every state | `bound/table.rs`, `bound/refiner.rs` |
//! | Dynamic programming over the objects still to deliver | A bound under `--deliver` with `--carry` | `bound/trips.rs` |
//! | Beam search, which bounds what it leaves out | Routes, and a proof once it leaves out nothing that could be shorter | `beam.rs` |
//!
//! The last four run in rounds on two cores, each with twice the work of the one before. Without
//! `--shortest`, a small map's first route gets a few hundredths of a second of annealing.
//!
//! Following where every dropped object lies would multiply the states. So the beam at first
//! assumes that an object is at hand wherever it is needed, which can only make routes cheaper.
//! `stash.rs` then plans where to put each down. If that fails, the object is followed from then
//! on and the search is run again.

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
