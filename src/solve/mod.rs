//! A [`Quest`](crate::Quest) to a [`Route`](crate::Route).

mod chain;
mod conflict;
mod depth_first;
mod error;
pub(crate) mod plan;
#[cfg(test)]
mod tests;
mod tour;

pub use depth_first::depth_first;
pub use error::RouteError;
pub use tour::{Progress, shortest};
