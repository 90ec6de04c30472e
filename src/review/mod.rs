//! What is wrong with a file that someone else made: a map, or a route on one.

mod map;
mod route;
mod standing;

pub(crate) use map::{MOST_LISTED, check};
pub(crate) use route::{Refusal, judge};
pub(crate) use standing::{Standing, Verdict, rank};
