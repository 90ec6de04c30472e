//! A walkthrough's problem as the searches play it: only what matters, packed into bits.

mod choices;
mod compile;
mod engine;
mod items;
mod keeping;
mod model;
mod network;
mod one_way;
mod relevance;
mod scout;
mod state;

pub(super) use choices::Choice;
pub(super) use engine::Engine;
pub(super) use model::{Game, Guard, Item, Keeping, Op};
pub(super) use network::{Network, Place};
pub(super) use scout::{Scout, Stop};
pub(super) use state::{Event, Fact, State};
