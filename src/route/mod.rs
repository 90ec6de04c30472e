//! A [`Quest`] to a [`Route`].

mod chain;
mod conflict;
mod depth_first;
mod errand;
mod error;
mod fingerprint;
#[cfg(test)]
pub(crate) mod oracle;
mod plan;
mod quest;
mod shortest;
mod steps;
#[cfg(test)]
mod tests;
pub(crate) mod verify;
mod walk;

pub use depth_first::depth_first;
pub(crate) use errand::{Errand, Target};
pub use error::RouteError;
pub use quest::Quest;
pub use shortest::{Progress, shortest};
pub use steps::{Route, Step};
