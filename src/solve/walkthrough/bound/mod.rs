//! What a route must still cost, and whether there is one at all.

mod flaws;
mod outlook;
mod pattern;
mod refiner;
mod relaxed;
mod ruling;
mod table;
mod trips;

pub(super) use outlook::Outlook;
pub(super) use refiner::Refiner;
pub(super) use relaxed::Relaxed;
pub(super) use ruling::{Ruling, fatal_ruling, tightened};
pub(super) use trips::Trips;
