//! Judges a route that any program made, and finds the objects that no route has together.

mod doors;
mod exclusion;
mod flaw;
mod moves;
mod phrases;
mod pickups;
mod rooms;
mod tally;

pub(crate) use exclusion::{Exclusions, impossibility};
pub(crate) use flaw::{Flaw, FlawKind, Rejection};
pub(crate) use moves::judge_moves;
pub(crate) use rooms::{RoomJudge, Stop};
pub(crate) use tally::{Rules, Walked};
