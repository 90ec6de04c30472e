//! How long a seed ought to take, and the rank that follows from that.

use std::sync::Arc;

use super::advice::Care;
use super::bot::{Bot, MAX_TURNS};
use super::phrases::RANKS;
use super::rules::{FIRST_SPARE_STREAM, World};
use crate::games::Dice;

/// One game of the bot's says more of its luck than of the seed.
const ROUNDS: u64 = 31;
/// A turn may search every room. The rounds together get this many turns times rooms.
const MOST_WORK: u64 = 30_000_000;
/// Far enough apart that no two rounds try doors in the same order.
const HABIT_STEP: u64 = 0x2545_f491_4f6c_dd1d;

/// What the bot needs from a seed's own start, over rounds that differ in luck alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Par {
    /// The median.
    pub(super) turns: u64,
    fewest_turns: u64,
}

impl Par {
    /// `None` if the bot did not get home in most rounds. It is not held to the game's lives.
    pub(super) fn of(game: &World) -> Option<Self> {
        let seed = game.dice.seed();
        let start = World::new(Arc::clone(&game.dungeon), game.difficulty, seed);
        let mut turns_left = MOST_WORK / game.dungeon.room_count() as u64;
        let mut rounds: Vec<Option<u64>> = Vec::new();
        for round in 0..ROUNDS {
            let dice = Dice::new(seed, FIRST_SPARE_STREAM + round);
            let mut world = World { dice, ..start.clone() };
            let bot = Bot { care: Care::Wary, habit: round.wrapping_mul(HABIT_STEP) };
            bot.play(&mut world, turns_left.min(MAX_TURNS));
            if !world.is_won() && turns_left < MAX_TURNS {
                break;
            }
            turns_left = turns_left.saturating_sub(world.turns);
            rounds.push(world.is_won().then_some(world.turns));
        }
        rounds.sort_unstable_by_key(|turns| turns.unwrap_or(u64::MAX));
        Some(Self { turns: (*rounds.get(rounds.len() / 2)?)?, fewest_turns: rounds[0]? })
    }

    /// The rank for getting home in some turns, and the most turns that a higher one allows.
    /// None asks for more than the bot did at its best.
    pub(super) fn rank(self, turns: u64) -> (&'static str, Option<u64>) {
        let allowed =
            |percent: u64| (self.turns.saturating_mul(percent) / 100).max(self.fewest_turns);
        let earned = RANKS.partition_point(|&(percent, _)| turns <= allowed(percent)).max(1);
        (RANKS[earned - 1].1, RANKS.get(earned).map(|&(percent, _)| allowed(percent)))
    }

    /// For a game that the bot could not finish, whatever the player took is par.
    pub(super) fn set_by_player(turns: u64) -> Self {
        Self { turns, fewest_turns: 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rank_falls_as_the_turns_rise_and_the_highest_can_be_had() {
        let par = Par { turns: 40, fewest_turns: 23 };
        assert_eq!(par.rank(23), ("That Which Grues Fear", None));
        assert_eq!(par.rank(24), ("Grue Botherer", Some(23)));
        assert_eq!(par.rank(40), ("Gem Snatcher", Some(30)));
        assert_eq!(par.rank(41), ("Corridor Runner", Some(40)));
        assert_eq!(par.rank(100), ("Lamp Bearer", Some(60)));
        assert_eq!(par.rank(u64::MAX), ("Leftovers", Some(100)));
    }
}
