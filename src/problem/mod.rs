//! A [`Quest`] in words to a [`Problem`] in indices, the rules, and the [`Route`]s that keep them.

mod error;
mod fingerprint;
mod model;
mod quest;
mod resolve;
mod route;
mod rules;
mod target;
mod walk;

pub use error::{QuestError, QuestErrorKind};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use model::Problem;
pub use quest::Quest;
pub use route::{Route, Step};
pub(crate) use rules::State;
pub(crate) use target::Target;
pub(crate) use walk::{MAX_MOVES, TooLong, Walk};
