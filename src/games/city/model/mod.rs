//! The town and what happens to it. Nothing here knows a word of the game's text.
//!
//! A [`Town`] holds only what the mayor built and who lives there. A [`Survey`] follows from its
//! layout, and an [`Outlook`] from the survey, the residents and the tax. All of it is whole
//! numbers, so that a game goes the same way on every platform.

mod access;
mod advice;
#[cfg(test)]
mod balance_tests;
mod chance;
mod grid;
mod land;
mod month;
mod outlook;
pub(super) mod rules;
mod settling;
mod town;

pub(super) use access::Access;
pub(super) use advice::Advice;
pub(crate) use grid::Size;
pub(super) use grid::{Grid, Line, Spot};
pub(super) use land::Land;
pub(super) use month::{News, Report};
pub(super) use outlook::{Budget, Outlook, Survey};
pub(super) use rules::{Money, Structure};
pub(super) use settling::Forecast;
pub(super) use town::{Before, Lot, Refusal, Town, Works};
