//! A [`Quest`] in words to one in indices, and the routes that do it.

mod fingerprint;
mod quest;
mod resolve;
mod route;
mod walk;

pub(crate) use fingerprint::Fingerprint;
pub use quest::Quest;
pub(crate) use resolve::{Errand, Target};
pub use route::{Route, Step};
pub(crate) use walk::{MAX_MOVES, Walk};
