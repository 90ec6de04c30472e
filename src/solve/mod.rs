//! A [`Problem`](crate::problem::Problem) to a [`Route`](crate::Route).

mod collector;
mod error;
mod monitor;
mod plan;
mod random;
mod safe_zone;
mod solver;
#[cfg(test)]
mod tests;
mod tour;
mod tuning;
mod walkthrough;

pub use error::RouteError;
pub use monitor::Progress;
pub(crate) use plan::Plan;
pub(crate) use solver::{Solver, glance, solve};
pub use solver::{depth_first, shortest};
