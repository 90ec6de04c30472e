//! All that the seed decides. Each draw depends on the seed and the date alone, so a save
//! needs no other random state, and nothing that the mayor does changes the future's luck.

use super::rules::{LOTS_PER_BEAUTY_SPOT, MONTHS_OF_NOTICE, TRADE};
use super::scenario::Schedule;
use super::{EventKind, Size, Spot};
use crate::games::Dice;

/// The streams of a seed's dice. Those below these are the years'.
const TERRAIN_STREAM: u64 = 1 << 32;
const FIRST_DECK_STREAM: u64 = 2 << 32;
const FIRST_EVENT_STREAM: u64 = 3 << 32;

/// Numbers below `count`. Year 0 has no trade to draw, so the landscape uses its stream.
fn draws(seed: u64, year: u32, count: usize) -> impl Iterator<Item = usize> {
    let mut dice = Dice::new(seed, year.into());
    std::iter::repeat_with(move || dice.below(count))
}

/// The lots with a view.
pub(super) fn beauty_spots(seed: u64, size: Size) -> impl Iterator<Item = Spot> {
    let count = size.lots().div_ceil(LOTS_PER_BEAUTY_SPOT);
    (draws(seed, 0, size.lots()).take(count)).map(move |index| size.spot(index))
}

/// The percentage of their usual jobs that factories have in a year, counted from 0.
pub(super) fn trade(seed: u64, year: u32) -> u32 {
    let draw = draws(seed, year, TRADE.len()).next().filter(|_| year > 0);
    draw.map_or(100, |index| TRADE[index])
}

pub(super) fn terrain(seed: u64) -> Dice {
    Dice::new(seed, TERRAIN_STREAM)
}

/// The event that is announced as a month begins, if any is, and dice for its details.
/// Each is over before the next run of months begins.
pub(super) fn event(seed: u64, month: u32, schedule: &Schedule) -> Option<(EventKind, Dice)> {
    let (run, cards) = ((month / schedule.every) as usize, schedule.deck.len());
    let mut dice = Dice::new(seed, FIRST_EVENT_STREAM + run as u64);
    let start = 1 + dice.below((schedule.every - MONTHS_OF_NOTICE - 1) as usize) as u32;
    let deck = Dice::new(seed, FIRST_DECK_STREAM + (run / cards) as u64).shuffled(&schedule.deck);
    (month % schedule.every == start).then(|| (*deck[run % cards], dice))
}
