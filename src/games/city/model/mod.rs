//! The town and what happens to it. Nothing here knows a word of the game's text.
//!
//! A [`Town`] holds only what the mayor built and who lives there. A [`Survey`] follows from its
//! layout, and an [`Outlook`] from the survey, the residents and the tax. All of it is whole
//! numbers, so that a game goes the same way on every platform. A [`Scenario`] adds ground, a goal
//! and events, and a town without one never meets them.

mod access;
mod advice;
#[cfg(test)]
mod balance_tests;
mod chance;
mod events;
mod founding;
mod grid;
mod land;
mod lot;
mod month;
mod outlook;
pub(super) mod rules;
mod scenario;
mod settling;
mod standing;
mod town;

pub(super) use access::Access;
pub(super) use advice::Advice;
pub(super) use events::Aftermath;
pub(crate) use grid::Size;
pub(super) use grid::{Grid, Plot, Spot};
pub(super) use land::Land;
pub(super) use lot::{Ground, Lot};
pub(super) use month::{News, Report};
pub(super) use outlook::{Budget, Outlook, Survey};
pub(super) use rules::{Money, Structure};
pub(crate) use scenario::Scenario;
pub(super) use scenario::{Event, EventKind, Goal, Term};
pub(super) use settling::Forecast;
pub(super) use standing::Standing;
pub(super) use town::{Before, Entry, Refusal, Town, Works};
