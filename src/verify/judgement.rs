//! What comes of putting a route's file before the judge.

use super::Rejection;
use super::file::{RouteFileError, Totals};
use super::referee::Walked;

/// A valid route, with what its file claims of it.
pub(super) type Judgement = Result<(Walked, Totals), Refusal>;

#[derive(Debug)]
pub(crate) enum Refusal {
    Unreadable(RouteFileError),
    Rejected(Rejection),
}
