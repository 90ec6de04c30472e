//! Another program's route, from reading its file to the verdict.

mod doors;
mod file;
mod flaw;
mod judge;
mod moves;
mod phrases;
mod pickups;
mod report;
mod rooms;
mod standing;
pub(crate) mod tally;
#[cfg(test)]
mod tests;

pub(crate) use flaw::Rejection;
use flaw::{Flaw, FlawKind};
pub(crate) use judge::{Refusal, judge};
use moves::judge_moves;
pub(crate) use report::write_verdict;
use rooms::{RoomJudge, Stop};
pub(crate) use standing::rank;
use standing::{Standing, Verdict};
pub(crate) use tally::Rules;
use tally::Walked;
