//! A [`Quest`] in words to a [`Problem`] in indices, the rules, and the [`Route`]s that keep them.

mod breach;
mod error;
mod fingerprint;
mod lock;
mod model;
mod obstacle;
mod play;
mod quest;
mod reach;
mod resolve;
mod route;
mod rules;
mod step;
mod target;
mod turn;
mod walk;
mod walkthrough;

pub(crate) use breach::Breach;
pub use error::{QuestError, QuestErrorKind};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use lock::{lock_clauses, mention_door};
pub(crate) use model::Problem;
pub(crate) use obstacle::Obstacles;
pub(crate) use play::Play;
pub use quest::Quest;
pub(crate) use reach::Reach;
pub(crate) use route::Arrival;
pub use route::Route;
pub(crate) use rules::State;
pub use step::{Action, ActionKind, Step};
pub(crate) use target::Target;
pub(crate) use turn::Turn;
pub(crate) use walk::{MAX_MOVES, TooLong, Walk};
