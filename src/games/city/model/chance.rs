//! All that the seed decides. Each draw depends on the seed and the year alone, so a save
//! needs no other random state, and nothing that the mayor does changes the future's luck.

use super::rules::{LOTS_PER_BEAUTY_SPOT, TRADE};
use super::{Size, Spot};
use crate::games::Dice;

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
